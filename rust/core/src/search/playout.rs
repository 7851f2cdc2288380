//! Playing a sampled world to its end.

use super::random::Random;
use super::strategy::Strategy;
use crate::{Move, Seat, Unwatched, Viewer};

/// Sound players end a game long before this.
const PLAYOUT_CAP: u32 = 5_000;

/// How a playout went for one seat.
#[derive(Clone, Copy, Default)]
pub(super) struct Payoff {
    /// Points by which the seat beat the mean of the others.
    pub lead: f64,
    /// The seat's share of the win; a draw is shared by all.
    pub win: f64,
}

/// Plays `first` for `seat`, then sound moves for all, each from their own memory.
pub(super) fn playout<G: Strategy>(
    mut state: G,
    seat: Seat,
    first: Move<G::Kind>,
    mut random: Random,
) -> Payoff {
    state.apply(seat, first, &mut random, &mut Unwatched);
    for _ in 0..PLAYOUT_CAP {
        let Some(mover) = state.current() else { break };
        let mv = G::sound_move(state.view(Viewer::Seat(mover), true), mover);
        debug_assert!(state.is_legal(mover, mv), "{mv:?}");
        state.apply(mover, mv, &mut random, &mut Unwatched);
    }
    let Some(outcome) = state.outcome() else { return Payoff::default() };
    let seats = state.seating().seats();
    let sharers = if outcome.winners.is_empty() { seats } else { outcome.winners };
    Payoff {
        lead: outcome.lead::<G::Rules>(seats, seat),
        win: f64::from(sharers.contains(seat)) / sharers.len() as f64,
    }
}
