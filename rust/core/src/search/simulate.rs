//! Many whole games among bots.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::bot::{Level, choose};
use super::random::Random;
use super::strategy::Strategy;
use crate::{
    BySeat, History, Log, Outcome, Pile, Rules, Seating, Seats, Shuffler, Shuffles, Unwatched,
};

/// A game is cut off, and counted as unfinished, after this many moves.
pub const MOVE_CAP: u64 = 20_000;

/// What a set of games came to. It is all integers, so the order of adding cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games started.
    pub games: u64,
    /// Moves played.
    pub moves: u64,
    /// Games with no winner or a shared win.
    pub draws: u64,
    /// Games cut off at [`MOVE_CAP`].
    pub unfinished: u64,
    /// Games that each seat won alone.
    pub wins: BySeat<u64>,
    /// The sum of each seat's scores.
    pub scores: BySeat<i64>,
    /// The sum of their squares.
    pub squares: BySeat<u128>,
}

impl Tally {
    fn count(&mut self, seats: Seats, moves: u64, outcome: Option<Outcome>) {
        self.games += 1;
        self.moves += moves;
        let Some(outcome) = outcome else { return self.unfinished += 1 };
        let outright = outcome.winners.len() == 1;
        self.draws += u64::from(!outright);
        for seat in seats.iter() {
            let score = i64::from(outcome.scores[seat]);
            self.wins[seat] += u64::from(outright & outcome.winners.contains(seat));
            self.scores[seat] += score;
            self.squares[seat] += (score * score) as u128;
        }
    }

    fn merge(mut self, other: Tally) -> Tally {
        self.games += other.games;
        self.moves += other.moves;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        for seat in Seats::table(crate::Seat::COUNT as u8).iter() {
            self.wins[seat] += other.wins[seat];
            self.scores[seat] += other.scores[seat];
            self.squares[seat] += other.squares[seat];
        }
        self
    }
}

/// An endless, numbered list of games. A game's deal depends on the seed and its number alone,
/// so two simulators with one seed and different bots play the same deals.
pub struct Simulator<G: Strategy> {
    rules: G::Rules,
    seating: Seating,
    deck: Pile,
    levels: BySeat<Level>,
    seed: u128,
}

impl<G: Strategy> Simulator<G> {
    /// A simulator under playable rules, in which the last seat always deals.
    pub fn new(rules: G::Rules, levels: BySeat<Level>, seed: u128) -> Self {
        let seating = Seating::full(rules.players());
        Simulator { rules, seating, deck: rules.deck().iter().collect(), levels, seed }
    }

    /// Plays these games on the current rayon pool, if threads are built in. Once `stop` is set, it leaves out the rest.
    /// `count` hears how many more games have been played.
    pub fn run(&self, games: Range<u64>, stop: &AtomicBool, count: impl Fn(u64) + Sync) -> Tally {
        let levels = self.levels.of_table(self.rules.players());
        let needs_history = levels.iter().any(|&level| level != Level::Random);
        // Parcels are small enough for threads to finish together, and large enough to be cheap.
        let parcel = if levels.contains(&Level::Hard) { 1 } else { 256 };
        let play_parcel = |index: u64| {
            let first = games.start + index * parcel;
            let mut tally = Tally::default();
            for number in first..games.end.min(first + parcel) {
                let mut random = Random::new(self.seed, number);
                let mut deck = self.deck;
                random.shuffle(&mut deck);
                let (moves, outcome) = if needs_history {
                    self.play_with_history(deck, random, stop)
                } else {
                    self.play_at_random(&deck, random)
                };
                tally.count(self.seating.seats(), moves, outcome);
            }
            count(tally.games);
            tally
        };
        let parcels = 0..games.end.saturating_sub(games.start).div_ceil(parcel);
        let play = |index| (!stop.load(Ordering::Relaxed)).then(|| play_parcel(index));
        #[cfg(feature = "threads")]
        return parcels.into_par_iter().map(play).while_some().reduce(Tally::default, Tally::merge);
        #[cfg(not(feature = "threads"))]
        parcels.map_while(play).fold(Tally::default(), Tally::merge)
    }

    fn play_at_random(&self, deck: &Pile, mut random: Random) -> (u64, Option<Outcome>) {
        let mut state = G::deal(&self.rules, self.seating, deck);
        let mut moves = 0;
        while let Some(seat) = state.current().filter(|_| moves < MOVE_CAP) {
            let mv = random.legal_move(&state, seat);
            state.apply(seat, mv, &mut random, &mut Unwatched);
            moves += 1;
        }
        (moves, state.outcome())
    }

    fn play_with_history(
        &self,
        deck: Pile,
        mut random: Random,
        stop: &AtomicBool,
    ) -> (u64, Option<Outcome>) {
        let shuffles = Shuffles::seeded(random.seed());
        let mut game = History::<G>::start(&self.rules, self.seating, deck, shuffles, 0);
        while let Some(seat) = game.state().current() {
            if game.ply() as u64 == MOVE_CAP || stop.load(Ordering::Relaxed) {
                break;
            }
            let mv = choose(self.levels[seat], std::slice::from_ref(&game), seat, &mut random);
            debug_assert!(game.state().is_legal(seat, mv), "{mv:?}");
            game.push(seat, mv);
        }
        (game.ply() as u64, game.state().outcome())
    }
}
