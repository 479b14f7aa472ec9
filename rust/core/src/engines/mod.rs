//! One module for each way to measure a game.

mod breadth;
pub mod enumerate;
pub mod expand;
pub mod explore;
pub(crate) mod forecast;
pub mod merge;
mod outlay;
pub mod positions;
pub mod recurrence;
pub mod sample;
pub mod solve;
pub mod sweep;
mod value;
