//! A fixed number for every move that some position of given rules may allow.

use crate::bits::Bits;
use crate::{Game, Kind, Move, Seat};

/// The moves of one kind: each owner with each number.
#[derive(Clone, Copy, Debug)]
pub struct ActionBlock<K> {
    /// Their kind.
    pub kind: K,
    /// How many owners they name: 1 if they name none, 0 if the rules never allow them.
    pub owners: u8,
    /// How many piles or slots they name, or 1.
    pub numbers: u8,
}

/// The moves, numbered in the order of legal moves.
pub struct ActionSpace<K> {
    moves: Vec<Move<K>>,
    /// By kind: the first action, and the step from one owner to the next.
    starts: Vec<(usize, usize)>,
}

impl<K: Kind> ActionSpace<K> {
    /// Numbers these blocks, which are in the order of their kinds.
    pub fn new(blocks: impl IntoIterator<Item = ActionBlock<K>>) -> Self {
        let mut space = ActionSpace { moves: Vec::new(), starts: vec![(0, 0); K::ALL.len()] };
        for ActionBlock { kind, owners, numbers } in blocks {
            space.starts[kind.index()] = (space.moves.len(), numbers.into());
            for owner in 0..owners.into() {
                space.moves.extend((0..numbers.into()).map(|number| Move { kind, owner, number }));
            }
        }
        space
    }

    /// The move of each action.
    pub fn moves(&self) -> &[Move<K>] {
        &self.moves
    }

    /// The action of a legal move.
    pub fn number(&self, mv: Move<K>) -> usize {
        let (start, step) = self.starts[mv.kind.index()];
        start + step * usize::from(mv.owner) + usize::from(mv.number)
    }

    /// Sets the legal actions of `seat` to 1 in a mask of zeros.
    #[inline(always)]
    pub fn mark(&self, state: &impl Game<Kind = K>, seat: Seat, mask: &mut [u8]) {
        if state.active().contains(seat) {
            state.offer(seat, |group| {
                let first = self.number(group.with_number(0));
                Bits(group.numbers).for_each(|number| mask[first + usize::from(number)] = 1);
            });
        }
    }
}
