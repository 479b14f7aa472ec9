//! The states of a population's members. Only this part of it is compiled for each game.

use super::importance::Importance;
use super::learning::Model;
use super::plan::Random;
use super::sums::Sums;
use crate::rules::expander::Expander;
use crate::rules::fallible::Rules;
use crate::rules::game::ChildCounts;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::store::key_table::KeyTable;

/// The members of one depth, by their indices, and those of their children that are kept.
pub(super) trait AnyMembers {
    fn bytes_each(&self) -> usize;
    fn is_root_over(&self) -> Result<bool>;
    fn widths(&self) -> Result<Vec<usize>>;
    /// Keeps the child after the move at this index, unless it ends the game.
    fn keep_if_open(&mut self, member: usize, index: usize) -> Result<bool>;
    /// Counts a member's children. The unfinished ones become the siblings.
    fn expand(&mut self, member: usize) -> Result<ChildCounts>;
    fn keep_siblings(&mut self, indices: &[usize]);
    /// The children become the members.
    fn advance(&mut self);
    /// Makes one member of those that have one key, with the sum of their weights.
    fn merge(&mut self, log_weights: &mut Vec<f64>) -> Result<()>;
    /// Adds a guess at the logarithm of each member's subtree to its score.
    fn add_log_sizes(&self, scores: &mut [f64]);
    /// Keeps the members at these rising indices.
    fn retain(&mut self, survivors: &[(usize, f64)]);
    /// Takes the members to the end, if the game can guide walkers.
    fn walk(
        &self,
        log_weights: &[f64],
        depth: usize,
        size: usize,
        random: &mut Random,
    ) -> Option<Result<Sums>>;
}

pub(super) struct Members<'a, G: Rules> {
    game: &'a G,
    importance: &'a Importance<G>,
    model: Option<&'a Model>,
    job: &'a Job<'a>,
    members: Vec<G::State>,
    siblings: Vec<G::State>,
    children: Vec<G::State>,
}

impl<'a, G: Rules> Members<'a, G> {
    pub fn of_root(
        game: &'a G,
        importance: &'a Importance<G>,
        model: Option<&'a Model>,
        job: &'a Job,
    ) -> Self {
        let (members, siblings, children) = (vec![game.root()], vec![], vec![]);
        Self { game, importance, model, job, members, siblings, children }
    }
}

impl<G: Rules> AnyMembers for Members<'_, G> {
    fn bytes_each(&self) -> usize {
        size_of::<G::State>()
    }

    fn is_root_over(&self) -> Result<bool> {
        Ok(self.game.count_moves(&self.members[0])? == 0)
    }

    fn widths(&self) -> Result<Vec<usize>> {
        let mut widths = vec![0; self.members.len()];
        for (width, state) in widths.iter_mut().zip(&self.members) {
            *width = self.game.width(state)?;
        }
        Ok(widths)
    }

    fn keep_if_open(&mut self, member: usize, index: usize) -> Result<bool> {
        let child = self.game.play_nth(&self.members[member], index)?;
        let is_open = self.game.payoff(&child)?.is_none();
        if is_open {
            self.children.push(child);
        }
        Ok(is_open)
    }

    fn expand(&mut self, member: usize) -> Result<ChildCounts> {
        self.siblings.clear();
        self.game.expand_into(&self.members[member], true, &mut self.siblings)
    }

    fn keep_siblings(&mut self, indices: &[usize]) {
        for &index in indices {
            self.children.push(self.siblings[index].clone());
        }
    }

    fn advance(&mut self) {
        std::mem::swap(&mut self.members, &mut self.children);
        self.children.clear();
    }

    fn merge(&mut self, log_weights: &mut Vec<f64>) -> Result<()> {
        let (mut indices, mut kept) = (KeyTable::new(self.job), 0);
        for index in 0..self.members.len() {
            let more = log_weights[index];
            if let Some(key) = self.game.key(&self.members[index])?
                && let Some(&mut known) = indices.get_or_add(key, kept as u32)?
            {
                let sum = &mut log_weights[known as usize];
                *sum = sum.max(more) + (-(*sum - more).abs()).exp().ln_1p();
            } else {
                self.members.swap(kept, index);
                log_weights[kept] = more;
                kept += 1;
            }
        }
        self.members.truncate(kept);
        log_weights.truncate(kept);
        Ok(())
    }

    fn add_log_sizes(&self, scores: &mut [f64]) {
        let Self { game, importance, model, .. } = *self;
        for (score, state) in scores.iter_mut().zip(&self.members) {
            *score += match (model.zip(importance.learner.as_ref()), importance.log_size) {
                (Some((model, learner)), _) => (learner.log_size)(game, model, state),
                (None, Some(log_size)) => log_size(game, state),
                (None, None) => return,
            };
        }
    }

    fn retain(&mut self, survivors: &[(usize, f64)]) {
        for (kept, &(index, _)) in survivors.iter().enumerate() {
            self.members.swap(kept, index);
        }
        self.members.truncate(survivors.len());
    }

    fn walk(
        &self,
        log_weights: &[f64],
        depth: usize,
        size: usize,
        random: &mut Random,
    ) -> Option<Result<Sums>> {
        let walk = self.importance.walk?;
        Some(walk(self.game, &self.members, log_weights, depth, size, random, self.job))
    }
}
