//! Adding up simulated games.

use crate::{BySeat, Outcome, Seat, Seats};

/// What a set of deals came to. It is all integers, so the order of adding cannot matter.
///
/// Each bot is counted under the seat that it had in a deal's first game. The games of one deal
/// are not independent, so what is squared is their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games started.
    pub games: u64,
    /// Moves played.
    pub moves: u64,
    /// Games with no winner or a shared win.
    pub draws: u64,
    /// Games cut off at [`MOVE_CAP`](super::MOVE_CAP).
    pub unfinished: u64,
    /// Deals whose games all finished. Only their scores count.
    pub scored: u64,
    /// Games that each bot won alone.
    pub wins: BySeat<u64>,
    /// The sum of the squares of its wins in each deal.
    pub win_squares: BySeat<u64>,
    /// The sum of its scores.
    pub scores: BySeat<i64>,
    /// The sum of the squares of its scores in each deal.
    pub squares: BySeat<u128>,
}

/// Where a bot sits once all have moved this many places to the left.
pub(super) fn shifted(bot: Seat, shift: u8, players: u8) -> Seat {
    let place = bot.index() as u8 + shift;
    Seat::wrapping(if place < players { place } else { place - players })
}

impl Tally {
    /// Counts the games of one deal, each as its length and its outcome, in the order of shifts.
    pub(super) fn count(
        &mut self,
        players: u8,
        games: impl Iterator<Item = (u64, Option<Outcome>)>,
    ) {
        let (bots, unfinished) = (Seats::table(players), self.unfinished);
        let (mut wins, mut scores) = (BySeat::all(0), BySeat::all(0));
        for (shift, (moves, outcome)) in (0..).zip(games) {
            self.games += 1;
            self.moves += moves;
            let Some(outcome) = outcome else {
                self.unfinished += 1;
                continue;
            };
            let outright = outcome.winners.len() == 1;
            self.draws += u64::from(!outright);
            for bot in bots.iter() {
                let seat = shifted(bot, shift, players);
                wins[bot] += u64::from(outright & outcome.winners.contains(seat));
                scores[bot] += i64::from(outcome.scores[seat]);
            }
        }
        let is_scored = self.unfinished == unfinished;
        self.scored += u64::from(is_scored);
        for bot in bots.iter() {
            let score = scores[bot] * i64::from(is_scored);
            self.wins[bot] += wins[bot];
            self.win_squares[bot] += wins[bot] * wins[bot];
            self.scores[bot] += score;
            self.squares[bot] += (score * score) as u128;
        }
    }

    pub(super) fn merge(mut self, other: Tally) -> Tally {
        self.games += other.games;
        self.moves += other.moves;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.scored += other.scored;
        for bot in Seats::table(Seat::COUNT as u8).iter() {
            self.wins[bot] += other.wins[bot];
            self.win_squares[bot] += other.win_squares[bot];
            self.scores[bot] += other.scores[bot];
            self.squares[bot] += other.squares[bot];
        }
        self
    }
}
