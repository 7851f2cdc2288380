//! The Python layer's classes, found by their public names.

use cardrules_core::games;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::Object;
use crate::cache::Cache;

const CLASS: u32 = u32::MAX;
const CHECKED_CLASS: u32 = u32::MAX - 1;

/// Classes, and members of enums by their index.
static NAMED: Cache = Cache::new();

fn find<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    for game in games::NAMES {
        if let Some(found) = py.import(format!("cardrules.games.{game}"))?.getattr_opt(name)? {
            return Ok(found);
        }
    }
    py.import("cardrules")?.getattr(name)
}

/// What `cardrules` or a game's package exports under this name.
pub fn public<'py>(py: Python<'py>, name: &'static str) -> PyResult<Object<'py>> {
    NAMED.get(py, (name, CLASS), || find(py, name))
}

/// A struct's class, which has to have exactly these fields.
#[inline]
pub fn with_fields<'py>(
    py: Python<'py>,
    name: &'static str,
    fields: &[&str],
) -> PyResult<Object<'py>> {
    NAMED.get(py, (name, CHECKED_CLASS), || checked(py, name, fields))
}

#[cold]
fn checked<'py>(py: Python<'py>, name: &str, given: &[&str]) -> PyResult<Object<'py>> {
    let class = find(py, name)?;
    let own: Vec<String> = class.getattr("__struct_fields__")?.extract()?;
    if own != given {
        return Err(PyTypeError::new_err(format!(
            "{name} has {own:?}, but the core gives {given:?}"
        )));
    }
    Ok(class)
}

/// A member of the enum of this name. Where Python has a `Literal` instead, it is a string.
#[inline]
pub fn member<'py>(
    py: Python<'py>,
    key: (&'static str, u32),
    value: &str,
) -> PyResult<Object<'py>> {
    NAMED.get(py, key, || match find(py, key.0) {
        Ok(class) if class.is_instance_of::<PyType>() => class.call1((value,)),
        _ => Ok(PyString::intern(py, value).into_any()),
    })
}
