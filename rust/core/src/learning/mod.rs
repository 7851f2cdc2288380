//! Games as numbers, for learning programs: numbered actions, observations, and batches of games.
//!
//! Trained models depend on the numbering and the layout, so neither may change for given rules.

mod actions;
mod batch;
mod encoding;
mod place;
mod writer;

pub use actions::{ActionBlock, ActionSpace};
pub use batch::Batch;
pub use encoding::{Encodable, Encoder};
pub use place::{Opposition, SavedPlace};
pub use writer::{Field, Writer};
