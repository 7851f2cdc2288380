//! What a move of Ezra did.

use serde::Serialize;

use super::hand::Position;
use crate::{Face, Seat};

/// One thing that happened, as one viewer saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the events are those of docs/api.md")]
pub enum Event {
    Looked { owner: Seat, slot: u8, card: Face },
    Drew { card: Face },
    Took { card: Face },
    Swapped { slot: u8, card: Face },
    Discarded { card: Face },
    Snapped { owner: Seat, slot: u8, card: Face, right: bool },
    Declined {},
    Penalized { slot: u8, card: Face },
    Gave { slot: u8, owner: Seat, to_slot: u8 },
    Picked { owner: Seat, slot: u8 },
    Switched { first: Position, second: Position },
    Skipped {},
    Reshuffled { count: u8 },
    Called { automatic: bool },
    Continued {},
    Marked { slot: u8 },
    Showed { slot: u8, card: Face, right: bool },
}

impl Event {
    pub(super) fn card(&mut self) -> Option<&mut Face> {
        use Event::*;
        match self {
            Looked { card, .. } | Drew { card } | Took { card } | Swapped { card, .. } => Some(card),
            Discarded { card } | Snapped { card, .. } | Penalized { card, .. } => Some(card),
            Showed { card, .. } => Some(card),
            Declined {} | Gave { .. } | Picked { .. } | Switched { .. } | Skipped {} => None,
            Reshuffled { .. } | Called { .. } | Continued {} | Marked { .. } => None,
        }
    }
}
