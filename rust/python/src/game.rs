//! The base of `Game`: the members that reach the core with no Python frame.

use std::sync::OnceLock;

use cardrules_core::{Game, History, Seat, Seating, SetupError, Shuffles};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::args::{self, Optional};
use crate::card::{card_tuple, cards};
use crate::errors::{self, RecordFault, illegal_move, rules_error, shown, usage_error};
use crate::games::{AnyTable, Binding, Compiled, PyRules, with_rules, with_table};
use crate::legal::Legal;
use crate::moves::{played_moves, read_move};
use crate::objects::{self, Object, try_tuple};
use crate::table::{Table, active_players};

struct Dealt {
    table: AnyTable,
    rules: Py<PyAny>,
    /// The names and tags of the record that the game came from.
    labels: Py<PyAny>,
}

/// One deal of a card game.
#[pyclass(frozen, subclass, name = "GameBase", module = "cardrules._native")]
pub struct PyGame(OnceLock<Dealt>);

impl PyGame {
    #[inline]
    fn dealt(&self, py: Python<'_>) -> PyResult<&Dealt> {
        self.0.get().ok_or_else(|| usage_error(py, "this game has not been dealt"))
    }

    #[inline]
    pub fn table(&self, py: Python<'_>) -> PyResult<&AnyTable> {
        Ok(&self.dealt(py)?.table)
    }

    /// A game of the same class, rules and labels around another history.
    #[inline]
    pub fn sibling<'py>(this: &Bound<'py, Self>, table: AnyTable) -> PyResult<Bound<'py, Self>> {
        let py = this.py();
        let Dealt { rules, labels, .. } = this.get().dealt(py)?;
        let game = objects::another_like(this)?;
        game.get()
            .fill(py, Dealt { table, rules: rules.clone_ref(py), labels: labels.clone_ref(py) })?;
        Ok(game)
    }

    #[inline]
    fn fill(&self, py: Python<'_>, dealt: Dealt) -> PyResult<()> {
        self.0.set(dealt).map_err(|_| usage_error(py, "this game has already been dealt"))
    }
}

fn deal<G: Binding>(
    rules: &Compiled<G>,
    seating: Seating,
    deck: Option<&[cardrules_core::Card]>,
    shuffles: Shuffles,
    number: u32,
) -> Result<Table<G>, SetupError> {
    History::deal(rules.0, seating, deck, shuffles, number).map(Table::new)
}

