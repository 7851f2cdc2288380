//! Views and events as JSON text.
//!
//! msgspec reaches a card or a move only after it has tried every type that it knows, which takes
//! ten times as long as writing it. So this writes what views are made of, and asks for the rest.

use std::fmt::Write;
use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString, PyTuple};

use crate::Object;
use crate::cache::Cache;
use crate::card::PyCard;
use crate::moves::PyMove;

/// Deeper values are left to `encode`, which guards against endless ones.
const DEEPEST: u8 = 8;

/// The tuples that many views share, by address, each with its text once it has been written.
/// Holding a tuple keeps its address from being used again.
static SHARED: Cache<(Py<PyAny>, OnceLock<Box<str>>)> = Cache::new();

/// Lets the text of a tuple be kept. Nothing in it may ever change.
#[cold]
pub fn expect_again(tuple: &Object<'_>) {
    let (py, key) = (tuple.py(), (tuple.as_ptr().addr(), 0, 0));
    if let Err(Some(slot)) = SHARED.find(py, key) {
        _ = slot.set(py, (key, (tuple.clone().unbind(), OnceLock::new())));
    }
}

/// Writes what `encode` would. For a struct's class, `keys` has the text before each field, and
/// `fields` gives an instance's values; for any other class it has `None`.
#[pyclass(frozen, name = "JsonWriter", module = "cardrules._native")]
pub struct PyJsonWriter {
    keys: Py<PyAny>,
    fields: Py<PyAny>,
    encode: Py<PyAny>,
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\')
}

impl PyJsonWriter {
    fn write(&self, value: &Object<'_>, depth: u8, json: &mut String) -> PyResult<()> {
        if value.is_none() {
            json.push_str("null");
        } else if let Ok(card) = value.cast_exact::<PyCard>() {
            let [rank, suit] = card.get().0.letters();
            json.extend(['"', rank, suit, '"']);
        } else if value.is_exact_instance_of::<PyInt>()
            && let Ok(number) = value.extract::<i64>()
        {
            json.push_str(itoa::Buffer::new().format(number));
        } else if let Ok(mv) = value.cast_exact::<PyMove>() {
            json.push('"');
            _ = mv.get().0.write(json).and(json.write_char('"'));
        } else if let Ok(truth) = value.cast_exact::<PyBool>() {
            json.push_str(if truth.is_true() { "true" } else { "false" });
        } else if depth == DEEPEST || !self.write_compound(value, depth + 1, json)? {
            json.push_str(self.encode.bind(value.py()).call1((value,))?.extract()?);
        }
        Ok(())
    }

    fn write_tuple(
        &self,
        items: &Bound<'_, PyTuple>,
        depth: u8,
        json: &mut String,
    ) -> PyResult<()> {
        let shared = SHARED.find(items.py(), (items.as_ptr().addr(), 0, 0)).ok();
        if let Some(text) = shared.and_then(|(_, text)| text.get()) {
            json.push_str(text);
            return Ok(());
        }
        let start = json.len();
        json.push('[');
        for (index, item) in items.iter_borrowed().enumerate() {
            json.extend((index > 0).then_some(','));
            self.write(&item, depth, json)?;
        }
        json.push(']');
        _ = shared.map(|(_, text)| text.set(json[start..].into()));
        Ok(())
    }

    /// Writes a tuple, a plain text or a struct, and says whether the value is one.
    fn write_compound(&self, value: &Object<'_>, depth: u8, json: &mut String) -> PyResult<bool> {
        if let Ok(items) = value.cast_exact::<PyTuple>() {
            return self.write_tuple(items, depth, json).map(|()| true);
        }
        if let Ok(text) = value.cast::<PyString>() {
            let plain = text.to_str().ok().filter(|text| is_plain(text));
            return Ok(plain.map(|text| json.extend(["\"", text, "\""])).is_some());
        }
        let keys = self.keys.bind(value.py()).get_item(value.get_type())?;
        let Ok(keys) = keys.cast_exact::<PyTuple>() else { return Ok(false) };
        let fields = self.fields.bind(value.py()).call1((value,))?;
        for (key, field) in
            keys.iter_borrowed().zip(fields.cast_exact::<PyTuple>()?.iter_borrowed())
        {
            json.push_str(key.cast_exact::<PyString>()?.to_str()?);
            self.write(&field, depth, json)?;
        }
        json.push('}');
        Ok(true)
    }
}

#[pymethods]
impl PyJsonWriter {
    #[new]
    fn new(keys: Py<PyAny>, fields: Py<PyAny>, encode: Py<PyAny>) -> Self {
        PyJsonWriter { keys, fields, encode }
    }

    fn text(&self, value: &Object<'_>) -> PyResult<String> {
        let mut json = String::with_capacity(1000);
        self.write(value, 0, &mut json).map(|()| json)
    }
}
