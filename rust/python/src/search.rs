//! Bots, hints and simulation. Long work runs on a copy, without the GIL.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use cardrules_core::search::{self, Dice, Level, Study, Tally};
use cardrules_core::{BySeat, History, Move, Seat, Seats};
use pyo3::prelude::*;

use crate::args;
use crate::errors::usage_error;
use crate::game::PyGame;
use crate::games::{AnyTable, Binding, Compiled, PyRules, with_rules, with_table};
use crate::moves::move_object;
use crate::objects::Object;
use crate::table::Table;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on its own thread, and tells it to stop if a signal handler or `tick` raises.
fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> T + Send,
    tick: impl Fn() -> PyResult<()>,
) -> PyResult<T> {
    let (stop, done, caller) = (AtomicBool::new(false), AtomicBool::new(false), thread::current());
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let answer = work(&stop);
            done.store(true, Ordering::Release);
            caller.unpark();
            answer
        })?;
        let mut watched = Ok(());
        while watched.is_ok() && !done.load(Ordering::Acquire) && !worker.is_finished() {
            py.detach(|| thread::park_timeout(SIGNAL_INTERVAL));
            watched = py.check_signals().and_then(|()| tick());
        }
        stop.store(true, Ordering::Relaxed);
        let answer = py.detach(|| worker.join());
        watched.map(|()| answer.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn level(py: Python<'_>, name: &str) -> PyResult<Level> {
    Level::named(name).ok_or_else(|| usage_error(py, format!("there is no level {name}")))
}

pub fn sample(game: &PyGame, player: &Object<'_>, seed: u128) -> PyResult<AnyTable> {
    with_table!(game.table(player.py())?, table => {
        let seat = args::seat(player, table.players)?;
        let world =
            table.read(|game| search::sample(game, seat, &mut Dice::for_decision(seed, game, seat)));
        Ok(Table::new(world).into())
    })
}

fn decide<G: Binding>(level: Level, seed: u128, game: &History<G>, seat: Seat) -> Option<Move> {
    let mut dice = Dice::for_decision(seed, game, seat);
    game.state().active().contains(seat).then(|| search::choose(level, game, seat, &mut dice))
}

/// A bot's move.
#[pyfunction]
pub fn choose<'py>(
    game: &PyGame,
    player: &Object<'py>,
    level: &str,
    seed: u128,
) -> PyResult<Object<'py>> {
    let py = player.py();
    let level = self::level(py, level)?;
    let chosen = with_table!(game.table(py)?, table => {
        let seat = args::seat(player, table.players)?;
        let chosen = if level == Level::Hard {
            let copy = table.snapshot();
            py.detach(|| decide(level, seed, &copy, seat))
        } else {
            table.read(|game| decide(level, seed, game, seat))
        };
        chosen.ok_or_else(|| usage_error(py, format!("seat {seat} has no move to make")))?
    });
    move_object(py, chosen)
}

/// Each legal move with its mean lead, that mean's standard error, and its win rate.
#[pyfunction]
pub fn rank_moves<'py>(
    game: &PyGame,
    player: &Object<'py>,
    iterations: u32,
    seed: u128,
) -> PyResult<Vec<(Object<'py>, f64, f64, f64)>> {
    let py = player.py();
    let ranked = with_table!(game.table(py)?, table => {
        let (seat, game) = (args::seat(player, table.players)?, table.snapshot());
        let mut dice = Dice::for_decision(seed, &game, seat);
        interruptibly(py, |stop| search::rank_moves(&game, seat, iterations, &mut dice, stop), || Ok(()))?
    });
    let row =
        |r: search::RankedMove| Ok((move_object(py, r.mv)?, r.lead, r.standard_error, r.win_rate));
    ranked.into_iter().map(row).collect()
}

/// The number of move sequences of this length.
#[pyfunction]
pub fn perft(py: Python<'_>, game: &PyGame, depth: usize) -> PyResult<u64> {
    with_table!(game.table(py)?, table => {
        let game = table.snapshot();
        interruptibly(py, |stop| search::perft(&game, depth, stop), || Ok(()))
    })
}

fn study<G: Binding>(rules: &Compiled<G>, levels: BySeat<Level>, seed: u128) -> Study<G> {
    Study::new(rules.0, levels, seed)
}

/// Games, moves, draws and unfinished games; then by seat, wins, scores and squared scores.
type Totals = (u64, u64, u64, u64, Vec<u64>, Vec<i64>, Vec<u128>);

/// Plays a study's games from `games[0]` up to `games[1]`. No `threads` means one for each core.
#[pyfunction]
pub fn play_games(
    py: Python<'_>,
    rules: &PyRules,
    levels: Vec<String>,
    seed: u128,
    games: (u64, u64),
    threads: Option<usize>,
    progress: Option<&Object<'_>>,
) -> PyResult<Totals> {
    let players = rules.players();
    let mut by_seat = BySeat::all(Level::Random);
    for (seat, name) in Seats::table(players).iter().zip(&levels) {
        by_seat[seat] = level(py, name)?;
    }
    // A pool of our own obeys `threads`, and works in a process that was forked.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    let pool =
        pool.map_err(|error| usage_error(py, format!("cannot start the threads: {error}")))?;
    let played = AtomicU64::new(0);
    let count = |games| _ = played.fetch_add(games, Ordering::Relaxed);
    let report =
        || progress.map_or(Ok(()), |f| f.call1((played.load(Ordering::Relaxed),)).map(drop));
    let Tally { games, moves, draws, unfinished, wins, scores, squares } = with_rules!(&rules.compiled, rules => {
        let study = study(rules, by_seat, seed);
        interruptibly(py, |stop| pool.install(|| study.run(games.0..games.1, stop, count)), report)?
    });
    let (wins, scores) = (wins.of_table(players).to_vec(), scores.of_table(players).to_vec());
    Ok((games, moves, draws, unfinished, wins, scores, squares.of_table(players).to_vec()))
}
