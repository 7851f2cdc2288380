//! A position with its stamp.

use crate::{Card, Game, Move, Seat, Shuffler, Stamp, Witness};

/// A position and what else follows from the moves that led to it.
#[derive(Clone, Copy)]
pub struct Moment<G> {
    pub state: G,
    /// Covers every move, where `stamp` stops at the last one that changed the decision.
    pub trail: Stamp,
    pub stamp: Stamp,
    /// How many reshuffles there have been.
    pub reshuffles: usize,
}

struct Counting<'a, F> {
    count: &'a mut usize,
    reshuffle: F,
}

impl<F: FnMut(usize, &mut [Card])> Shuffler for Counting<'_, F> {
    fn shuffle(&mut self, cards: &mut [Card]) {
        (self.reshuffle)(*self.count, cards);
        *self.count += 1;
    }
}

impl<G: Game> Moment<G> {
    pub fn dealt(state: G, number: u32) -> Self {
        let stamp = Stamp::of_deal(number);
        Moment { state, trail: stamp, stamp, reshuffles: 0 }
    }

    /// Plays a legal move. `reshuffle` orders the cards of a reshuffle, given its number from 0.
    #[inline(always)]
    pub fn advance(
        &mut self,
        (seat, mv): (Seat, Move<G::Kind>),
        reshuffle: impl FnMut(usize, &mut [Card]),
        witness: &mut impl Witness<G::Event>,
    ) {
        let shared_phase = self.state.is_simultaneous().then(|| self.state.phase());
        let mut shuffler = Counting { count: &mut self.reshuffles, reshuffle };
        self.state.apply(seat, mv, &mut shuffler, witness);
        self.trail = self.trail.after(seat, mv);
        if shared_phase != Some(self.state.phase()) {
            self.stamp = self.trail;
        }
    }
}
