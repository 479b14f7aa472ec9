//! Why an engine gave no answer.

use crate::rules::game::MAX_DEPTH;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the job was stopped")]
    Stopped,
    #[error("this needs more than the {} of memory that it may use", readable(*.limit))]
    Memory { limit: usize },
    #[error("a line of play is longer than the limit of {MAX_DEPTH} moves")]
    TooDeep,
    #[error("the tree has more than {limit:e} nodes, too many to visit one by one")]
    TooLongToWalk { limit: f64 },
    #[error("the tree has more than the limit of {limit} nodes")]
    TooManyNodes { limit: usize },
    #[error("the game has more than the limit of {limit} positions")]
    TooManyPositions { limit: usize },
    /// The moves from `start` on lead back to the position that those before it reach. Each move
    /// is given by its place among the legal moves.
    #[error("the tree is unbounded")]
    Cycle { path: Vec<usize>, start: usize },
    #[error("perfect play is defined for one or two players, and this game has more")]
    ManyPlayers,
}

fn readable(bytes: usize) -> String {
    match bytes {
        0..1_000_000 => format!("{bytes} bytes"),
        1_000_000..1_000_000_000 => format!("{:.0} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}
