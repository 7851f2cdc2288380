//! Ezra's options. The one state machine reads them; there is no second game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::values::{ByCard, Values};
use crate::{CardSet, Seat};

/// What a card does when it is drawn from the stock and discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Power {
    /// Look at an own card.
    Peek,
    /// Look at another player's card.
    Spy,
    /// Exchange two players' cards, unseen.
    Switch,
    /// Look at two players' cards, then choose whether to exchange them.
    LookSwitch,
}

impl Power {
    /// Every power.
    pub const ALL: [Power; 4] = [Power::Peek, Power::Spy, Power::Switch, Power::LookSwitch];
}

/// What may be done with the top discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Take {
    /// It may be taken, and discarded again.
    MayReturn,
    /// It may be taken, and must then be swapped in.
    MustKeep,
    /// It may not be taken.
    Never,
}

/// Whose cards may be snapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Snap {
    /// One's own.
    Own,
    /// Anyone's.
    Any,
    /// Nobody's: there are no windows.
    None,
}

/// Who may snap one discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SnapLimit {
    /// Everyone in the window.
    OneEach,
    /// The first right snap closes the window.
    First,
}

/// A table's rules for Ezra.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the options are those of docs/variants.md")]
pub struct Rules {
    pub players: u8,
    pub hand_size: u8,
    pub peeks: u8,
    pub jokers: u8,
    pub values: Values,
    pub powers: ByCard<Power>,
    pub take: Take,
    pub snap: Snap,
    pub snap_limit: SnapLimit,
    pub discarder_may_snap: bool,
    pub penalty_cards: u8,
    pub lock_caller: bool,
    pub may_play_on: bool,
    pub empty_hand_calls: bool,
    pub caller_wins_ties: bool,
    pub caller_bonus: u16,
    pub caller_penalty: u16,
    pub elimination_score: u16,
    pub stop_at_first_out: bool,
    #[serde(deserialize_with = "Option::deserialize")]
    pub max_turns: Option<u32>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub max_games: Option<u32>,
}

impl Rules {
    /// How many opening looks each player has.
    pub fn looks(&self) -> u8 {
        self.peeks.min(self.hand_size)
    }

    /// How many cards a hand may come to have: snaps take them away, and penalties have no cap.
    pub fn hand_sizes(&self) -> RangeInclusive<u8> {
        match (self.snap, self.penalty_cards) {
            (Snap::None, _) => self.hand_size..=self.hand_size,
            (_, 0) => 0..=self.hand_size,
            _ => 0..=52 + self.jokers,
        }
    }
}

impl crate::Rules for Rules {
    const DIRECTION: i32 = -1;

    fn prepared(self) -> Self {
        Rules { values: self.values.among(CardSet::deck(self.jokers.min(2))), ..self }
    }

    fn players(&self) -> u8 {
        self.players
    }

    fn deck(&self) -> CardSet {
        CardSet::deck(self.jokers)
    }

    fn is_playable(&self) -> bool {
        (2..=Seat::COUNT).contains(&self.players.into())
            && (1..=6).contains(&self.hand_size)
            && self.jokers <= 2
    }

    fn max_games(&self) -> Option<u32> {
        self.max_games
    }

    fn eliminates(&self, total: i64) -> bool {
        total >= self.elimination_score.into()
    }

    fn ends_series(&self, total: i64) -> bool {
        self.stop_at_first_out && self.eliminates(total)
    }
}
