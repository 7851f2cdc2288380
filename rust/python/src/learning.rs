//! Actions, observations, rewards and batches. Arrays cross as bytes, which NumPy reads in place.

use std::sync::{Mutex, MutexGuard, PoisonError};

use cardrules_core::any::{AnyBatch, AnyEncoder};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::to_python;
use crate::errors::{OrRaise, usage_error};
use crate::game::PyGame;
use crate::rules::PyRules;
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

/// Many games that step together.
#[pyclass(frozen, name = "BatchBase", module = "cardrules._native")]
pub struct PyBatch {
    /// Locked only while the GIL is released.
    games: Mutex<Box<dyn AnyBatch>>,
    size: usize,
    block_size: usize,
}

impl PyBatch {
    fn lock(&self) -> MutexGuard<'_, Box<dyn AnyBatch>> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl PyBatch {
    #[new]
    fn new(py: Python<'_>, rules: &PyRules, size: usize, seed: u128) -> Self {
        let games = py.detach(|| rules.compiled.batch(size, seed));
        let block_size = size * games.widths().iter().sum::<usize>();
        PyBatch { games: Mutex::new(games), size, block_size }
    }

    /// Plays the actions, which are 64-bit integers, if there are any, and returns a block.
    fn step<'py>(&self, py: Python<'py>, actions: Option<&[u8]>) -> PyResult<Bytes<'py>> {
        let actions = actions.map(|bytes| bytes.as_chunks().0);
        if actions.is_some_and(|actions| actions.len() != self.size) {
            return Err(usage_error(py, "there must be one action for each game"));
        }
        PyByteArray::new_with(py, self.block_size, |block| {
            py.detach(|| self.lock().fill(actions, block)).or_raise(py)
        })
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
