//! Questions that take one solver to many positions.

use std::sync::OnceLock;

use super::answers::{Moves, Question, Solution, Solver, finished};
use super::state_list::{AnyStateList, StateList};
use crate::rules::fallible::Rules;
use crate::rules::game::{Move, Turn, goes_on};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::store::key_table::KeyTable;

/// In the order of the positions, as far as the first that could not be solved.
pub struct Solutions {
    /// Each with the numbers of its best moves.
    pub solved: Vec<(Solution, Vec<Move>)>,
    pub failure: Option<Error>,
}

pub fn solve_many<G: Rules>(
    game: &G,
    solver: &mut dyn Solver<G::State>,
    states: &[G::State],
    question: Question,
    job: &Job,
) -> Result<Solutions> {
    let mut list = StateList::new(game, solver, job);
    list.states.make_room(states.len())?;
    list.states.extend_from_slice(states);
    solve_from(0, &mut list, question, job)
}

/// Solves the states from the `first` on.
fn solve_from(
    first: usize,
    states: &mut dyn AnyStateList,
    question: Question,
    job: &Job,
) -> Result<Solutions> {
    let count = states.len() - first;
    let _lease = job.lease(count * 3 * size_of::<(Solution, Vec<Move>)>())?;
    let mut found = Vec::with_capacity(count);
    for at in first..states.len() {
        job.check_at(at)?;
        found.push(states.node(at).payoff()?.map_or_else(OnceLock::new, |p| finished(p).into()));
    }
    states.solve_easy(first, question, &found)?;
    let mut solved = Vec::with_capacity(count);
    for (at, found) in (first..).zip(&mut found) {
        job.report_part(solved.len(), 1, count);
        job.check_at(solved.len())?;
        states.move_root(at);
        let solution = match found.take().map_or_else(|| states.solve(at, question), Ok) {
            Ok(solution) => solution.only_what_was_asked(question.distance),
            Err(error) => return job.check().map(|()| Solutions { solved, failure: Some(error) }),
        };
        let legal =
            if solution.best.is_empty() { vec![] } else { states.node(at).legal_moves()? };
        let best = solution.best.iter().filter_map(|&index| legal.get(index).copied()).collect();
        solved.push((solution, best));
    }
    Ok(Solutions { solved, failure: None })
}

/// The solution after each of the root's moves, without its best moves.
pub fn solve_children<G: Rules>(
    game: &G,
    solver: &mut dyn Solver<G::State>,
    distance: bool,
    job: &Job,
) -> Result<Vec<Solution>> {
    after_each_move(&mut StateList::of_root(game, solver, job)?, distance, job)
}

fn after_each_move(
    states: &mut dyn AnyStateList,
    distance: bool,
    job: &Job,
) -> Result<Vec<Solution>> {
    let moves = states.node(0).choices()?;
    (0..moves).try_for_each(|index| states.add_child(0, index))?;
    let question = Question { distance, moves: Moves::None };
    let Solutions { solved, failure } = solve_from(1, states, question, job)?;
    failure.map_or(Ok(solved.into_iter().map(|solved| solved.0).collect()), Err)
}

/// One line of best play from the root, by the indices of its moves among the legal ones.
///
/// It stops at the end, at chance, or at a position that it has been in. `is_same` says whether two
/// states that have one key are one position.
pub fn best_line<G: Rules>(
    game: &G,
    solver: &mut dyn Solver<G::State>,
    distance: bool,
    is_same: fn(&G::State, &G::State) -> bool,
    job: &Job,
) -> Result<Vec<usize>> {
    let mut states = StateList { is_same, ..StateList::of_root(game, solver, job)? };
    follow(&mut states, distance, game.height_bound().is_none(), job)
}

fn follow(
    states: &mut dyn AnyStateList,
    mut distance: bool,
    may_repeat: bool,
    job: &Job,
) -> Result<Vec<usize>> {
    let (mut line, mut seen) = (job.vec(), KeyTable::new(job));
    loop {
        let (ply, node) = (line.len(), states.node(line.len()));
        if node.payoff()?.is_some() || node.turn()? == Turn::Chance {
            return Ok(line.to_vec());
        }
        if may_repeat
            && let Some(fingerprint) = node.fingerprint()?
            && let Some(alike) = seen.get_or_add(fingerprint, vec![ply])?
        {
            for &earlier in &*alike {
                if states.is_same(earlier, ply)? {
                    return Ok(line.to_vec());
                }
            }
            alike.push(ply);
        }
        drop(node);
        goes_on(ply, None)?;
        job.check_at(ply)?;
        let solution = states.solve(ply, Question { distance, moves: Moves::One })?;
        // A win that could be proved only because it is quick must stay quick.
        distance |= solution.distance.is_some();
        let &index = solution.best.first().ok_or(Error::UNEQUAL_FUTURES)?;
        line.add(index)?;
        states.add_child(ply, index)?;
    }
}
