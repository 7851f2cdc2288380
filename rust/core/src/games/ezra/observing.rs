//! What refereeing Ezra from notes has to know.

use super::moves::{Kind, Move};
use super::state::{Ezra, Phase};
use crate::observed::{Needs, Observable};
use crate::{CardSet, Faces, Seat};

impl Observable for Ezra {
    fn undecided(&self, _seat: Seat, mv: Move, faces: Faces<'_>) -> Option<Needs> {
        let fired = |card| self.power_of(card);
        (mv.kind == Kind::Discard).then(|| Needs::to_tell(faces.of(self.held.1), fired)).flatten()
    }

    fn in_hand(&self, _seat: Seat) -> CardSet {
        if self.phase == Phase::Holding { self.held.1.into() } else { CardSet::EMPTY }
    }
}
