//! Getting a card, and keeping it or throwing it away.

use super::events::Event;
use super::state::{Ezra, Phase, Source};
use crate::{Seat, Seats, Shuffler, Witness};

impl Ezra {
    pub(super) fn begin_turn(&mut self, seat: Seat) {
        self.mover = seat;
        self.enter(Phase::Turn, Seats::only(seat));
    }

    pub(super) fn draw(&mut self, shuffler: &mut impl Shuffler, witness: &mut impl Witness<Event>) {
        let seat = self.mover;
        let Some(card) = self.next_from_stock(seat, shuffler, witness) else { return };
        witness.note(seat, |viewer| Event::Drew { card: viewer.glimpse(seat, card).into() });
        self.knowledge.show(seat, card);
        (self.held, self.phase) = ((Source::Stock, card), Phase::Holding);
    }

    pub(super) fn take(&mut self, witness: &mut impl Witness<Event>) {
        let Some(card) = self.discards.pop() else { return };
        witness.note(self.mover, |_| Event::Took { card: card.into() });
        (self.held, self.phase) = ((Source::Discard, card), Phase::Holding);
    }

    #[inline(always)]
    pub(super) fn swap(&mut self, slot: u8, witness: &mut impl Witness<Event>) {
        let hand = &mut self.hands[self.mover];
        let card = hand.card(slot);
        hand.put(slot, self.held.1);
        witness.note(self.mover, |_| Event::Swapped { slot, card: card.into() });
        self.add_discard(card);
        self.use_power(self.power_when_replaced(card), witness);
    }

    #[inline(always)]
    pub(super) fn discard(&mut self, witness: &mut impl Witness<Event>) {
        self.throw_held(witness);
        self.use_power(self.power_when_thrown(self.held.1), witness);
    }

    pub(super) fn throw_held(&mut self, witness: &mut impl Witness<Event>) {
        let card = self.held.1;
        witness.note(self.mover, |_| Event::Discarded { card: card.into() });
        self.add_discard(card);
    }

    pub(super) fn skip(&mut self, witness: &mut impl Witness<Event>) {
        witness.note(self.mover, |_| Event::Skipped {});
        if self.phase == Phase::Power { self.open_window(witness) } else { self.end_turn(witness) }
    }
}
