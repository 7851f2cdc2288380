//! What the mover may do with a card, and the reason when they may not.

use super::state::{Alfred, Phase};
use crate::bits::Bits;
use crate::refusal::either;
use crate::{Card, Kind, Move, Refusal};

/// The legal moves for one card.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub piles: u16,
    pub may_pass: bool,
}

impl Alfred {
    /// The piles on which `rank` matches the standing target.
    #[inline]
    pub(super) fn matches(&self, rank: u8) -> u16 {
        if self.has_target() { self.piles.matching(&self.rules, rank, self.target) } else { 0 }
    }

    #[inline]
    fn may_challenge(&self) -> bool {
        matches!(self.phase, Phase::Challenge | Phase::Run)
    }

    /// What the mover could do if their top card had this rank.
    #[inline(always)]
    pub(super) fn choices(&self, rank: u8) -> Choices {
        let matches = self.matches(rank);
        if self.rules.must_match && matches != 0 {
            Choices { piles: matches, may_pass: false }
        } else if self.may_challenge() {
            let piles = matches | self.piles.fitting(&self.rules, rank);
            Choices { piles, may_pass: piles == 0 }
        } else {
            Choices { piles: matches, may_pass: true }
        }
    }

    pub(super) fn why_not(&self, card: Card, mv: Move) -> Refusal {
        let (rank, pile_count) = (card.rank(), self.rules.piles);
        if mv.kind == Kind::Place && mv.number >= pile_count.into() {
            let message =
                format!("There is no pile {}; the last is pile {}.", mv.number, pile_count - 1);
            return Refusal::new("no_such_pile", message)
                .with("pile", mv.number)
                .with("pile_count", pile_count);
        }
        let piles = Bits(self.choices(rank).piles.into());
        if self.rules.must_match && self.matches(rank) != 0 {
            let (card_name, target) = (rank_name(rank), self.target);
            let message = format!(
                "Your {card_name} makes {target} on pile {}, so you must match.",
                either(piles)
            );
            return Refusal::new("must_match", message)
                .with("card", card)
                .with("target", target)
                .with_list("piles", piles);
        }
        if mv.kind == Kind::Pass {
            let message = format!("Your {} can be placed, so you may not pass.", rank_name(rank));
            return Refusal::new("must_play", message).with("card", card).with_list("piles", piles);
        }
        self.wrong_sum(card, mv.number as u8)
    }

    fn wrong_sum(&self, card: Card, pile: u8) -> Refusal {
        let below = self.piles.top(pile);
        let sum = below.rank() + card.rank();
        let article = if matches!(below.rank(), 1 | 8) { "an" } else { "a" };
        let mut placing = format!(
            "{} on {article} {} makes {sum}",
            rank_name(card.rank()),
            rank_name(below.rank())
        );
        placing[..1].make_ascii_uppercase();
        let refusal = if self.may_challenge() {
            let limit = self.rules.max_sum;
            Refusal::new("sum_too_high", format!("{placing}, over the limit of {limit}."))
                .with("max_sum", limit)
        } else {
            Refusal::new("not_a_match", format!("{placing}, not the challenge of {}.", self.target))
                .with("target", self.target)
        };
        refusal.with("card", card).with("pile", pile).with("pile_card", below).with("sum", sum)
    }
}

fn rank_name(rank: u8) -> String {
    match rank {
        1 => "ace".to_owned(),
        11 => "jack".to_owned(),
        12 => "queen".to_owned(),
        13 => "king".to_owned(),
        number => number.to_string(),
    }
}
