//! How a game ended.

use crate::seat::{BySeat, Seats};

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Each seat's score; 0 for seats out of play.
    pub scores: BySeat<i32>,
    /// Who won. Empty for a draw.
    pub winners: Seats,
    /// Why the game ended, as the public API spells it.
    pub reason: &'static str,
}
