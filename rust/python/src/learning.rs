//! Actions, observations, rewards and batches. Arrays cross as bytes, which NumPy reads in place.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardrules_core::Seat;
use cardrules_core::any::{AnyBatch, AnyEncoder};
use cardrules_core::learning::{Opposition, SavedPlace};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::to_python;
use crate::errors::{OrRaise, usage_error};
use crate::game::PyGame;
use crate::rules::PyRules;
use crate::search::level;
use crate::threads::Pool;
use crate::{Object, args};

type Bytes<'py> = Bound<'py, PyByteArray>;

/// One rule set's actions and observations.
#[pyclass(frozen, name = "Encoder", module = "cardrules._native")]
pub struct PyEncoder(Box<dyn AnyEncoder>);

#[pymethods]
impl PyEncoder {
    #[new]
    fn new(rules: &PyRules) -> Self {
        PyEncoder(rules.compiled.encoder())
    }

    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.moves())
    }

    /// Each field's name and shape.
    fn fields(&self) -> Vec<(&'static str, Vec<usize>)> {
        self.0.fields().iter().map(|field| (field.name, field.shape.clone())).collect()
    }

    /// The most moves that a game can have, and the largest reward.
    fn bounds(&self) -> (Option<u64>, u32) {
        self.0.bounds()
    }

    /// A seat's observation and its mask of legal actions.
    fn encode<'py>(
        &self,
        game: &PyGame,
        player: &Object<'py>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (py, game) = (player.py(), game.snapshot(player.py())?);
        let (observation, mask) =
            self.0.encode(&game, args::seat(player, game.players())?).or_raise(py)?;
        Ok((PyByteArray::new(py, &observation), PyByteArray::new(py, &mask)))
    }
}

/// Each seat's lead.
#[pyfunction]
pub fn rewards(py: Python<'_>, game: &PyGame) -> PyResult<Vec<f64>> {
    Ok(game.lock(py)?.leads())
}

/// So many parts for each thread even out their loads.
const PARTS_EACH: usize = 4;

/// The threads of a batch, started again after a fork. One thread is the caller's own.
struct Workers {
    count: Option<usize>,
    pool: Mutex<Option<Arc<Pool>>>,
}

impl Workers {
    fn pool(&self, py: Python<'_>) -> PyResult<Option<Arc<Pool>>> {
        if self.count == Some(1) {
            return Ok(None);
        }
        let kept = || self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let running = kept().clone().filter(|pool| !pool.is_stale());
        let pool = running.map_or_else(|| Pool::new(py, self.count).map(Arc::new), Ok)?;
        *kept() = Some(pool.clone());
        Ok(Some(pool))
    }
}

/// Runs `work`, and tells it into how many parts to split itself.
fn in_parts<T: Send>(pool: Option<&Pool>, work: impl FnOnce(usize) -> T + Send) -> T {
    match pool {
        Some(pool) => pool.run(|threads| work(threads * PARTS_EACH)),
        None => work(1),
    }
}

/// A batch's seed, or what `save` gave.
#[derive(FromPyObject)]
enum Start {
    Seed(u128),
    Saved(Vec<SavedPlace>),
}

/// Many games that step together.
#[pyclass(frozen, name = "BatchBase", module = "cardrules._native")]
pub struct PyBatch {
    /// Locked only while the GIL is released, and never by a thread of the pool.
    games: Mutex<Box<dyn AnyBatch>>,
    workers: Workers,
    size: usize,
    block_size: usize,
}

impl PyBatch {
    fn lock(&self) -> MutexGuard<'_, Box<dyn AnyBatch>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut dyn AnyBatch, usize) -> T + Send,
    ) -> PyResult<T> {
        let pool = self.workers.pool(py)?;
        Ok(py.detach(|| {
            let games = &mut **self.lock();
            in_parts(pool.as_deref(), |parts| work(games, parts))
        }))
    }
}

#[pymethods]
impl PyBatch {
    /// `seats` has the learner's seat in each game, which matters only with `opponents`.
    #[new]
    fn new(
        py: Python<'_>,
        rules: &PyRules,
        seats: &[u8],
        opponents: Option<&str>,
        threads: Option<usize>,
        start: Start,
    ) -> PyResult<Self> {
        let level = opponents.map(|name| level(py, name)).transpose()?;
        let against = |&seat| level.map(|level| Opposition { seat: Seat::wrapping(seat), level });
        let (oppositions, rules) = (seats.iter().map(against).collect::<Vec<_>>(), &rules.compiled);
        let workers = Workers { count: threads, pool: Mutex::default() };
        let pool = workers.pool(py)?;
        let games = py.detach(|| match &start {
            Start::Seed(seed) => {
                in_parts(pool.as_deref(), |parts| rules.batch(&oppositions, *seed, parts))
                    .ok_or("by these rules, games end before the learner's seat has a move")
            }
            Start::Saved(saved) => {
                rules.saved_batch(&oppositions, saved).ok_or("the saved batch is damaged")
            }
        });
        let games = games.map_err(|why| usage_error(py, why))?;
        let (size, width) = (seats.len(), games.widths().iter().sum::<usize>());
        Ok(PyBatch { games: Mutex::new(games), workers, size, block_size: size * width })
    }

    /// Gives up every game for its place's next deal.
    fn deal(&self, py: Python<'_>) -> PyResult<()> {
        self.run(py, |games, parts| games.deal(parts))
    }

    /// Plays the actions, which are 64-bit integers, if there are any. Returns a block, and the
    /// last observations of the games that ended.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: Option<&[u8]>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let actions = actions.map(|bytes| bytes.as_chunks().0);
        if actions.is_some_and(|actions| actions.len() != self.size) {
            return Err(usage_error(py, "there must be one action for each game"));
        }
        let mut finals = Vec::new();
        let block = PyByteArray::new_with(py, self.block_size, |block| {
            finals =
                self.run(py, |games, parts| games.step(actions, block, parts))?.or_raise(py)?;
            Ok(())
        })?;
        Ok((block, PyByteArray::new(py, &finals)))
    }

    fn save(&self, py: Python<'_>) -> Vec<SavedPlace> {
        py.detach(|| self.lock().save())
    }

    /// A copy of one game, with the class and rules of `model`.
    fn game<'py>(&self, index: usize, model: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyGame>> {
        let game = model.py().detach(|| self.lock().game(index));
        PyGame::sibling(
            model,
            game.ok_or_else(|| usage_error(model.py(), "there is no such game"))?,
        )
    }
}
