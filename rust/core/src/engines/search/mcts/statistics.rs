//! What the simulations have shown so far, which knows nothing of the game.

use super::tree::Tree;
use crate::rules::game::Turn;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;

pub(super) struct Statistics<'a> {
    pub tree: Tree<'a>,
    /// Where each player has a payoff of their own: the same tree again with the means of player 1,
    /// of player 2 and so on, and the payoffs of the latest playout.
    other_trees: BudgetedVec<'a, Tree<'a>>,
    pub payoffs: Vec<f64>,
    /// The nodes of the latest simulation.
    pub path: BudgetedVec<'a, u32>,
}

impl<'a> Statistics<'a> {
    /// `players` is their number, if each has a payoff of their own.
    pub fn new(players: Option<usize>, exploration: f64, job: &'a Job) -> Result<Self> {
        let (tree, mut other_trees) = (Tree::new(exploration, job)?, job.vec());
        for _ in 1..players.unwrap_or(0) {
            other_trees.add(Tree::new(exploration, job)?)?;
        }
        Ok(Self { tree, other_trees, payoffs: vec![], path: job.vec() })
    }

    pub fn own_tree(&self, turn: Turn) -> Result<&Tree<'_>> {
        match turn {
            Turn::Player(0) | Turn::Chance => Ok(&self.tree),
            Turn::Player(player) => {
                self.other_trees.get(player as usize - 1).ok_or(Error::UNKNOWN_PLAYER)
            }
        }
    }

    /// Adds the node after the path's `untried` move, if it has one, and tells the path of the payoff.
    pub fn back_up(&mut self, untried: Option<usize>, payoff: f64) -> Result<()> {
        if !payoff.is_finite() || !self.payoffs.iter().all(|each| each.is_finite()) {
            return Err(Error::unsuitable(
                "infinite_payoff",
                "mcts takes the mean of payoffs, and one of these is infinite",
            ));
        }
        if let Some(index) = untried {
            let last = self.path[self.path.len() - 1];
            self.other_trees.iter_mut().try_for_each(|tree| tree.add(last, index).map(drop))?;
            self.path.push(self.tree.add(last, index)?);
        }
        for (tree, player) in self.other_trees.iter_mut().zip(1..) {
            tree.back_up(&self.path, self.payoffs.get(player).copied().unwrap_or(0.0));
        }
        self.payoffs.clear();
        self.tree.back_up(&self.path, payoff);
        Ok(())
    }
}
