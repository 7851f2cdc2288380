//! Seats, sets of seats and values kept for each seat.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::bits::{self, Bits};

/// A place at the table, numbered clockwise from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    /// The most seats that any game has.
    pub const COUNT: usize = 8;

    /// The seat with this number, if any table has it.
    #[inline]
    pub fn new(number: usize) -> Option<Seat> {
        (number < Self::COUNT).then_some(Seat(number as u8))
    }

    /// The seat's number.
    #[inline]
    pub fn index(self) -> usize {
        // The remainder lets the compiler drop bounds checks.
        usize::from(self.0) % Self::COUNT
    }

    /// The place on this seat's left, whether or not anyone sits there.
    #[inline]
    pub fn left(self) -> Seat {
        Seat((self.0 + 1) % Self::COUNT as u8)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of seats, as a bit mask.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    /// No seat.
    pub const NONE: Seats = Seats(0);

    /// Every seat of a table for `players`.
    pub fn table(players: u8) -> Seats {
        Seats(((1_u16 << players) - 1) as u8)
    }

    /// One seat.
    #[inline]
    pub fn only(seat: Seat) -> Seats {
        Seats(1 << seat.index())
    }

    /// The set with bit `n` for seat `n`.
    #[inline]
    pub fn mask(self) -> u8 {
        self.0
    }

    /// Whether `seat` is in the set.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// The set and `seat`.
    #[inline]
    pub fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | Self::only(seat).0)
    }

    /// The set less `seat`.
    #[inline]
    pub fn without(self, seat: Seat) -> Seats {
        self.minus(Self::only(seat))
    }

    /// The set less `others`.
    #[inline]
    pub fn minus(self, others: Seats) -> Seats {
        Seats(self.0 & !others.0)
    }

    /// How many seats there are.
    #[inline]
    pub fn len(self) -> usize {
        bits::count(self.0.into()) as usize
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats by number.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Seat> + Clone {
        Bits(self.0.into()).map(Seat)
    }

    /// The seats that pass a test.
    #[inline]
    pub fn filter(self, keep: impl Fn(Seat) -> bool) -> Seats {
        self.iter().fold(Seats::NONE, |kept, seat| Seats(kept.0 | u8::from(keep(seat)) << seat.0))
    }

    /// The seats clockwise, starting with `start` if it is one of them.
    #[inline]
    pub fn clockwise(self, start: Seat) -> impl ExactSizeIterator<Item = Seat> + Clone {
        Bits(self.0.rotate_right(start.0.into()).into())
            .map(move |steps| Seat((start.0 + steps) % Seat::COUNT as u8))
    }

    /// The first seat clockwise from `start`, itself included. An empty set gives `start`.
    #[inline]
    pub fn first_from(self, start: Seat) -> Seat {
        let steps = self.0.rotate_right(start.0.into()).trailing_zeros() as u8;
        Seat((start.0 + steps) % Seat::COUNT as u8)
    }

    /// The next seat clockwise from `seat`.
    #[inline]
    pub fn after(self, seat: Seat) -> Seat {
        self.first_from(seat.left())
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySeat<T>([T; Seat::COUNT]);

impl<T: Copy> BySeat<T> {
    /// The same value for every seat.
    pub const fn all(value: T) -> Self {
        BySeat([value; Seat::COUNT])
    }

    /// The values of a table for `players`, in seat order.
    pub fn of_table(&self, players: u8) -> &[T] {
        &self.0[..usize::from(players)]
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_wrap_round_and_skip_absent_seats() {
        let seats = Seats::table(5).without(Seat(0)).without(Seat(2));
        assert_eq!(seats.after(Seat(1)), Seat(3));
        assert_eq!(seats.after(Seat(4)), Seat(1));
        assert_eq!(seats.clockwise(Seat(2)).collect::<Vec<_>>(), [Seat(3), Seat(4), Seat(1)]);
    }
}
