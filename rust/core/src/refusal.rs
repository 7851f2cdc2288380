//! Why a move is not allowed.

use crate::card::Card;
use crate::seat::Seat;

/// A refused move: a stable code, a sentence for the player, and the sentence's facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The reason, for programs.
    pub code: &'static str,
    /// The reason, for the player who tried the move.
    pub message: String,
    /// What a translation of the message needs.
    pub details: Vec<(&'static str, Detail)>,
}

impl Refusal {
    /// A refusal with no details yet.
    pub fn new(code: &'static str, message: impl Into<String>) -> Refusal {
        Refusal { code, message: message.into(), details: Vec::new() }
    }

    /// Adds a fact.
    pub fn with(mut self, name: &'static str, fact: impl Into<Detail>) -> Refusal {
        self.details.push((name, fact.into()));
        self
    }

    /// Adds a list of facts.
    pub fn with_list<T: Into<Detail>>(
        self,
        name: &'static str,
        facts: impl IntoIterator<Item = T>,
    ) -> Refusal {
        self.with(name, Detail::List(facts.into_iter().map(Into::into).collect()))
    }
}

/// One fact of a [`Refusal`], in a shape that JSON has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    /// A count, a seat, a pile or a slot.
    Number(i64),
    /// A card, a phase or another word.
    Text(String),
    /// Several facts.
    List(Vec<Detail>),
}

impl From<u8> for Detail {
    fn from(number: u8) -> Detail {
        Detail::Number(number.into())
    }
}

impl From<u16> for Detail {
    fn from(number: u16) -> Detail {
        Detail::Number(number.into())
    }
}

impl From<Seat> for Detail {
    fn from(seat: Seat) -> Detail {
        Detail::Number(seat.index() as i64)
    }
}

impl From<&str> for Detail {
    fn from(text: &str) -> Detail {
        Detail::Text(text.to_owned())
    }
}

impl From<Card> for Detail {
    fn from(card: Card) -> Detail {
        Detail::Text(card.to_string())
    }
}

/// Joins words as in "a, b or c".
pub fn either(words: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
