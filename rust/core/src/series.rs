//! Games played to a total.

use crate::{BySeat, Misuse, Outcome, Rules, Seat, Seating, Seats};

/// A series' scoreboard between two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standings {
    totals: BySeat<i64>,
    seats: Seats,
    eliminated: Seats,
    /// The dealer, or the place from which the deal passes to the next seat still in.
    dealer: Seat,
    /// The winner who is to have the first turn, as long as they are in.
    starter: Option<Seat>,
    games: u32,
    /// Whether a total or the number of games has ended the series.
    decided: bool,
    /// Those of the last game, who can still win if it put them all out.
    finalists: Seats,
    /// The winners of a first game that ended the series, who win whatever the totals are.
    outright: Option<Seats>,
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
            starter: None,
            games: 0,
            decided: false,
            finalists: seating.seats(),
            outright: None,
            direction: R::DIRECTION,
        }
    }

    /// The scoreboard with one more game counted.
    pub fn after(mut self, rules: &impl Rules, seating: Seating, outcome: Outcome) -> Standings {
        self.finalists = self.seats;
        self.games += 1;
        self.decided = rules.max_games().is_some_and(|limit| self.games >= limit);
        self.dealer = seating.dealer().left();
        self.starter =
            outcome.winners.clockwise(seating.starter()).next().filter(|_| rules.winner_starts());
        for seat in self.finalists.iter() {
            self.totals[seat] = rules.counted(self.totals[seat] + i64::from(outcome.scores[seat]));
            self.decided |= rules.ends_series(self.totals[seat]);
            if rules.eliminates(self.totals[seat]) {
                self = self.without(seat);
            }
        }
        self.outright = (self.games == 1 && self.is_over()).then_some(outcome.winners);
        self
    }

    /// The scoreboard, if another game may be dealt or a player may leave.
    pub fn going_on(self) -> Result<Standings, Misuse> {
        if self.is_over() { Err(Misuse::SeriesOver) } else { Ok(self) }
    }

    /// The scoreboard once a player who is still in has left.
    pub fn withdrawing(self, seat: Option<Seat>) -> Result<Standings, Misuse> {
        let leaver = seat.filter(|&seat| self.seats.contains(seat));
        let still_in = || Misuse::NotInSeries(self.seats.iter().map(Seat::index).collect());
        Ok(self.going_on()?.without(leaver.ok_or_else(still_in)?))
    }

    fn without(self, seat: Seat) -> Standings {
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
        let starter = self.starter.filter(|&seat| self.seats.contains(seat));
        starter.map_or(self.seats.first_from(self.dealer), |seat| self.seats.before(seat))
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
        self.outright.unwrap_or(contenders.filter(|seat| Some(merit(seat)) == best))
    }
}
