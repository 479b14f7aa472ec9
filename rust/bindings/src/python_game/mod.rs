//! Lets the engines run on rules that are written in Python.

mod answers;
mod game;
mod key;
mod trail;
mod watch;

pub use answers::MAX_MOVES;
pub use game::{Callables, run};
