//! The four levels of computer player.

use super::dice::Dice;
use super::playout::playout;
use super::sampler::Sampler;
use super::strategy::Strategy;
use crate::{History, Move, Seat, Viewer};

/// To the search, winning is worth this many points of lead.
const WIN_POINTS: f64 = 30.0;

/// How well a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Any legal move.
    Random,
    /// A fallible beginner.
    Easy,
    /// Rules of thumb.
    Medium,
    /// Search over sampled worlds.
    Hard,
}

impl Level {
    /// The level of this name.
    pub fn named(name: &str) -> Option<Level> {
        match name {
            "random" => Some(Level::Random),
            "easy" => Some(Level::Easy),
            "medium" => Some(Level::Medium),
            "hard" => Some(Level::Hard),
            _ => None,
        }
    }
}

/// The move of an active `seat`.
pub fn choose<G: Strategy>(level: Level, game: &History<G>, seat: Seat, dice: &mut Dice) -> Move {
    let state = game.state();
    match level {
        Level::Random => dice.legal_move(state, seat),
        Level::Easy => G::beginner_move(state.view(Viewer::Seat(seat), true), seat, dice),
        Level::Medium => G::sound_move(state.view(Viewer::Seat(seat), true), seat),
        Level::Hard => search(game, seat, dice),
    }
}

/// Sequential halving: every move left is played out in the same worlds, and the worse half goes.
fn search<G: Strategy>(game: &History<G>, seat: Seat, dice: &mut Dice) -> Move {
    let state = game.state();
    let view = || state.view(Viewer::Seat(seat), true);
    let sound = G::sound_move(view(), seat);
    let others = state.legal_moves(seat).into_iter();
    let others = others.filter(|&mv| mv != sound && G::is_worth_searching(view(), seat, mv));
    // The sound move comes first, and so wins ties.
    let mut field: Vec<(Move, f64)> =
        [sound].into_iter().chain(others).map(|mv| (mv, 0.0)).collect();
    if field.len() == 1 {
        return sound;
    }
    let sampler = Sampler::new(game, seat);
    // A playout costs more at a larger table: there are more moves, and more to weigh in each.
    let players = state.seating().seats().len();
    let playouts = G::PLAYOUTS as usize * 4 / (players * players);
    let per_round = playouts / field.len().next_power_of_two().ilog2() as usize;
    while field.len() > 1 {
        for _ in 0..per_round.div_ceil(field.len()) {
            let (world, luck) = (sampler.plausible_state(dice), dice.fork());
            for (mv, merit) in &mut field {
                let payoff = playout(world, seat, *mv, luck.clone());
                *merit += payoff.lead + WIN_POINTS * payoff.win;
            }
        }
        field.sort_by(|a, b| b.1.total_cmp(&a.1));
        field.truncate(field.len().div_ceil(2));
    }
    field[0].0
}
