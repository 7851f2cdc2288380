//! Puts into words why a move of Ezra was not offered.

use super::rules::{Power, Snap, Take};
use super::state::{Ezra, Phase};
use crate::verify::wrong_phase;
use crate::{Kind, Move, Refusal, Seat, bits};

impl Ezra {
    pub(super) fn why_not(&self, seat: Seat, mv: Move) -> Refusal {
        if !self.kinds_of_this_step().contains(&mv.kind) {
            return wrong_phase(self, seat, mv);
        }
        match mv.kind {
            Kind::Take => self.why_not_take(),
            Kind::Call => self.why_not_call(),
            Kind::Grab if self.rules.snap != Snap::Any => {
                not_in_rules(mv.kind, "These rules let you snap only your own cards.")
            }
            Kind::Grab | Kind::Pick => self.why_not_aim(seat, mv),
            Kind::Draw => Refusal::new("nothing_to_draw", "There is no card left to draw."),
            Kind::Discard => {
                Refusal::new("must_keep", "A card taken from the discards has to be swapped in.")
                    .with("reason", "taken_card")
            }
            Kind::Skip => Refusal::new("must_play", "You may not skip a turn that you can play."),
            Kind::Peek if bits::has(self.hands[seat].slots(), mv.number) => {
                let message = format!("You have already looked at slot {}.", mv.number);
                Refusal::new("already_peeked", message).with("slot", mv.number)
            }
            _ => no_such_card(seat, seat, mv.number),
        }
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

    fn why_not_take(&self) -> Refusal {
        if self.rules.take == Take::Never {
            not_in_rules(Kind::Take, "These rules do not let you take a discard.")
        } else if self.discards.is_empty() {
            Refusal::new("nothing_to_take", "There is no discard to take.")
        } else {
            Refusal::new("must_keep", "You have no card to swap for the discard.")
                .with("reason", "empty_hand")
        }
    }

    fn why_not_call(&self) -> Refusal {
        let (reason, message) = if self.turns == 0 {
            ("first_turn", "Nobody may call on the first turn of the game.")
        } else if self.continued {
            (
                "just_continued",
                "You chose to play on, so you must take a turn before calling again.",
            )
        } else {
            ("call_stands", "Another player has already called.")
        };
        Refusal::new("cannot_call", message).with("reason", reason)
    }

    fn why_not_aim(&self, seat: Seat, mv: Move) -> Refusal {
        let bad_target = |reason: &str, message: &str| {
            Refusal::new("bad_target", message).with("reason", reason).with("owner", mv.owner)
        };
        let in_play = |owner: &Seat| self.seating.seats().contains(*owner);
        let Some(owner) = Seat::new(mv.owner.into()).filter(in_play) else {
            return bad_target("not_in_play", &format!("Nobody is playing in seat {}.", mv.owner));
        };
        let is_grab = mv.kind == Kind::Grab;
        let owners = if is_grab { self.grab_owners(seat) } else { self.pick_owners() };
        if !owners.contains(owner) {
            return match self.power {
                _ if is_grab => bad_target("own_card", "That card is your own: snap it instead."),
                Power::Peek => {
                    bad_target("not_own_card", "This power looks at a card of your own.")
                }
                Power::Spy => bad_target("own_card", "This power looks at another player's card."),
                Power::Switch | Power::LookSwitch => {
                    bad_target("same_owner", "The two cards must belong to different players.")
                }
            };
        }
        if self.locked().contains(owner) {
            return Refusal::new("caller_locked", "The caller's cards may not be touched.")
                .with("owner", owner);
        }
        no_such_card(seat, owner, mv.number)
    }
}

fn not_in_rules(kind: Kind, message: &str) -> Refusal {
    Refusal::new("not_in_rules", message).with("kind", kind.name())
}

fn no_such_card(seat: Seat, owner: Seat, slot: u16) -> Refusal {
    let subject = if owner == seat { "You have" } else { "That player has" };
    Refusal::new("no_such_card", format!("{subject} no card in slot {slot}."))
        .with("owner", owner)
        .with("slot", slot)
}
