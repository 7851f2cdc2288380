//! What a move of Alfred did.

use serde::Serialize;

use crate::Face;

/// One move, as one viewer saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the fields are those of docs/api.md")]
pub enum Event {
    /// A card set a new target.
    Challenged { pile: u8, card: Face, target: u8 },
    /// A card made the target.
    Matched { pile: u8, card: Face },
    /// A card went under its stack.
    Passed { card: Face },
}

impl Event {
    pub(super) fn card(&mut self) -> &mut Face {
        let (Event::Challenged { card, .. } | Event::Matched { card, .. } | Event::Passed { card }) =
            self;
        card
    }
}
