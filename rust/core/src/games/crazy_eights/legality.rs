//! The legal moves of Crazy Eights.

use super::rules::{EIGHT, TWO};
use super::state::{CrazyEights, Kind, MoveGroup, Phase};
use crate::CardSet;

impl CrazyEights {
    /// The cards that could be played now, whoever has them.
    pub(super) fn playable(&self) -> CardSet {
        match self.phase {
            Phase::Turn if self.owed > 0 => CardSet::of_rank(TWO),
            Phase::Turn => {
                let by_rank = CardSet::of_rank(self.top().rank()) | CardSet::of_rank(EIGHT);
                by_rank | CardSet::of_suit(self.suit)
            }
            Phase::Naming | Phase::Over => CardSet::EMPTY,
        }
    }

    /// A player passes only once they may draw no more.
    pub(super) fn can_draw(&self) -> bool {
        !self.stock.is_empty() & (self.draws < self.rules.max_draws)
    }

    /// The moves that the mover would have with this hand.
    #[inline(always)]
    pub(super) fn offer_with(&self, hand: CardSet, mut emit: impl FnMut(MoveGroup)) {
        if self.phase == Phase::Naming {
            return emit(MoveGroup::numbered(Kind::Name, 0b1111));
        }
        emit(MoveGroup::bare(Kind::Draw, self.can_draw()));
        emit(MoveGroup::bare(Kind::Pass, !self.can_draw()));
        emit(MoveGroup::numbered(Kind::Play, (hand & self.playable()).mask()));
    }
}
