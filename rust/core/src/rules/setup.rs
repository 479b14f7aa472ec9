//! How a built-in game is made from plain numbers.

use std::hash::Hash;

use super::game::Game;

/// A game's options and its root, as lists of numbers by name.
#[derive(Clone, Debug, Default)]
pub struct Setup(Vec<(String, Vec<u64>)>);

impl Setup {
    pub fn with(mut self, name: &str, numbers: impl IntoIterator<Item = u64>) -> Self {
        self.0.push((name.into(), numbers.into_iter().collect()));
        self
    }

    /// Empty if the name is not there.
    pub fn list(&self, name: &str) -> &[u64] {
        self.0.iter().find(|entry| entry.0 == name).map_or(&[], |entry| &entry.1)
    }

    /// Zero if the name is not there.
    pub fn number(&self, name: &str) -> u64 {
        self.list(name).first().copied().unwrap_or(0)
    }
}

pub trait BuiltIn: Game<State: Eq + Hash> + Send + 'static {
    /// The game, unless it is too large for this type. The setup has been checked already.
    fn from_setup(setup: &Setup) -> Option<Self>;

    /// Cases for the conformance suite: small ones, and those at the edges of what fits.
    fn examples() -> Vec<Setup>;
}
