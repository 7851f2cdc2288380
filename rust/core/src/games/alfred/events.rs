//! What a move of Alfred did.

use crate::card::Card;

/// One move, as one viewer saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of docs/api.md")]
pub enum Event {
    /// A card set a new target.
    Challenged { pile: u8, card: Card, target: u8 },
    /// A card made the target.
    Matched { pile: u8, card: Card },
    /// A card went under its stack.
    Passed { card: Option<Card> },
}
