//! Measures game trees, exactly and by sampling.
//!
//! A [`Game`] goes into an engine together with a [`Job`], which lends it threads and memory and
//! can stop it. The counting engines all return a [`Tally`].
//!
//! ```
//! use gametree_core::{Job, games::NoughtsAndCrosses, games::Shape, merge};
//!
//! let game = NoughtsAndCrosses::<u16>::new(Shape { rows: 3, cols: 3, k: 3 }, &[], &[]);
//! let tally = merge::count(&game, None, &Job::default()).unwrap();
//! assert_eq!(tally.tree_size(), 549_946u32.into());
//! ```

pub mod bits;
mod counter;
mod cpu;
pub mod enumerate;
mod error;
mod forecast;
mod game;
pub mod games;
mod job;
mod memory;
pub mod merge;
pub mod positions;
pub mod sample;
pub mod solve;
pub mod sweep;
mod tally;
pub mod tree;

pub use error::{Error, Result};
pub use game::{Brood, Game, MAX_DEPTH, Mergeable, Move, Outcome, Turn, goes_on};
pub use job::{Job, Watcher};
pub use tally::Tally;
