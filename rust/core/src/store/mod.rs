//! The structures in which engines hold positions.

pub(crate) mod bounds;
pub mod graph;
pub(crate) mod layer;
pub(crate) mod paths;
pub(crate) mod shard;
pub mod trace;
pub mod tree;
