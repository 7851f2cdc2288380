//! Hints: every legal move with what it is worth.

use std::sync::atomic::{AtomicBool, Ordering};

use super::playout::playout;
use super::random::Random;
use super::sampler::Sampler;
use super::strategy::Strategy;
use crate::{History, Log, Move, Seat};

/// A move and how its playouts went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankedMove<M> {
    /// The move.
    pub mv: M,
    /// The mean number of points by which the player beat the mean of the others.
    pub lead: f64,
    /// The standard error of `lead`.
    pub standard_error: f64,
    /// The player's mean share of the win.
    pub win_rate: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    lead: f64,
    lead_squared: f64,
    win: f64,
}

/// Plays each legal move out in the same `worlds` (two or more), and returns the best first.
/// `games` are as for [`choose`](super::choose). Once `stop` is set it returns early, with figures that mean nothing.
pub fn rank_moves<G: Strategy>(
    games: &[History<G>],
    seat: Seat,
    worlds: u32,
    random: &mut Random,
    stop: &AtomicBool,
) -> Vec<RankedMove<Move<G::Kind>>> {
    let moves = games[0].state().legal_moves(seat);
    if moves.is_empty() {
        return Vec::new();
    }
    let samplers: Vec<_> = games.iter().map(|game| Sampler::new(game, seat)).collect();
    let mut totals = vec![Sums::default(); moves.len()];
    for sampler in
        samplers.iter().cycle().take(worlds as usize).take_while(|_| !stop.load(Ordering::Relaxed))
    {
        let (world, luck) = (sampler.plausible_state(random), random.fork());
        for (&mv, sums) in moves.iter().zip(&mut totals) {
            let payoff = playout(world, seat, mv, luck.clone());
            sums.lead += payoff.lead;
            sums.lead_squared += payoff.lead * payoff.lead;
            sums.win += payoff.win;
        }
    }
    let count = f64::from(worlds);
    let rank = |(mv, sums): (_, Sums)| {
        let lead = sums.lead / count;
        let variance = (sums.lead_squared - sums.lead * lead).max(0.0) / (count - 1.0);
        RankedMove {
            mv,
            lead,
            standard_error: (variance / count).sqrt(),
            win_rate: sums.win / count,
        }
    };
    let mut ranked: Vec<_> = moves.into_iter().zip(totals).map(rank).collect();
    ranked.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    ranked
}
