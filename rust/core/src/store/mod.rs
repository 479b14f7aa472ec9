//! The structures in which engines hold positions.

pub(crate) mod blocks;
pub(crate) mod components;
pub mod graph;
pub(crate) mod key_table;
pub(crate) mod layer;
pub(crate) mod merger;
pub(crate) mod packed;
pub(crate) mod partitions;
pub(crate) mod payload;
pub(crate) mod shard_file;
pub(crate) mod shards;
pub(crate) mod shared_table;
pub mod trace;
pub mod tree;
