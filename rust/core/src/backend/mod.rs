//! Joins games to engines. Above this, no code depends on a game's type.

pub mod catalog;
mod counting;
mod duels;
mod kit;
mod perft;
mod questions;
mod short_cuts;
mod storing;

pub use counting::{METHODS, Request};
pub use kit::Kit;
pub use questions::{Backend, Estimator};
