//! The options of any game, and what follows from them alone.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::{AnyGame, ShownResult};
use crate::games::{RulesOf, for_each_game, with_rules};
use crate::observed::{self, ScoreFault};
use crate::{
    Error, Face, Game, Misuse, Rules, Scoring, Seat, Seating, SetupError, Standings, refusal,
};

/// Playable options of some game.
#[derive(Clone, PartialEq)]
pub struct AnyRules(pub(super) RulesOf);

impl AnyRules {
    /// Reads an object with `game` and every option. A name or a value that the game does not
    /// have is an error.
    pub fn from_json(json: &str) -> Result<AnyRules, SetupError> {
        let unreadable = |error: serde_json::Error| SetupError::Unreadable(error.to_string());
        let mut read: RulesOf = serde_json::from_str(json).map_err(unreadable)?;
        with_rules!(&mut read, rules: G => {
            **rules = rules.is_playable().then(|| rules.prepared()).ok_or(SetupError::Unplayable)?;
        });
        Ok(AnyRules(read))
    }

    /// How many seats the table has.
    pub fn players(&self) -> u8 {
        with_rules!(&self.0, rules: G => rules.players())
    }

    /// What a card counts, if that is the same for every card of the deck that it could be.
    pub fn value(&self, face: Face) -> Option<i32> {
        with_rules!(&self.0, rules: G => {
            let mut values = (face.cards() & rules.deck()).iter().map(|card| G::value(rules, card));
            values.next().filter(|&first| values.all(|value| value == first))
        })
    }

    /// Scores the hands of a finished game, one for each seat. `None` is for a seat out of play.
    pub fn score(
        &self,
        hands: &[Option<Vec<Face>>],
        caller: Option<Option<Seat>>,
    ) -> Result<ShownResult, Error> {
        let caller =
            caller.map(|seat| seat.map(Seat::index).ok_or(ScoreFault::Caller)).transpose()?;
        let outcome = with_rules!(&self.0, rules: G => observed::score::<G>(rules, hands, caller))?;
        Ok(ShownResult { outcome, players: self.players() })
    }

    /// A series' scoreboard before its first game.
    pub fn standings(&self, seating: Seating) -> Standings {
        with_rules!(&self.0, _rules: G => Standings::new::<<G as Game>::Rules>(seating))
    }

    /// The scoreboard with `game` counted, if it has a result.
    pub fn standings_after(
        &self,
        standings: Standings,
        game: &AnyGame,
    ) -> Result<Standings, Misuse> {
        let Some(ShownResult { outcome, players }) = game.result() else { return Ok(standings) };
        if players != self.players() {
            return Err(Misuse::OtherRules);
        }
        Ok(with_rules!(&self.0, rules: G => standings.after(&**rules, game.seating(), outcome)))
    }
}

/// JSON Schemas, each of a group of refusals, which together have every code and its details.
pub fn refusal_schemas() -> Vec<Value> {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let mut generator =
        settings.with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schemas = vec![generator.subschema_for::<refusal::Reason>()];
    schemas.extend(for_each_game!(G => generator.subschema_for::<<G as Game>::Reason>()));
    schemas.push(generator.subschema_for::<observed::Reason>());
    schemas.into_iter().map(Value::from).collect()
}
