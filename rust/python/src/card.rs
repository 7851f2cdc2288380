//! `Card`.

use cardrules_core::Card;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::args::{items, text, whole_number};
use crate::errors::{shown, usage_error};
use crate::objects::{Cache, Object, build, tuple};

/// A playing card. Its text is `AS`, `TH` or `QD`; the jokers are `X1` and `X2`.
#[pyclass(frozen, eq, ord, hash, name = "Card", module = "cardrules")]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyCard(Card);

/// A card on its way to Python, where there is one object for each.
pub struct Shared(pub Card);

impl<'py> IntoPyObject<'py> for Shared {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        static CARDS: Cache<{ Card::COUNT }> = Cache::new();
        CARDS.get(py, self.0.index(), || Ok(Bound::new(py, PyCard(self.0))?.into_any()))
    }
}

/// A `Card`, or its text.
fn card(value: &Object<'_>) -> PyResult<Card> {
    let read = match value.cast_exact::<PyCard>() {
        Ok(card) => Some(card.get().0),
        Err(_) => text(value).and_then(Card::parse),
    };
    read.ok_or_else(|| {
        usage_error(value.py(), format!("{} is not a card, such as AS, TH or X1", shown(value)))
    })
}

/// Cards, or their texts, in a collection.
pub fn cards(value: &Object<'_>) -> PyResult<Vec<Card>> {
    let listed = items(value, Card::COUNT).ok_or_else(|| {
        usage_error(value.py(), format!("{} is not a list of cards", shown(value)))
    })??;
    listed.iter().map(card).collect()
}

pub fn card_tuple<'py>(py: Python<'py>, cards: &[Card]) -> PyResult<Object<'py>> {
    tuple(py, cards.iter().copied().map(Shared))
}

/// Reads a list of cards or their texts; one that is longer than a deck is refused.
#[pyfunction]
pub fn read_cards<'py>(texts: &Object<'py>) -> PyResult<Object<'py>> {
    let read = cards(texts)?;
    if read.len() > Card::COUNT {
        return Err(usage_error(texts.py(), format!("there are more than {} cards", Card::COUNT)));
    }
    card_tuple(texts.py(), &read)
}

/// All 54 cards, in the core's order.
#[pyfunction]
pub fn full_deck(py: Python<'_>) -> PyResult<Object<'_>> {
    card_tuple(py, &Card::all().collect::<Vec<_>>())
}

#[pymethods]
impl PyCard {
    #[new]
    fn new(rank: &Object<'_>, suit: &Object<'_>) -> PyResult<PyCard> {
        let (number, letter) = (whole_number(rank), text(suit).and_then(|text| text.parse().ok()));
        let is_meant = |card: &Card| Some(card.rank().into()) == number && card.suit() == letter;
        Card::all().filter(|card| card.suit().is_some()).find(is_meant).map(PyCard).ok_or_else(
            || {
                let message = format!("no card has rank {} and suit {}", shown(rank), shown(suit));
                usage_error(rank.py(), message)
            },
        )
    }

    /// Read a card from `TH`, `10h` or `10♥`. Raise `UsageError` for anything else.
    #[staticmethod]
    fn parse(text: &Object<'_>) -> PyResult<Shared> {
        card(text).map(Shared)
    }

    /// The card's rank.
    #[getter]
    fn rank<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        static RANKS: Cache<16> = Cache::new();
        let rank = self.0.rank();
        RANKS.get(py, rank.into(), || build!(py, "cardrules.engine._values", "Rank", (rank,)))
    }

    /// The card's suit; `None` for a joker.
    #[getter]
    fn suit<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        static SUITS: Cache<4> = Cache::new();
        let member = |letter: char| {
            SUITS.get(py, self.0.index() % 4, || {
                build!(py, "cardrules.engine._values", "Suit", (letter,))
            })
        };
        self.0.suit().map(member).transpose()
    }

    /// Whether the card is a diamond or a heart.
    #[getter]
    fn is_red(&self) -> bool {
        self.0.is_red()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card.parse('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((parser(py.get_type::<Self>())?, (self.__str__(),)))
    }
}

/// What a pickle calls to turn a value's text back into the value.
pub fn parser(class: Bound<'_, PyType>) -> PyResult<Object<'_>> {
    let module = class.py().import("cardrules._pickles")?;
    module.getattr(class.name()?.to_str()?.to_ascii_lowercase())
}
