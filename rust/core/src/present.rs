//! How views and events leave the core: through serde, with every part named.
//!
//! A serializer that is not human-readable gets a few hints, so that it can hand out objects that
//! it has made before. JSON gets none of them.

use std::cell::Cell;

use serde::{Serialize, Serializer};

use crate::{Seat, Seats};

/// The enum name under which a face comes, with its index.
pub const FACE: &str = "Face";
/// The enum name under which a move comes, with its two numbers as the index, and its word.
pub const MOVE: &str = "Move";
/// The enum name under which a [`Frequent`] value comes, with its key and its family.
pub const FREQUENT: &str = "Frequent";
/// The name of a last field that is a struct, which gets the earlier fields before its own.
pub const OWN: &str = "own";

/// Serializes `Name { field: value, … }` as a struct with these names.
macro_rules! named {
    ($serializer:expr, $name:expr, { $($field:ident: $value:expr,)* }) => {{
        use serde::ser::SerializeStruct;
        let mut fields = $serializer.serialize_struct($name, [$(stringify!($field)),*].len())?;
        $(fields.serialize_field(stringify!($field), &$value)?;)*
        fields.end()
    }};
}
pub(crate) use named;

/// Items that are serialized once, without being collected first.
pub(crate) fn listed(items: impl IntoIterator<Item: Serialize>) -> impl Serialize {
    struct Listed<I>(Cell<Option<I>>);

    impl<I: IntoIterator<Item: Serialize>> Serialize for Listed<I> {
        #[inline(always)]
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0
                .take()
                .map_or_else(|| unreachable!("it is used once"), |i| serializer.collect_seq(i))
        }
    }

    Listed(Cell::new(Some(items)))
}

/// A value that comes up again and again. Equal keys in one family mean equal values.
pub(crate) struct Frequent<T> {
    pub family: &'static str,
    /// `None` for a rare one.
    pub key: Option<u32>,
    pub value: T,
}

/// Whether a set of numbers should have a key: it is of low numbers, or has no gap. Keyed values
/// are kept for good, so too many keys would leave no room for those that matter.
pub(crate) fn is_frequent(numbers: u64) -> bool {
    numbers < 1 << 10 || numbers & numbers.wrapping_add(1) == 0
}

impl<T: Serialize> Serialize for Frequent<T> {
    #[inline(always)]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.key.filter(|_| !serializer.is_human_readable()) {
            Some(key) => {
                serializer.serialize_newtype_variant(FREQUENT, key, self.family, &self.value)
            }
            None => self.value.serialize(serializer),
        }
    }
}

/// The seats clockwise from `start`.
pub fn clockwise(seats: Seats, start: Seat) -> impl Serialize {
    let key = Some((start.index() as u32) << 8 | u32::from(seats.mask()));
    Frequent { family: "seats", key, value: listed(seats.clockwise(start)) }
}

impl Serialize for Seats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        clockwise(*self, Seat::default()).serialize(serializer)
    }
}