/// Evaluates `$body` under the game's lock, with `$history` as its `History`.
macro_rules! read {
    ($game:expr, $py:expr, $history:ident => $body:expr) => {
        with_table!($game.table($py)?, table => table.read(|$history| $body))
    };
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs), text_signature = "(*args, **kwargs)")]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> PyGame {
        PyGame(OnceLock::new())
    }

    /// The options in force.
    #[getter]
    fn rules(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        Ok(&self.dealt(py)?.rules)
    }

    /// The dealer's seat.
    #[getter]
    fn dealer(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(with_table!(self.table(py)?, table => table.seating.dealer().index()))
    }

    /// The seats in play.
    #[getter]
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        objects::seats(py, with_table!(self.table(py)?, table => table.seating.seats()))
    }

    /// The present phase.
    #[getter]
    fn phase<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        with_table!(self.table(py)?, table => table.phase(py))
    }

    /// How many moves have been played.
    #[getter]
    fn ply(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(read!(self, py, game => game.ply()))
    }

    /// The moves played, each as `(seat, move)`.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        played_moves(py, read!(self, py, game => game.moves().collect()))
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(read!(self, py, game => game.state().current().is_none()))
    }

    /// The scores and winners, or `None` until the game is over.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        with_table!(self.table(py)?, table => {
            objects::result(py, table.read(|game| game.state().outcome()), table.players)
        })
    }

    /// Who may move now. Any of them may, in any order.
    #[getter]
    fn active_players<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        with_table!(self.table(py)?, table => active_players(py, &table.read(|game| *game.state())))
    }

    /// The first of the active players, or `None` once the game is over.
    #[getter]
    fn current_player(&self, py: Python<'_>) -> PyResult<Option<usize>> {
        Ok(read!(self, py, game => game.state().current().map(Seat::index)))
    }

    /// An opaque name for the present decision, which `play` uses to refuse late moves.
    #[getter]
    fn stamp(&self, py: Python<'_>) -> PyResult<String> {
        Ok(read!(self, py, game => game.stamp()).to_string())
    }

    /// Return a player's legal moves, by kind and then by arguments.
    ///
    /// They are empty for anyone who is not active. Leaving `player` out means `current_player`.
    #[pyo3(signature = (player=Optional(None)))]
    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        player: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let player = player.as_player();
        read!(self, py, game => Legal::of(game.state(), player.seat_in(game.state())))
            .into_tuple(py)
    }

    /// Say whether `play` would take this move, and if not, why. Any value gets a verdict.
    #[pyo3(signature = (r#move, player=Optional(None), *, stamp=Optional(None)))]
    fn check<'py>(
        &self,
        r#move: &Object<'py>,
        player: Optional<'_, 'py>,
        stamp: Optional<'_, 'py>,
    ) -> PyResult<Object<'py>> {
        let (py, mv, claim) = (r#move.py(), read_move(r#move), args::claim(&player, &stamp)?);
        errors::verdict(py, read!(self, py, game => game.check(mv, claim)))
    }

    /// Play a move, or raise `IllegalMove` and change nothing.
    ///
    /// Leaving `player` out means `current_player`. With `stamp`, a move that was chosen for
    /// another decision is refused as `stale_move`.
    #[pyo3(signature = (r#move, player=Optional(None), *, stamp=Optional(None)))]
    fn play(
        &self,
        r#move: &Object<'_>,
        player: Optional<'_, '_>,
        stamp: Optional<'_, '_>,
    ) -> PyResult<()> {
        let (py, mv, claim) = (r#move.py(), read_move(r#move), args::claim(&player, &stamp)?);
        let played =
            with_table!(self.table(py)?, table => table.lock().history_mut().play(mv, claim));
        played.map_err(|refusal| illegal_move(py, &refusal))
    }

    /// Return what a seat, `SPECTATOR` or `REFEREE` may see.
    ///
    /// With `recall`, it also holds what a perfect memory would.
    #[pyo3(signature = (player, *, recall=false))]
    fn view<'py>(&self, player: &Object<'py>, recall: bool) -> PyResult<Object<'py>> {
        with_table!(self.table(player.py())?, table => {
            table.view(player, args::viewer(player, table.players)?, recall)
        })
    }

    /// Return what the moves after ply `since` did, as a seat, `SPECTATOR` or `REFEREE` saw it.
    #[pyo3(signature = (player, *, since=Optional(None)), text_signature = "($self, player, *, since=0)")]
    fn events<'py>(&self, player: &Object<'py>, since: Optional<'_, 'py>) -> PyResult<Object<'py>> {
        let py = player.py();
        let since = since.0.map_or(Ok(0), |since| {
            let wrong = || usage_error(py, format!("since must be a ply, not {}", shown(&since)));
            args::whole_number(&since).ok_or_else(wrong)
        })?;
        with_table!(self.table(py)?, table => {
            table.events(py, args::viewer(player, table.players)?, since)
        })
    }

    /// Take back the last move.
    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        let undone = with_table!(self.table(py)?, table => {
            let mut contents = table.lock();
            (!contents.sealed).then(|| contents.history_mut().undo())
        });
        match undone {
            Some(true) => Ok(()),
            Some(false) => Err(usage_error(py, "there is no move to undo")),
            None => Err(usage_error(py, "this game's series has moved on, so it cannot be undone")),
        }
    }

    /// Return an independent copy.
    fn copy<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        Self::sibling(
            this,
            with_table!(this.get().table(this.py())?, table => Table::new(table.snapshot()).into()),
        )
    }

    /// Return a copy of the game as it stood after `ply` moves.
    fn at<'py>(this: &Bound<'py, Self>, ply: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let wanted = args::whole_number(ply);
        let table = read!(this.get(), this.py(), game => {
            wanted.and_then(|ply| game.at(ply)).map(|past| Table::new(past).into()).ok_or(game.ply())
        });
        let wrong = |last| format!("ply must be from 0 to {last}, not {}", shown(ply));
        Self::sibling(this, table.map_err(|last| usage_error(this.py(), wrong(last)))?)
    }

    #[expect(clippy::too_many_arguments, reason = "it mirrors what a record stores")]
    fn _deal(
        &self,
        rules: &Bound<'_, PyRules>,
        seed: u128,
        deck: Option<&Object<'_>>,
        dealer: Option<&Object<'_>>,
        seats: Option<&Object<'_>>,
        shuffles: Vec<Object<'_>>,
        number: u32,
        labels: Py<PyAny>,
    ) -> PyResult<()> {
        let (py, rules) = (rules.py(), rules.get());
        let wrong_deck =
            |why: &dyn std::fmt::Display| rules_error(py, format!("in the deck, {why}"));
        let seating = args::seating(py, rules.players(), seats, dealer)?;
        let deck = deck.map(cards).transpose().map_err(|error| wrong_deck(error.value(py)))?;
        let shuffles = shuffles.iter().map(cards).collect::<PyResult<_>>()?;
        let shuffles = Shuffles::stored_or_seeded(shuffles, seed);
        let table = with_rules!(&rules.compiled, rules => {
            deal(rules, seating, deck.as_deref(), shuffles, number).map(AnyTable::from)
        });
        let table = table.map_err(|error| wrong_deck(&error))?;
        self.fill(py, Dealt { table, rules: rules.source.clone_ref(py), labels })
    }

    #[getter]
    fn _labels(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        Ok(&self.dealt(py)?.labels)
    }

    #[pyo3(signature = (stamp=Optional(None)))]
    fn _close_window(&self, py: Python<'_>, stamp: Optional<'_, '_>) -> PyResult<bool> {
        let stamp = stamp.as_stamp();
        Ok(with_table!(self.table(py)?, table => table.lock().history_mut().close_window(stamp)))
    }

    /// Forbids or allows `undo`, and says whether it is forbidden: an unfinished game stays open.
    fn _seal(&self, py: Python<'_>, sealed: bool) -> PyResult<bool> {
        Ok(with_table!(self.table(py)?, table => {
            let mut contents = table.lock();
            contents.sealed = sealed && contents.history.state().current().is_none();
            contents.sealed
        }))
    }

    fn _sample<'py>(
        this: &Bound<'py, Self>,
        player: &Object<'py>,
        seed: u128,
    ) -> PyResult<Bound<'py, Self>> {
        Self::sibling(this, crate::search::sample(this.get(), player, seed)?)
    }

    fn _replay(
        &self,
        py: Python<'_>,
        moves: Vec<(Object<'_>, Object<'_>)>,
        seeded: bool,
    ) -> PyResult<Option<RecordFault>> {
        let moves: Vec<_> =
            moves.iter().map(|(who, mv)| (args::claimant(who), read_move(mv))).collect();
        let played =
            with_table!(self.table(py)?, table => table.lock().history_mut().replay(moves, seeded));
        Ok(played.err().map(errors::record_fault))
    }

    fn _unused_shuffle(&self, py: Python<'_>) -> PyResult<Option<usize>> {
        Ok(read!(self, py, game => game.unused_shuffle()))
    }

    /// The seed, the deck, and the game's number in its series.
    fn _origin<'py>(&self, py: Python<'py>) -> PyResult<(u128, Object<'py>, u32)> {
        let (seed, deck, number) =
            read!(self, py, game => (game.shuffles().seed(), *game.deck(), game.number()));
        Ok((seed, card_tuple(py, &deck)?, number))
    }

    /// The orders that the game was given, used or not.
    fn _stored_shuffles<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let shuffles = read!(self, py, game => game.shuffles().clone());
        try_tuple(py, shuffles.stored().iter().map(|order| card_tuple(py, order)))
    }

    /// The reshuffles so far, and the moves as a record holds them.
    fn _transcript<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        let (orders, moves) =
            read!(self, py, game => (game.retrace(|_, _, _, _| ()), game.recorded_moves()));
        let orders = try_tuple(py, orders.iter().map(|order| card_tuple(py, order)))?;
        Ok((orders, played_moves(py, moves)?))
    }
}
