//! The four levels of computer player.

use super::playout::playout;
use super::random::Random;
use super::sampler::Sampler;
use super::strategy::Strategy;
use crate::{History, Log, Move, Seat, Viewer};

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

/// The move of an active `seat`. `games` is the game or, if the seat saw cards that nobody noted,
/// several that it may have seen.
pub fn choose<G: Strategy>(
    level: Level,
    games: &[History<G>],
    seat: Seat,
    random: &mut Random,
) -> Move<G::Kind> {
    match (level, games) {
        (Level::Hard, _) => search(games, seat, random),
        (Level::Random, [game, ..]) | (_, [game]) => rule_of_thumb(level, game, seat, random),
        _ => {
            let votes: Vec<_> =
                games.iter().map(|game| rule_of_thumb(level, game, seat, random)).collect();
            let support = |mv: &&Move<G::Kind>| votes.iter().filter(|vote| vote == mv).count();
            *votes.iter().max_by_key(support).unwrap_or(&votes[0])
        }
    }
}

fn rule_of_thumb<G: Strategy>(
    level: Level,
    game: &History<G>,
    seat: Seat,
    random: &mut Random,
) -> Move<G::Kind> {
    let state = game.state();
    match level {
        Level::Random => random.legal_move(state, seat),
        Level::Easy => G::beginner_move(state.view(Viewer::Seat(seat), true), seat, random),
        Level::Medium | Level::Hard => G::sound_move(state.view(Viewer::Seat(seat), true), seat),
    }
}

/// Sequential halving: every move left is played out in the same worlds, and the worse half goes.
fn search<G: Strategy>(games: &[History<G>], seat: Seat, random: &mut Random) -> Move<G::Kind> {
    let state = games[0].state();
    let is_promising = |game: &History<G>, mv| {
        G::is_worth_searching(game.state().view(Viewer::Seat(seat), true), seat, mv)
    };
    let sound = choose(Level::Medium, games, seat, random);
    let others = state.legal_moves(seat).into_iter();
    let others =
        others.filter(|&mv| mv != sound && games.iter().all(|game| is_promising(game, mv)));
    // The sound move comes first, and so wins ties.
    let mut field: Vec<_> = [sound].into_iter().chain(others).map(|mv| (mv, 0.0)).collect();
    if field.len() == 1 {
        return sound;
    }
    let samplers: Vec<_> = games.iter().map(|game| Sampler::new(game, seat)).collect();
    // A playout costs more at a larger table: there are more moves, and more to weigh in each.
    let players = state.seating().seats().len();
    let playouts = G::PLAYOUTS as usize * 4 / (players * players);
    let per_round = playouts / field.len().next_power_of_two().ilog2() as usize;
    while field.len() > 1 {
        for sampler in samplers.iter().cycle().take(per_round.div_ceil(field.len())) {
            let (world, luck) = (sampler.plausible_state(random), random.fork());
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
