//! Rules in the core's form, and a series' scoreboard and seeds.

use cardrules_core::any::AnyRules;
use cardrules_core::{Card, Face, Seat, Standings};
use pyo3::prelude::*;

use crate::Object;
use crate::args::{self, whole_number};
use crate::card::{face, faces};
use crate::convert::to_python;
use crate::errors::OrRaise;
use crate::game::PyGame;

/// Rules in the core's form, beside the Python object that they came from.
#[pyclass(frozen, name = "CompiledRules", module = "cardrules._native")]
pub struct PyRules {
    pub source: Py<PyAny>,
    pub compiled: AnyRules,
}

#[pymethods]
impl PyRules {
    #[new]
    fn new(rules: Object<'_>, json: &str) -> PyResult<PyRules> {
        Ok(PyRules {
            compiled: AnyRules::from_json(json).or_raise(rules.py())?,
            source: rules.unbind(),
        })
    }

    fn value(&self, card: &Object<'_>) -> PyResult<Option<i32>> {
        Ok(self.compiled.value(face(card)?))
    }

    /// A hand is its cards, a count of unknown ones, or `None` for a seat out of play.
    fn score<'py>(
        &self,
        py: Python<'py>,
        hands: Vec<Option<Object<'py>>>,
        caller: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let read = |hand: &Object<'_>| match whole_number(hand) {
            Some(count) => Ok(vec![Face::UNKNOWN; count.min(Card::COUNT + 1)]),
            None => faces(hand),
        };
        let hands: Vec<_> = hands
            .iter()
            .map(|hand| hand.as_ref().map(read).transpose())
            .collect::<PyResult<_>>()?;
        let caller = caller.map(|seat| whole_number(seat).and_then(Seat::new));
        to_python(py, &self.compiled.score(&hands, caller).or_raise(py)?)
    }
}

/// The seed of a series' game `number`.
#[pyfunction]
pub fn game_seed(series_seed: u128, number: u32) -> u128 {
    cardrules_core::game_seed(series_seed, number)
}

/// An immutable scoreboard between two games.
#[pyclass(frozen, name = "Standings", module = "cardrules._native")]
pub struct PyStandings {
    standings: Standings,
    rules: Py<PyRules>,
}

impl PyStandings {
    fn with(&self, py: Python<'_>, standings: Standings) -> Self {
        PyStandings { standings, rules: self.rules.clone_ref(py) }
    }
}

#[pymethods]
impl PyStandings {
    #[new]
    fn new(
        py: Python<'_>,
        rules: Py<PyRules>,
        dealer: Option<&Object<'_>>,
        seats: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let compiled = &rules.get().compiled;
        let standings = compiled.standings(args::seating(py, compiled.players(), seats, dealer)?);
        Ok(PyStandings { standings, rules })
    }

    fn after(&self, py: Python<'_>, game: &PyGame) -> PyResult<Self> {
        let after = self.rules.get().compiled.standings_after(self.standings, &game.snapshot(py)?);
        Ok(self.with(py, after.or_raise(py)?))
    }

    fn require_going_on(&self, py: Python<'_>) -> PyResult<()> {
        self.standings.going_on().map(drop).or_raise(py)
    }

    fn withdrawing(&self, seat: &Object<'_>) -> PyResult<Self> {
        let standings = self.standings.withdrawing(whole_number(seat).and_then(Seat::new));
        Ok(self.with(seat.py(), standings.or_raise(seat.py())?))
    }

    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.standings.totals().of_table(self.rules.get().compiled.players()))
    }

    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.standings.seats())
    }

    #[getter]
    fn eliminated<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.standings.eliminated())
    }

    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.standings.winners())
    }

    #[getter]
    fn next_dealer(&self) -> usize {
        self.standings.next_dealer().index()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.standings.is_over()
    }
}
