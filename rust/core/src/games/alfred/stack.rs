//! A player's face-down stack.

use crate::card::Card;

/// More than the 26 cards that a stack can be dealt.
const CAPACITY: u8 = 32;

/// A queue of cards in a ring.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stack {
    cards: [Card; CAPACITY as usize],
    head: u8,
    len: u8,
}

impl Stack {
    #[inline(always)]
    pub fn new(top_first: impl Iterator<Item = Card>) -> Stack {
        let mut cards = [Card::default(); CAPACITY as usize];
        let len = cards.iter_mut().zip(top_first).map(|(place, card)| *place = card).count();
        Stack { cards, head: 0, len: len as u8 }
    }

    pub fn len(&self) -> u8 {
        self.len
    }

    pub fn top(&self) -> Card {
        self.cards[self.place(0)]
    }

    pub fn remove_top(&mut self) {
        self.head = self.head.wrapping_add(1);
        self.len -= 1;
    }

    pub fn put_top_under(&mut self) {
        self.cards[self.place(self.len)] = self.top();
        self.head = self.head.wrapping_add(1);
    }

    /// The cards, top first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Card> {
        (0..self.len).map(|depth| self.cards[self.place(depth)])
    }

    fn place(&self, depth: u8) -> usize {
        usize::from(self.head.wrapping_add(depth) % CAPACITY)
    }
}
