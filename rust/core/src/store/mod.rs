//! The structures in which engines hold positions.

pub(crate) mod bounds;
pub mod graph;
pub(crate) mod layer;
pub(crate) mod packed;
pub(crate) mod paths;
pub(crate) mod piles;
pub(crate) mod shard;
pub(crate) mod shard_file;
pub(crate) mod shelf;
pub mod trace;
pub mod tree;
