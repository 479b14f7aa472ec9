//! What a game tells the engines, and what they tally.

pub mod game;
pub mod tally;
