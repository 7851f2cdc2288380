//! One game of a known kind behind its lock, with its views and events for Python.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cardrules_core::{Game, History, Rules, Seating, Viewer};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::games::Binding;
use crate::legal::Legal;
use crate::objects::{self, Object, build};

pub struct Contents<G> {
    /// Copies of a game share it until one of them changes.
    pub history: Arc<History<G>>,
    /// Whether a series has counted the game for good.
    pub sealed: bool,
}

impl<G: Clone> Contents<G> {
    #[inline]
    pub fn history_mut(&mut self) -> &mut History<G> {
        Arc::make_mut(&mut self.history)
    }
}

pub struct Table<G> {
    /// Neither ever changes, so reading them takes no lock.
    pub players: u8,
    pub seating: Seating,
    contents: Mutex<Contents<G>>,
}

impl<G: Binding> Table<G> {
    #[inline]
    pub fn new(history: impl Into<Arc<History<G>>>) -> Self {
        let history = history.into();
        let (players, seating) = (history.state().rules().players(), history.state().seating());
        Table { players, seating, contents: Mutex::new(Contents { history, sealed: false }) }
    }

    /// The game as it stands, which later moves leave alone.
    #[inline]
    pub fn snapshot(&self) -> Arc<History<G>> {
        Arc::clone(&self.lock().history)
    }

    /// No Python code may run while the guard lives.
    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Contents<G>> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn read<T>(&self, read: impl FnOnce(&History<G>) -> T) -> T {
        read(&self.lock().history)
    }

    pub fn phase<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        G::phase_member(py, self.read(|history| history.state().phase()))
    }

    /// `player` is the argument that `viewer` was read from.
    pub fn view<'py>(
        &self,
        player: &Object<'py>,
        viewer: Viewer,
        recall: bool,
    ) -> PyResult<Object<'py>> {
        let py = player.py();
        let (state, ply, stamp) = self.read(|game| (*game.state(), game.ply(), game.stamp()));
        let player = match viewer {
            Viewer::Seat(seat) => seat.index().into_bound_py_any(py)?,
            Viewer::Spectator | Viewer::Referee => player.clone(),
        };
        let mut fields = Vec::with_capacity(24);
        fields.extend([
            player,
            objects::seats(py, self.seating.seats())?,
            self.seating.dealer().index().into_bound_py_any(py)?,
            ply.into_bound_py_any(py)?,
            PyString::from_bytes(py, &stamp.text())?.into_any(),
            G::phase_member(py, state.phase())?,
            active_players(py, &state)?,
            Legal::of(&state, viewer.seat()).into_tuple(py)?,
            objects::result(py, state.outcome(), self.players)?,
        ]);
        G::add_view_fields(py, state.view(viewer, recall), &mut fields)?;
        G::view_class().get(py)?.call1(PyTuple::new(py, fields)?)
    }

    pub fn events<'py>(
        &self,
        py: Python<'py>,
        viewer: Viewer,
        since: usize,
    ) -> PyResult<Object<'py>> {
        let (log, ply, outcome) =
            self.read(|game| (game.events(viewer, since), game.ply(), game.state().outcome()));
        let ended = outcome.filter(|_| since < ply).map(|outcome| {
            let result = objects::result(py, Some(outcome), self.players)?;
            build!(py, "cardrules.engine._events", "Ended", (ply, py.None(), result))
        });
        let events = log.into_iter().map(|logged| G::event(py, logged));
        objects::try_tuple(py, events.chain(ended))
    }
}

pub fn active_players<'py>(py: Python<'py>, state: &impl Game) -> PyResult<Object<'py>> {
    objects::seats_from(py, state.active(), state.current().unwrap_or_default())
}
