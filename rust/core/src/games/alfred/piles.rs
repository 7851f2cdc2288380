//! The face-up piles, indexed by rank so that a card's places are found without a search.

use super::rules::Rules;
use crate::card::{Card, CardSet};

/// The top cards. Sets of piles are bit masks.
#[derive(Clone, Copy, Debug)]
pub struct Piles {
    tops: [Card; Piles::MAX],
    /// For each rank, the piles whose top card is no higher. Entry 0 is empty and 14 is full.
    up_to: [u16; 16],
}

/// For each rank, all ones at that rank and above.
static FROM_RANK: [[u16; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut cell = 0;
    while cell < 256 {
        table[cell / 16][cell % 16] = if cell % 16 >= cell / 16 { u16::MAX } else { 0 };
        cell += 1;
    }
    table
};

impl Piles {
    pub const MAX: usize = 16;

    pub fn new(tops: &[Card]) -> Piles {
        let mut piles = Piles { tops: Default::default(), up_to: [0; 16] };
        for (pile, &card) in (0..).zip(tops) {
            piles.cover(pile, card);
        }
        piles
    }

    pub fn top(&self, pile: u8) -> Card {
        self.tops[usize::from(pile) % Self::MAX]
    }

    #[inline(always)]
    pub fn cover(&mut self, pile: u8, card: Card) {
        let pile = usize::from(pile) % Self::MAX;
        self.tops[pile] = card;
        let from_rank = &FROM_RANK[usize::from(card.rank()) % 16];
        for (piles, reached) in self.up_to.iter_mut().zip(from_rank) {
            *piles = *piles & !(1 << pile) | reached & 1 << pile;
        }
    }

    /// The piles on which `rank` fits.
    pub fn fitting(&self, rules: &Rules, rank: u8) -> u16 {
        self.up_to[usize::from(rules.max_sum.saturating_sub(rank).min(14))]
    }

    /// The piles on which `rank` matches `target`.
    pub fn matching(&self, rules: &Rules, rank: u8, target: u8) -> u16 {
        let by_difference = if rules.subtraction { self.showing(target + rank) } else { 0 };
        self.showing(target.saturating_sub(rank)) | by_difference
    }

    /// The cards that match `target` on some pile.
    pub fn answers(&self, rules: &Rules, target: u8) -> CardSet {
        let of_rank = |rank| match self.matching(rules, rank, target) {
            0 => CardSet::EMPTY,
            _ => CardSet::of_rank(rank),
        };
        (1..14).fold(CardSet::EMPTY, |cards, rank| cards | of_rank(rank))
    }

    /// The piles whose top card has this rank.
    pub fn showing(&self, rank: u8) -> u16 {
        let rank = usize::from(rank.min(14));
        self.up_to[rank] & !self.up_to[rank.saturating_sub(1)]
    }
}
