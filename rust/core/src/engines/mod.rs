//! A folder for each kind of question. What they share lies beside them.

pub mod chance;
pub mod count;
pub(crate) mod cycles;
pub mod estimate;
pub mod expand;
pub mod explore;
pub(crate) mod forecast;
pub mod matches;
pub(crate) mod node;
pub mod search;
pub mod solve;

// Released paths.
#[doc(hidden)]
pub use self::{
    count::{enumerate, external as stepwise, merge, perft, positions, recurrence, sweep},
    estimate as sample,
    search::{mcts, minimax},
};
