//! Ezra, a memory game of the Cambio family. `docs/ezra.md` has the rules in words.

mod appraisal;
mod encoding;
mod events;
mod hand;
mod inference;
mod knowledge;
mod legality;
mod policy;
mod powers;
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
pub use rules::{Power, Rules, Snap, Take};
pub use state::{Ezra, Source};
pub use values::Values;
pub use view::View;
