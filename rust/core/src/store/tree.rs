//! A tree held as arrays, in breadth-first order.

use crate::rules::game::Outcome;

/// One entry in each array for each node. Siblings are adjacent, and in move order.
#[derive(Debug, Default)]
pub struct Tree {
    /// -1 at the root.
    pub parents: Vec<i32>,
    pub depths: Vec<i32>,
    pub kinds: Vec<u8>,
}

/// The byte that says whether the game is over at a node: 0 if not, or else 1 + its outcome.
pub struct Kind;

impl Kind {
    #[inline]
    pub fn of(outcome: Option<Outcome>) -> u8 {
        outcome.map_or(0, |outcome| 1 + outcome as u8)
    }

    pub fn outcome(kind: u8) -> Option<Outcome> {
        Outcome::ALL.get(usize::from(kind).checked_sub(1)?).copied()
    }
}

impl Tree {
    pub(crate) fn resize(&mut self, size: usize) {
        fn resize<T: Clone + Default>(array: &mut Vec<T>, size: usize) {
            array.reserve_exact(size.saturating_sub(array.len()));
            array.resize(size, T::default());
            array.shrink_to_fit();
        }
        resize(&mut self.parents, size);
        resize(&mut self.depths, size);
        resize(&mut self.kinds, size);
    }
}
