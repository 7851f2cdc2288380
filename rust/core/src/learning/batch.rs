//! Many games that each take one move at a time, and are dealt again when they end.

use super::encoding::{Encodable, Encoder};
use crate::search::Random;
use crate::verify::verify;
use crate::{
    Claim, Game, History, Log, Move, Outcome, Pile, Refusal, Rules, Seat, Seating, Shuffler,
    Shuffles,
};

type SeatedMove<G> = (Seat, Move<<G as Game>::Kind>);

/// A game that ended in a step.
#[derive(Clone, Copy, Debug)]
pub struct Finished {
    /// Its place in the batch.
    pub index: usize,
    /// Its result.
    pub outcome: Outcome,
}

/// Zeroed bytes for what one game's current player is told.
pub struct Row<'a> {
    /// For their seat.
    pub player: &'a mut u8,
    /// For their observation.
    pub observation: &'a mut [u8],
    /// For their legal actions.
    pub mask: &'a mut [u8],
}

/// Unfinished games of one rule set. Each place has its own sequence of deals.
pub struct Batch<G: Encodable> {
    encoder: Encoder<G>,
    games: Vec<History<G>>,
    random: Vec<Random>,
}

impl<G: Encodable> Batch<G> {
    /// Deals `size` games under playable rules.
    pub fn new(rules: G::Rules, size: usize, seed: u128) -> Self {
        let mut random: Vec<Random> =
            (0..size as u64).map(|index| Random::new(seed, index)).collect();
        let games = random.iter_mut().map(|random| deal(&rules, random)).collect();
        Batch { encoder: Encoder::new(rules), games, random }
    }

    /// The encoder of its rules.
    pub fn encoder(&self) -> &Encoder<G> {
        &self.encoder
    }

    /// The games in play.
    pub fn games(&self) -> &[History<G>] {
        &self.games
    }

    /// Fills one row for each game.
    pub fn observe<'a>(&self, rows: impl Iterator<Item = Row<'a>>) {
        self.games.iter().zip(rows).for_each(|(game, row)| fill(&self.encoder, game.state(), row));
    }

    /// Plays one action in each game for its current player and fills its row, or changes nothing
    /// and refuses the first illegal action, with its `index`.
    pub fn step<'a>(
        &mut self,
        actions: impl Iterator<Item = i64>,
        rows: impl Iterator<Item = Row<'a>>,
        mut on_finished: impl FnMut(Finished),
    ) -> Result<(), Box<Refusal>> {
        let moves = self.checked(actions)?;
        for (index, ((game, (seat, mv)), row)) in
            self.games.iter_mut().zip(moves).zip(rows).enumerate()
        {
            game.push(seat, mv);
            if let Some(outcome) = game.state().outcome() {
                on_finished(Finished { index, outcome });
                *game = deal(self.encoder.rules(), &mut self.random[index]);
            }
            fill(&self.encoder, game.state(), row);
        }
        Ok(())
    }

    fn checked(
        &self,
        actions: impl Iterator<Item = i64>,
    ) -> Result<Vec<SeatedMove<G>>, Box<Refusal>> {
        let numbered = self.encoder.actions().moves();
        let mut moves = Vec::with_capacity(self.games.len());
        for (index, (game, action)) in self.games.iter().zip(actions).enumerate() {
            let mv = usize::try_from(action).ok().and_then(|action| numbered.get(action).copied());
            let legal = verify(game.state(), game.stamp(), mv, Claim::CURRENT);
            moves.push(legal.map_err(|refusal| in_game(index, refusal))?);
        }
        Ok(moves)
    }
}

#[cold]
fn in_game(index: usize, mut refusal: Box<Refusal>) -> Box<Refusal> {
    refusal.details.insert("index".into(), index.into());
    refusal
}

fn fill<G: Encodable>(encoder: &Encoder<G>, state: &G, row: Row<'_>) {
    let seat = state.current().unwrap_or_default();
    *row.player = seat.index() as u8;
    encoder.observe(state, seat, row.observation);
    encoder.actions().mark(state, seat, row.mask);
}

fn deal<G: Encodable>(rules: &G::Rules, random: &mut Random) -> History<G> {
    let mut deck: Pile = rules.deck().iter().collect();
    random.shuffle(&mut deck);
    History::start(rules, Seating::full(rules.players()), deck, Shuffles::seeded(random.seed()), 0)
}
