//! Solves games that give hints, by alpha-beta with null windows: each search asks only whether the
//! score reaches a target.

mod answer;
mod driver;
mod history;
mod order;
mod positional;
mod root;
mod search;
mod solver;
mod table;

pub use positional::Filling;
pub use solver::solver;
