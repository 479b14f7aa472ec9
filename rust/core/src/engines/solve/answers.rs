//! What a solver is asked, and what it answers.

use std::sync::OnceLock;

use crate::rules::fallible::Rules;
use crate::rules::value::Value;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

#[derive(Clone, Copy, Debug)]
pub struct SolveOptions {
    /// Whether the side that gains hurries, and the side that loses delays.
    pub distance: bool,
    /// Whether to find every best move, or only one.
    pub all_moves: bool,
}

/// How many of the best moves are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moves {
    None,
    One,
    All,
}

/// What is asked about one position.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub distance: bool,
    pub moves: Moves,
}

impl From<SolveOptions> for Question {
    fn from(SolveOptions { distance, all_moves }: SolveOptions) -> Self {
        Self { distance, moves: if all_moves { Moves::All } else { Moves::One } }
    }
}

#[derive(Debug, PartialEq)]
pub struct Solution {
    /// For player 0.
    pub value: f64,
    /// The plies to the end, if that was asked for and one side gains without the help of chance.
    pub distance: Option<usize>,
    /// Indices among the legal moves.
    pub best: Vec<usize>,
}

impl Solution {
    pub(super) fn only_what_was_asked(self, distance: bool) -> Self {
        Self { distance: self.distance.filter(|_| distance), ..self }
    }
}

/// Answers for unfinished states, and may remember what it learns.
pub trait Solver<State> {
    fn value(&mut self, state: &State) -> Result<Value>;

    /// A distance that was not asked for says that the move was chosen as a quickest one.
    fn solve(&mut self, state: &State, question: Question) -> Result<Solution>;

    /// Says that the states to come follow from this one. At first they follow from the game's root.
    fn move_root(&mut self, root: &State);

    /// Fills in the solutions that are best found side by side, on a thread each.
    fn solve_easy(&mut self, _: &[State], _: Question, _: &[OnceLock<Solution>]) -> Result<()> {
        Ok(())
    }

    /// Whether the state is in a graph that has been solved whole.
    fn knows(&self, _state: &State) -> Result<bool> {
        Ok(false)
    }
}

/// Makes a solver, which is told whether it will be asked for distances.
pub type NewSolver<G> =
    for<'a> fn(&'a G, bool, &'a Job<'a>) -> Result<Box<dyn Solver<<G as Rules>::State> + 'a>>;

pub fn solve<G: Rules>(
    game: &G,
    solver: &mut dyn Solver<G::State>,
    options: SolveOptions,
) -> Result<Solution> {
    let root = game.root();
    let solution = match game.payoff(&root)? {
        Some(payoff) => finished(payoff),
        None => solver.solve(&root, options.into())?,
    };
    Ok(solution.only_what_was_asked(options.distance))
}

pub(super) fn finished(value: f64) -> Solution {
    Solution { value, distance: (value != 0.0).then_some(0), best: vec![] }
}
