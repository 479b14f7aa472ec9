//! One module for each way to measure a game.

mod breadth;
pub mod enumerate;
pub mod expand;
pub mod explore;
pub(crate) mod forecast;
pub mod mcts;
pub mod merge;
pub mod minimax;
pub(crate) mod outlay;
pub mod perft;
pub mod positions;
pub mod prove;
pub mod recurrence;
pub mod sample;
pub mod search;
pub mod solve;
pub mod stepwise;
pub mod sweep;
pub mod value;
