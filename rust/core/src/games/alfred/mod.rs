//! Alfred, a shedding game of sums. `docs/alfred.md` has the rules in words.

mod encoding;
mod events;
mod legality;
mod piles;
mod policy;
mod rules;
mod score;
mod stack;
mod state;
mod view;

pub use events::Event;
pub use rules::Rules;
pub use state::Alfred;
pub use view::View;
