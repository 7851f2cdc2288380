//! The reveal and the score of a finished game of Ezra.

use std::ops::RangeInclusive;

use super::rules::Rules;
use super::state::{Ezra, Phase};
use crate::{BySeat, CardSet, Ending, Outcome, Rules as _, Scoring, Seat, Seats, Worths};

fn called_by(caller: Seat) -> Ending {
    Ending { reason: "called", caller: Some(caller) }
}

impl Ezra {
    /// The cards of all hands once the game is over, and none before.
    pub(super) fn shown_at_end(&self) -> CardSet {
        if self.phase != Phase::Over {
            return CardSet::EMPTY;
        }
        self.holders.iter().flat_map(|seat| self.hands[seat].cards()).collect()
    }

    pub(super) fn score(&self) -> Option<Outcome> {
        let (ending, rules, seats) = (self.ending()?, &self.rules, self.seating.seats());
        let worth = |seat| Self::worth(rules, self.hands[seat].cards().collect());
        Some(Self::settle(rules, seats, ending, BySeat::from_fn(seats, worth)))
    }
}

impl Scoring for Ezra {
    fn worth(rules: &Rules, cards: CardSet) -> i32 {
        cards.iter().map(|card| i32::from(rules.values.of(card))).sum()
    }

    fn ending(&self) -> Option<Ending> {
        let ending = || self.call.map_or(Ending::TURN_LIMIT, |call| called_by(call.caller));
        (self.phase == Phase::Over).then(ending)
    }

    fn settle(rules: &Rules, seats: Seats, ending: Ending, worths: BySeat<i32>) -> Outcome {
        let lowest = seats.iter().map(|seat| worths[seat]).min();
        let (mut scores, mut winners) = (worths, seats.filter(|seat| Some(worths[seat]) == lowest));
        if let Some(caller) = ending.caller {
            if winners.contains(caller) && (winners.len() == 1 || rules.caller_wins_ties) {
                winners = Seats::only(caller);
                scores[caller] -= i32::from(rules.caller_bonus);
            } else {
                winners = winners.without(caller);
                scores[caller] += i32::from(rules.caller_penalty);
            }
        }
        Outcome { scores, winners, ending, worths: Some(worths) }
    }

    fn endings(_rules: &Rules, seats: Seats) -> Vec<Ending> {
        seats.iter().map(called_by).chain([Ending::TURN_LIMIT]).collect()
    }

    fn worth_limits(&self, _seat: Seat) -> RangeInclusive<i32> {
        let rules = &self.rules;
        let mut values: Vec<i32> = rules.deck().iter().map(|c| Self::value(rules, c)).collect();
        values.sort_unstable();
        let (least, most) = rules.hand_sizes().into_inner();
        let best_total = |sign: i32, best_first: &mut dyn Iterator<Item = &i32>| {
            let hand = (0..most).zip(best_first).filter(|&(n, value)| n < least || value * sign > 0);
            hand.map(|(_, value)| value).sum()
        };
        best_total(-1, &mut values.iter())..=best_total(1, &mut values.iter().rev())
    }

    fn worths_behind(&self, ending: Ending, scores: BySeat<i32>, _: Worths<'_>) -> Vec<BySeat<i32>> {
        let Some(caller) = ending.caller else {
            return self.rules.max_turns.map(|_| scores).into_iter().collect();
        };
        let before = |change: i32| {
            let mut worths = scores;
            worths[caller] -= change;
            worths
        };
        vec![before(-i32::from(self.rules.caller_bonus)), before(self.rules.caller_penalty.into())]
    }

    fn abandon(&mut self) {
        self.finish();
    }
}
