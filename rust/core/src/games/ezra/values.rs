//! What the cards are worth.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{Card, CardSet, Face};

/// An option that is given by card key. For each card, the most specific key holds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<Face, T>")]
pub struct ByCard<T: Copy>([Option<T>; Card::COUNT]);

impl<T: Copy> From<BTreeMap<Face, T>> for ByCard<T> {
    fn from(by_key: BTreeMap<Face, T>) -> Self {
        let mut by_card = [None; Card::COUNT];
        for (key, &value) in by_key.iter().rev() {
            key.cards().iter().for_each(|card| by_card[card.index()] = Some(value));
        }
        ByCard(by_card)
    }
}

impl<T: Copy> ByCard<T> {
    /// What the option says of one card.
    pub fn of(&self, card: Card) -> Option<T> {
        self.0[card.index()]
    }
}

/// A value for each card, with the figures that bots judge hands by.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "ByCard<i8>")]
pub struct Values {
    points: [i8; Card::COUNT],
    mean: f32,
    spread: f32,
}

impl From<ByCard<i8>> for Values {
    /// The published values, but for the cards that `house` gives another.
    fn from(house: ByCard<i8>) -> Values {
        let value = |card| house.of(card).unwrap_or_else(|| published(card));
        let points = std::array::from_fn(|index| value(Card::from_index(index as u8)));
        Values { points, mean: 0.0, spread: 0.0 }.among(CardSet::ALL)
    }
}

impl Values {
    /// The same values, with the figures for this deck.
    pub(super) fn among(self, deck: CardSet) -> Values {
        let each = || deck.iter().map(|card| f32::from(self.of(card)));
        let mean = each().sum::<f32>() / deck.len() as f32;
        let spread = each().map(|value| (value - mean).abs()).sum::<f32>() / deck.len() as f32;
        Values { mean, spread, ..self }
    }

    /// One card's value.
    pub fn of(&self, card: Card) -> i8 {
        self.points[card.index()]
    }

    /// The mean value of the deck.
    pub(super) fn mean(&self) -> f32 {
        self.mean
    }

    /// The mean distance from that mean: about 3 for the published values.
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
