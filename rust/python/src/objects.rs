//! Python objects that are made once and handed out many times.

use std::ffi::c_void;
use std::ptr::null_mut;

use cardrules_core::{Outcome, Seat, Seats};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use pyo3::{PyClass, ffi};

/// Any Python value.
pub type Object<'py> = Bound<'py, PyAny>;

/// Something defined by the Python layer, imported on first use.
pub struct Import {
    module: &'static str,
    name: &'static str,
    cell: PyOnceLock<Py<PyAny>>,
}

impl Import {
    pub const fn new(module: &'static str, name: &'static str) -> Import {
        Import { module, name, cell: PyOnceLock::new() }
    }

    #[inline]
    pub fn get<'py>(&self, py: Python<'py>) -> PyResult<&Object<'py>> {
        let import = || PyResult::Ok(py.import(self.module)?.getattr(self.name)?.unbind());
        Ok(self.cell.get_or_try_init(py, import)?.bind(py))
    }
}

/// Calls a class of the Python layer: `build!(py, MODULE, "Name", (fields…))`.
macro_rules! build {
    ($py:expr, $module:expr, $name:literal, $fields:expr) => {{
        static CLASS: $crate::objects::Import = $crate::objects::Import::new($module, $name);
        CLASS.get($py)?.call1($fields)
    }};
}
pub(crate) use build;

/// Immutable objects kept by a small number.
pub struct Cache<const SIZE: usize>([PyOnceLock<Py<PyAny>>; SIZE]);

impl<const SIZE: usize> Cache<SIZE> {
    pub const fn new() -> Self {
        Cache([const { PyOnceLock::new() }; SIZE])
    }

    /// The object for `key`. One whose key is too large is made each time.
    #[inline]
    pub fn get<'py>(
        &self,
        py: Python<'py>,
        key: usize,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let Some(cell) = self.0.get(key) else { return make() };
        Ok(cell.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
    }
}

/// What `T.__new__(type(this))` returns, for a class whose `__new__` needs no argument.
///
/// Calling the slot, and not the Python method, takes a fifth off `Game.copy`.
#[inline]
#[expect(unsafe_code, reason = "PyO3 has no safe way to instantiate a subclass made in Python")]
pub fn another_like<'py, T: PyClass>(this: &Bound<'py, T>) -> PyResult<Bound<'py, T>> {
    let py = this.py();
    let (class, no_arguments) = (this.as_any().get_type(), PyTuple::empty(py));
    // SAFETY: The thread is attached, and both types and the tuple outlive the call. The slot of
    // `T`'s type is null or a `newfunc`, which takes any subtype, as `class` is, and returns a
    // new reference to an instance of it or null with an error set.
    unsafe {
        let slot = ffi::PyType_GetSlot(T::type_object_raw(py), ffi::Py_tp_new);
        let new = std::mem::transmute::<*mut c_void, Option<ffi::newfunc>>(slot);
        let made = new
            .map_or(null_mut(), |new| new(class.as_type_ptr(), no_arguments.as_ptr(), null_mut()));
        Ok(Bound::from_owned_ptr_or_err(py, made)?.cast_into_unchecked())
    }
}

/// A tuple of anything that converts.
#[inline]
pub fn tuple<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
) -> PyResult<Object<'py>> {
    PyTuple::new(py, items).map(Bound::into_any)
}

/// A tuple of values that may fail to be made.
#[inline]
pub fn try_tuple<'py>(
    py: Python<'py>,
    items: impl Iterator<Item = PyResult<Object<'py>>>,
) -> PyResult<Object<'py>> {
    tuple(py, items.collect::<PyResult<Vec<_>>>()?)
}

/// The seats clockwise from `start`.
#[inline]
pub fn seats_from(py: Python<'_>, seats: Seats, start: Seat) -> PyResult<Object<'_>> {
    static TUPLES: Cache<{ 256 * Seat::COUNT }> = Cache::new();
    let key = start.index() << 8 | usize::from(seats.mask());
    TUPLES.get(py, key, || tuple(py, seats.clockwise(start).map(Seat::index)))
}

/// The seats by number.
#[inline]
pub fn seats(py: Python<'_>, seats: Seats) -> PyResult<Object<'_>> {
    seats_from(py, seats, Seat::default())
}

/// A `Result`, or `None` for an unfinished game.
pub fn result(py: Python<'_>, outcome: Option<Outcome>, players: u8) -> PyResult<Object<'_>> {
    let Some(outcome) = outcome else { return Ok(py.None().into_bound(py)) };
    let scores = tuple(py, outcome.scores.of_table(players))?;
    build!(
        py,
        "cardrules.engine._values",
        "Result",
        (scores, seats(py, outcome.winners)?, outcome.reason)
    )
}
