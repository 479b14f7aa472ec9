//! A Python object as the key of a hash table.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use gametree_core::{Error, Turn};
use pyo3::prelude::*;

/// The game's key for a state, together with whose turn it is.
pub struct Key<'a> {
    pub hash: isize,
    pub value: Py<PyAny>,
    pub turn: Turn,
    /// Who would move if the players took turns, where that is not always what they do.
    pub phase: u32,
    /// A table cannot be told that `==` raised. The game reads this before its next answer.
    pub failure: &'a OnceLock<Error>,
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.hash, self.turn, self.phase).hash(hasher);
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        let is_equal = |py: Python| {
            let answer = self.value.bind(py).eq(&other.value);
            answer
                .map_err(|error| self.failure.get_or_init(|| Error::raised(error)))
                .unwrap_or(false)
        };
        (self.hash, self.turn, self.phase) == (other.hash, other.turn, other.phase)
            && (self.value.is(&other.value) || Python::attach(is_equal))
    }
}

impl Eq for Key<'_> {}
