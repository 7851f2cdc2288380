//! The reveal and the score of a finished game of Ezra.

use std::ops::RangeInclusive;

use super::choices::{EmptyStock, ZeroFor};
use super::rules::Rules;
use super::state::{Ezra, Phase};
use crate::{BySeat, Card, CardSet, Ending, Outcome, Rules as _, Scoring, Seat, Seats, Worths};

const STOCK_EMPTY: Ending = Ending { reason: "stock_empty", caller: None };

fn called_by(caller: Seat) -> Ending {
    Ending { reason: "called", caller: Some(caller) }
}

/// The cards of each rank that has any.
fn by_rank(cards: CardSet) -> impl Iterator<Item = CardSet> {
    (1..=Card::JOKER).map(move |rank| cards & CardSet::of_rank(rank)).filter(|of| !of.is_empty())
}

fn winners(rules: &Rules, seats: Seats, caller: Option<Seat>, worths: BySeat<i32>) -> Seats {
    let lowest = |seats: Seats| {
        let least = seats.iter().map(|seat| worths[seat]).min();
        seats.filter(|seat| Some(worths[seat]) == least)
    };
    let (best, Some(caller)) = (lowest(seats), caller) else { return lowest(seats) };
    let wins = best.contains(caller)
        && (best.len() == 1 || rules.caller_wins_ties)
        && rules.allows_win(worths[caller]);
    if wins { Seats::only(caller) } else { lowest(seats.without(caller)) }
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
        let values = |cards: CardSet| cards.iter().map(|card| i32::from(rules.values.of(card)));
        if !rules.pairs_cancel {
            return values(cards).sum();
        }
        by_rank(cards).filter(|of| of.len() % 2 == 1).filter_map(|odd| values(odd).min()).sum()
    }

    fn ending(&self) -> Option<Ending> {
        (self.phase == Phase::Over).then(|| match self.call {
            Some(call) => called_by(call.caller),
            None if self.has_run_out() => STOCK_EMPTY,
            None => Ending::TURN_LIMIT,
        })
    }

    fn settle(rules: &Rules, seats: Seats, ending: Ending, worths: BySeat<i32>) -> Outcome {
        let (mut scores, winners) = (worths, winners(rules, seats, ending.caller, worths));
        let zeroed = winners.filter(|seat| match rules.zero_for {
            ZeroFor::Nobody => false,
            ZeroFor::Caller => ending.caller == Some(seat),
            ZeroFor::Winners => true,
        });
        zeroed.iter().for_each(|seat| scores[seat] = 0);
        match ending.caller {
            Some(caller) if winners.contains(caller) => scores[caller] -= i32::from(rules.caller_bonus),
            Some(caller) => scores[caller] += i32::from(rules.caller_penalty),
            None => {}
        }
        Outcome { scores, winners, ending, worths: Some(worths) }
    }

    fn endings(rules: &Rules, seats: Seats) -> Vec<Ending> {
        let stock_empty = (rules.empty_stock == EmptyStock::Ends).then_some(STOCK_EMPTY);
        seats.iter().map(called_by).chain(stock_empty).chain([Ending::TURN_LIMIT]).collect()
    }

    fn worth_limits(&self, _seat: Seat) -> RangeInclusive<i32> {
        let rules = &self.rules;
        let (least, most) = rules.hand_sizes().into_inner();
        // Where pairs cancel, one card of a rank counts at most, and perhaps no card at all.
        let (least, of_a_rank) = if rules.pairs_cancel { (0, 1) } else { (least, 4) };
        let furthest = |sign: i32| {
            let best_first = |mut values: Vec<i32>| {
                values.sort_unstable_by_key(|value| -value * sign);
                values.into_iter()
            };
            let of_rank = |cards: CardSet| {
                best_first(cards.iter().map(|card| Self::value(rules, card)).collect()).take(of_a_rank)
            };
            let hand = (0..most).zip(best_first(by_rank(rules.deck()).flat_map(of_rank).collect()));
            hand.filter(|&(n, value)| n < least || value * sign > 0).map(|(_, value)| value).sum()
        };
        furthest(-1)..=furthest(1)
    }

    fn worths_behind(
        &self,
        ending: Ending,
        scores: BySeat<i32>,
        winners: Option<Seats>,
        limits: Worths<'_>,
    ) -> Vec<BySeat<i32>> {
        let (rules, seats) = (&self.rules, self.seating.seats());
        if ending == Ending::TURN_LIMIT && rules.max_turns.is_none() {
            return Vec::new();
        }
        let before = |caller, change: i32| BySeat::from_fn(seats, |seat| scores[seat] - if seat == caller { change } else { 0 });
        let mut all = ending.caller.map_or(vec![scores], |caller| {
            vec![before(caller, -i32::from(rules.caller_bonus)), before(caller, rules.caller_penalty.into())]
        });
        // Any zeros may stand for winning hands of one worth. If one worth wins, so does each
        // lower one, so the two lowest show whether there is none, one or several.
        for worths in all.clone().into_iter().filter(|_| rules.zero_for != ZeroFor::Nobody) {
            // Whoever shares a win below 0 could have it with only those whose cards cannot count 0.
            // A win above 0 is shared by every zero, or by all but the caller.
            let zeros = seats.filter(|seat| worths[seat] == 0);
            let sure = zeros.filter(|seat| !limits(seat).contains(&0));
            let all_but_caller = ending.caller.map(|caller| zeros.without(caller));
            let others = [Some(zeros), all_but_caller, winners].into_iter().flatten();
            for zeroed in zeros.iter().map(|seat| sure.with(seat)).chain([sure]).chain(others) {
                let lowest = zeroed.iter().map(|seat| *limits(seat).start()).max();
                all.extend(lowest.into_iter().flat_map(|lowest| [lowest, lowest + 1]).map(|worth| {
                    BySeat::from_fn(seats, |seat| if zeroed.contains(seat) { worth } else { worths[seat] })
                }));
            }
        }
        all
    }

    fn abandon(&mut self) {
        self.finish();
    }
}
