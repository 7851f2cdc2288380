//! Alfred, a shedding game of sums. `docs/alfred.md` has the rules in words.

mod encoding;
mod events;
mod legality;
mod observing;
mod piles;
mod policy;
mod refusals;
mod rules;
mod score;
mod stack;
mod state;
mod view;

pub use events::Event;
pub use rules::Rules;
pub use state::{Alfred, Kind};
pub use view::View;
