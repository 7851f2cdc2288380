//! Which cards each player could point to, given a perfect memory.
//!
//! Every movement of a face-down card is public, so whoever has seen a card can follow it until
//! it is shuffled. A set of cards for each player is therefore enough.

use crate::{BySeat, Card, CardSet, Seat, Seats};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knowledge {
    public: CardSet,
    private: BySeat<CardSet>,
}

impl Knowledge {
    pub fn public(&self) -> CardSet {
        self.public
    }

    pub fn of(&self, seat: Seat) -> CardSet {
        self.public | self.private[seat]
    }

    pub fn show(&mut self, seat: Seat, card: Card) {
        self.private[seat] |= card;
    }

    pub fn show_all(&mut self, card: Card) {
        self.public |= card;
    }

    pub fn lose_track(&mut self, seats: Seats, cards: CardSet) {
        self.public -= cards;
        for seat in seats.iter() {
            self.private[seat] -= cards;
        }
    }

    pub fn relabel(&mut self, seats: Seats, relabel: impl Fn(Card) -> Card) {
        self.public = self.public.map(&relabel);
        for seat in seats.iter() {
            self.private[seat] = self.private[seat].map(&relabel);
        }
    }
}
