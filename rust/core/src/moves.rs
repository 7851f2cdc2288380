//! Moves: a kind and up to two numbers.

use std::fmt;

use crate::bits::{self, Bits};
use crate::seat::Seat;

macro_rules! kinds {
    ($($kind:ident $name:literal $arity:literal,)*) => {
        /// What a move does. The kinds of all games share one alphabetical order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl Kind {
            /// Every kind, in order.
            pub const ALL: &[Kind] = &[$(Kind::$kind,)*];

            /// The word that starts the move's text.
            pub fn name(self) -> &'static str {
                match self { $(Kind::$kind => $name,)* }
            }

            /// The kind of this name, in any letter case.
            pub fn named(word: &str) -> Option<Kind> {
                Kind::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(word))
            }

            /// How many numbers follow the word.
            #[inline]
            pub fn arity(self) -> usize {
                match self { $(Kind::$kind => $arity,)* }
            }
        }
    };
}

kinds! {
    Call "call" 0,
    Continue "continue" 0,
    Decline "decline" 0,
    Discard "discard" 0,
    Draw "draw" 0,
    End "end" 0,
    Give "give" 1,
    Grab "grab" 2,
    Pass "pass" 0,
    Peek "peek" 1,
    Pick "pick" 2,
    Place "place" 1,
    Skip "skip" 0,
    Snap "snap" 1,
    Swap "swap" 1,
    Switch "switch" 0,
    Take "take" 0,
}

/// A move. It names no player. Numbers that its kind lacks are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// What the move does.
    pub kind: Kind,
    /// The first of two numbers: whose card is meant.
    pub owner: u16,
    /// The last number: a pile or a slot.
    pub number: u16,
}

impl Move {
    /// A move with no number.
    #[inline]
    pub const fn bare(kind: Kind) -> Move {
        Move { kind, owner: 0, number: 0 }
    }

    /// A move with one number.
    #[inline]
    pub fn numbered(kind: Kind, number: u8) -> Move {
        Move { kind, owner: 0, number: number.into() }
    }

    /// A move aimed at a player's card.
    #[inline]
    pub fn aimed(kind: Kind, owner: Seat, number: u8) -> Move {
        Move { kind, owner: owner.index() as u16, number: number.into() }
    }

    /// The move with these numbers, if they are as many as its kind takes.
    pub fn new(kind: Kind, args: &[u16]) -> Option<Move> {
        match (kind.arity(), args) {
            (0, []) => Some(Move::bare(kind)),
            (1, &[number]) => Some(Move { kind, owner: 0, number }),
            (2, &[owner, number]) => Some(Move { kind, owner, number }),
            _ => None,
        }
    }

    /// The numbers that follow the word.
    pub fn args(self) -> impl ExactSizeIterator<Item = u16> {
        [self.owner, self.number].into_iter().skip(2 - self.kind.arity())
    }

    /// Reads `place 3`, in any case and spacing.
    pub fn parse(text: &str) -> Option<Move> {
        let mut words = text.split_whitespace();
        let kind = Kind::named(words.next()?)?;
        let mut args = [0; 2];
        for arg in &mut args[..kind.arity()] {
            let digits = words.next().filter(|word| !word.starts_with('+'))?;
            *arg = digits.parse().ok()?;
        }
        words.next().map_or_else(|| Move::new(kind, &args[..kind.arity()]), |_| None)
    }

    /// The move as one word, for hashing. It does not depend on the order of the kinds.
    #[inline]
    pub(crate) fn fingerprint(self) -> u64 {
        let name = self.kind.name().as_bytes();
        let word = u32::from_le_bytes([name[0], name[1], name[2], name.len() as u8]);
        u64::from(word) << 32 | u64::from(self.owner) << 16 | u64::from(self.number)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        self.args().try_for_each(|arg| write!(f, " {arg}"))
    }
}

/// Moves that differ only in their last number, which is a bit of `numbers`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveGroup {
    /// The kind of all the moves.
    pub kind: Kind,
    /// Their [`Move::owner`].
    pub owner: u8,
    /// Their [`Move::number`]s.
    pub numbers: u64,
}

impl MoveGroup {
    /// The one move of a kind with no number, or nothing.
    #[inline(always)]
    pub fn bare(kind: Kind, included: bool) -> MoveGroup {
        MoveGroup::numbered(kind, included.into())
    }

    /// Moves with one number.
    #[inline(always)]
    pub fn numbered(kind: Kind, numbers: u64) -> MoveGroup {
        MoveGroup { kind, owner: 0, numbers }
    }

    /// Moves aimed at one player's cards.
    #[inline(always)]
    pub fn aimed(kind: Kind, owner: Seat, numbers: u64) -> MoveGroup {
        MoveGroup { kind, owner: owner.index() as u8, numbers }
    }

    /// Whether `mv` is one of them.
    #[inline(always)]
    pub fn contains(self, mv: Move) -> bool {
        (self.kind == mv.kind)
            & (u16::from(self.owner) == mv.owner)
            & bits::has(self.numbers, mv.number)
    }

    /// The moves, in order.
    #[inline]
    pub fn moves(self) -> impl ExactSizeIterator<Item = Move> {
        Bits(self.numbers).map(move |number| self.with_number(number))
    }

    #[inline(always)]
    pub(crate) fn with_number(self, number: u8) -> Move {
        Move { kind: self.kind, owner: self.owner.into(), number: number.into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_are_alphabetical() {
        assert!(Kind::ALL.is_sorted_by_key(|kind| kind.name()));
    }

    #[test]
    fn kinds_have_distinct_fingerprints() {
        let prints: std::collections::HashSet<_> =
            Kind::ALL.iter().map(|&kind| Move::bare(kind).fingerprint()).collect();
        assert_eq!(prints.len(), Kind::ALL.len());
    }

    #[test]
    fn a_mistyped_move_is_never_another_move() {
        assert_eq!(Move::parse(" GRAB\t2  3 ").unwrap().to_string(), "grab 2 3");
        for text in ["", "place", "place 1 2", "place -1", "place +1", "place 65536", "pass 0"] {
            assert_eq!(Move::parse(text), None, "{text}");
        }
    }
}
