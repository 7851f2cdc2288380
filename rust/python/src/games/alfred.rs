//! Alfred's options, view and events.

use cardrules_core::games::alfred::{Alfred, Event, Rules, View};
use cardrules_core::{Game, Logged, Seat, Seats};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::{Binding, option};
use crate::card::{Shared, card_tuple};
use crate::objects::{Cache, Import, Object, build, try_tuple, tuple};

const MODULE: &str = "cardrules.games.alfred";

impl Binding for Alfred {
    fn read_rules(rules: &Object<'_>) -> PyResult<Rules> {
        Ok(Rules {
            players: option(rules, "players")?,
            piles: option(rules, "piles")?,
            max_sum: option(rules, "max_sum")?,
            subtraction: option(rules, "subtraction")?,
            must_match: option(rules, "must_match")?,
            target_score: option(rules, "target_score")?,
            max_games: option(rules, "max_games")?,
        })
    }

    fn phase_member(py: Python<'_>, phase: usize) -> PyResult<Object<'_>> {
        static PHASES: Cache<{ Alfred::PHASES.len() }> = Cache::new();
        PHASES.get(py, phase, || build!(py, MODULE, "AlfredPhase", (Self::PHASES[phase],)))
    }

    fn view_class() -> &'static Import {
        static CLASS: Import = Import::new(MODULE, "AlfredView");
        &CLASS
    }

    fn add_view_fields<'py>(
        py: Python<'py>,
        view: View<'_>,
        fields: &mut Vec<Object<'py>>,
    ) -> PyResult<()> {
        let table = || Seats::table(view.rules().players).iter();
        fields.extend([
            tuple(py, view.piles().map(Shared))?,
            tuple(py, table().map(|seat| view.stack_size(seat)))?,
            view.top_card().map(Shared).into_bound_py_any(py)?,
            view.target().into_bound_py_any(py)?,
            view.challenger().map(Seat::index).into_bound_py_any(py)?,
        ]);
        if view.has_recall() {
            let buried = |top| card_tuple(py, &view.buried(top).collect::<Vec<_>>());
            let stack = |seat| tuple(py, view.stack(seat).map(|card| card.map(Shared)));
            fields.extend([
                try_tuple(py, view.piles().map(buried))?,
                try_tuple(py, table().map(stack))?,
            ]);
        }
        Ok(())
    }

    fn event(py: Python<'_>, Logged { ply, actor, event }: Logged<Event>) -> PyResult<Object<'_>> {
        let actor = actor.index();
        match event {
            Event::Challenged { pile, card, target } => {
                build!(py, MODULE, "Challenged", (ply, actor, pile, Shared(card), target))
            }
            Event::Matched { pile, card } => {
                build!(py, MODULE, "Matched", (ply, actor, pile, Shared(card)))
            }
            Event::Passed { card } => build!(py, MODULE, "Passed", (ply, actor, card.map(Shared))),
        }
    }
}
