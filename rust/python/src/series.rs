//! A series' scoreboard and seeds.

use cardrules_core::{Rules, Seat, Seating, Standings};
use pyo3::prelude::*;

use crate::args;
use crate::game::PyGame;
use crate::games::{PyRules, with_rules, with_table};
use crate::objects::{self, Object, tuple};

/// The seed of a series' game `number`.
#[pyfunction]
pub fn game_seed(series_seed: u128, number: u32) -> u128 {
    cardrules_core::game_seed(series_seed, number)
}

/// An immutable scoreboard between two games.
#[pyclass(frozen, name = "Standings", module = "cardrules._native")]
pub struct PyStandings {
    standings: Standings,
    players: u8,
}

fn opening<R: Rules>(_rules: &R, seating: Seating) -> Standings {
    Standings::new::<R>(seating)
}

#[pymethods]
impl PyStandings {
    #[new]
    fn new(
        py: Python<'_>,
        rules: &PyRules,
        dealer: Option<&Object<'_>>,
        seats: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let players = rules.players();
        let seating = args::seating(py, players, seats, dealer)?;
        Ok(Self {
            standings: with_rules!(&rules.compiled, rules => opening(&rules.0, seating)),
            players,
        })
    }

    fn after(&self, py: Python<'_>, game: &PyGame) -> PyResult<Self> {
        let standings = with_table!(game.table(py)?, table => {
            table.read(|game| self.standings.after(game.state()))
        });
        Ok(Self { standings, ..*self })
    }

    fn without(&self, seat: usize) -> Self {
        let standings = Seat::new(seat).map_or(self.standings, |seat| self.standings.without(seat));
        Self { standings, ..*self }
    }

    #[getter]
    fn totals<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        tuple(py, self.standings.totals().of_table(self.players))
    }

    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        objects::seats(py, self.standings.seats())
    }

    #[getter]
    fn eliminated<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        objects::seats(py, self.standings.eliminated())
    }

    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        objects::seats(py, self.standings.winners())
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
