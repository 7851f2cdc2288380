//! Actions, observations and batches for any game, as bytes.

use std::any::Any;

use super::{AnyGame, AnyMove, AnyRules, Kept, with_log};
use crate::games::{with_kept, with_rules};
use crate::learning::{Batch, Encodable, Encoder, Field, Finished, Row};
use crate::observed::Observable;
use crate::{Game, History, Log, Misuse, Refusal, Rules, Seat, Seats};

const REWARD_BYTES: usize = size_of::<f32>();

/// An [`Encoder`] of any game.
pub trait AnyEncoder: Send + Sync {
    /// The move of each action.
    fn moves(&self) -> Vec<AnyMove>;

    /// The parts of an observation, in order.
    fn fields(&self) -> &[Field];

    /// The most moves that a game can have, and the largest reward.
    fn bounds(&self) -> (Option<u64>, u32);

    /// A seat's observation and its mask of legal actions.
    fn encode(&self, game: &AnyGame, seat: Seat) -> Result<(Vec<u8>, Vec<u8>), Misuse>;
}

impl<G: Encodable> AnyEncoder for Encoder<G> {
    fn moves(&self) -> Vec<AnyMove> {
        self.actions().moves().iter().map(|&mv| mv.into()).collect()
    }

    fn fields(&self) -> &[Field] {
        Encoder::fields(self)
    }

    fn bounds(&self) -> (Option<u64>, u32) {
        (G::most_moves(self.rules()), G::widest_margin(self.rules()))
    }

    fn encode(&self, game: &AnyGame, seat: Seat) -> Result<(Vec<u8>, Vec<u8>), Misuse> {
        let state: &dyn Any = with_kept!(&game.game, kept => match kept {
            Kept::Dealt(game) => game.state(),
            Kept::Observed(_) => return Err(Misuse::NotDealt),
        });
        let state = state.downcast_ref::<G>().filter(|state| state.rules() == self.rules());
        let state = state.ok_or(Misuse::OtherRules)?;
        let (mut observation, mut mask) =
            (vec![0; self.size()], vec![0; self.actions().moves().len()]);
        self.observe(state, seat, &mut observation);
        self.actions().mark(state, seat, &mut mask);
        Ok((observation, mask))
    }
}

/// A [`Batch`] of any game. A step's arrays are one block of bytes.
pub trait AnyBatch: Send {
    /// For one game, the bytes of each array in a block: rewards, observation, mask, player,
    /// terminated and truncated.
    fn widths(&self) -> [usize; 6];

    /// Takes a step if there are actions, which are 64-bit integers, and fills a zeroed block.
    fn fill(&mut self, actions: Option<&[[u8; 8]]>, block: &mut [u8]) -> Result<(), Box<Refusal>>;

    /// A copy of one game.
    fn game(&self, index: usize) -> Option<AnyGame>;
}

impl<G: Encodable + Observable> AnyBatch for Batch<G>
where
    AnyGame: From<History<G>>,
{
    fn widths(&self) -> [usize; 6] {
        let encoder = self.encoder();
        let rewards = usize::from(encoder.rules().players()) * REWARD_BYTES;
        [rewards, encoder.size(), encoder.actions().moves().len(), 1, 1, 1]
    }

    fn fill(
        &mut self,
        actions: Option<&[[u8; 8]]>,
        mut block: &mut [u8],
    ) -> Result<(), Box<Refusal>> {
        let (widths, size) = (self.widths(), self.games().len());
        let [rewards, observations, masks, players, terminated, truncated] =
            widths.map(|width| block.split_off_mut(..width * size).unwrap_or_default());
        let rows = observations.chunks_exact_mut(widths[1]).zip(masks.chunks_exact_mut(widths[2]));
        let rows = rows.zip(players).map(|((observation, mask), player)| Row {
            player,
            observation,
            mask,
        });
        let Some(actions) = actions else {
            self.observe(rows);
            return Ok(());
        };
        let seats = Seats::table(self.encoder().rules().players());
        let note = |Finished { index, outcome }| {
            let is_cut_short = outcome.is_cut_short();
            (terminated[index], truncated[index]) = ((!is_cut_short).into(), is_cut_short.into());
            let (cells, _) = rewards[index * widths[0]..].as_chunks_mut::<REWARD_BYTES>();
            for (seat, cell) in seats.iter().zip(cells) {
                *cell = (outcome.lead::<G::Rules>(seats, seat) as f32).to_ne_bytes();
            }
        };
        self.step(actions.iter().map(|&bytes| i64::from_ne_bytes(bytes)), rows, note)
    }

    fn game(&self, index: usize) -> Option<AnyGame> {
        self.games().get(index).map(|game| game.clone().into())
    }
}

impl AnyRules {
    /// The actions and observations of these rules.
    pub fn encoder(&self) -> Box<dyn AnyEncoder> {
        with_rules!(&self.0, rules: G => Box::new(Encoder::<G>::new(**rules)))
    }

    /// Deals a batch of games.
    pub fn batch(&self, size: usize, seed: u128) -> Box<dyn AnyBatch> {
        with_rules!(&self.0, rules: G => Box::new(Batch::<G>::new(**rules, size, seed)))
    }
}

fn leads<G: Game>(log: &impl Log<Game = G>) -> Vec<f64> {
    let (outcome, seats) = (log.outcome(), log.state().seating().seats());
    let lead = |seat| outcome.map_or(0.0, |outcome| outcome.lead::<G::Rules>(seats, seat));
    Seats::table(log.state().rules().players()).iter().map(lead).collect()
}

impl AnyGame {
    /// The points by which each seat beat the mean of the others; 0 until the end.
    pub fn leads(&self) -> Vec<f64> {
        with_log!(&self.game, log => leads(&**log))
    }
}
