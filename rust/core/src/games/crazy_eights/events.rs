//! What a move of Crazy Eights did.

use serde::Serialize;

use crate::{Face, Suit};

/// What a special card does to the next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// The next player misses it.
    Skip,
    /// Play changes direction.
    Reverse,
    /// The next player draws two more, or plays a two.
    DrawTwo,
}

/// One thing that happened, as one viewer saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the events are those of docs/api.md")]
pub enum Event {
    Played { card: Face, effect: Option<Effect> },
    Named { suit: Suit },
    Drew { card: Face },
    Passed { card: Face },
    Reshuffled { count: u8 },
}

impl Event {
    pub(super) fn card(&mut self) -> Option<&mut Face> {
        match self {
            Event::Played { card, .. } | Event::Drew { card } => Some(card),
            Event::Named { .. } | Event::Passed { .. } | Event::Reshuffled { .. } => None,
        }
    }
}
