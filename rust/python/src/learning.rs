//! Actions, observations and rewards. Arrays cross as bytes, which NumPy reads in place.

use cardrules_core::learning::Encoder;
use cardrules_core::{Game, Rules, Seats};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::args;
use crate::errors::usage_error;
use crate::game::PyGame;
use crate::games::{Binding, Compiled, PyRules, with_rules, with_table};
use crate::moves::move_object;
use crate::objects::{Object, try_tuple};
use crate::table::Table;

type Bytes<'py> = Bound<'py, PyByteArray>;

/// An [`Encoder`] of any game.
trait AnyEncoder: Send + Sync {
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;
    fn fields(&self) -> Vec<(&'static str, Vec<usize>)>;
    fn bounds(&self) -> (Option<u64>, u32);
    fn encode<'py>(
        &self,
        game: &PyGame,
        player: &Object<'py>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)>;
}

impl<G: Binding> AnyEncoder for Encoder<G> {
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        try_tuple(py, self.actions().moves().iter().map(|&mv| move_object(py, mv)))
    }

    fn fields(&self) -> Vec<(&'static str, Vec<usize>)> {
        self.fields().iter().map(|field| (field.name, field.shape.clone())).collect()
    }

    fn bounds(&self) -> (Option<u64>, u32) {
        (G::most_moves(self.rules()), G::widest_margin(self.rules()))
    }

    fn encode<'py>(
        &self,
        game: &PyGame,
        player: &Object<'py>,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let py = player.py();
        let table = with_table!(game.table(py)?, table => table as &dyn std::any::Any);
        let state = table.downcast_ref::<Table<G>>().map(|table| table.read(|game| *game.state()));
        let state = state.filter(|state| state.rules() == self.rules());
        let state =
            state.ok_or_else(|| usage_error(py, "this game has other rules than the encoding"))?;
        let seat = args::seat(player, self.rules().players())?;
        let (mut observation, mut mask) =
            (vec![0; self.size()], vec![0; self.actions().moves().len()]);
        self.observe(&state, seat, &mut observation);
        self.actions().mark(&state, seat, &mut mask);
        Ok((PyByteArray::new(py, &observation), PyByteArray::new(py, &mask)))
    }
}

/// One rule set's actions and observations.
#[pyclass(frozen, name = "Encoder", module = "cardrules._native")]
pub struct PyEncoder(Box<dyn AnyEncoder>);

fn encoder<G: Binding>(rules: &Compiled<G>) -> Box<dyn AnyEncoder> {
    Box::new(Encoder::<G>::new(rules.0))
}

#[pymethods]
impl PyEncoder {
    #[new]
    fn new(rules: &PyRules) -> Self {
        PyEncoder(with_rules!(&rules.compiled, rules => encoder(rules)))
    }

    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.actions(py)
    }

    /// Each field's name and shape.
    fn fields(&self) -> Vec<(&'static str, Vec<usize>)> {
        self.0.fields()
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
        self.0.encode(game, player)
    }
}

fn leads_of<G: Game>(state: &G) -> Vec<f64> {
    let (outcome, seats) = (state.outcome(), state.seating().seats());
    let lead = |seat| outcome.map_or(0.0, |outcome| outcome.lead::<G::Rules>(seats, seat));
    Seats::table(state.rules().players()).iter().map(lead).collect()
}

/// Each seat's lead, and whether a limit ended the game.
#[pyfunction]
pub fn rewards(py: Python<'_>, game: &PyGame) -> PyResult<(Vec<f64>, bool)> {
    Ok(with_table!(game.table(py)?, table => table.read(|game| {
        (leads_of(game.state()), game.state().outcome().is_some_and(|outcome| outcome.is_cut_short))
    })))
}
