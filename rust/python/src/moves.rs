//! `Move`.

use cardrules_core::any::{AnyLine, AnyMove, syntaxes};
use cardrules_core::{Argument, Card, Face, Line, Seat, Suit};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::args::{items, text, whole_number};
use crate::cache::Cache;
use crate::card::{PyCard, face_object, reduced};
use crate::convert::to_python;
use crate::errors::{quoted, usage_error};
use crate::{Object, classes};

/// A move: a kind and its arguments, as in `place 3`. It names no player.
#[pyclass(frozen, eq, ord, hash, name = "Move", module = "cardrules")]
#[derive(PartialEq, PartialOrd, Hash)]
pub struct PyMove(pub AnyMove);

/// The moves that some game may allow, by word and numbers.
pub static MOVES: Cache = Cache::new();

pub fn new_move_object(py: Python<'_>, mv: AnyMove) -> PyResult<Object<'_>> {
    PyMove(mv).into_bound_py_any(py)
}

/// Both numbers in one, unless they are too large for any game and so not worth keeping.
fn small_numbers(mv: AnyMove) -> Option<u32> {
    mv.arguments()
        .try_fold(0, |key, (_, number)| (number < 64).then(|| key << 6 | u32::from(number)))
}

pub fn move_object(py: Python<'_>, mv: AnyMove) -> PyResult<Object<'_>> {
    small_numbers(mv).map_or_else(|| new_move_object(py, mv), |_| to_python(py, &mv))
}

/// The tuple of a seat and its move.
pub fn played_move(py: Python<'_>, seat: Seat, mv: AnyMove) -> PyResult<Object<'_>> {
    static PAIRS: Cache = Cache::new();
    let make = || (seat.index(), move_object(py, mv)?).into_bound_py_any(py);
    match small_numbers(mv) {
        Some(numbers) => {
            PAIRS.get(py, (mv.syntax().word, numbers << 3 | seat.index() as u32), make)
        }
        None => make(),
    }
}

/// A `Move` or its text, with the note that the text may have. Anything else is `None`.
#[inline]
pub fn read_move(value: &Object<'_>) -> (Option<AnyMove>, Face) {
    if let Ok(mv) = value.cast_exact::<PyMove>() {
        return (Some(mv.get().0), Face::UNKNOWN);
    }
    match text(value).and_then(AnyLine::parse) {
        Some(Line::Move(mv, shown)) => (Some(mv), shown),
        _ => (None, Face::UNKNOWN),
    }
}

/// The first words of all games' moves.
#[pyfunction]
pub fn move_kinds() -> Vec<&'static str> {
    syntaxes().map(|syntax| syntax.word).collect()
}

fn no_move(value: &Object<'_>, word: Option<&str>) -> PyErr {
    let known =
        syntaxes().find(|syntax| word.is_some_and(|word| word.eq_ignore_ascii_case(syntax.word)));
    let hint = known.map_or(", such as 'draw' or 'place 3'".to_owned(), |syntax| {
        let takes = match syntax.arguments {
            [] => "no number",
            [Argument::Card] => "a card, such as 7H",
            [Argument::Suit] => "a suit: C, D, H or S",
            [_] => "one number, from 0 to 65535",
            _ => "two numbers, from 0 to 65535",
        };
        format!(": {} takes {takes}", syntax.word)
    });
    usage_error(value.py(), format!("{} is not a move{hint}", quoted(value)))
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (kind, args=None), text_signature = "(kind, args=())")]
    fn new(kind: &Object<'_>, args: Option<&Object<'_>>) -> PyResult<PyMove> {
        let read = || {
            let syntax = syntaxes().find(|syntax| {
                text(kind).is_some_and(|word| word.eq_ignore_ascii_case(syntax.word))
            })?;
            let listed = args.map_or(Some(Ok(Vec::new())), |args| items(args, 2))?.ok()?;
            let word = |(item, argument): (&Object<'_>, &Argument)| match argument {
                Argument::Number => whole_number(item).map(|number| number.to_string()),
                _ if item.is_exact_instance_of::<PyCard>() => Some(item.to_string()),
                _ => text(item).map(str::to_owned),
            };
            let words: Vec<String> =
                listed.iter().zip(syntax.arguments).map(word).collect::<Option<_>>()?;
            AnyMove::parse(&format!("{} {}", syntax.word, words.join(" ")))
                .filter(|_| words.len() == listed.len())
        };
        read().map(PyMove).ok_or_else(|| no_move(kind, text(kind)))
    }

    /// Read a move from its text, in any case and spacing. Raise `UsageError` for anything else.
    #[staticmethod]
    fn parse<'py>(text: &Object<'py>) -> PyResult<Object<'py>> {
        let first_word = || crate::args::text(text)?.split_whitespace().next();
        let (mv, shown) = read_move(text);
        let mv = mv.filter(|_| shown == Face::UNKNOWN);
        move_object(text.py(), mv.ok_or_else(|| no_move(text, first_word()))?)
    }

    /// What the move does.
    #[getter]
    fn kind<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        static KINDS: Cache = Cache::new();
        let word = self.0.syntax().word;
        KINDS.get(py, (word, 0), || classes::public(py, "MoveKind")?.call1((word,)))
    }

    /// The numbers, the card or the suit that follow the kind.
    #[getter]
    fn args<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = self.0.arguments().map(|(argument, number)| match argument {
            Argument::Number => number.into_bound_py_any(py),
            Argument::Card => face_object(py, Card::from_index(number as u8).into()),
            Argument::Suit => to_python(py, &Suit::from_index(number as u8)),
        });
        PyTuple::new(py, arguments.collect::<PyResult<Vec<_>>>()?)
    }

    /// Return the move's text as a JSON string.
    fn to_json(&self) -> String {
        format!("\"{}\"", self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move.parse('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        reduced(py, "move", self.__str__())
    }
}
