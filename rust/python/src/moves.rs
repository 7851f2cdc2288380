//! `Move`.

use cardrules_core::{Kind, Move, Seat};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use crate::args::{items, text, whole_number};
use crate::card::parser;
use crate::errors::{shown, usage_error};
use crate::objects::{Cache, Object, build, try_tuple, tuple};

/// A move: a kind and its numbers, as in `place 3`. It names no player.
#[pyclass(frozen, eq, ord, hash, name = "Move", module = "cardrules")]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyMove(Move);

const COMMON_NUMBERS: usize = 16;
const COMMON_MOVES: usize = Kind::ALL.len() * Seat::COUNT * COMMON_NUMBERS;

/// A number below [`COMMON_MOVES`] for each move that games are full of.
#[inline]
fn common_key(mv: Move) -> Option<usize> {
    let (owner, number) = (usize::from(mv.owner), usize::from(mv.number));
    let key = (mv.kind as usize * Seat::COUNT + owner) * COMMON_NUMBERS + number;
    (owner < Seat::COUNT && number < COMMON_NUMBERS).then_some(key)
}

/// The shared object for a move.
#[inline]
pub fn move_object(py: Python<'_>, mv: Move) -> PyResult<Object<'_>> {
    static MOVES: Cache<COMMON_MOVES> = Cache::new();
    let make = || Ok(Bound::new(py, PyMove(mv))?.into_any());
    MOVES.get(py, common_key(mv).unwrap_or(usize::MAX), make)
}

/// The shared tuple of a move and its player.
fn played_move(py: Python<'_>, seat: Seat, mv: Move) -> PyResult<Object<'_>> {
    static PAIRS: Cache<{ COMMON_MOVES * Seat::COUNT }> = Cache::new();
    let key = common_key(mv).map_or(usize::MAX, |key| key * Seat::COUNT + seat.index());
    PAIRS.get(py, key, || (seat.index(), move_object(py, mv)?).into_bound_py_any(py))
}

/// A `Move` or its text, and `None` for anything else.
#[inline]
pub fn read_move(value: &Object<'_>) -> Option<Move> {
    match value.cast_exact::<PyMove>() {
        Ok(mv) => Some(mv.get().0),
        Err(_) => Move::parse(text(value)?),
    }
}

/// Moves with their players, as a tuple of pairs.
pub fn played_moves(py: Python<'_>, moves: Vec<(Seat, Move)>) -> PyResult<Object<'_>> {
    try_tuple(py, moves.into_iter().map(|(seat, mv)| played_move(py, seat, mv)))
}

/// The bulk of a text record: adds each line `WHO: MOVE` to `moves` while `seats` has its `WHO`.
/// Returns the first line that is anything else, if there is one.
#[pyfunction]
pub fn take_plain_moves<'py>(
    lines: Bound<'py, PyIterator>,
    seats: &Bound<'py, PyDict>,
    moves: &Bound<'py, PyList>,
) -> PyResult<Option<Object<'py>>> {
    let mut known: Vec<(String, Seat)> = Vec::new();
    for line in lines {
        let line = line?;
        let read = text(&line).and_then(|line| line.split_once(':')).and_then(|(who, mv)| {
            let mv = Move::parse(mv)?;
            if let Some(&(_, seat)) = known.iter().find(|(name, _)| name == who) {
                return Some((seat, mv));
            }
            let seat = Seat::new(whole_number(&seats.get_item(who).ok()??)?)?;
            known.push((who.to_owned(), seat));
            Some((seat, mv))
        });
        let Some((seat, mv)) = read else { return Ok(Some(line)) };
        moves.append(played_move(line.py(), seat, mv)?)?;
    }
    Ok(None)
}

fn no_move(value: &Object<'_>, word: Option<&str>) -> PyErr {
    let hint = match word.and_then(Kind::named) {
        Some(kind) => {
            let numbers = ["no number", "one number", "two numbers"][kind.arity()];
            let range = if kind.arity() == 0 { "" } else { ", from 0 to 65535" };
            format!(": {} takes {numbers}{range}", kind.name())
        }
        None => ", such as 'draw' or 'place 3'".to_owned(),
    };
    usage_error(value.py(), format!("{} is not a move{hint}", shown(value)))
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (kind, args=None), text_signature = "(kind, args=())")]
    fn new(kind: &Object<'_>, args: Option<&Object<'_>>) -> PyResult<PyMove> {
        let read = || {
            let listed = args.map_or(Some(Ok(Vec::new())), |args| items(args, 2))?.ok()?;
            let numbers = listed.iter().map(|item| whole_number(item)?.try_into().ok());
            Move::new(Kind::named(text(kind)?)?, &numbers.collect::<Option<Vec<u16>>>()?)
        };
        read().map(PyMove).ok_or_else(|| no_move(kind, text(kind)))
    }

    /// Read a move from its text, in any case and spacing. Raise `UsageError` for anything else.
    #[staticmethod]
    fn parse<'py>(text: &Object<'py>) -> PyResult<Object<'py>> {
        let first_word = || crate::args::text(text)?.split_whitespace().next();
        move_object(text.py(), read_move(text).ok_or_else(|| no_move(text, first_word()))?)
    }

    /// What the move does.
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        static KINDS: Cache<{ Kind::ALL.len() }> = Cache::new();
        let kind = self.0.kind;
        KINDS.get(py, kind as usize, || {
            build!(py, "cardrules.engine._values", "MoveKind", (kind.name(),))
        })
    }

    /// The numbers that follow the kind.
    #[getter]
    fn args<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        tuple(py, self.0.args())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move.parse('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (String,))> {
        Ok((parser(py.get_type::<Self>())?, (self.__str__(),)))
    }
}
