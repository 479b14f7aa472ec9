//! Finds the result of perfect play in any game.
//!
//! Player 0 maximises the payoff, player 1 minimises it, and chance averages it.

mod alpha_beta;
mod answers;
mod driver;
mod general;
mod many;
pub mod null_window;
mod retrograde;
mod score;
mod state_list;
pub mod tablebase;
mod transposition_table;
mod tree_values;
pub(crate) mod value_iteration;

pub use alpha_beta::Priority;
#[doc(hidden)]
pub use answers::SolveOptions as Request;
pub use answers::{Moves, NewSolver, Question, Solution, SolveOptions, Solver, solve};
pub use general::solver;
pub use many::{Solutions, best_line, solve_children, solve_many};
pub use tree_values::{Step, Values, values};
