//! What the moves of Crazy Eights do.

use super::events::{Effect, Event};
use super::rules::EIGHT;
use super::state::{CrazyEights, Phase};
use crate::{Card, Face, Shuffler, Suit, Witness};

impl CrazyEights {
    pub(super) fn lay(&mut self, card: Card) {
        self.discards.push(card);
        self.public |= card;
        self.suit = card.suit().unwrap_or(self.suit);
    }

    /// Ends the mover's turn.
    pub(super) fn pass_turn(&mut self, effect: Option<Effect>) {
        match effect {
            Some(Effect::Skip) => self.pass_turn(None),
            Some(Effect::Reverse) => self.is_clockwise ^= true,
            Some(Effect::DrawTwo) => self.owed += 2,
            None => {}
        }
        let seats = self.seating.seats();
        self.mover = if self.is_clockwise { seats.after(self.mover) } else { seats.before(self.mover) };
        self.draws = 0;
    }

    pub(super) fn play(&mut self, card: Card, shuffler: &mut impl Shuffler, witness: &mut impl Witness<Event>) {
        self.hands[self.mover] -= card;
        self.lay(card);
        (self.plays, self.passes) = (self.plays + 1, 0);
        let ends = self.hands[self.mover].is_empty() || self.plays >= self.rules.max_turns;
        // A two is a plain card when there will be nothing to draw.
        let can_draw = !self.stock.is_empty() || self.rules.reshuffle;
        let effect = self.rules.effect(card).filter(|&e| !ends && (e != Effect::DrawTwo || can_draw));
        witness.note(self.mover, |_| Event::Played { card: card.into(), effect });
        if ends {
            return self.phase = Phase::Over;
        }
        self.restock(shuffler, witness);
        if card.rank() == EIGHT { self.phase = Phase::Naming } else { self.pass_turn(effect) }
    }

    pub(super) fn name(&mut self, suit: Suit, witness: &mut impl Witness<Event>) {
        witness.note(self.mover, |_| Event::Named { suit });
        (self.suit, self.phase) = (suit, Phase::Turn);
        self.pass_turn(None);
    }

    pub(super) fn draw(&mut self, shuffler: &mut impl Shuffler, witness: &mut impl Witness<Event>) {
        self.passes = 0;
        if self.owed == 0 {
            self.draws += 1;
            return self.draw_one(shuffler, witness);
        }
        while self.owed > 0 && !self.stock.is_empty() {
            self.owed -= 1;
            self.draw_one(shuffler, witness);
        }
        // Paying in full with the stock's last card counts as a pass.
        (self.passes, self.owed) = (u8::from(self.stock.is_empty() && self.owed == 0), 0);
        self.pass_turn(None);
    }

    pub(super) fn pass(&mut self, witness: &mut impl Witness<Event>) {
        witness.note(self.mover, |_| Event::Passed { card: Face::UNKNOWN });
        self.passes = if self.stock.is_empty() { self.passes + 1 } else { 0 };
        if usize::from(self.passes) > self.seating.seats().len() {
            self.phase = Phase::Over;
        } else {
            self.pass_turn(None);
        }
    }

    fn draw_one(&mut self, shuffler: &mut impl Shuffler, witness: &mut impl Witness<Event>) {
        let (seat, Some(card)) = (self.mover, self.stock.pop()) else { return };
        self.hands[seat] |= card;
        witness.note(seat, |viewer| Event::Drew { card: viewer.glimpse(seat, card).into() });
        self.restock(shuffler, witness);
    }

    /// Makes a new stock as soon as the old one is gone, if the rules say so.
    fn restock(&mut self, shuffler: &mut impl Shuffler, witness: &mut impl Witness<Event>) {
        if self.stock.is_empty() && self.rules.reshuffle && self.discards.len() > 1 {
            self.public -= self.stock.restock(&mut self.discards, shuffler);
            witness.note(self.mover, |_| Event::Reshuffled { count: self.stock.len() as u8 });
        }
    }
}
