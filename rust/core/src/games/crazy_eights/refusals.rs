//! Why a move of Crazy Eights was not offered.

use schemars::JsonSchema;
use serde::Serialize;

use super::state::{Action, CrazyEights, Kind, Move, Phase};
use crate::{Face, Suit};

#[derive(Serialize, JsonSchema)]
#[serde(tag = "code", content = "details", rename_all = "snake_case")]
pub enum Reason {
    MustDraw { owed: u8 },
    DoesNotFollow { card: Face, top: Face, suit: Suit },
    NotInHand { card: Face },
    NothingToDraw {},
    TooManyDraws { max_draws: u8 },
    CannotPass { draws_left: u8 },
}

impl CrazyEights {
    pub(super) fn why_not(&self, mv: Move) -> Option<Reason> {
        let (owed, max_draws) = (self.owed, self.rules.max_draws);
        (self.phase == Phase::Turn && mv.kind != Kind::Name).then(|| match mv.action() {
            Action::Play { card } if self.playable().contains(card) => {
                Reason::NotInHand { card: card.into() }
            }
            _ if owed > 0 => Reason::MustDraw { owed },
            Action::Play { card } => {
                Reason::DoesNotFollow { card: card.into(), top: self.top().into(), suit: self.suit }
            }
            Action::Draw if self.stock.is_empty() => Reason::NothingToDraw {},
            Action::Draw => Reason::TooManyDraws { max_draws },
            _ => Reason::CannotPass { draws_left: max_draws - self.draws },
        })
    }
}
