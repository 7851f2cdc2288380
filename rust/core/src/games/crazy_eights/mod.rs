//! Crazy Eights. `docs/crazy-eights.md` has the rules in words.

mod encoding;
mod events;
mod legality;
mod observing;
mod policy;
mod refusals;
mod rules;
mod score;
mod state;
mod turn;
mod view;

pub use events::{Effect, Event};
pub use rules::Rules;
pub use state::{CrazyEights, Kind};
pub use view::View;
