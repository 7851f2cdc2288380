//! Who is looking, and how they are told what happens.

use serde::{Serialize, Serializer};

use crate::card::Card;
use crate::seat::Seat;

/// Someone who looks at a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A player.
    Seat(Seat),
    /// Sees what the whole table sees.
    Spectator,
    /// Sees everything.
    Referee,
}

impl Viewer {
    /// The viewer's seat, if they have one.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Spectator | Viewer::Referee => None,
        }
    }

    /// `card`, if this viewer sees what is shown to `seat` alone.
    pub fn glimpse(self, seat: Seat, card: Card) -> Option<Card> {
        (self == Viewer::Referee || self == Viewer::Seat(seat)).then_some(card)
    }

    /// `card`, if this viewer sees what is shown to nobody.
    pub fn unseen(self, card: Card) -> Option<Card> {
        (self == Viewer::Referee).then_some(card)
    }
}

impl Serialize for Viewer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Viewer::Seat(seat) => seat.serialize(serializer),
            Viewer::Spectator => serializer.serialize_unit_variant("Observer", 0, "spectator"),
            Viewer::Referee => serializer.serialize_unit_variant("Observer", 1, "referee"),
        }
    }
}

/// Hears what a move does. An event is built for its viewer, and only if somebody listens.
pub trait Witness<Event> {
    /// Tells of something that `actor` did.
    fn note(&mut self, actor: Seat, event: impl Fn(Viewer) -> Event);
}

/// The witness of a move that nobody watches.
pub struct Unwatched;

impl<Event> Witness<Event> for Unwatched {
    #[inline(always)]
    fn note(&mut self, _actor: Seat, _event: impl Fn(Viewer) -> Event) {}
}
