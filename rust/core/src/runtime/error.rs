//! Why an engine gave no answer.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use humansize::{DECIMAL, SizeFormatter};

/// The longest line of play that any engine follows.
pub const MAX_DEPTH: usize = 1_000_000;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// The game's rules or the job's watcher failed, for a reason of their own.
    #[error(transparent)]
    Raised(Arc<dyn std::error::Error + Send + Sync>),
    #[error("the job was stopped")]
    Stopped,
    #[error("another method would be quicker")]
    OverBudget,
    #[error(
        "this needs more than the {} ({limit} bytes) of memory that it may use",
        SizeFormatter::new(*.limit, DECIMAL)
    )]
    Memory { limit: usize },
    #[error("a line of play is longer than the limit of {MAX_DEPTH} moves")]
    TooDeep,
    #[error("the tree has more than {limit:e} nodes, too many to visit one by one")]
    TooLongToWalk { limit: f64 },
    #[error("the tree has more than the limit of {limit} nodes")]
    TooManyNodes { limit: usize },
    #[error("the game has more than the limit of {limit} positions, which a memory_limit lifts")]
    TooManyPositions { limit: usize },
    #[error("no short proof was found, and the game is far too large for a long one")]
    TooHardToSolve,
    /// The moves from `start` on lead back to the position that those before it reach. Each move
    /// is given by its place among the legal moves.
    #[error("the tree is unbounded")]
    Cycle { path: Vec<usize>, start: usize },
    #[error(
        "a position can come again, and chance plays a part. Such a game is worth the limit of an \
         endless sum, which is not computed. Give it a move limit, as part of its state"
    )]
    CycleWithChance,
    #[error("{} is missing or damaged, and nothing in it was counted", .0.display())]
    Damaged(PathBuf),
    /// The game does not suit the question, for this reason.
    #[error("{0}")]
    Unsuitable(&'static str),
    #[error("the \"{method}\" method is for {games} only. Use \"auto\".")]
    OtherGames { method: &'static str, games: &'static str },
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::raised(error)
    }
}

impl Error {
    pub(crate) const BROKEN_KEYS: Self =
        Self::Unsuitable("states with equal keys have different futures. Try check_game");

    pub fn raised(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Raised(Arc::new(cause))
    }

    /// Whether a limit on size was passed, which another method might keep within.
    pub fn is_refusal(&self) -> bool {
        use Error::*;
        matches!(
            self,
            Memory { .. }
                | TooLongToWalk { .. }
                | TooHardToSolve
                | TooManyNodes { .. }
                | TooManyPositions { .. }
        )
    }
}
