//! Estimates a tree's metrics from samples.
//!
//! The work comes in batches that share nothing but the seed. So the result does not depend on
//! which thread or machine ran which batch, and the spread between batches gives the error bars.

mod boards;
mod importance;
mod learning;
mod members;
mod network;
mod plan;
mod population;
mod resampling;
mod sizes;
mod sums;
mod trials;
mod uniform;
mod walks;

pub use boards::boards;
pub use importance::Importance;
pub use learning::{Model, Training};
pub use plan::Plan;
pub(crate) use population::rough_size;
pub use population::{population, steered_population};
pub use sums::Sums;
pub use trials::learn;
pub use uniform::{games, uniform};
pub use walks::{knuth, playout};
