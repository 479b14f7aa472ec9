//! What a game tells the engines, and what they tally.

pub mod boards;
pub(crate) mod expander;
pub mod fallible;
pub mod folded;
pub mod game;
pub mod hints;
pub mod lanes;
pub mod mergeable;
pub mod pace;
pub mod positional;
pub mod problem;
pub mod setup;
pub mod solvable;
pub mod tally;
pub mod value;

#[doc(hidden)]
pub use positional as duel;
