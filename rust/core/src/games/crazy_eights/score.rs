//! Scoring a finished game of Crazy Eights: each player's own cards count against them.

use std::ops::RangeInclusive;

use super::rules::{EIGHT, Rules};
use super::state::{CrazyEights, Phase};
use crate::{BySeat, Card, CardSet, Ending, Outcome, Rules as _, Scoring, Seat, Seats, Worths};

pub(super) fn points(card: Card) -> i32 {
    if card.rank() == EIGHT { 50 } else { card.rank().min(10).into() }
}

impl CrazyEights {
    pub(super) fn score(&self) -> Option<Outcome> {
        let (ending, rules, seats) = (self.ending()?, &self.rules, self.seating.seats());
        let worths = BySeat::from_fn(seats, |seat| Self::worth(rules, self.hands[seat]));
        Some(Self::settle(rules, seats, ending, worths))
    }
}

impl Scoring for CrazyEights {
    fn worth(_rules: &Rules, cards: CardSet) -> i32 {
        cards.iter().map(points).sum()
    }

    fn ending(&self) -> Option<Ending> {
        (self.phase == Phase::Over).then(|| self.why_over())
    }

    fn settle(_rules: &Rules, seats: Seats, ending: Ending, scores: BySeat<i32>) -> Outcome {
        let lowest = seats.iter().map(|seat| scores[seat]).min();
        let winners = seats.filter(|seat| Some(scores[seat]) == lowest);
        Outcome { scores, winners, ending, worths: Some(scores) }
    }

    fn endings(_rules: &Rules, _seats: Seats) -> Vec<Ending> {
        vec![Ending::OUT, Ending::STALEMATE, Ending::TURN_LIMIT]
    }

    fn worth_limits(&self, _seat: Seat) -> RangeInclusive<i32> {
        0..=Self::worth(&self.rules, self.rules.deck())
    }

    /// Only one hand can be empty, and all are from one deck.
    fn worths_behind(
        &self,
        ending: Ending,
        scores: BySeat<i32>,
        _: Option<Seats>,
        _: Worths<'_>,
    ) -> Vec<BySeat<i32>> {
        let seats = self.seating.seats();
        let empty = seats.filter(|seat| scores[seat] == 0).len();
        let total: i32 = seats.iter().map(|seat| scores[seat]).sum();
        let fits = empty == usize::from(ending == Ending::OUT) && total < Self::worth(&self.rules, self.rules.deck());
        fits.then_some(scores).into_iter().collect()
    }

    fn abandon(&mut self) {
        self.phase = Phase::Over;
    }
}
