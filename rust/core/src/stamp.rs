//! The name of a decision, made from public facts alone.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::bits::mix;
use crate::{Kind, Move, Seat};

/// A hash of a game's number in its series and of its moves so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    pub(crate) fn of_deal(game_number: u32) -> Stamp {
        Stamp(mix(mix(0, game_number.into()), 0))
    }

    pub(crate) fn after(self, seat: Seat, mv: Move<impl Kind>) -> Stamp {
        Stamp(mix(mix(self.0, seat.index() as u64), mv.fingerprint()))
    }

    pub(crate) fn hash(self) -> u64 {
        self.0
    }

    /// The stamp as hexadecimal digits after an `s`, so that no client takes it for a number.
    pub fn text(self) -> [u8; 17] {
        std::array::from_fn(|place| match place {
            0 => b's',
            _ => b"0123456789abcdef"[(self.0 >> (64 - 4 * place)) as usize & 0xF],
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.text()).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Stamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.text()).unwrap_or_default())
    }
}
