//! Ezra, a memory game of the Cambio family. `docs/ezra.md` has the rules in words.

mod appraisal;
mod encoding;
mod events;
mod hand;
mod inference;
mod knowledge;
mod legality;
mod moves;
mod observing;
mod policy;
mod powers;
mod presenting;
mod refusals;
mod rules;
mod score;
mod state;
mod turn;
mod values;
mod view;
mod window;

pub use events::Event;
pub use hand::Position;
pub use moves::Kind;
pub use rules::{Power, Rules, Snap, SnapLimit, Take};
pub use state::{Ezra, Source};
pub use values::{ByCard, Values};
pub use view::View;
