//! What merging asks of a game, to hold its positions in flat arrays.

use std::hash::Hash;

use super::game::Game;

#[derive(Clone, Copy)]
pub struct Nanos {
    /// Before the first move is merged.
    pub setup: f64,
    pub expand: f64,
    pub merge: f64,
}

/// A game whose states are small values, equal whenever they are the same position.
pub trait Mergeable: Game<State: Copy + Eq + Hash> {
    /// Whether one position can occur at several depths.
    const POSITIONS_RECUR: bool = true;

    /// False where [`Self::canonical`] is the identity, so that counting up to symmetry is not
    /// compiled.
    const HAS_SYMMETRY: bool = true;

    /// Rough nanoseconds to count a node's children, and to merge one of them into a layer.
    /// They decide only which method is tried first.
    fn nanos(&self) -> Nanos {
        Nanos { setup: 0.0, expand: 6.0 * self.moves(&self.root()).len() as f64, merge: 25.0 }
    }

    /// Rough nanoseconds for each node that has children, in a walk of one node at a time.
    fn walk_nanos(&self, _max_depth: Option<usize>) -> f64 {
        self.nanos().expand
    }

    /// The same representative for all the symmetric images of a state.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// Visits the representative of each unfinished child.
    #[inline(always)]
    fn expand_canonical(&self, state: &Self::State, mut visit: impl FnMut(Self::State)) {
        self.expand(
            state,
            #[inline(always)]
            |child| visit(self.canonical(child)),
        );
    }
}
