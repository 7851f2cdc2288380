//! A game with its past: checked play, undo and events.

use std::sync::Arc;

use crate::card::{Card, Pile};
use crate::game::{Game, Rules};
use crate::moves::{Kind, Move};
use crate::position::Position;
use crate::refusal::Refusal;
use crate::seat::Seat;
use crate::setup::{Seating, SetupError, arrange};
use crate::shuffle::Shuffles;
use crate::stamp::Stamp;
use crate::verify::{Claim, verify};
use crate::viewer::{Unwatched, Viewer, Witness};

/// Going back replays fewer moves than this, however long the game is.
const CHECKPOINT_INTERVAL: usize = 128;

/// A played move in four bytes: the numbers of a legal move are small.
#[derive(Clone, Copy)]
struct Played {
    seat: Seat,
    kind: Kind,
    owner: u8,
    number: u8,
}

impl Played {
    #[inline]
    fn pack(seat: Seat, mv: Move) -> Played {
        Played { seat, kind: mv.kind, owner: mv.owner as u8, number: mv.number as u8 }
    }

    #[inline]
    fn unpack(self) -> (Seat, Move) {
        (self.seat, Move { kind: self.kind, owner: self.owner.into(), number: self.number.into() })
    }
}

/// An event with its place in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Logged<Event> {
    /// The game's ply after the move.
    pub ply: usize,
    /// Who did it.
    pub actor: Seat,
    /// What they did.
    pub event: Event,
}

struct Scribe<Event> {
    viewer: Viewer,
    ply: usize,
    log: Vec<Logged<Event>>,
}

impl<Event> Witness<Event> for Scribe<Event> {
    fn note(&mut self, actor: Seat, event: impl FnOnce(Viewer) -> Event) {
        self.log.push(Logged { ply: self.ply, actor, event: event(self.viewer) });
    }
}

/// One deal and the moves played on it.
#[derive(Clone)]
pub struct History<G> {
    now: Position<G>,
    deck: Pile,
    shuffles: Shuffles,
    number: u32,
    moves: Vec<Played>,
    checkpoints: Vec<Arc<Position<G>>>,
}

impl<G: Game> History<G> {
    /// Deals `deck`, or else the seed's own. `number` is the game's place in its series.
    pub fn deal(
        rules: G::Rules,
        seating: Seating,
        deck: Option<&[Card]>,
        shuffles: Shuffles,
        number: u32,
    ) -> Result<Self, SetupError> {
        if !rules.is_playable() {
            return Err(SetupError::Unplayable);
        }
        let deck = match deck {
            Some(cards) => arrange(cards, rules.deck())?,
            None => shuffles.deal(rules.deck()),
        };
        Ok(Self::start(&rules, seating, deck, shuffles, number))
    }

    pub(crate) fn start(
        rules: &G::Rules,
        seating: Seating,
        deck: Pile,
        shuffles: Shuffles,
        number: u32,
    ) -> Self {
        let now = Position::dealt(G::deal(rules, seating, &deck), number);
        History { now, deck, shuffles, number, moves: Vec::new(), checkpoints: Vec::new() }
    }

    /// The present position.
    #[inline]
    pub fn state(&self) -> &G {
        &self.now.state
    }

    /// The name of the present decision.
    #[inline]
    pub fn stamp(&self) -> Stamp {
        self.now.stamp
    }

