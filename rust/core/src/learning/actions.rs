//! A fixed number for every move that some position of given rules may allow.

use crate::bits::Bits;
use crate::{Game, Kind, Move, Seat};

/// The moves of one kind: each owner with each number.
#[derive(Clone, Copy, Debug)]
pub struct ActionBlock {
    /// Their kind.
    pub kind: Kind,
    /// How many owners they name: 1 if they name none, 0 if the rules never allow them.
    pub owners: u8,
    /// How many piles or slots they name, or 1.
    pub numbers: u8,
}

/// The moves, numbered in the order of legal moves.
pub struct ActionSpace {
    moves: Vec<Move>,
    /// By kind: the first action, and the step from one owner to the next.
    starts: [(usize, usize); Kind::ALL.len()],
}

impl ActionSpace {
    /// Numbers these blocks, which are in the order of their kinds.
    pub fn new(blocks: impl IntoIterator<Item = ActionBlock>) -> ActionSpace {
        let mut space = ActionSpace { moves: Vec::new(), starts: Default::default() };
        for ActionBlock { kind, owners, numbers } in blocks {
            space.starts[kind as usize] = (space.moves.len(), numbers.into());
            for owner in 0..owners.into() {
                space.moves.extend((0..numbers.into()).map(|number| Move { kind, owner, number }));
            }
        }
        space
    }

    /// The move of each action.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Sets the legal actions of `seat` to 1 in a mask of zeros.
    #[inline]
    pub fn mark(&self, state: &impl Game, seat: Seat, mask: &mut [u8]) {
        if state.active().contains(seat) {
            state.offer(seat, |group| {
                let (start, step) = self.starts[group.kind as usize];
                let first = start + step * usize::from(group.owner);
                Bits(group.numbers).for_each(|number| mask[first + usize::from(number)] = 1);
            });
        }
    }
}
