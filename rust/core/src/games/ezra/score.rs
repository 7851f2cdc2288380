//! The reveal and the score of a finished game of Ezra.

use super::state::{Ezra, Phase};
use crate::{BySeat, CardSet, Outcome, Seats};

impl Ezra {
    /// The cards of all hands once the game is over, and none before.
    #[inline]
    pub(super) fn shown_at_end(&self) -> CardSet {
        if self.phase != Phase::Over {
            return CardSet::EMPTY;
        }
        self.holders.iter().flat_map(|seat| self.hands[seat].iter()).map(|(_, card)| card).collect()
    }

    pub(super) fn score(&self) -> Outcome {
        let (rules, seats) = (&self.rules, self.seating.seats());
        let mut scores = BySeat::<i32>::default();
        for seat in seats.iter() {
            scores[seat] =
                self.hands[seat].iter().map(|(_, card)| i32::from(rules.values.of(card))).sum();
        }
        let lowest = seats.iter().map(|seat| scores[seat]).min();
        let mut winners = seats.filter(|seat| Some(scores[seat]) == lowest);
        let Some(caller) = self.call.map(|call| call.caller) else {
            return Outcome { scores, winners, reason: "turn_limit", is_cut_short: true };
        };
        if winners.contains(caller) && (winners.len() == 1 || rules.caller_wins_ties) {
            winners = Seats::only(caller);
            scores[caller] -= i32::from(rules.caller_bonus);
        } else {
            winners = winners.without(caller);
            scores[caller] += i32::from(rules.caller_penalty);
        }
        Outcome { scores, winners, reason: "called", is_cut_short: false }
    }
}
