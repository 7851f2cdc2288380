//! Exchanging several equal cards for the held one.

use super::events::Event;
use super::state::Ezra;
use crate::{Card, Shuffler, Witness};

/// The mover's marked slots, in the order of marking.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    slots: [u8; Card::COUNT - 1],
    count: u8,
}

impl Marks {
    pub const NONE: Marks = Marks { slots: [0; Card::COUNT - 1], count: 0 };

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn slots(&self) -> &[u8] {
        &self.slots[..self.count.into()]
    }

    /// The same slots, as a bit mask.
    pub fn mask(&self) -> u64 {
        self.slots().iter().fold(0, |mask, slot| mask | 1 << slot)
    }
}

impl Ezra {
    pub(super) fn mark(&mut self, slot: u8, witness: &mut impl Witness<Event>) {
        witness.note(self.mover, |_| Event::Marked { slot });
        self.marks.slots[usize::from(self.marks.count)] = slot;
        self.marks.count += 1;
    }

    pub(super) fn marked_cards(&self) -> impl Iterator<Item = Card> + Clone {
        self.marks.slots().iter().map(|&slot| self.hands[self.mover].card(slot))
    }

    /// Whether every marked card matches `last`.
    pub(super) fn makes_set(&self, last: Card) -> bool {
        self.marked_cards().all(|card| self.rules.likeness(card) == self.rules.likeness(last))
    }

    /// A swap that follows marks.
    #[inline(never)]
    pub(super) fn show_set(
        &mut self,
        last: u8,
        shuffler: &mut impl Shuffler,
        witness: &mut impl Witness<Event>,
    ) {
        let (seat, right) = (self.mover, self.makes_set(self.hands[self.mover].card(last)));
        let marks = std::mem::replace(&mut self.marks, Marks::NONE);
        for &slot in marks.slots().iter().chain([&last]) {
            let card = self.hands[seat].card(slot);
            witness.note(seat, |_| Event::Showed { slot, card: card.into(), right });
            self.knowledge.show_all(card);
        }
        if right {
            for &slot in marks.slots() {
                let card = self.hands[seat].remove(slot);
                self.add_discard(card);
            }
            self.swap(last, witness);
        } else {
            self.throw_held(witness);
            self.penalize(seat, shuffler, witness);
            self.open_window(witness);
        }
    }
}
