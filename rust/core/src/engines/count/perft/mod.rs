//! Counts the nodes at exactly one depth, as engine authors do to test a move generator.
//!
//! A game that ends above that depth adds nothing. The last ply is counted but never played.

mod transpositions;

use num_bigint::BigUint;

use super::frontier::{Frontier, share_out};
use super::walk::Walk;
use crate::engines::forecast;
use crate::rules::expander::Expander;
use crate::rules::fallible::Rules;
use crate::rules::game::goes_on;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;

/// The nodes above the last ply that are worth handing to a thread.
const LEAST_TASK: f64 = 20_000.0;
/// Past this many nodes, it is of no use to merge only the top of a tree.
const LARGEST_MERGED_WALK: f64 = 1e15;
/// Slow rules are split this far before a forecast, whose extra calls then hardly count.
const NODES_BEFORE_FORECAST: f64 = 256.0;

/// Generates the tree, with no table. The memory goes as the depth.
///
/// ```
/// use gametree_core::{Job, engines::count::perft, games::ConnectFour, games::Shape};
///
/// let game = ConnectFour::<u64>::new(Shape { rows: 6, cols: 7, k: 4 }, &[], &[]);
/// assert_eq!(perft::enumerate(&game, 7, &Job::default()).unwrap(), 823_536u32.into());
/// ```
pub fn enumerate<G: Rules>(game: &G, depth: usize, job: &Job) -> Result<BigUint> {
    let mut frontier = Frontier::of_root(game.root(), job)?;
    if G::PACE.is_slow && !split(game, &mut frontier, NODES_BEFORE_FORECAST, depth, job)? {
        return finish(game, frontier, depth, NODES_BEFORE_FORECAST, job);
    }
    let pieces = pieces_within(game, depth, G::PACE.max_nodes, job)?;
    finish(game, frontier, depth, pieces, job)
}

/// Merges equal positions for as long as that pays and fits, and generates the rest of the tree.
pub fn merging<G: Rules>(game: &G, depth: usize, job: &Job) -> Result<BigUint> {
    let pieces = pieces_within(game, depth, G::PACE.max_nodes.min(LARGEST_MERGED_WALK), job)?;
    finish(game, transpositions::descend(game, depth, job)?, depth, pieces, job)
}

/// The pieces of work in the tree, unless it has more than `most` nodes to play.
#[inline(never)]
fn pieces_within<G: Rules>(game: &G, depth: usize, most: f64, job: &Job) -> Result<f64> {
    if depth < 2 || game.count_moves(&game.root())? == 0 {
        return Ok(1.0);
    }
    let size = forecast::size_within(game, game.root(), Some(depth - 1), most, job)?;
    Ok(size / LEAST_TASK.min(G::PACE.least_task))
}

/// Splits as far as there is room and reason to. Returns whether more than two plies are left.
#[inline(never)]
fn split<'a, G: Rules>(
    game: &G,
    frontier: &mut Frontier<'a, G::State>,
    pieces: f64,
    depth: usize,
    job: &'a Job,
) -> Result<bool> {
    while frontier.is_short_of(pieces) && goes_on(frontier.depth + 2, Some(depth))? {
        match frontier.split(game, None, job) {
            Err(Error::Memory { .. }) => break,
            split => split?,
        }
    }
    Ok(!frontier.states.is_empty() && frontier.depth + 2 < depth)
}

/// Counts what is below the frontier, on all threads.
#[inline(never)]
fn finish<'a, G: Rules>(
    game: &G,
    mut frontier: Frontier<'a, G::State>,
    depth: usize,
    pieces: f64,
    job: &'a Job,
) -> Result<BigUint> {
    split(game, &mut frontier, pieces, depth, job)?;
    let Frontier { states, paths, depth: top } = &frontier;
    let parts = share_out(states.len(), pieces, job, &|task| {
        let (mut walk, mut total) = (Walk::new(game, Some(depth), None, job), BigUint::ZERO);
        for index in task {
            job.check_at(index)?;
            let nodes = match depth - top {
                0 => 1,
                plies => match game.choices(&states[index])? {
                    1.. if plies > 1 => walk.below(&states[index], *top)?,
                    moves => moves as u128,
                },
            };
            add_product(&mut total, nodes, paths[index]);
        }
        Ok(total)
    })?;
    Ok(sum(parts))
}

fn add_product(total: &mut BigUint, nodes: u128, paths: u64) {
    match nodes.checked_mul(paths.into()) {
        Some(product) => *total += product,
        None => *total += BigUint::from(nodes) * paths,
    }
}

fn sum(parts: Vec<BigUint>) -> BigUint {
    parts.into_iter().sum()
}
