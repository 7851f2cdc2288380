//! The games, one folder each.

pub mod alfred;
pub mod ezra;
