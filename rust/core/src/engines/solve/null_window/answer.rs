//! Turns the driver's scores and names into the game's values and moves.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::driver::Driver;
use super::root::{AnyRoot, Next};
use super::table::Table;
use crate::engines::forecast;
use crate::engines::solve::answers::{Moves, Question, Solution};
use crate::rules::game::Turn;
use crate::rules::solvable::{Bounds, Extent, Scale, Score};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;

/// Among many positions, each is tried on one thread for so many nanoseconds, and then for longer.
const ROUNDS: [u64; 3] = [1_000_000, 30_000_000, 1_000_000_000];
/// The table can grow between two batches of them.
const LARGEST_BATCH: usize = 4096;
/// A game that does not know its extent is vast if its tree has about ten to this power of nodes.
const VAST_LOG_SIZE: f64 = 30.0;
/// That is judged from this many random games, of at most so many plies.
const RANDOM_GAMES: [usize; 2] = [4, 500];
/// If it has cycles, a win that takes more plies is left to the fallback.
const HORIZON: i32 = 40;

pub(super) fn extent(root: &dyn AnyRoot, job: &Job) -> Result<Extent> {
    if let Some(extent) = root.extent() {
        return Ok(extent);
    }
    let sample = forecast::random_games(&root.node(), RANDOM_GAMES, job)?;
    Ok(match sample.log_size > VAST_LOG_SIZE {
        _ if sample.seems_endless => Extent::Endless { horizon: HORIZON },
        true => Extent::Vast,
        false => Extent::Moderate,
    })
}

/// Solves one position, on all the threads.
pub(super) fn solve<'a>(
    root: &dyn AnyRoot,
    extent: Extent,
    question: Question,
    table: &mut Table<'a>,
    job: &'a Job,
) -> Result<Solution> {
    let mut own = needs_own_table(extent, question).then(|| table.repeatable()).transpose()?;
    let mut driver = Driver::new(extent, own.as_mut().unwrap_or(table), job);
    let solution = answer(&mut driver, root, question, job);
    table.earlier_moves += driver.moves;
    solution
}

/// Fills in the solutions that one thread soon finds, side by side. `root` gives each position.
pub(super) fn solve_easy<'r>(
    root: &(dyn Fn(usize) -> Box<dyn AnyRoot + 'r> + Sync),
    question: Question,
    found: &[OnceLock<Solution>],
    table: &mut Table,
    job: &Job,
) -> Result<()> {
    let (threads, mut done) = (job.threads(), 0);
    for nanos in ROUNDS {
        let open: Vec<_> = (0..found.len()).filter(|&at| found[at].get().is_none()).collect();
        // A few hard positions are solved sooner one by one, with all the threads on each.
        if threads == 1 || nanos > ROUNDS[0] && open.len() < 4 * threads {
            break;
        }
        let mut rest = &open[..];
        while !rest.is_empty() {
            let size = (open.len() - rest.len()).clamp(4 * threads, LARGEST_BATCH.max(4 * threads));
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            let (lent, moves) = (table.with_room(0, threads)?, AtomicU64::new(0));
            job.report_part(done, 0, found.len());
            job.for_each(batch.len(), &|task| {
                let root = &*root(batch[task]);
                let extent = extent(root, job)?;
                if !needs_own_table(extent, question) {
                    let mut driver = Driver::lent(extent, lent, nanos / root.nanos_per_move(), job);
                    // A failure is met again in its turn, when it can be blamed on its position.
                    if let Ok(solution) = answer(&mut driver, root, question, job) {
                        found[batch[task]].get_or_init(|| solution);
                    }
                    moves.fetch_add(driver.moves, Relaxed);
                }
                Ok(())
            })?;
            table.earlier_moves += moves.into_inner();
            done += batch.iter().filter(|&&at| found[at].get().is_some()).count();
        }
    }
    Ok(())
}

/// In a vast game the move that is named comes from whichever proof is found first.
fn needs_own_table(extent: Extent, question: Question) -> bool {
    extent == Extent::Vast && question.moves == Moves::One && !question.distance
}

fn answer(
    driver: &mut Driver,
    root: &dyn AnyRoot,
    question: Question,
    job: &Job,
) -> Result<Solution> {
    let horizon = if let Extent::Endless { horizon } = driver.extent { horizon } else { -1 };
    let wants_slow_wins = question.moves == Moves::All && !question.distance;
    if horizon >= 0 && wants_slow_wins {
        return Err(Error::TooHardToSolve);
    }
    let (scale, mut is_exact) = (root.scale(), question.distance || horizon >= 0);
    let Bounds { low, high } = driver.bounds(root, is_exact)?;
    // There the quickest win may be the only one within reach.
    is_exact |= low == high && scale != Scale::UNTIMED && needs_own_table(driver.extent, question);
    let distance = (is_exact && low != 0).then(|| root.plies_to_end(low));
    let is_beyond_horizon = horizon >= 0 && distance.is_none_or(|plies| plies > horizon);
    if is_beyond_horizon || distance == Some(scale.any_time()) {
        return Err(Error::TooHardToSolve);
    }
    let payoff = root.payoff(scale.amount(low) + root.banked());
    let value = if root.node().turn()? == Turn::Player(0) { payoff } else { 0.0 - payoff };
    let mut solution = Solution { value, distance: distance.map(|plies| plies as _), best: vec![] };
    if question.moves != Moves::None {
        // Bounds vary with the threads, so the moves are found for a target that does not.
        let target = if is_exact { low } else { scale.target(scale.amount(low)) };
        solution.best = best_moves(driver, root, target, &solution, question.moves, job)?;
    }
    Ok(solution)
}

fn best_moves(
    driver: &mut Driver,
    root: &dyn AnyRoot,
    target: Score,
    solution: &Solution,
    wanted: Moves,
    job: &Job,
) -> Result<Vec<usize>> {
    let (node, mut known_best) = (root.node(), None);
    let (turn, mut candidates) = (node.turn()?, Vec::from_iter(0..node.width()?));
    // Among cycles it is the first in the game's order, as it is for the fallback.
    if !matches!(driver.extent, Extent::Endless { .. }) {
        let named = root.moves_named(driver.name_of_move(root, target)?);
        known_best = named.first().copied().filter(|_| named.len() == 1);
        candidates = if wanted == Moves::One { named } else { candidates };
    }
    let mut best = vec![];
    for index in candidates {
        job.check_at(index)?;
        let is_best = known_best == Some(index)
            || match root.play_nth(index) {
                Next::Over(payoff) => {
                    payoff == solution.value && solution.distance.unwrap_or(1) == 1
                }
                Next::Open(child) => {
                    let is_opponent = child.node().turn()? != turn;
                    let target = child.edge(is_opponent).target(target + root.banked());
                    driver.reaches(&*child, target)? != is_opponent
                }
            };
        best.extend(is_best.then_some(index));
        if is_best && wanted == Moves::One {
            break;
        }
    }
    Ok(best)
}
