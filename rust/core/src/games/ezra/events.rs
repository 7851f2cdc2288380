//! What a move of Ezra did.

use super::hand::Position;
use crate::Card;

/// One thing that happened, as one viewer saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the events are those of docs/api.md")]
pub enum Event {
    Looked { at: Position, card: Option<Card> },
    Drew { card: Option<Card> },
    Took { card: Card },
    Swapped { slot: u8, card: Card },
    Discarded { card: Card },
    Snapped { at: Position, card: Card, right: bool },
    Declined,
    Penalized { slot: u8, card: Option<Card> },
    Gave { slot: u8, to: Position },
    Picked { at: Position },
    Switched { first: Position, second: Position },
    Skipped,
    Reshuffled { count: u8 },
    Called { automatic: bool },
    Continued,
}
