//! Writes a tree out as arrays, in breadth-first order.

use std::iter;

use crate::cpu::accelerated;
use crate::game::goes_on;
use crate::{Error, Game, Job, Outcome, Result};

/// One entry in each array for each node. Siblings are adjacent, and in move order.
#[derive(Debug, Default)]
pub struct Tree {
    /// -1 at the root.
    pub parents: Vec<i32>,
    pub depths: Vec<i32>,
    pub kinds: Vec<u8>,
}

/// The byte that says whether the game is over at a node: 0 if not, or else 1 + its outcome.
pub struct Kind;

impl Kind {
    #[inline]
    pub fn of(outcome: Option<Outcome>) -> u8 {
        outcome.map_or(0, |outcome| 1 + outcome as u8)
    }

    pub fn outcome(kind: u8) -> Option<Outcome> {
        Outcome::ALL.get(usize::from(kind).checked_sub(1)?).copied()
    }
}

pub fn expand<G: Game>(
    game: &G,
    max_depth: Option<usize>,
    max_nodes: usize,
    job: &Job,
) -> Result<Tree> {
    let limit = max_nodes.min(i32::MAX as usize);
    let root = game.root();
    let outcome = game.payoff(&root).map(Outcome::of);
    let (mut parents, mut kinds) = (vec![-1], vec![Kind::of(outcome)]);
    // Untouched memory is free, and saves a tree of moderate size from being moved as it grows.
    parents.reserve(limit.min(1 << 20));
    kinds.reserve(limit.min(1 << 20));
    // The unfinished nodes of the current depth, each with its index.
    let mut frontier: Vec<_> = outcome.is_none().then_some((root, 0)).into_iter().collect();
    let (mut next, mut widths, mut lease) = (Vec::new(), vec![1], job.lease(0)?);

    while !frontier.is_empty() && goes_on(widths.len() - 1, max_depth)? {
        let width: usize = accelerated(
            #[inline(always)]
            || frontier.iter().map(|(state, _)| game.moves(state).len()).sum(),
        );
        let size = parents.len() + width;
        if size > limit {
            return Err(Error::TooManyNodes { limit });
        }
        let is_last = max_depth == Some(widths.len());
        let kept = if is_last { 0 } else { width };
        lease.resize(9 * size + (frontier.len() + kept) * size_of::<(G::State, i32)>())?;
        let mut node = parents.len();
        parents.resize(size, 0);
        kinds.resize(size, 0);
        let (parents, kinds) = (&mut parents[..], &mut kinds[..]);
        accelerated(
            #[inline(always)]
            || {
                for (step, (state, parent)) in frontier.drain(..).enumerate() {
                    job.check_at(step)?;
                    game.children(
                        &state,
                        #[inline(always)]
                        |child, outcome| {
                            if outcome.is_none() && !is_last {
                                next.push((child, node as i32));
                            }
                            (parents[node], kinds[node]) = (parent, Kind::of(outcome));
                            node += 1;
                        },
                    );
                }
                Ok(())
            },
        )?;
        job.check_at(widths.len())?;
        widths.push(width);
        std::mem::swap(&mut frontier, &mut next);
    }

    drop((frontier, next));
    let mut depths = Vec::with_capacity(parents.len());
    for (depth, width) in (0..).zip(widths) {
        depths.extend(iter::repeat_n(depth, width));
    }
    parents.shrink_to_fit();
    kinds.shrink_to_fit();
    Ok(Tree { parents, depths, kinds })
}
