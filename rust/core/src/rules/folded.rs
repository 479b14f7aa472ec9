//! A game less the moves that are symmetric images of an earlier one.

use super::game::{ChildCounts, Game, Move, Turn};
use super::mergeable::Mergeable;
use crate::runtime::hash_index::HashIndex;

pub struct Folded<'a, G>(pub &'a G);

impl<G: Mergeable> Folded<'_, G> {
    /// Counts the children, and adds the representatives of the unfinished ones to a list.
    #[inline(never)]
    pub(crate) fn expand_canonical_into(
        &self,
        state: &G::State,
        children: &mut Vec<G::State>,
    ) -> ChildCounts {
        self.expand(state, |child| children.push(self.canonical(child)))
    }
}

impl<G: Mergeable> Game for Folded<'_, G> {
    type State = G::State;
    type Key = G::Key;

    fn root(&self) -> G::State {
        self.0.root()
    }

    fn payoff(&self, state: &G::State) -> Option<f64> {
        self.0.payoff(state)
    }

    #[inline(never)]
    fn moves(&self, state: &G::State) -> impl ExactSizeIterator<Item = Move> {
        let all = self.0.moves(state);
        let (mut moves, mut images) =
            (Vec::with_capacity(all.len()), Vec::with_capacity(all.len()));
        let mut index = HashIndex::with_capacity(all.len());
        for chosen in all {
            let image = self.canonical(self.play(state, chosen));
            if index.find_or_add(&image, |known| images[known] == image).is_none() {
                images.push(image);
                moves.push(chosen);
            }
        }
        moves.into_iter()
    }

    fn play(&self, state: &G::State, chosen: Move) -> G::State {
        self.0.play(state, chosen)
    }

    fn turn(&self, state: &G::State) -> Turn {
        self.0.turn(state)
    }

    fn key(&self, state: &G::State) -> Option<G::Key> {
        self.0.key(state)
    }

    fn height_bound(&self) -> Option<usize> {
        self.0.height_bound()
    }
}

impl<G: Mergeable> Mergeable for Folded<'_, G> {
    #[inline(never)]
    fn canonical(&self, state: G::State) -> G::State {
        self.0.canonical(state)
    }
}
