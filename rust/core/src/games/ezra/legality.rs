//! The legal moves of Ezra. Nothing here reads a face-down card.

use super::moves::{Kind, MoveGroup};
use super::rules::{Snap, Take};
use super::state::{Ezra, Phase, Source};
use crate::{Seat, Seats};

impl Ezra {
    pub(super) fn can_draw(&self) -> bool {
        !self.stock.is_empty() || self.discards.len() > 1
    }

    pub(super) fn can_take(&self) -> bool {
        !self.discards.is_empty()
            && match self.rules.take {
                Take::MayReturn => true,
                Take::MustKeep => self.holders.contains(self.mover),
                Take::Never => false,
            }
    }

    pub(super) fn can_call(&self) -> bool {
        (self.turns > 0) & self.call.is_none() & !self.continued
    }

    pub(super) fn can_discard(&self) -> bool {
        (self.held.0 == Source::Stock) | (self.rules.take != Take::MustKeep)
    }

    /// The caller, if the rules shield them.
    pub(super) fn locked(&self) -> Seats {
        match self.call {
            Some(call) if self.rules.lock_caller => Seats::only(call.caller),
            _ => Seats::NONE,
        }
    }

    /// Whose cards `seat` may grab, were nobody locked.
    pub(super) fn grab_owners(&self, seat: Seat) -> Seats {
        if self.rules.snap == Snap::Any { self.seating.seats().without(seat) } else { Seats::NONE }
    }

    #[inline(always)]
    pub(super) fn offer_moves(&self, seat: Seat, mut emit: impl FnMut(MoveGroup)) {
        let own = self.hands[seat].slots();
        let cards_of = |kind, owners: Seats| {
            let reachable = owners.minus(self.locked()).iter();
            reachable.map(move |owner| MoveGroup::aimed(kind, owner, self.hands[owner].slots()))
        };
        match self.phase {
            Phase::Peek => {
                emit(MoveGroup::numbered(Kind::Peek, own & !u64::from(self.peeked[seat])));
            }
            Phase::Turn => {
                let (draw, take) = (self.can_draw(), self.can_take());
                emit(MoveGroup::bare(Kind::Call, self.can_call()));
                emit(MoveGroup::bare(Kind::Draw, draw));
                emit(MoveGroup::bare(Kind::Skip, !draw && !take));
                emit(MoveGroup::bare(Kind::Take, take));
            }
            Phase::Holding => {
                emit(MoveGroup::bare(Kind::Discard, self.can_discard()));
                emit(MoveGroup::numbered(Kind::Swap, own));
            }
            Phase::Power if self.awaits_switch() => {
                emit(MoveGroup::bare(Kind::Skip, true));
                emit(MoveGroup::bare(Kind::Switch, true));
            }
            Phase::Power => {
                cards_of(Kind::Pick, self.pick_owners()).for_each(&mut emit);
                emit(MoveGroup::bare(Kind::Skip, true));
            }
            Phase::Snap => {
                emit(MoveGroup::bare(Kind::Decline, true));
                cards_of(Kind::Grab, self.grab_owners(seat)).for_each(&mut emit);
                emit(MoveGroup::numbered(Kind::Snap, own));
            }
            Phase::Give => emit(MoveGroup::numbered(Kind::Give, own)),
            Phase::Decision => {
                emit(MoveGroup::bare(Kind::Continue, true));
                emit(MoveGroup::bare(Kind::End, true));
            }
            Phase::Over => {}
        }
    }
}
