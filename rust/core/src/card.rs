//! Cards, sets of cards and ordered piles.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Deref, DerefMut, Sub, SubAssign};

use crate::bits::{self, Bits};

const RANK_LETTERS: &[u8; 13] = b"A23456789TJQK";
const SUIT_LETTERS: [char; 4] = ['C', 'D', 'H', 'S'];

/// One of the 54 cards. Their order, `AC AD AH AS 2C … KS X1 X2`, is part of the shuffle.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// How many cards there are, jokers included.
    pub const COUNT: usize = 54;
    /// The rank that both jokers share.
    pub const JOKER: u8 = 14;

    /// Every card, in order.
    pub fn all() -> impl Iterator<Item = Card> {
        (0..Self::COUNT as u8).map(Card)
    }

    /// The card's place in the order.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// 1 for an ace to 13 for a king, or [`Card::JOKER`].
    #[inline]
    pub fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    /// The suit's letter. A joker has none.
    pub fn suit(self) -> Option<char> {
        (self.rank() != Self::JOKER).then(|| SUIT_LETTERS[self.index() % 4])
    }

    /// Whether it is a diamond or a heart.
    pub fn is_red(self) -> bool {
        matches!(self.suit(), Some('D' | 'H'))
    }

    /// Reads `TH`, `10h` or `10♥`.
    pub fn parse(text: &str) -> Option<Card> {
        // Phones follow a suit symbol with a variation selector.
        let text = text.trim().trim_end_matches(['\u{FE0E}', '\u{FE0F}']);
        let mut letters = text.chars();
        let last = letters.next_back()?.to_ascii_uppercase();
        let rank = match letters.as_str().as_bytes() {
            b"10" => b'T',
            [letter] => letter.to_ascii_uppercase(),
            _ => return None,
        };
        let suit = match (rank, last) {
            (b'X', '1') => return Some(Card(52)),
            (b'X', '2') => return Some(Card(53)),
            (_, 'C' | '♣' | '♧') => 0,
            (_, 'D' | '♦' | '♢') => 1,
            (_, 'H' | '♥' | '♡') => 2,
            (_, 'S' | '♠' | '♤') => 3,
            _ => return None,
        };
        let rank = RANK_LETTERS.iter().position(|&letter| letter == rank)?;
        Some(Card(rank as u8 * 4 + suit))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.suit() {
            Some(suit) => write!(f, "{}{suit}", char::from(RANK_LETTERS[self.index() / 4])),
            None => write!(f, "X{}", self.0 - 51),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of cards, as a bit mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CardSet(u64);

impl CardSet {
    /// No card.
    pub const EMPTY: CardSet = CardSet(0);
    /// All 54 cards.
    pub const ALL: CardSet = CardSet::deck(2);

    /// The 52 cards and up to two jokers.
    pub const fn deck(jokers: u8) -> CardSet {
        CardSet((1 << (52 + jokers)) - 1)
    }

    /// The cards of one rank.
    #[inline]
    pub fn of_rank(rank: u8) -> CardSet {
        CardSet(0xF << (4 * (rank - 1))) & Self::ALL
    }

    /// Whether `card` is in the set.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// How many cards there are.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards, in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Card> {
        Bits(self.0).map(Card)
    }

    /// The cards that pass a test.
    pub fn filter(self, keep: impl Fn(Card) -> bool) -> CardSet {
        self.iter().filter(|&card| keep(card)).collect()
    }

    /// The set with each card replaced.
    pub fn map(self, replace: impl Fn(Card) -> Card) -> CardSet {
        self.iter().map(replace).collect()
    }

    pub(crate) fn nth(self, n: u32) -> Card {
        Card(bits::nth(self.0, n))
    }

    pub(crate) fn mask(self) -> u64 {
        self.0
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> CardSet {
        CardSet(1 << card.0)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, |set, card| set | card)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        impl<Other: Into<CardSet>> $Op<Other> for CardSet {
            type Output = CardSet;

            #[inline]
            fn $op(self, other: Other) -> CardSet {
                CardSet($combine(self.0, other.into().0))
            }
        }

        impl<Other: Into<CardSet>> $Assign<Other> for CardSet {
            #[inline]
            fn $assign(&mut self, other: Other) {
                *self = self.$op(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a: u64, b: u64| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a: u64, b: u64| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);

/// Distinct cards in an order, kept on the stack. It reads as a slice.
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    cards: [Card; Card::COUNT],
    len: u8,
}

impl Pile {
    /// A pile of no cards.
    pub const EMPTY: Pile = Pile { cards: [Card(0); Card::COUNT], len: 0 };

    /// Adds a card at the end.
    #[inline]
    pub fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    /// Removes the card at the end.
    #[inline]
    pub fn pop(&mut self) -> Option<Card> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cards[usize::from(self.len)])
    }

    /// The cards, without their order.
    pub fn set(&self) -> CardSet {
        self.iter().copied().collect()
    }
}

impl Deref for Pile {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }
}

impl DerefMut for Pile {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Card] {
        &mut self.cards[..usize::from(self.len)]
    }
}

impl FromIterator<Card> for Pile {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Pile {
        let mut pile = Pile::EMPTY;
        let mut len = 0;
        for (place, card) in pile.cards.iter_mut().zip(cards) {
            *place = card;
            len += 1;
        }
        Pile { len, ..pile }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_from_its_text() {
        for card in Card::all() {
            assert_eq!(Card::parse(&card.to_string().to_lowercase()), Some(card));
        }
    }

    #[test]
    fn near_misses_are_no_cards() {
        for text in ["", "A", "1H", "11H", "AX", "X3", "XS", "A S", "ASS", "♥"] {
            assert_eq!(Card::parse(text), None, "{text}");
        }
    }
}
