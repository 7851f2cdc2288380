//! What refereeing Ezra from notes has to know.

use std::iter::once;
use std::ops::Range;

use super::hand::Position;
use super::moves::{Kind, Move};
use super::rules::Rules;
use super::state::{Ezra, Phase};
use crate::observed::{Lack, Needs, Observable};
use crate::{Card, CardSet, Face, Faces, Seat, Seating};

/// What is noted of a card and, unless it is the move's own, which card it is.
type Noted = (Face, Option<&'static str>);

fn lacks_rank((face, reason): Noted) -> Option<Lack> {
    face.rank().is_none().then_some(Lack { needs: Needs::Rank, reason })
}

fn lacks<T: PartialEq>((face, reason): Noted, effect: impl Fn(Card) -> T) -> Option<Lack> {
    Needs::to_tell(face, effect).map(|needs| Lack { needs, reason })
}

impl Ezra {
    /// What more it takes to know whether these cards all match.
    fn lacks_for_match(&self, mut cards: impl Iterator<Item = Noted> + Clone) -> Option<Lack> {
        let lack = cards.clone().find_map(|card| lacks(card, |card| self.rules.likeness(card)))?;
        let matching = |face: Face| face.cards().iter().flat_map(|card| self.rules.matching(card, CardSet::ALL).iter()).collect::<CardSet>();
        let common = cards.by_ref().fold(CardSet::ALL, |common, (face, _)| common & matching(face));
        (!common.is_empty()).then_some(lack)
    }

    fn lacks_for_swap(&self, last: Card, faces: Faces<'_>) -> Option<Lack> {
        let marked = self.marked_cards().map(|card| (faces.of(card), Some("marked_card")));
        let own = (faces.of(last), None);
        if !self.marks.is_empty() {
            let lack = marked.clone().find_map(lacks_rank);
            if let Some(lack) = lack.or_else(|| self.lacks_for_match(once(own).chain(marked))) {
                return Some(lack);
            }
        }
        if self.makes_set(last) {
            lacks(own, |card| self.power_when_replaced(card))
        } else {
            lacks_rank((faces.of(self.held.1), Some("drawn_card")))
        }
    }
}

impl Observable for Ezra {
    fn turned_up(rules: &Rules, seating: Seating, _deck: &[Card]) -> Range<usize> {
        let dealt = seating.seats().len() * usize::from(rules.hand_size);
        dealt..dealt + usize::from(rules.upcard)
    }

    fn undecided(&self, seat: Seat, mv: Move, faces: Faces<'_>) -> Option<Lack> {
        let named = || self.card_at(Position::named_by(seat, mv));
        match mv.kind {
            Kind::Discard => lacks((faces.of(self.held.1), None), |card| self.power_when_thrown(card)),
            Kind::Swap => self.lacks_for_swap(named(), faces),
            Kind::Snap | Kind::Grab => {
                let top = (faces.of(self.discards.last().copied()), Some("top_discard"));
                self.lacks_for_match([(faces.of(named()), None), top].into_iter())
            }
            _ => None,
        }
    }

    fn in_hand(&self, _seat: Seat) -> CardSet {
        if self.phase == Phase::Holding { self.held.1.into() } else { CardSet::EMPTY }
    }
}
