//! A state with its stamp and its place in the game's shuffles.

use crate::{Card, Game, Move, Pile, Seat, Shuffler, Shuffles, Stamp, Unwatched, Witness};

/// A state and what else follows from the moves that led to it.
#[derive(Clone, Copy)]
pub struct Position<G> {
    pub state: G,
    /// Covers every move, where `stamp` stops at the last one that changed the decision.
    pub trail: Stamp,
    pub stamp: Stamp,
    pub reshuffles: usize,
}

struct Reshuffler<'a, OnOrder> {
    source: &'a Shuffles,
    count: &'a mut usize,
    on_order: OnOrder,
}

impl<OnOrder: FnMut(Pile)> Shuffler for Reshuffler<'_, OnOrder> {
    fn shuffle(&mut self, cards: &mut [Card]) {
        let order = self.source.reshuffle(*self.count, cards.iter().copied().collect());
        cards.copy_from_slice(&order);
        *self.count += 1;
        (self.on_order)(order);
    }
}

impl<G: Game> Position<G> {
    pub fn dealt(state: G, number: u32) -> Self {
        let stamp = Stamp::of_deal(number);
        Position { state, trail: stamp, stamp, reshuffles: 0 }
    }

    /// The position after a legal move.
    pub fn after(mut self, seat: Seat, mv: Move, source: &Shuffles) -> Self {
        self.advance((seat, mv), source, drop, &mut Unwatched);
        self
    }

    /// Plays a legal move, and shows the order of a reshuffle that it causes to `on_order`.
    #[inline]
    pub fn advance(
        &mut self,
        (seat, mv): (Seat, Move),
        source: &Shuffles,
        on_order: impl FnMut(Pile),
        witness: &mut impl Witness<G::Event>,
    ) {
        let shared_phase = self.state.is_simultaneous().then(|| self.state.phase());
        let mut shuffler = Reshuffler { source, count: &mut self.reshuffles, on_order };
        self.state.apply(seat, mv, &mut shuffler, witness);
        self.trail = self.trail.after(seat, mv);
        if shared_phase != Some(self.state.phase()) {
            self.stamp = self.trail;
        }
    }
}
