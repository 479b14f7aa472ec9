//! A game less the moves that are symmetric images of an earlier one.

use super::game::{ChildCounts, Game, Move, Outcome, Turn};
use super::mergeable::Mergeable;
use crate::runtime::hash_index::HashIndex;

/// Among no more images than this, a search is quicker than a table.
const FEW_IMAGES: usize = 32;

pub struct Folded<'a, G>(pub &'a G);

impl<G: Mergeable> Folded<'_, G> {
    /// Counts the children, and adds the representatives of the unfinished ones to a list.
    #[inline(never)]
    pub(crate) fn expand_canonical_into(
        &self,
        state: &G::State,
        children: &mut Vec<G::State>,
    ) -> ChildCounts {
        let (mut counts, first) = (ChildCounts::default(), children.len());
        self.list_images(state, children, None);
        for index in first..children.len() {
            if let Some(payoff) = self.payoff(&children[index]) {
                counts.endings[Outcome::of(payoff) as usize] += 1;
            } else {
                children[first + counts.open as usize] = children[index];
                counts.open += 1;
            }
        }
        children.truncate(first + counts.open as usize);
        counts
    }

    /// Adds the distinct representatives of the children to a list, and their moves to another.
    #[inline(never)]
    fn list_images(
        &self,
        state: &G::State,
        images: &mut Vec<G::State>,
        mut moves: Option<&mut Vec<Move>>,
    ) {
        let (all, first) = (self.0.moves(state), images.len());
        let mut index = (all.len() > FEW_IMAGES).then(|| HashIndex::with_capacity(all.len()));
        images.reserve(all.len());
        for chosen in all {
            let (image, known) = (self.canonical(self.play(state, chosen)), &images[first..]);
            let is_known = match &mut index {
                Some(index) => index.find_or_add(&image, |at| known[at] == image).is_some(),
                None => known.contains(&image),
            };
            if !is_known {
                images.push(image);
                moves.iter_mut().for_each(|moves| moves.push(chosen));
            }
        }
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
        let mut moves = Vec::new();
        self.list_images(state, &mut Vec::new(), Some(&mut moves));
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

    /// It visits the children's representatives, whose subtrees are the same.
    fn expand(&self, state: &G::State, visit: impl FnMut(G::State)) -> ChildCounts {
        let mut children = Vec::new();
        let counts = self.expand_canonical_into(state, &mut children);
        children.into_iter().for_each(visit);
        counts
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
