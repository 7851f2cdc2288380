//! A batch of games. A step's arrays cross as one block of bytes, which NumPy reads in place.

use std::sync::{Mutex, MutexGuard, PoisonError};

use cardrules_core::learning::{Batch, Ending, Row};
use cardrules_core::{Refusal, Rules, Seats};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::{illegal_move, usage_error};
use crate::game::PyGame;
use crate::games::{AnyTable, Binding, Compiled, PyRules, with_rules};
use crate::table::Table;

const REWARD_BYTES: usize = size_of::<f32>();
const ACTION_BYTES: usize = size_of::<i64>();

/// A [`Batch`] of any game.
trait AnyBatch: Send {
    /// For one game, the bytes of each array in a block: rewards, observation, mask, player,
    /// terminated and truncated.
    fn widths(&self) -> [usize; 6];

    /// Takes a step if there are actions, and fills a zeroed block.
    fn fill(&mut self, actions: Option<&[u8]>, block: &mut [u8]) -> Result<(), Box<Refusal>>;

    fn game(&self, index: usize) -> Option<AnyTable>;
}

impl<G: Binding> AnyBatch for Batch<G>
where
    AnyTable: From<Table<G>>,
{
    fn widths(&self) -> [usize; 6] {
        let encoder = self.encoder();
        let rewards = usize::from(encoder.rules().players()) * REWARD_BYTES;
        [rewards, encoder.size(), encoder.actions().moves().len(), 1, 1, 1]
    }

    fn fill(&mut self, actions: Option<&[u8]>, mut block: &mut [u8]) -> Result<(), Box<Refusal>> {
        let (widths, size) = (self.widths(), self.games().len());
        let [rewards, observations, masks, players, terminated, truncated] =
            widths.map(|width| block.split_off_mut(..width * size).unwrap_or_default());
        let rows = observations.chunks_exact_mut(widths[1]).zip(masks.chunks_exact_mut(widths[2]));
        let rows = rows.zip(players).map(|((observation, mask), player)| Row {
            player,
            observation,
            mask,
        });
        let Some(actions) = actions else {
            self.observe(rows);
            return Ok(());
        };
        let seats = Seats::table(self.encoder().rules().players());
        let note = |Ending { index, outcome }| {
            (terminated[index], truncated[index]) =
                ((!outcome.is_cut_short).into(), outcome.is_cut_short.into());
            let (cells, _) = rewards[index * widths[0]..].as_chunks_mut::<REWARD_BYTES>();
            for (seat, cell) in seats.iter().zip(cells) {
                *cell = (outcome.lead::<G::Rules>(seats, seat) as f32).to_ne_bytes();
            }
        };
        let actions =
            actions.as_chunks::<ACTION_BYTES>().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
        self.step(actions, rows, note)
    }

    fn game(&self, index: usize) -> Option<AnyTable> {
        self.games().get(index).map(|game| Table::new(game.clone()).into())
    }
}

/// Many games that step together.
#[pyclass(frozen, name = "BatchBase", module = "cardrules._native")]
pub struct PyBatch {
    /// Locked only while the GIL is released.
    games: Mutex<Box<dyn AnyBatch>>,
    size: usize,
    block_size: usize,
}

fn dealt<G: Binding>(rules: &Compiled<G>, size: usize, seed: u128) -> Box<dyn AnyBatch>
where
    AnyTable: From<Table<G>>,
{
    Box::new(Batch::<G>::new(rules.0, size, seed))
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
        let games = py.detach(|| with_rules!(&rules.compiled, rules => dealt(rules, size, seed)));
        let block_size = size * games.widths().iter().sum::<usize>();
        PyBatch { games: Mutex::new(games), size, block_size }
    }

    /// Plays the actions, which are 64-bit integers, if there are any, and returns a block.
    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: Option<&[u8]>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        if actions.is_some_and(|actions| actions.len() != self.size * ACTION_BYTES) {
            return Err(usage_error(py, "there must be one action for each game"));
        }
        PyByteArray::new_with(py, self.block_size, |block| {
            py.detach(|| self.lock().fill(actions, block))
                .map_err(|refusal| illegal_move(py, &refusal))
        })
    }

    /// A copy of one game, with the class and rules of `model`.
    fn game<'py>(&self, index: usize, model: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyGame>> {
        let table = model.py().detach(|| self.lock().game(index));
        PyGame::sibling(
            model,
            table.ok_or_else(|| usage_error(model.py(), "there is no such game"))?,
        )
    }
}
