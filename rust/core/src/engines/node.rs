//! A position of any game behind a trait object. Code that is not a hot loop asks this, and so is
//! compiled only once.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::rules::fallible::Rules;
use crate::rules::game::{Move, Turn};
use crate::runtime::error::Result;

pub(crate) type Node<'a> = Box<dyn AnyNode<'a> + 'a>;

/// A method means what that of the same name does in [`Rules`].
pub(crate) trait AnyNode<'a> {
    fn copy(&self) -> Node<'a>;
    fn payoff(&self) -> Result<Option<f64>>;
    fn width(&self) -> Result<usize>;
    fn legal_moves(&self) -> Result<Vec<Move>>;
    fn play_nth(&self, index: usize) -> Result<Node<'a>>;
    fn turn(&self) -> Result<Turn>;
    fn chances(&self) -> Result<Vec<f64>>;
    fn parents(&self) -> Option<Vec<Node<'a>>>;
    /// A hash of the key. Two keys may have the same.
    fn fingerprint(&self) -> Result<Option<u64>>;
}

impl dyn AnyNode<'_> + '_ {
    pub fn choices(&self) -> Result<usize> {
        if self.payoff()?.is_some() { Ok(0) } else { self.width() }
    }
}

#[inline(never)]
pub(crate) fn node<'a, G: Rules>(game: &'a G, state: G::State) -> Node<'a> {
    Box::new((game, state))
}

impl<'a, G: Rules> AnyNode<'a> for (&'a G, G::State) {
    fn copy(&self) -> Node<'a> {
        node(self.0, self.1.clone())
    }

    fn payoff(&self) -> Result<Option<f64>> {
        self.0.payoff(&self.1)
    }

    fn width(&self) -> Result<usize> {
        self.0.width(&self.1)
    }

    fn legal_moves(&self) -> Result<Vec<Move>> {
        Ok(listed(&mut self.0.legal_moves(&self.1)?))
    }

    fn play_nth(&self, index: usize) -> Result<Node<'a>> {
        Ok(node(self.0, self.0.play_nth(&self.1, index)?))
    }

    fn turn(&self) -> Result<Turn> {
        self.0.turn(&self.1)
    }

    fn chances(&self) -> Result<Vec<f64>> {
        self.0.chances(&self.1)
    }

    fn parents(&self) -> Option<Vec<Node<'a>>> {
        let mut parents = Vec::new();
        for parent in self.0.parents(&self.1)? {
            parents.push(node(self.0, parent));
        }
        Some(parents)
    }

    fn fingerprint(&self) -> Result<Option<u64>> {
        Ok(self.0.key(&self.1)?.map(|key| FixedState::default().hash_one(key)))
    }
}

fn listed(moves: &mut dyn Iterator<Item = Move>) -> Vec<Move> {
    moves.collect()
}
