//! Putting a value on face-down cards from one seat's memory.

use super::hand::Position;
use super::view::View;
use crate::bits::Bits;
use crate::{Card, Seat, Seats};

/// How far below the mean, in spreads, a player can in time bring the cards that they know.
const ROOM_TO_IMPROVE: f32 = 1.6;
/// After this many rounds they are half way there.
const HALF_WAY_ROUNDS: f32 = 3.5;

/// One seat's estimates.
#[derive(Clone, Copy)]
pub(super) struct Appraisal<'a> {
    pub view: View<'a>,
    pub seat: Seat,
    pub mean: f32,
    pub spread: f32,
    /// Turns played, for each seat.
    pub rounds: f32,
}

impl<'a> Appraisal<'a> {
    pub fn new(view: View<'a>, seat: Seat) -> Self {
        let values = &view.rules().values;
        let rounds = view.turns() as f32 / view.seats().len() as f32;
        Appraisal { view, seat, mean: values.mean(), spread: values.spread(), rounds }
    }

    pub fn value(&self, card: Card) -> f32 {
        self.view.rules().values.of(card).into()
    }

    /// A known card's value, or a guess: a card that a rival has seen and kept is probably low.
    pub fn worth(&self, at: Position) -> f32 {
        match self.view.card_at(at) {
            Some(card) => self.value(card),
            None if at.owner != self.seat && self.view.has_seen(at.owner, at) => {
                let progress = self.rounds / (self.rounds + HALF_WAY_ROUNDS);
                self.mean - ROOM_TO_IMPROVE * self.spread * progress
            }
            None => self.mean,
        }
    }

    pub fn is_known(&self, at: Position) -> bool {
        self.view.card_at(at).is_some()
    }

    pub fn cards_of(&self, owner: Seat) -> impl Iterator<Item = Position> + use<> {
        Bits(self.view.slots(owner)).map(move |slot| Position { owner, slot })
    }

    pub fn own_cards(&self) -> impl Iterator<Item = Position> + use<> {
        self.cards_of(self.seat)
    }

    pub fn rivals(&self) -> Seats {
        self.view.seats().without(self.seat)
    }

    pub fn total(&self, owner: Seat) -> f32 {
        self.cards_of(owner).map(|at| self.worth(at)).sum()
    }

    /// By how much the seat's hand is thought to beat the best of the others.
    pub fn lead(&self) -> f32 {
        let best = self.rivals().iter().map(|rival| self.total(rival)).fold(f32::MAX, f32::min);
        best - self.total(self.seat)
    }
}

/// The item with the highest merit, the first of equals, with that merit.
pub(super) fn best_by<T: Copy>(
    items: impl Iterator<Item = T>,
    merit: impl Fn(T) -> f32,
) -> Option<(T, f32)> {
    items
        .map(|item| (item, merit(item)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}
