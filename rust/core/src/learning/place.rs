//! One place of a batch: its game, and the deals to come.

use super::actions::ActionSpace;
use crate::search::{Level, Random, Strategy, choose};
use crate::{Card, Claim, History, Log, Pile, Rules, Seat, Seating, Shuffler, Shuffles};

/// A learner's seat, and the level of the bots in all the others.
#[derive(Clone, Copy, Debug)]
pub struct Opposition {
    /// The learner's.
    pub seat: Seat,
    /// The bots'.
    pub level: Level,
}

/// A place in terms that do not depend on how a position is laid out: the state of its generator,
/// and its game's deck, seed and actions.
pub type SavedPlace = ([u8; 32], Vec<u8>, u128, Vec<u32>);

/// An unfinished game in which it is the learner's move.
pub(super) struct Place<G: Strategy> {
    pub game: History<G>,
    deals: Random,
    opposition: Option<Opposition>,
}

impl<G: Strategy> Place<G> {
    /// A place, unless deal after deal ends before the learner's first move.
    pub fn new(
        rules: &G::Rules,
        mut deals: Random,
        opposition: Option<Opposition>,
    ) -> Option<Self> {
        const TRIES: usize = 1000;
        let mut place = Self { game: deal(rules, &mut deals), deals, opposition };
        place.answer();
        let is_open = place.game.state().current().is_some();
        (is_open || (0..TRIES).any(|_| place.try_deal(rules))).then_some(place)
    }

    /// Goes on to the next deal in which the learner has a move.
    pub fn deal(&mut self, rules: &G::Rules) {
        while !self.try_deal(rules) {}
    }

    fn try_deal(&mut self, rules: &G::Rules) -> bool {
        self.game = deal(rules, &mut self.deals);
        self.answer();
        self.game.state().current().is_some()
    }

    /// Lets the bots move, until it is the learner's turn or the game is over.
    #[inline]
    pub fn answer(&mut self) {
        let Some(Opposition { seat: learner, level }) = self.opposition else { return };
        while let Some(seat) = self.game.state().current().filter(|&seat| seat != learner) {
            let mut random = Random::for_decision(self.game.shuffles().seed(), &self.game, seat);
            let mv = choose(level, std::slice::from_ref(&self.game), seat, &mut random);
            self.game.push(seat, mv);
        }
    }

    pub fn save(&self, actions: &ActionSpace<G::Kind>) -> SavedPlace {
        let deck = self.game.deck().iter().map(|card| card.index() as u8).collect();
        let played = self.game.moves().map(|(_, mv)| actions.number(mv) as u32).collect();
        (self.deals.state(), deck, self.game.shuffles().seed(), played)
    }

    /// The place that was saved, if it is one.
    pub fn load(
        rules: &G::Rules,
        actions: &ActionSpace<G::Kind>,
        (deals, deck, seed, played): &SavedPlace,
        opposition: Option<Opposition>,
    ) -> Option<Self> {
        let card = |&index: &u8| Card::all().nth(index.into());
        let deck: Vec<Card> = deck.iter().map(card).collect::<Option<_>>()?;
        let (seating, shuffles) = (Seating::full(rules.players()), Shuffles::seeded(*seed));
        let mut game = History::<G>::deal(*rules, seating, Some(&deck), shuffles, 0).ok()?;
        for &action in played {
            game.play(actions.moves().get(action as usize).copied(), Claim::CURRENT).ok()?;
        }
        let mover = game.state().current()?;
        let is_learner = opposition.is_none_or(|opposition| opposition.seat == mover);
        is_learner.then(|| Place { game, deals: Random::from_state(*deals), opposition })
    }
}

fn deal<G: Strategy>(rules: &G::Rules, random: &mut Random) -> History<G> {
    let mut deck: Pile = rules.deck().iter().collect();
    random.shuffle(&mut deck);
    History::start(rules, Seating::full(rules.players()), deck, Shuffles::seeded(random.seed()), 0)
}
