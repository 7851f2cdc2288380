//! What the mover may do with a card.

use super::state::{Alfred, Kind, Move, Phase};
use crate::{CardSet, bits};

/// The legal moves for one card.
#[derive(Clone, Copy)]
pub(super) struct Choices {
    pub piles: u16,
    pub may_pass: bool,
}

impl Alfred {
    /// The piles on which `rank` matches the standing target.
    #[inline(always)]
    pub(super) fn matches(&self, rank: u8) -> u16 {
        if self.has_target() { self.piles.matching(&self.rules, rank, self.target) } else { 0 }
    }

    pub(super) fn may_challenge(&self) -> bool {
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

    /// The cards with which the mover could play `mv`.
    pub(super) fn cards_allowing(&self, mv: Move) -> CardSet {
        let allows = |choices: Choices| match mv.kind {
            Kind::Pass => choices.may_pass,
            Kind::Place => bits::has(choices.piles.into(), mv.number),
        };
        let ranks = (1..14).filter(|&rank| allows(self.choices(rank)));
        ranks.fold(CardSet::EMPTY, |cards, rank| cards | CardSet::of_rank(rank))
    }
}
