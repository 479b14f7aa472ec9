//! The distinct positions of one depth, and the step to those of the next.
//!
//! Each thread scatters the children of its share into partitions of its own, and then each
//! partition is merged by one thread. So neither stage waits for a lock.

mod children;
mod shape;
mod states;

pub(crate) use shape::{Block, Shape};
pub(crate) use states::{Layer, Step, Successors, in_blocks};
