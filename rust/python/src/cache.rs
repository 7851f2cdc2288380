//! Immutable Python objects that are made once and handed out many times.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::Object;

const SLOT_BITS: u32 = 13;
const PROBES: usize = 4;

/// Where a name lies in memory, its length, and a number.
type Key = (usize, u32, u32);

/// Slots are filled once and never emptied, so reading takes no lock and memory is bounded.
pub struct Cache([PyOnceLock<(Key, Py<PyAny>)>; (1 << SLOT_BITS) + PROBES]);

impl Cache {
    pub const fn new() -> Self {
        Cache([const { PyOnceLock::new() }; (1 << SLOT_BITS) + PROBES])
    }

    /// The object for a name and a number. One that finds no room is made each time.
    #[inline(always)]
    pub fn get<'py, E>(
        &self,
        py: Python<'py>,
        (name, number): (&'static str, u32),
        make: impl FnOnce() -> Result<Object<'py>, E>,
    ) -> Result<Object<'py>, E> {
        let key = (name.as_ptr().addr(), name.len() as u32, number);
        let hash = ((key.0 as u64) << 32 ^ u64::from(number)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut free = None;
        for slot in &self.0[(hash >> (64 - SLOT_BITS)) as usize..][..PROBES] {
            match slot.get(py) {
                Some((owner, object)) if *owner == key => return Ok(object.bind(py).clone()),
                Some(_) => {}
                None => {
                    free = Some(slot);
                    break;
                }
            }
        }
        // Making one object may fill other slots, and even this one.
        make().inspect(|made| _ = free.map(|slot| slot.set(py, (key, made.clone().unbind()))))
    }
}
