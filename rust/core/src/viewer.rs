//! Who is looking, and how they are told what happens.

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
    #[inline]
    pub fn seat(self) -> Option<Seat> {
        match self {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Spectator | Viewer::Referee => None,
        }
    }

    /// `card`, if this viewer sees what is shown to `seat` alone.
    #[inline]
    pub fn glimpse(self, seat: Seat, card: Card) -> Option<Card> {
        (self == Viewer::Referee || self == Viewer::Seat(seat)).then_some(card)
    }

    /// `card`, if this viewer sees what is shown to nobody.
    #[inline]
    pub fn unseen(self, card: Card) -> Option<Card> {
        (self == Viewer::Referee).then_some(card)
    }
}

/// Hears what a move does. An event is built for its viewer, and only if somebody listens.
pub trait Witness<Event> {
    /// Tells of something that `actor` did.
    fn note(&mut self, actor: Seat, event: impl FnOnce(Viewer) -> Event);
}

/// The witness of a move that nobody watches.
pub struct Unwatched;

impl<Event> Witness<Event> for Unwatched {
    #[inline(always)]
    fn note(&mut self, _actor: Seat, _event: impl FnOnce(Viewer) -> Event) {}
}
