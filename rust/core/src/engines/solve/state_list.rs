//! A solver and some states, which are known by their indices. The questions that take a solver to
//! many states ask this, and so are compiled only once.

use std::sync::OnceLock;

use super::answers::{Question, Solution, Solver};
use crate::engines::node::{Node, node};
use crate::rules::fallible::Rules;
use crate::rules::value::Value;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;

pub(super) trait AnyStateList {
    fn len(&self) -> usize;
    fn node(&self, at: usize) -> Node<'_>;
    /// Adds the state after the move at this index among the legal ones.
    fn add_child(&mut self, parent: usize, index: usize) -> Result<()>;
    /// Whether two states are one position.
    fn is_same(&self, at: usize, other: usize) -> Result<bool>;

    // These mean what they do in `Solver`.
    fn value(&mut self, at: usize) -> Result<Value>;
    fn solve(&mut self, at: usize, question: Question) -> Result<Solution>;
    fn move_root(&mut self, at: usize);
    fn solve_easy(
        &mut self,
        first: usize,
        question: Question,
        found: &[OnceLock<Solution>],
    ) -> Result<()>;
}

pub(super) struct StateList<'a, G: Rules> {
    pub game: &'a G,
    pub solver: &'a mut dyn Solver<G::State>,
    pub states: BudgetedVec<'a, G::State>,
    /// Asked of two states that have one key.
    pub is_same: fn(&G::State, &G::State) -> bool,
}

impl<'a, G: Rules> StateList<'a, G> {
    pub fn new(game: &'a G, solver: &'a mut dyn Solver<G::State>, job: &'a Job) -> Self {
        Self { game, solver, states: job.vec(), is_same: |_, _| true }
    }

    #[inline(never)]
    pub fn of_root(
        game: &'a G,
        solver: &'a mut dyn Solver<G::State>,
        job: &'a Job,
    ) -> Result<Self> {
        let mut list = Self::new(game, solver, job);
        list.states.add(game.root()).map(|()| list)
    }

    #[inline(never)]
    fn key(&self, state: &G::State) -> Result<Option<G::Key>> {
        self.game.key(state)
    }
}

impl<G: Rules> AnyStateList for StateList<'_, G> {
    fn len(&self) -> usize {
        self.states.len()
    }

    fn node(&self, at: usize) -> Node<'_> {
        node(self.game, self.states[at].clone())
    }

    fn add_child(&mut self, parent: usize, index: usize) -> Result<()> {
        self.states.add(self.game.play_nth(&self.states[parent], index)?)
    }

    fn is_same(&self, at: usize, other: usize) -> Result<bool> {
        let (state, other) = (&self.states[at], &self.states[other]);
        Ok((self.is_same)(state, other) && self.key(state)? == self.key(other)?)
    }

    fn value(&mut self, at: usize) -> Result<Value> {
        self.solver.value(&self.states[at])
    }

    fn solve(&mut self, at: usize, question: Question) -> Result<Solution> {
        self.solver.solve(&self.states[at], question)
    }

    fn move_root(&mut self, at: usize) {
        self.solver.move_root(&self.states[at]);
    }

    fn solve_easy(
        &mut self,
        first: usize,
        question: Question,
        found: &[OnceLock<Solution>],
    ) -> Result<()> {
        self.solver.solve_easy(&self.states[first..], question, found)
    }
}
