//! `Move`.

use cardrules_core::{Kind, Move, Seat};
use pyo3::prelude::*;

use crate::args::{items, text, whole_number};
use crate::card::parser;
use crate::errors::{shown, usage_error};
use crate::objects::{Cache, Object, build, tuple};

/// A move: a kind and its numbers, as in `place 3`. It names no player.
#[pyclass(frozen, eq, ord, hash, name = "Move", module = "cardrules")]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyMove(Move);

/// The shared object for a move.
#[inline]
pub fn move_object(py: Python<'_>, mv: Move) -> PyResult<Object<'_>> {
    const NUMBERS: usize = 16;
    const PER_KIND: usize = Seat::COUNT * NUMBERS;
    static MOVES: Cache<{ Kind::ALL.len() * PER_KIND }> = Cache::new();
    let (owner, number) = (usize::from(mv.owner), usize::from(mv.number));
    let is_common = owner < Seat::COUNT && number < NUMBERS;
    let key = mv.kind as usize * PER_KIND + owner * NUMBERS + number;
    let make = || Ok(Bound::new(py, PyMove(mv))?.into_any());
    if is_common { MOVES.get(py, key, make) } else { make() }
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
    let pair = |(seat, mv): (Seat, Move)| Ok((seat.index(), move_object(py, mv)?));
    tuple(py, moves.into_iter().map(pair).collect::<PyResult<Vec<_>>>()?)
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
        KINDS.get(py, kind as usize, || build!(py, "cardrules._values", "MoveKind", (kind.name(),)))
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
