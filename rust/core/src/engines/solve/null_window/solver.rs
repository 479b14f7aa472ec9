//! Joins a game and its hints to the search, and to a solver that takes over where that gives up.

use std::sync::OnceLock;

use super::answer;
use super::root::root;
use super::search::TableOf;
use super::table::Table;
use crate::engines::solve::answers::{Moves, NewSolver, Question, Solution, Solver};
use crate::rules::game::Game;
use crate::rules::solvable::{Extent, SolvableAs};
use crate::rules::value::Value;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;

/// A solver for a game that has these rules. A fallback takes over where the search gives up, as it
/// must among cycles.
pub fn solver<'a, G: Game, R: SolvableAs<G> + 'a>(
    game: &'a G,
    rules: R,
    new_fallback: Option<NewSolver<G>>,
    job: &'a Job,
) -> Result<Box<dyn Solver<G::State> + 'a>> {
    let (table, root) = (Table::new(TableOf::<R>::LAYOUT, R::MOVES_PER_ENTRY, job)?, game.root());
    Ok(Box::new(NullWindowSolver { game, rules, job, table, new_fallback, fallback: None, root }))
}

struct NullWindowSolver<'a, G: Game, R> {
    game: &'a G,
    rules: R,
    job: &'a Job<'a>,
    table: Table<'a>,
    new_fallback: Option<NewSolver<G>>,
    fallback: Option<Box<dyn Solver<G::State> + 'a>>,
    root: G::State,
}

impl<G: Game, R: SolvableAs<G>> Solver<G::State> for NullWindowSolver<'_, G, R> {
    fn value(&mut self, state: &G::State) -> Result<Value> {
        let question = Question { distance: false, moves: Moves::None };
        Ok(Value::exact(self.solve(state, question)?.value))
    }

    #[inline(never)]
    fn solve(&mut self, state: &G::State, mut question: Question) -> Result<Solution> {
        let (game, job, root) = (self.game, self.job, &*root(self.game, &self.rules, state));
        let extent = answer::extent(root, job)?;
        let answer = match &self.fallback {
            Some(fallback) if fallback.knows(state)? => Err(Error::TooHardToSolve),
            _ => answer::solve(root, extent, question, &mut self.table, job),
        };
        let (Err(Error::TooHardToSolve | Error::TooDeep), Some(new)) = (&answer, self.new_fallback)
        else {
            return answer;
        };
        self.table.reset()?;
        // The move must be the one that the search would have given.
        question.distance |=
            matches!(extent, Extent::Endless { .. }) && question.moves == Moves::One;
        let fallback = match &mut self.fallback {
            Some(fallback) => fallback,
            none => none.insert(new(game, question.distance, job)?),
        };
        fallback.move_root(&self.root);
        fallback.solve(state, question)
    }

    fn solve_easy(
        &mut self,
        states: &[G::State],
        question: Question,
        found: &[OnceLock<Solution>],
    ) -> Result<()> {
        let root = &|at: usize| root(self.game, &self.rules, &states[at]);
        answer::solve_easy(root, question, found, &mut self.table, self.job)
    }

    fn move_root(&mut self, root: &G::State) {
        self.root = root.clone();
    }
}
