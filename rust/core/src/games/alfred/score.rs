//! Scoring a finished game of Alfred: every card left counts one.

use std::ops::RangeInclusive;

use super::rules::Rules;
use super::state::{Alfred, Phase};
use crate::{BySeat, Card, CardSet, Ending, Outcome, Scoring, Seat, Seats, Worths};

impl Alfred {
    pub(super) fn score(&self) -> Option<Outcome> {
        let (ending, seats) = (self.ending()?, self.seating.seats());
        let sizes = BySeat::from_fn(seats, |seat| self.stack(seat).len().into());
        Some(Self::settle(&self.rules, seats, ending, sizes))
    }
}

impl Scoring for Alfred {
    fn value(_rules: &Rules, card: Card) -> i32 {
        card.rank().into()
    }

    fn worth(_rules: &Rules, cards: CardSet) -> i32 {
        cards.len() as i32
    }

    fn ending(&self) -> Option<Ending> {
        let ending = || if self.is_stalemate() { Ending::STALEMATE } else { Ending::OUT };
        (self.phase == Phase::Over).then(ending)
    }

    fn settle(_rules: &Rules, seats: Seats, ending: Ending, sizes: BySeat<i32>) -> Outcome {
        let fewest = seats.iter().map(|seat| sizes[seat]).min().unwrap_or_default();
        let leaders = seats.filter(|seat| sizes[seat] == fewest);
        let winners = if leaders.len() == 1 { leaders } else { Seats::NONE };
        let points = seats.iter().map(|seat| sizes[seat] - fewest).sum();
        Outcome { scores: BySeat::from_fn(winners, |_| points), winners, ending, worths: Some(sizes) }
    }

    fn endings(_rules: &Rules, _seats: Seats) -> Vec<Ending> {
        vec![Ending::OUT, Ending::STALEMATE]
    }

    fn worth_limits(&self, seat: Seat) -> RangeInclusive<i32> {
        0..=self.stack(seat).len().into()
    }

    /// The scorer is out, and the others share the points: one each, and then as many as fit.
    fn worths_behind(
        &self,
        ending: Ending,
        scores: BySeat<i32>,
        _: Option<Seats>,
        limits: Worths<'_>,
    ) -> Vec<BySeat<i32>> {
        let seats = self.seating.seats();
        let points = seats.iter().map(|seat| scores[seat]).max().unwrap_or_default();
        let losers = seats.filter(|seat| scores[seat] < points);
        if losers.is_empty() && ending == Ending::OUT {
            return Vec::new();
        }
        let mut spare = points - losers.len() as i32;
        vec![BySeat::from_fn(losers, |seat| {
            let more = spare.min(limits(seat).end() - 1).max(0);
            spare -= more;
            1 + more
        })]
    }

    fn abandon(&mut self) {
        self.phase = Phase::Over;
    }
}
