//! The one verifier behind both "may I" and "do it".

use crate::game::Game;
use crate::moves::{Kind, Move};
use crate::refusal::{Refusal, either};
use crate::seat::Seat;
use crate::stamp::Stamp;

/// Who is said to make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claimant {
    /// Whoever is first to move.
    Current,
    /// A seat, which may not be in play.
    Seat(Seat),
    /// Something that is no seat.
    Stranger,
}

impl Claimant {
    /// The seat meant, if there is one.
    #[inline]
    pub fn seat_in(self, state: &impl Game) -> Option<Seat> {
        match self {
            Claimant::Current => state.current(),
            Claimant::Seat(seat) => Some(seat),
            Claimant::Stranger => None,
        }
    }
}

/// What comes with a move from outside, all of it unchecked.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    /// Who moves.
    pub player: Claimant,
    /// The stamp that they acted on. `None` skips the guard.
    pub stamp: Option<&'a str>,
}

impl Claim<'_> {
    /// The current player's move, unguarded.
    pub const CURRENT: Claim<'static> = Claim { player: Claimant::Current, stamp: None };

    /// A seat's move, unguarded.
    pub fn seat(seat: Seat) -> Self {
        Claim { player: Claimant::Seat(seat), stamp: None }
    }

    #[inline]
    pub(crate) fn is_stale(&self, present: Stamp) -> bool {
        self.stamp.is_some_and(|claimed| claimed.as_bytes() != present.text())
    }
}

/// The seat and the move, if the move is legal. `None` stands for something that is no move.
#[inline]
pub fn verify<G: Game>(
    state: &G,
    stamp: Stamp,
    mv: Option<Move>,
    claim: Claim<'_>,
) -> Result<(Seat, Move), Box<Refusal>> {
    match (claim.player.seat_in(state), mv) {
        (Some(seat), Some(mv)) if state.is_legal(seat, mv) && !claim.is_stale(stamp) => {
            Ok((seat, mv))
        }
        _ => Err(Box::new(first_reason(state, stamp, mv, claim))),
    }
}

#[cold]
fn first_reason<G: Game>(state: &G, stamp: Stamp, mv: Option<Move>, claim: Claim<'_>) -> Refusal {
    let Some(mv) = mv.filter(|mv| G::KINDS.contains(&mv.kind)) else {
        return Refusal::new("malformed_move", format!("That is not a move of {}.", G::TITLE))
            .with_list("kinds", G::KINDS.iter().map(|kind| kind.name()));
    };
    let seats = state.seating().seats();
    let seat = claim.player.seat_in(state).filter(|&seat| seats.contains(seat));
    if seat.is_none() && claim.player != Claimant::Current {
        return Refusal::new("unknown_player", "You are not a player in this game.")
            .with_list("seats", seats.iter());
    }
    let (Some(seat), Some(current)) = (seat, state.current()) else {
        return Refusal::new("game_over", "The game is over.");
    };
    if claim.is_stale(stamp) {
        return Refusal::new("stale_move", "The game has moved on since you chose that move.");
    }
    if !state.active().contains(seat) {
        return Refusal::new("not_your_turn", "It is not your turn.")
            .with_list("active_players", state.active().clockwise(current));
    }
    state.explain(seat, mv)
}

/// Refuses a move whose kind does not belong to this step of the game.
pub fn wrong_phase<G: Game>(state: &G, seat: Seat, mv: Move) -> Refusal {
    let mut kinds: Vec<Kind> = state.legal_moves(seat).iter().map(|mv| mv.kind).collect();
    kinds.dedup();
    let allowed = kinds.iter().map(|kind| kind.name());
    let message = format!("You cannot {} now, only {}.", mv.kind.name(), either(allowed.clone()));
    Refusal::new("wrong_phase", message)
        .with("kind", mv.kind.name())
        .with("phase", G::PHASES[state.phase()])
        .with_list("allowed", allowed)
}
