//! Forecasts a job's size from random play, so that a hopeless one is refused early.

mod limits;
mod positions;
mod random_games;
mod size;

pub(crate) use limits::{Alarm, Capacity};
pub(crate) use positions::{positions_exceed, positions_exceed_from};
pub(crate) use random_games::random_games;
pub(crate) use size::{size_within, tally_bits, tree_size, tree_size_from};
