//! Hints: every legal move with what it is worth.

use std::sync::atomic::{AtomicBool, Ordering};

use super::dice::Dice;
use super::playout::playout;
use super::sampler::Sampler;
use super::strategy::Strategy;
use crate::{History, Move, Seat};

/// A move and how its playouts went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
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
/// Once `stop` is set it returns early, with figures that mean nothing.
pub fn rank_moves<G: Strategy>(
    game: &History<G>,
    seat: Seat,
    worlds: u32,
    dice: &mut Dice,
    stop: &AtomicBool,
) -> Vec<RankedMove> {
    let moves = game.state().legal_moves(seat);
    if moves.is_empty() {
        return Vec::new();
    }
    let sampler = Sampler::new(game, seat);
    let mut totals = vec![Sums::default(); moves.len()];
    for _ in (0..worlds).take_while(|_| !stop.load(Ordering::Relaxed)) {
        let (world, luck) = (sampler.plausible_state(dice), dice.fork());
        for (&mv, sums) in moves.iter().zip(&mut totals) {
            let payoff = playout(world, seat, mv, luck.clone());
            sums.lead += payoff.lead;
            sums.lead_squared += payoff.lead * payoff.lead;
            sums.win += payoff.win;
        }
    }
    let count = f64::from(worlds);
    let rank = |(mv, sums): (Move, Sums)| {
        let lead = sums.lead / count;
        let variance = (sums.lead_squared - sums.lead * lead).max(0.0) / (count - 1.0);
        RankedMove {
            mv,
            lead,
            standard_error: (variance / count).sqrt(),
            win_rate: sums.win / count,
        }
    };
    let mut ranked: Vec<RankedMove> = moves.into_iter().zip(totals).map(rank).collect();
    ranked.sort_by(|a, b| b.lead.total_cmp(&a.lead));
    ranked
}
