//! Why an engine gave no answer.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use humansize::{DECIMAL, SizeFormatter};

/// The longest line of play that any engine follows.
pub const MAX_DEPTH: usize = 1_000_000;

pub type Result<T> = std::result::Result<T, Error>;

/// The message states the cause. A front end adds the remedy, which it finds by [`Error::kind`].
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
    #[error("the game has more than the limit of {limit} positions")]
    TooManyPositions { limit: usize },
    #[error("no short proof was found, and the game is far too large for a long one")]
    TooHardToSolve,
    /// The moves from `start` on lead back to the position that those before it reach. Each move
    /// is given by its index among the legal moves.
    #[error("the tree is unbounded")]
    Cycle { path: Vec<usize>, start: usize },
    #[error("{} is missing or damaged, and nothing in it was counted", .0.display())]
    Damaged(PathBuf),
    #[error("{0}")]
    Unsuitable(Reason),
    #[error("the \"{method}\" method is for {games} only")]
    OtherGames { method: &'static str, games: &'static str },
    /// Whatever [`crate::Game::fault`] gave.
    #[error("play reached a fault in the rules")]
    Fault(Vec<u64>),
}

/// Why a game does not suit a question.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("{cause}")]
pub struct Reason {
    kind: &'static str,
    cause: &'static str,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::raised(error)
    }
}

impl Error {
    pub(crate) const UNEQUAL_FUTURES: Self =
        Self::unsuitable("unequal_futures", "states with equal keys have different futures");

    pub(crate) const CHANGING_MOVES: Self =
        Self::unsuitable("changing_moves", "the rules list other moves than before");

    pub(crate) const UNKNOWN_PLAYER: Self = Self::unsuitable(
        "unknown_player",
        "a player is to move who is not among the game's players",
    );

    pub const fn unsuitable(kind: &'static str, cause: &'static str) -> Self {
        Self::Unsuitable(Reason { kind, cause })
    }

    pub fn raised(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::Raised(Arc::new(cause))
    }

    /// A name for programs to tell errors apart by.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Raised(_) => "raised",
            Self::Stopped => "stopped",
            Self::OverBudget => "over_budget",
            Self::Memory { .. } => "memory",
            Self::TooDeep => "depth",
            Self::TooLongToWalk { .. } => "walk",
            Self::TooManyNodes { .. } => "nodes",
            Self::TooManyPositions { .. } => "positions",
            Self::TooHardToSolve => "too_hard_to_solve",
            Self::Cycle { .. } => "cycle",
            Self::Damaged(_) => "damaged",
            Self::Unsuitable(reason) => reason.kind,
            Self::OtherGames { .. } => "wrong_method",
            Self::Fault(_) => "fault",
        }
    }

    /// The number of bytes, moves, nodes or positions that was passed.
    pub fn limit(&self) -> Option<u128> {
        match *self {
            Self::Memory { limit }
            | Self::TooManyNodes { limit }
            | Self::TooManyPositions { limit } => Some(limit as u128),
            Self::TooDeep => Some(MAX_DEPTH as u128),
            Self::TooLongToWalk { limit } => Some(limit as u128),
            _ => None,
        }
    }

    /// Whether a limit on size was passed, which another method might keep within.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::TooHardToSolve)
            || (self.limit().is_some() && !matches!(self, Self::TooDeep))
    }
}
