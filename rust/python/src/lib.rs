//! `cardrules._native`: conversions between Python and the core. No rule lives here.
//!
//! Python code can run at any allocation, and let another thread in. So every method reads its
//! arguments first, holds a game's lock only while the core works, and builds its answer after.

mod args;
mod batch;
mod card;
mod errors;
mod game;
mod games;
mod learning;
mod legal;
mod moves;
mod objects;
mod search;
mod series;
mod table;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::PyBatch;
    #[pymodule_export]
    use crate::card::{PyCard, full_deck, read_cards};
    #[pymodule_export]
    use crate::game::PyGame;
    #[pymodule_export]
    use crate::games::PyRules;
    #[pymodule_export]
    use crate::learning::{PyEncoder, rewards};
    #[pymodule_export]
    use crate::moves::{PyMove, take_plain_moves};
    #[pymodule_export]
    use crate::search::{choose, perft, play_games, rank_moves};
    #[pymodule_export]
    use crate::series::{PyStandings, game_seed};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOVE_CAP: u64 = cardrules_core::search::MOVE_CAP;
}
