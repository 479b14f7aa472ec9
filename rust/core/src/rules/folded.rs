//! A game less the moves that are symmetric images of an earlier one.

use hashbrown::HashSet;

use super::game::{Game, Move, Turn};
use super::mergeable::Mergeable;

pub struct Folded<'a, G>(pub &'a G);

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
        let mut moves: Vec<_> = self.0.moves(state).collect();
        let mut seen = HashSet::with_capacity(moves.len());
        moves.retain(|&chosen| seen.insert(self.canonical(self.play(state, chosen))));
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

    fn parents(&self, state: &G::State) -> Option<Vec<G::State>> {
        self.0.parents(state)
    }
}

impl<G: Mergeable> Mergeable for Folded<'_, G> {
    #[inline(never)]
    fn canonical(&self, state: G::State) -> G::State {
        self.0.canonical(state)
    }
}
