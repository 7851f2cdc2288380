//! A turn of Ezra, and what follows when it ends: the next turn, the last lap or the score.

use super::events::Event;
use super::state::{Call, Ezra, Phase, Source};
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

    pub(super) fn swap(&mut self, slot: u8, witness: &mut impl Witness<Event>) {
        let hand = &mut self.hands[self.mover];
        let card = hand.card(slot);
        hand.put(slot, self.held.1);
        witness.note(self.mover, |_| Event::Swapped { slot, card: card.into() });
        self.add_discard(card);
        self.open_window(witness);
    }

    pub(super) fn discard(&mut self, witness: &mut impl Witness<Event>) {
        let card = self.held.1;
        witness.note(self.mover, |_| Event::Discarded { card: card.into() });
        self.add_discard(card);
        match self.power_of(card) {
            Some(power) => self.begin_power(power),
            None => self.open_window(witness),
        }
    }

    pub(super) fn skip(&mut self, witness: &mut impl Witness<Event>) {
        witness.note(self.mover, |_| Event::Skipped {});
        if self.phase == Phase::Power { self.open_window(witness) } else { self.end_turn(witness) }
    }

    pub(super) fn call(&mut self, witness: &mut impl Witness<Event>) {
        self.make_caller(self.mover, false, witness);
        self.end_turn(witness);
    }

    pub(super) fn play_on(&mut self, witness: &mut impl Witness<Event>) {
        witness.note(self.mover, |_| Event::Continued {});
        (self.call, self.continued, self.phase) = (None, true, Phase::Turn);
    }

    pub(super) fn finish(&mut self) {
        self.enter(Phase::Over, Seats::NONE);
    }

    fn make_caller(&mut self, caller: Seat, automatic: bool, witness: &mut impl Witness<Event>) {
        witness.note(caller, |_| Event::Called { automatic });
        self.call = Some(Call { caller, automatic, lap: self.seating.seats().without(caller) });
    }

    pub(super) fn end_turn(&mut self, witness: &mut impl Witness<Event>) {
        self.turns = self.turns.saturating_add(1);
        self.continued = false;
        let seats = self.seating.seats();
        if let Some(call) = &mut self.call {
            call.lap = call.lap.without(self.mover);
        } else if self.rules.empty_hand_calls && self.holders != seats {
            self.make_caller(seats.minus(self.holders).first_from(self.mover), true, witness);
        }
        let at_limit = self.rules.max_turns.is_some_and(|limit| self.turns >= limit);
        match self.call {
            None if at_limit => self.finish(),
            None => self.begin_turn(seats.after(self.mover)),
            Some(call) if !call.lap.is_empty() => self.begin_turn(call.lap.after(self.mover)),
            Some(call) if call.automatic || at_limit || !self.rules.may_play_on => self.finish(),
            Some(call) => {
                self.mover = call.caller;
                self.enter(Phase::Decision, Seats::only(call.caller));
            }
        }
    }
}
