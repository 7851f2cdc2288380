//! How a game ended.

use crate::game::Rules;
use crate::seat::{BySeat, Seat, Seats};

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Each seat's score; 0 for seats out of play.
    pub scores: BySeat<i32>,
    /// Who won. Empty for a draw.
    pub winners: Seats,
    /// Why the game ended, as the public API spells it.
    pub reason: &'static str,
    /// Whether a limit ended it, and not the play.
    pub is_cut_short: bool,
}

impl Outcome {
    /// The points by which `seat` beat the mean of the others in `seats`, or 0 if it is not one.
    #[inline]
    pub fn lead<R: Rules>(&self, seats: Seats, seat: Seat) -> f64 {
        if !seats.contains(seat) {
            return 0.0;
        }
        let margins: i32 = seats.iter().map(|rival| self.scores[seat] - self.scores[rival]).sum();
        f64::from(margins * R::DIRECTION) / (seats.len() - 1) as f64
    }
}
