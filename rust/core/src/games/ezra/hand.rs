//! A player's face-down cards, in slots that keep their numbers.

use serde::Serialize;

use super::moves::{Kind, Move};
use crate::bits::Bits;
use crate::{Card, Seat};

/// A slot of some player's hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Position {
    /// Whose hand.
    pub owner: Seat,
    /// Which slot.
    pub slot: u8,
}

impl Position {
    /// The slot that a legal move of `seat` names.
    pub(super) fn named_by(seat: Seat, mv: Move) -> Position {
        let aimed_at = Seat::new(mv.owner.into()).filter(|_| matches!(mv.kind, Kind::Grab | Kind::Pick));
        Position { owner: aimed_at.unwrap_or(seat), slot: mv.number as u8 }
    }
}

/// Penalties have no cap, so there is a slot for every card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    cards: [Card; Card::COUNT],
    occupied: u64,
}

impl Default for Hand {
    fn default() -> Hand {
        Hand { cards: [Card::default(); Card::COUNT], occupied: 0 }
    }
}

impl Hand {
    /// The occupied slots, as a bit mask.
    pub fn slots(&self) -> u64 {
        self.occupied
    }

    pub fn is_empty(&self) -> bool {
        self.occupied == 0
    }

    pub fn card(&self, slot: u8) -> Card {
        self.cards[usize::from(slot)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u8, Card)> {
        Bits(self.occupied).map(|slot| (slot, self.card(slot)))
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.iter().map(|(_, card)| card)
    }

    pub fn put(&mut self, slot: u8, card: Card) {
        self.cards[usize::from(slot)] = card;
        self.occupied |= 1 << slot;
    }

    pub fn remove(&mut self, slot: u8) -> Card {
        self.occupied &= !(1 << slot);
        self.card(slot)
    }

    /// Puts a card in the lowest free slot, and returns the slot.
    pub fn add(&mut self, card: Card) -> u8 {
        let slot = self.occupied.trailing_ones() as u8;
        self.put(slot, card);
        slot
    }
}
