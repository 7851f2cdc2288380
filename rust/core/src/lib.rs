//! The rules and the search behind cardrules.
//!
//! A position is a small `Copy` value that implements [`Game`]. A [`History`] keeps the moves
//! beside it and is the only way to play moves that nobody has checked yet.
//!
//! ```
//! use cardrules_core::games::alfred::{Alfred, Rules};
//! use cardrules_core::{Claim, Game, History, Move, Seating, Shuffles, Viewer};
//!
//! let rules = Rules::PUBLISHED;
//! let seating = Seating::full(rules.players);
//! let mut game = History::<Alfred>::deal(rules, seating, None, Shuffles::seeded(7), 0)?;
//!
//! let refusal = game.play(Move::parse("place 12"), Claim::CURRENT).unwrap_err();
//! assert_eq!(refusal.code, "no_such_pile");
//!
//! while let Some(seat) = game.state().current() {
//!     let moves = game.state().legal_moves(seat);
//!     game.play(moves.last().copied(), Claim::seat(seat)).unwrap();
//! }
//! assert!(game.state().outcome().is_some());
//! assert_eq!(game.state().view(Viewer::Spectator, false).top_card(), None);
//! # Ok::<(), cardrules_core::SetupError>(())
//! ```
#![deny(missing_docs)]
#![forbid(unsafe_code)]

mod bits;
mod card;
mod game;
pub mod games;
mod history;
pub mod learning;
mod moves;
mod outcome;
mod position;
mod refusal;
mod replay;
pub mod search;
mod seat;
mod series;
mod setup;
mod shuffle;
mod stamp;
mod verify;
mod viewer;

pub use card::{Card, CardSet, Pile};
pub use game::{Game, Rules};
pub use history::{History, Logged};
pub use moves::{Kind, Move, MoveGroup};
pub use outcome::Outcome;
pub use refusal::{Detail, Refusal};
pub use replay::{Fault, ReplayFault};
pub use seat::{BySeat, Seat, Seats};
pub use series::Standings;
pub use setup::{Seating, SetupError};
pub use shuffle::{Shuffler, Shuffles, game_seed};
pub use stamp::Stamp;
pub use verify::{Claim, Claimant};
pub use viewer::{Unwatched, Viewer, Witness};
