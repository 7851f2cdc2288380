//! Scoring a finished game of Alfred.

use super::state::Alfred;
use crate::{BySeat, Outcome, Seats};

impl Alfred {
    pub(super) fn score(&self) -> Outcome {
        let seats = self.seating.seats();
        let size = |seat| i32::from(self.stack(seat).len());
        let fewest = seats.iter().map(size).min().unwrap_or_default();
        let leaders = seats.filter(|seat| size(seat) == fewest);
        let winners = if leaders.len() == 1 { leaders } else { Seats::NONE };
        let mut scores = BySeat::default();
        for winner in winners.iter() {
            scores[winner] = seats.iter().map(|seat| size(seat) - fewest).sum();
        }
        let reason = if self.is_stalemate() { "stalemate" } else { "out" };
        Outcome { scores, winners, reason, is_cut_short: false }
    }
}
