//! What the cards are worth.

use crate::{Card, CardSet};

/// A value for each card, with the figures that bots judge hands by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    points: [i8; Card::COUNT],
    mean: f32,
    spread: f32,
}

impl Values {
    /// The published values of `deck`, but for the cards that `house` gives another.
    pub fn new(deck: CardSet, house: impl Fn(Card) -> Option<i8>) -> Values {
        let mut points = [0; Card::COUNT];
        for card in deck.iter() {
            points[card.index()] = house(card).unwrap_or_else(|| published(card));
        }
        let each = || deck.iter().map(|card| f32::from(points[card.index()]));
        let mean = each().sum::<f32>() / deck.len() as f32;
        let spread = each().map(|value| (value - mean).abs()).sum::<f32>() / deck.len() as f32;
        Values { points, mean, spread }
    }

    /// One card's value.
    #[inline]
    pub fn of(&self, card: Card) -> i8 {
        self.points[card.index()]
    }

    /// The mean value of the deck.
    #[inline]
    pub(super) fn mean(&self) -> f32 {
        self.mean
    }

    /// The mean distance from that mean: about 3 for the published values.
    #[inline]
    pub(super) fn spread(&self) -> f32 {
        self.spread
    }
}

fn published(card: Card) -> i8 {
    match card.rank() {
        1 | Card::JOKER => 0,
        12 if card.is_red() => -1,
        rank => rank.min(10) as i8,
    }
}
