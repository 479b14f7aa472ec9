//! Solves games that are won, drawn or lost, by asking only whether a score reaches a target.

mod attempt;
mod options;
mod prover;
mod solver;

pub use solver::solver;
