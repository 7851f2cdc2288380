//! Bots, hints and simulation. Long work runs on a copy, without the GIL.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use cardrules_core::search::{Level, RankedMove, Tally};
use cardrules_core::{BySeat, Seats};
use pyo3::prelude::*;

use crate::convert::to_python;
use crate::errors::{OrRaise, usage_error};
use crate::game::PyGame;
use crate::rules::PyRules;
use crate::{Object, args};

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

/// A bot's move.
#[pyfunction]
pub fn choose<'py>(
    game: &PyGame,
    player: &Object<'py>,
    level: &str,
    seed: u128,
) -> PyResult<Object<'py>> {
    let (py, game) = (player.py(), game.snapshot(player.py())?);
    let (level, seat) = (self::level(py, level)?, args::seat(player, game.players())?);
    let choose = || game.choose(level, seat, seed);
    to_python(py, &if level == Level::Hard { py.detach(choose) } else { choose() }.or_raise(py)?)
}

/// Each legal move with its mean lead, that mean's standard error, and its win rate.
#[pyfunction]
pub fn rank_moves<'py>(
    game: &PyGame,
    player: &Object<'py>,
    iterations: u32,
    seed: u128,
) -> PyResult<Vec<(Object<'py>, f64, f64, f64)>> {
    let (py, game) = (player.py(), game.snapshot(player.py())?);
    let seat = args::seat(player, game.players())?;
    let ranked =
        interruptibly(py, |stop| game.rank_moves(seat, iterations, seed, stop), || Ok(()))?;
    let row = |r: RankedMove<_>| Ok((to_python(py, &r.mv)?, r.lead, r.standard_error, r.win_rate));
    ranked.or_raise(py)?.into_iter().map(row).collect()
}

/// The number of move sequences of this length.
#[pyfunction]
pub fn perft(py: Python<'_>, game: &PyGame, depth: usize) -> PyResult<u64> {
    let game = game.snapshot(py)?;
    interruptibly(py, |stop| game.perft(depth, stop), || Ok(()))?.or_raise(py)
}

/// Games, moves, draws and unfinished games; then by seat, wins, scores and squared scores.
type Totals = (u64, u64, u64, u64, Vec<u64>, Vec<i64>, Vec<u128>);

/// Plays the games from `games[0]` up to `games[1]`. No `threads` means one for each core.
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
    let players = rules.compiled.players();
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
    let run = |stop: &_| {
        pool.install(|| rules.compiled.simulate(by_seat, seed, games.0..games.1, stop, count))
    };
    let Tally { games, moves, draws, unfinished, wins, scores, squares } =
        interruptibly(py, run, report)?;
    let (wins, scores) = (wins.of_table(players).to_vec(), scores.of_table(players).to_vec());
    Ok((games, moves, draws, unfinished, wins, scores, squares.of_table(players).to_vec()))
}
