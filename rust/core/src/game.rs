//! The one trait that every game implements.

use crate::card::{Card, CardSet};
use crate::moves::{Kind, Move, MoveGroup};
use crate::outcome::Outcome;
use crate::refusal::Refusal;
use crate::seat::{Seat, Seats};
use crate::setup::Seating;
use crate::shuffle::Shuffler;
use crate::viewer::{Viewer, Witness};

/// A game's options, as far as dealing and series need them.
pub trait Rules: Copy + PartialEq + Send + Sync {
    /// 1 if high scores are good, −1 if low ones are.
    const DIRECTION: i32;

    /// How many seats the table has.
    fn players(&self) -> u8;

    /// The cards in use.
    fn deck(&self) -> CardSet;

    /// Whether a position has room for these options. Dealing checks it.
    fn is_playable(&self) -> bool;

    /// After how many games a series ends.
    fn max_games(&self) -> Option<u32>;

    /// Whether this total puts its owner out of a series.
    fn eliminates(&self, total: i64) -> bool;

    /// Whether this total ends a series.
    fn ends_series(&self, total: i64) -> bool;
}

/// A position. It holds every card, so anything that leaves the core goes through a view.
pub trait Game: Copy + Send + Sync + 'static {
    /// The game's options.
    type Rules: Rules;
    /// Something that a move did, as one viewer saw it.
    type Event;
    /// What one viewer may see.
    type View<'a>;

    /// The name in messages.
    const TITLE: &'static str;
    /// The kinds of move that the game has, in order.
    const KINDS: &'static [Kind];
    /// The names of its phases.
    const PHASES: &'static [&'static str];

    /// Deals a whole deck, top first, under playable rules.
    fn deal(rules: &Self::Rules, seating: Seating, deck: &[Card]) -> Self;

    /// The options in force.
    fn rules(&self) -> &Self::Rules;

    /// Who plays and who dealt.
    fn seating(&self) -> Seating;

    /// The present phase, as an index into [`Game::PHASES`].
    fn phase(&self) -> usize;

    /// Who may move now.
    fn active(&self) -> Seats;

    /// The first of those who may move; the rest follow clockwise. `None` once the game is over.
    fn current(&self) -> Option<Seat>;

    /// Gives the legal moves of an active seat, in order. This alone decides what is legal.
    fn offer(&self, seat: Seat, emit: impl FnMut(MoveGroup));

    /// Says why [`Game::offer`] left out an active seat's move of one of [`Game::KINDS`].
    fn explain(&self, seat: Seat, mv: Move) -> Refusal;

    /// Plays a legal move.
    fn apply(
        &mut self,
        seat: Seat,
        mv: Move,
        shuffler: &mut impl Shuffler,
        witness: &mut impl Witness<Self::Event>,
    );

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// What `viewer` sees now or, with `recall`, would remember.
    fn view(&self, viewer: Viewer, recall: bool) -> Self::View<'_>;

    /// The cards whose place a perfect memory in this seat would know.
    fn known_to(&self, seat: Seat) -> CardSet;

    /// Whether the active players move independently, so that one's move leaves the others'
    /// decisions standing.
    #[inline]
    fn is_simultaneous(&self) -> bool {
        false
    }

    /// While a window for answers is open, the answer that silence stands for.
    #[inline]
    fn silence(&self) -> Option<Move> {
        None
    }

    /// Whether moves of this kind answer a window.
    #[inline]
    fn answers_window(_kind: Kind) -> bool {
        false
    }

    /// Whether `seat` may play `mv` now.
    #[inline]
    fn is_legal(&self, seat: Seat, mv: Move) -> bool {
        let mut found = false;
        if self.active().contains(seat) {
            self.offer(seat, |group| found |= group.contains(mv));
        }
        found
    }

    /// The legal moves of any seat, in order.
    fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.active().contains(seat) {
            self.offer(seat, |group| moves.extend(group.moves()));
        }
        moves
    }
}
