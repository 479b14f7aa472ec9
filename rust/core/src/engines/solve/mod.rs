//! Finds the result of perfect play in any game.
//!
//! Player 0 maximises the payoff, player 1 minimises it, and chance averages it.

mod alpha_beta;
mod answers;
mod general;
mod memo;
mod retrograde;
mod worth;

pub use alpha_beta::Priority;
pub use answers::{Request, Solution, Solver, Step, Values, solve, values};
pub use general::solver;
