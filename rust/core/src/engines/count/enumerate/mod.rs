//! Counts a tree by generating it: no table of positions, no symmetry and no formula.
//!
//! The only short cut is that a node's game-ending and last-ply children are tallied at once from
//! its moves. The time goes as the number of nodes, and the memory as the depth.

mod compress;
mod lockstep;
mod subtrees;

pub use lockstep::lockstep;
pub use subtrees::{Subtrees, Walker};

use super::frontier::{Frontier, share_out};
use super::walk::Walk;
use crate::engines::forecast;
use crate::rules::expander::Expander;
use crate::rules::fallible::Rules;
use crate::rules::game::goes_on;
#[doc(hidden)]
pub use crate::rules::pace::Pace;
use crate::rules::tally::Tally;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

/// Two counts of any length, in vectors that double.
const BYTES_PER_DEPTH: usize = 96;

/// Counts the tree, unless it seems to have too many nodes for its pace.
pub fn count<G: Rules>(
    game: &G,
    max_depth: Option<usize>,
    walker: Walker<G>,
    pace: Pace,
    job: &Job,
) -> Result<Tally> {
    let root = game.root();
    let payoff = game.payoff(&root)?;
    if payoff.is_some() || !goes_on(0, max_depth)? {
        return add_up(payoff, Tally::default(), vec![], job);
    }
    count_below(game, root, max_depth, &|subtrees| walker(game, subtrees, job), pace, job)
}

#[inline(never)]
fn count_below<State: Clone + Sync>(
    game: &dyn Expander<State>,
    root: State,
    max_depth: Option<usize>,
    walk: &(dyn Fn(Subtrees<State>) -> Result<Tally<u64>> + Sync),
    pace: Pace,
    job: &Job,
) -> Result<Tally> {
    let (mut frontier, mut top) = (Frontier::of_root(root.clone(), job)?, Tally::default());
    let pieces =
        forecast::size_within(game, root, max_depth, pace.max_nodes, job)? / pace.least_task;
    // The last ply is only tallied, so it is no work to share.
    while frontier.is_short_of(pieces) && goes_on(frontier.depth + 1, max_depth)? {
        let depth = frontier.depth + 1;
        frontier.split(game, Some(&mut |counts| top.add_children(depth, counts)), job)?;
    }
    let (states, depth) = (&frontier.states[..], frontier.depth);
    let parts = share_out(states.len(), pieces, job, &|task| {
        walk(Subtrees { roots: &states[task], depth, max_depth })
    })?;
    add_up(None, top, parts, job)
}

/// The [`Walker`] that serves any game.
pub fn walk<G: Rules>(game: &G, subtrees: Subtrees<G::State>, job: &Job) -> Result<Tally<u64>> {
    let mut walk = Walk::new(game, subtrees.max_depth, Some(Tally::default()), job);
    for root in subtrees.roots {
        walk.below(root, subtrees.depth)?;
    }
    Ok(walk.tally.unwrap_or_default())
}

fn add_up(root: Option<f64>, top: Tally<u64>, parts: Vec<Tally<u64>>, job: &Job) -> Result<Tally> {
    let depths = parts.iter().map(|part| part.nodes.len()).max().unwrap_or(0);
    let (_lease, mut tally) = (job.lease(depths * BYTES_PER_DEPTH)?, Tally::of_root(root));
    parts.into_iter().chain([top]).for_each(|part| tally.absorb(part));
    job.check().map(|()| tally)
}
