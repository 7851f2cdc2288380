//! Tuples of legal moves. The common ones are made once, since callers ask at every move.

use cardrules_core::{Game, Kind, Move, MoveGroup, Seat};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::moves::move_object;
use crate::objects::{Object, try_tuple};

const SLOT_BITS: u32 = 13;
const PROBES: usize = 4;
const _: () = assert!(Kind::ALL.len() <= 32, "a `Summary` has one bit for each kind");

/// A set of moves in which at most one kind has a number.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Summary {
    kinds: u32,
    numbers: u32,
}

/// A seat's legal moves, read under a game's lock and turned into a tuple after it.
pub enum Legal {
    Common(Summary),
    Rare(Vec<Move>),
}

impl Legal {
    #[inline]
    pub fn of(state: &impl Game, seat: Option<Seat>) -> Legal {
        let mut summary = Summary::default();
        let Some(seat) = seat.filter(|&seat| state.active().contains(seat)) else {
            return Legal::Common(summary);
        };
        let mut fits = true;
        state.offer(seat, |group| {
            summary.kinds |= u32::from(group.numbers != 0) << group.kind as u32;
            if group.kind.arity() > 0 {
                fits &= group.kind.arity() == 1 && summary.numbers == 0 && group.numbers >> 32 == 0;
                summary.numbers = group.numbers as u32;
            }
        });
        if fits { Legal::Common(summary) } else { Legal::Rare(state.legal_moves(seat)) }
    }

    #[inline]
    pub fn into_tuple(self, py: Python<'_>) -> PyResult<Object<'_>> {
        match self {
            Legal::Common(summary) => summary.shared_tuple(py),
            Legal::Rare(moves) => try_tuple(py, moves.into_iter().map(|mv| move_object(py, mv))),
        }
    }
}

impl Summary {
    /// Slots are filled once and never emptied, so reading takes no lock and memory is bounded.
    #[inline]
    fn shared_tuple(self, py: Python<'_>) -> PyResult<Object<'_>> {
        type Slot = PyOnceLock<(Summary, Py<PyAny>)>;
        const SLOTS: usize = (1 << SLOT_BITS) + PROBES;
        static TUPLES: [Slot; SLOTS] = [const { PyOnceLock::new() }; SLOTS];
        let key = u64::from(self.kinds) << 32 | u64::from(self.numbers);
        let home = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
        for slot in &TUPLES[home..home + PROBES] {
            let fill = || PyResult::Ok((self, self.new_tuple(py)?.unbind()));
            let (owner, tuple) = slot.get_or_try_init(py, fill)?;
            if *owner == self {
                return Ok(tuple.bind(py).clone());
            }
        }
        self.new_tuple(py)
    }

    #[cold]
    fn new_tuple(self, py: Python<'_>) -> PyResult<Object<'_>> {
        let kinds = Kind::ALL.iter().filter(|&&kind| self.kinds >> kind as u32 & 1 == 1);
        let groups = kinds.map(|&kind| match kind.arity() {
            0 => MoveGroup::bare(kind, true),
            _ => MoveGroup::numbered(kind, self.numbers.into()),
        });
        try_tuple(py, groups.flat_map(MoveGroup::moves).map(|mv| move_object(py, mv)))
    }
}