    /// How many moves have been played.
    #[inline]
    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    /// The moves, each with its player.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Seat, Move)> {
        self.moves.iter().map(|played| played.unpack())
    }

    /// The deck as it was dealt, top first.
    pub fn deck(&self) -> &Pile {
        &self.deck
    }

    /// Where reshuffles come from.
    pub fn shuffles(&self) -> &Shuffles {
        &self.shuffles
    }

    /// The game's place in its series, from 0.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Says whether a move is legal. `None` stands for something that is no move.
    pub fn check(&self, mv: Option<Move>, claim: Claim<'_>) -> Result<(), Box<Refusal>> {
        verify(self.state(), self.stamp(), mv, claim).map(drop)
    }

    /// Plays a move, or changes nothing.
    #[inline]
    pub fn play(&mut self, mv: Option<Move>, claim: Claim<'_>) -> Result<(), Box<Refusal>> {
        let (seat, mv) = verify(self.state(), self.stamp(), mv, claim)?;
        self.push(seat, mv, drop);
        Ok(())
    }

    /// Plays a legal move, and shows the order of a reshuffle that it causes to `on_order`.
    #[inline]
    pub(crate) fn push(&mut self, seat: Seat, mv: Move, on_order: impl FnMut(Pile)) {
        self.now.advance((seat, mv), &self.shuffles, on_order, &mut Unwatched);
        if self.moves.capacity() == 0 {
            self.moves.reserve(CHECKPOINT_INTERVAL);
        }
        self.moves.push(Played::pack(seat, mv));
        if self.moves.len().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(Arc::new(self.now));
        }
    }

    /// Gives the silent answer for all who have not answered. False if no window is open or
    /// `stamp` is old.
    pub fn close_window(&mut self, stamp: Option<&str>) -> bool {
        if (Claim { stamp, ..Claim::CURRENT }).is_stale(self.stamp()) {
            return false;
        }
        let before = self.ply();
        while let (Some(silence), Some(seat)) = (self.state().silence(), self.state().current()) {
            self.push(seat, silence, drop);
        }
        self.ply() > before
    }

    /// Takes back the last move. False at the deal.
    pub fn undo(&mut self) -> bool {
        let Some(ply) = self.ply().checked_sub(1) else { return false };
        self.now = self.position_at(ply);
        self.moves.truncate(ply);
        self.checkpoints.truncate(ply / CHECKPOINT_INTERVAL);
        true
    }

    /// A copy as the game stood at `ply`, if it got that far.
    pub fn at(&self, ply: usize) -> Option<Self> {
        Some(History {
            moves: self.moves.get(..ply)?.to_vec(),
            checkpoints: self.checkpoints[..ply / CHECKPOINT_INTERVAL].to_vec(),
            now: self.position_at(ply),
            shuffles: self.shuffles.clone(),
            ..*self
        })
    }

    /// What the moves after ply `since` did, as `viewer` saw it.
    pub fn events(&self, viewer: Viewer, since: usize) -> Vec<Logged<G::Event>> {
        let mut scribe = Scribe { viewer, ply: since, log: Vec::new() };
        if since < self.ply() {
            let mut position = self.position_at(since);
            for played in &self.moves[since..] {
                scribe.ply += 1;
                position.advance(played.unpack(), &self.shuffles, drop, &mut scribe);
            }
        }
        scribe.log
    }

    /// Shows each move to `visit` with the state it was played in and the reshuffles before it,
    /// and returns the order of every reshuffle.
    pub fn retrace(&self, mut visit: impl FnMut(&G, Seat, Move, &[Pile])) -> Vec<Pile> {
        let mut orders = Vec::with_capacity(self.now.reshuffles);
        let mut position = self.position_at(0);
        for (seat, mv) in self.moves() {
            visit(&position.state, seat, mv, &orders);
            let keep = |order| orders.push(order);
            position.advance((seat, mv), &self.shuffles, keep, &mut Unwatched);
        }
        orders
    }

    pub(crate) fn reshuffle_count(&self) -> usize {
        self.now.reshuffles
    }

    /// A hash of the game's number and all its moves.
    pub(crate) fn trail(&self) -> u64 {
        self.now.trail.hash()
    }

    pub(crate) fn position(&self) -> Position<G> {
        self.now
    }

    fn position_at(&self, ply: usize) -> Position<G> {
        let passed = ply / CHECKPOINT_INTERVAL;
        let mut position = match passed.checked_sub(1) {
            Some(latest) => *self.checkpoints[latest],
            None => {
                let state = self.state();
                Position::dealt(G::deal(state.rules(), state.seating(), &self.deck), self.number)
            }
        };
        for played in &self.moves[passed * CHECKPOINT_INTERVAL..ply] {
            position.advance(played.unpack(), &self.shuffles, drop, &mut Unwatched);
        }
        position
    }
}
