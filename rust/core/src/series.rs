//! Games played to a total.

use crate::game::{Game, Rules};
use crate::seat::{BySeat, Seat, Seats};
use crate::setup::Seating;

/// A series' scoreboard between two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standings {
    totals: BySeat<i64>,
    seats: Seats,
    eliminated: Seats,
    /// The dealer, or the place from which the deal passes to the next seat still in.
    dealer: Seat,
    games: u32,
    /// Whether a total or the number of games has ended the series.
    decided: bool,
    /// Those of the last game, who can still win if it put them all out.
    finalists: Seats,
    direction: i32,
}

impl Standings {
    /// The scoreboard before the first game.
    pub fn new<R: Rules>(seating: Seating) -> Standings {
        Standings {
            totals: BySeat::default(),
            seats: seating.seats(),
            eliminated: Seats::NONE,
            dealer: seating.dealer(),
            games: 0,
            decided: false,
            finalists: seating.seats(),
            direction: R::DIRECTION,
        }
    }

    /// The scoreboard with `game` counted. An unfinished game changes nothing.
    pub fn after(mut self, game: &impl Game) -> Standings {
        let Some(outcome) = game.outcome() else { return self };
        let rules = game.rules();
        self.finalists = self.seats;
        self.games += 1;
        self.decided = rules.max_games().is_some_and(|limit| self.games >= limit);
        self.dealer = game.seating().dealer().left();
        for seat in self.finalists.iter() {
            self.totals[seat] += i64::from(outcome.scores[seat]);
            self.decided |= rules.ends_series(self.totals[seat]);
            if rules.eliminates(self.totals[seat]) {
                self = self.without(seat);
            }
        }
        self
    }

    /// The scoreboard once `seat` is out.
    pub fn without(self, seat: Seat) -> Standings {
        Standings {
            seats: self.seats.without(seat),
            eliminated: self.eliminated.with(seat),
            ..self
        }
    }

    /// Each seat's total.
    pub fn totals(&self) -> &BySeat<i64> {
        &self.totals
    }

    /// The seats still in.
    pub fn seats(&self) -> Seats {
        self.seats
    }

    /// The seats that were put out or withdrew.
    pub fn eliminated(&self) -> Seats {
        self.eliminated
    }

    /// Who deals the next game.
    pub fn next_dealer(&self) -> Seat {
        self.seats.first_from(self.dealer)
    }

    /// Whether no more games are dealt.
    pub fn is_over(&self) -> bool {
        self.decided || self.seats.len() < 2
    }

    /// Who won; nobody until the series is over.
    pub fn winners(&self) -> Seats {
        if !self.is_over() {
            return Seats::NONE;
        }
        let contenders = if self.seats.is_empty() { self.finalists } else { self.seats };
        let merit = |seat| self.totals[seat] * i64::from(self.direction);
        let best = contenders.iter().map(merit).max();
        contenders.filter(|seat| Some(merit(seat)) == best)
    }
}
