//! Values that are made once and handed out many times.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::Object;

const SLOT_BITS: u32 = 14;
const PROBES: usize = 8;

/// An address, and two numbers.
type Key = (usize, u32, u32);
type Slot<T> = PyOnceLock<(Key, T)>;

/// Slots are filled once and never emptied, so reading takes no lock and memory is bounded.
pub struct Cache<T = Py<PyAny>>([Slot<T>; (1 << SLOT_BITS) + PROBES]);

impl<T> Cache<T> {
    pub const fn new() -> Self {
        Cache([const { PyOnceLock::new() }; (1 << SLOT_BITS) + PROBES])
    }

    /// The value for a key, or else the slot for it, if there is room.
    #[inline(always)]
    pub fn find(&self, py: Python<'_>, key: Key) -> Result<&T, Option<&Slot<T>>> {
        let hash = ((key.0 as u64) << 32 ^ u64::from(key.2)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        for slot in &self.0[(hash >> (64 - SLOT_BITS)) as usize..][..PROBES] {
            match slot.get(py) {
                Some((owner, value)) if *owner == key => return Ok(value),
                Some(_) => {}
                None => return Err(Some(slot)),
            }
        }
        Err(None)
    }
}

impl Cache {
    /// The immutable object for a name and a number. One that finds no room is made each time.
    #[inline(always)]
    pub fn get<'py, E>(
        &self,
        py: Python<'py>,
        (name, number): (&'static str, u32),
        make: impl FnOnce() -> Result<Object<'py>, E>,
    ) -> Result<Object<'py>, E> {
        let key = (name.as_ptr().addr(), name.len() as u32, number);
        let free = match self.find(py, key) {
            Ok(object) => return Ok(object.bind(py).clone()),
            Err(free) => free,
        };
        // Making one object may fill other slots, and even this one.
        make().inspect(|made| _ = free.map(|slot| slot.set(py, (key, made.clone().unbind()))))
    }
}
