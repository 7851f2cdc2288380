//! The one mapping from the core's refusals to Python's errors and verdicts.

use std::fmt::Display;

use cardrules_core::{Detail, Fault, Refusal, ReplayFault};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::objects::{Cache, Import, Object, build};

const ERRORS: &str = "cardrules.engine._errors";

fn raise(made: PyResult<Object<'_>>) -> PyErr {
    made.map_or_else(|failure| failure, PyErr::from_value)
}

pub fn usage_error(py: Python<'_>, message: impl Display) -> PyErr {
    raise((|| build!(py, ERRORS, "UsageError", (message.to_string(),)))())
}

pub fn rules_error(py: Python<'_>, message: impl Display) -> PyErr {
    raise((|| build!(py, ERRORS, "RulesError", (message.to_string(),)))())
}

pub fn illegal_move(py: Python<'_>, refusal: &Refusal) -> PyErr {
    let make = || {
        build!(py, ERRORS, "IllegalMove", (refusal.code, &refusal.message, details(py, refusal)?))
    };
    raise(make())
}

pub fn verdict(py: Python<'_>, checked: Result<(), Box<Refusal>>) -> PyResult<Object<'_>> {
    static VERDICT: Import = Import::new("cardrules.engine._values", "Verdict");
    static LEGAL: Cache<1> = Cache::new();
    let class = VERDICT.get(py)?;
    match checked {
        Ok(()) => LEGAL.get(py, 0, || class.call1((true,))),
        Err(refusal) => {
            class.call1((false, refusal.code, &refusal.message, details(py, &refusal)?))
        }
    }
}

/// A short, printable stand-in for a caller's value, to quote in a message.
pub fn shown(value: &Object<'_>) -> String {
    let quote = || build!(value.py(), "cardrules.engine._text", "shown", (value,))?.extract();
    quote().unwrap_or_else(|_: PyErr| "that value".to_owned())
}

/// The move's index, the code, the message, and the index of the shuffle at fault.
pub type RecordFault = (usize, &'static str, String, Option<usize>);

pub fn record_fault(ReplayFault { index, fault }: ReplayFault) -> RecordFault {
    match fault {
        Fault::Illegal(refusal) => (index, refusal.code, refusal.message, None),
        Fault::MissingShuffle(count) => {
            let message =
                format!("It reshuffles {count} cards, and no shuffle or seed gives their order.");
            (index, "bad_shuffle", message, None)
        }
        Fault::WrongShuffle(shuffle, error) => {
            let message = format!("The shuffle is not the cards being reshuffled: {error}.");
            (index, "bad_shuffle", message, Some(shuffle))
        }
    }
}

fn details<'py>(py: Python<'py>, refusal: &Refusal) -> PyResult<Bound<'py, PyDict>> {
    let facts = PyDict::new(py);
    for (name, fact) in &refusal.details {
        facts.set_item(name, detail(py, fact)?)?;
    }
    Ok(facts)
}

fn detail<'py>(py: Python<'py>, fact: &Detail) -> PyResult<Object<'py>> {
    match fact {
        Detail::Number(number) => number.into_bound_py_any(py),
        Detail::Text(text) => text.into_bound_py_any(py),
        Detail::List(facts) => {
            let facts: PyResult<Vec<_>> = facts.iter().map(|fact| detail(py, fact)).collect();
            PyList::new(py, facts?).map(Bound::into_any)
        }
    }
}
