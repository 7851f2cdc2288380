//! Moves as records hold them: silence answers a window, and shuffles must be accounted for.

use crate::game::Game;
use crate::history::History;
use crate::moves::Move;
use crate::refusal::Refusal;
use crate::seat::Seat;
use crate::setup::SetupError;
use crate::verify::{Claim, Claimant, verify};

/// What is wrong with a recorded move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The move is illegal.
    Illegal(Box<Refusal>),
    /// It needs a reshuffle of this many cards, which neither an order nor a seed gives.
    MissingShuffle(usize),
    /// The stored order with this index is not the cards being reshuffled.
    WrongShuffle(usize, SetupError),
}

/// The recorded move at which a replay stopped. The game stands just before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayFault {
    /// The move's place in the record.
    pub index: usize,
    /// What is wrong with it.
    pub fault: Fault,
}

impl<G: Game> History<G> {
    /// Plays recorded moves. `seeded` says whether the seed is the record's, and so may stand in
    /// for a missing order.
    pub fn replay(
        &mut self,
        moves: impl IntoIterator<Item = (Claimant, Option<Move>)>,
        seeded: bool,
    ) -> Result<(), ReplayFault> {
        moves.into_iter().enumerate().try_for_each(|(index, (player, mv))| {
            self.replay_one(player, mv, seeded).map_err(|fault| ReplayFault { index, fault })
        })
    }

    fn replay_one(&mut self, who: Claimant, mv: Option<Move>, seeded: bool) -> Result<(), Fault> {
        if mv.is_some_and(|mv| !G::answers_window(mv.kind)) {
            self.close_window(None);
        }
        let claim = Claim { player: who, stamp: None };
        let (seat, mv) = verify(self.state(), self.stamp(), mv, claim).map_err(Fault::Illegal)?;
        let index = self.reshuffle_count();
        let mut reshuffled = None;
        self.push(seat, mv, |order| reshuffled = Some(order.set()));
        let Some(cards) = reshuffled else { return Ok(()) };
        let fault = match self.shuffles().stored_order(index, cards) {
            Some(Err(error)) => Fault::WrongShuffle(index, error),
            None if !seeded => Fault::MissingShuffle(cards.len()),
            _ => return Ok(()),
        };
        self.undo();
        Err(fault)
    }

    /// The index of the first stored order that no move has needed, if there is one.
    pub fn unused_shuffle(&self) -> Option<usize> {
        Some(self.reshuffle_count()).filter(|&used| used < self.shuffles().stored().len())
    }

    /// The moves, less the silent answers that [`History::replay`] puts back exactly. If the game
    /// is over, whoever replays it must close the last window.
    pub fn recorded_moves(&self) -> Vec<(Seat, Move)> {
        let mut kept = Vec::with_capacity(self.ply());
        let mut silences = 0;
        self.retrace(|state, seat, mv, _| {
            if !G::answers_window(mv.kind) {
                kept.truncate(kept.len() - silences);
            }
            let in_order = state.silence() == Some(mv) && state.current() == Some(seat);
            silences = if in_order { silences + 1 } else { 0 };
            kept.push((seat, mv));
        });
        if self.state().current().is_none() {
            kept.truncate(kept.len() - silences);
        }
        kept
    }
}
