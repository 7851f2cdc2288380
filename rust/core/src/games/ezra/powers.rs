//! The steps of a power card.

use super::events::Event;
use super::hand::Position;
use super::rules::Power;
use super::state::{Ezra, Phase, Source};
use crate::{Card, Seats, Witness};

impl Ezra {
    /// The power that the mover would get by discarding `card` as the held one.
    pub(super) fn power_of(&self, card: Card) -> Option<Power> {
        self.rules.powers.of(card).filter(|_| self.held.0 == Source::Stock)
    }

    pub(super) fn begin_power(&mut self, power: Power) {
        (self.phase, self.power, self.pick_count) = (Phase::Power, power, 0);
    }

    /// Whether both cards of a `look_switch` are seen, and the mover has to choose.
    pub(super) fn awaits_switch(&self) -> bool {
        self.pick_count == 2
    }

    /// Whose cards the next pick may name, were nobody locked.
    pub(super) fn pick_owners(&self) -> Seats {
        let seats = self.seating.seats();
        match self.power {
            Power::Peek => Seats::only(self.mover),
            Power::Spy => seats.without(self.mover),
            Power::Switch | Power::LookSwitch if self.pick_count == 0 => seats,
            Power::Switch | Power::LookSwitch => seats.without(self.picks[0].owner),
        }
    }

    pub(super) fn pick(&mut self, at: Position, witness: &mut impl Witness<Event>) {
        if self.power == Power::Switch {
            witness.note(self.mover, |_| Event::Picked { owner: at.owner, slot: at.slot });
        } else {
            self.look(self.mover, at, witness);
        }
        self.picks[usize::from(self.pick_count)] = at;
        self.pick_count += 1;
        match self.power {
            Power::Peek | Power::Spy => self.open_window(witness),
            Power::Switch if self.pick_count == 2 => self.switch(witness),
            Power::Switch | Power::LookSwitch => {}
        }
    }

    pub(super) fn switch(&mut self, witness: &mut impl Witness<Event>) {
        let [first, second] = self.picks;
        let (first_card, second_card) = (self.card_at(first), self.card_at(second));
        self.hands[first.owner].put(first.slot, second_card);
        self.hands[second.owner].put(second.slot, first_card);
        witness.note(self.mover, |_| Event::Switched { first, second });
        self.open_window(witness);
    }
}
