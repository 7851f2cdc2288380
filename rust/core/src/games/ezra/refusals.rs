//! Why a move of Ezra was not offered.

use schemars::JsonSchema;
use serde::Serialize;

use super::moves::{Kind, Move};
use super::rules::{Power, Snap, Take};
use super::state::{Ezra, Phase};
use crate::{Kind as _, Seat, bits};

#[derive(Serialize, JsonSchema)]
#[serde(tag = "code", content = "details", rename_all = "snake_case")]
pub enum Reason {
    NotInRules { kind: &'static str },
    BadTarget { reason: WrongOwner, owner: u16 },
    CallerLocked { owner: Seat },
    NoSuchCard { owner: Seat, slot: u16 },
    AlreadyPeeked { slot: u16 },
    NothingToDraw {},
    NothingToTake {},
    MustKeep { reason: Keeping },
    CannotCall { reason: NoCall },
    MustPlay {},
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WrongOwner {
    NotInPlay,
    OwnCard,
    NotOwnCard,
    SameOwner,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Keeping {
    TakenCard,
    EmptyHand,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NoCall {
    FirstTurn,
    CallStands,
    JustContinued,
}

impl Ezra {
    pub(super) fn why_not(&self, seat: Seat, mv: Move) -> Option<Reason> {
        let not_in_rules = Reason::NotInRules { kind: mv.kind.syntax().word };
        self.kinds_of_this_step().contains(&mv.kind).then(|| match mv.kind {
            Kind::Take if self.rules.take == Take::Never => not_in_rules,
            Kind::Take if self.discards.is_empty() => Reason::NothingToTake {},
            Kind::Take => Reason::MustKeep { reason: Keeping::EmptyHand },
            Kind::Call => Reason::CannotCall { reason: self.why_not_call() },
            Kind::Grab if self.rules.snap != Snap::Any => not_in_rules,
            Kind::Grab | Kind::Pick => self.why_not_aim(seat, mv),
            Kind::Draw => Reason::NothingToDraw {},
            Kind::Discard => Reason::MustKeep { reason: Keeping::TakenCard },
            Kind::Skip => Reason::MustPlay {},
            Kind::Peek if bits::has(self.hands[seat].slots(), mv.number) => {
                Reason::AlreadyPeeked { slot: mv.number }
            }
            _ => Reason::NoSuchCard { owner: seat, slot: mv.number },
        })
    }

    fn kinds_of_this_step(&self) -> &'static [Kind] {
        match self.phase {
            Phase::Peek => &[Kind::Peek],
            Phase::Turn => &[Kind::Call, Kind::Draw, Kind::Skip, Kind::Take],
            Phase::Holding => &[Kind::Discard, Kind::Swap],
            Phase::Power if self.awaits_switch() => &[Kind::Skip, Kind::Switch],
            Phase::Power => &[Kind::Pick, Kind::Skip],
            Phase::Snap => &[Kind::Decline, Kind::Grab, Kind::Snap],
            Phase::Give => &[Kind::Give],
            Phase::Decision => &[Kind::Continue, Kind::End],
            Phase::Over => &[],
        }
    }

    fn why_not_call(&self) -> NoCall {
        match (self.turns, self.continued) {
            (0, _) => NoCall::FirstTurn,
            (_, true) => NoCall::JustContinued,
            (_, false) => NoCall::CallStands,
        }
    }

    fn why_not_aim(&self, seat: Seat, mv: Move) -> Reason {
        let bad_target = |reason| Reason::BadTarget { reason, owner: mv.owner };
        let in_play = |owner: &Seat| self.seating.seats().contains(*owner);
        let Some(owner) = Seat::new(mv.owner.into()).filter(in_play) else {
            return bad_target(WrongOwner::NotInPlay);
        };
        let is_grab = mv.kind == Kind::Grab;
        let owners = if is_grab { self.grab_owners(seat) } else { self.pick_owners() };
        if !owners.contains(owner) {
            return bad_target(match self.power {
                _ if is_grab => WrongOwner::OwnCard,
                Power::Peek => WrongOwner::NotOwnCard,
                Power::Spy => WrongOwner::OwnCard,
                Power::Switch | Power::LookSwitch => WrongOwner::SameOwner,
            });
        }
        if self.locked().contains(owner) {
            return Reason::CallerLocked { owner };
        }
        Reason::NoSuchCard { owner, slot: mv.number }
    }
}
