//! The top of the tree, a depth at a time, with the paths to equal positions added together.

use hashbrown::{HashMap, hash_map::Entry};

use super::Frontier;
use crate::rules::fallible::Rules;
use crate::rules::game::goes_on;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::table_bytes;

/// To look a position up takes about as long as to play this many compiled moves.
const MOVES_PER_LOOKUP: f64 = 6.0;
/// Fewer positions than this say little of how often positions repeat, and cost little to merge.
const FEW_POSITIONS: usize = 4096;
/// Rules that allocate memory of their own stop merging at this share of the limit.
const PROCESS_SHARE: f64 = 0.5;

/// The deepest frontier that is worth merging and that fits.
pub(super) fn descend<'a, G: Rules>(
    game: &G,
    target: usize,
    job: &'a Job,
) -> Result<Frontier<'a, G::State>> {
    let mut frontier = Frontier::root(game, job)?;
    let closest = if G::IS_INTERPRETED { 1 } else { 2 };
    while !frontier.nodes.is_empty() && goes_on(frontier.depth + closest, Some(target))? {
        let (next, edges) = match advance(game, &frontier, target, job) {
            Err(Error::Memory { .. }) => break,
            advanced => advanced?,
        };
        let (width, positions) = (edges as f64 / frontier.nodes.len() as f64, next.nodes.len());
        let repeats = 1.0 - positions as f64 / edges as f64;
        frontier = next;
        // What the next lookups would save, if the next depth is like this one.
        let saving = repeats * width.powf((target - frontier.depth) as f64 - 2.0);
        let cost = if G::IS_INTERPRETED { 0.1 } else { MOVES_PER_LOOKUP };
        if positions > FEW_POSITIONS && saving < cost {
            break;
        }
    }
    Ok(frontier)
}

/// The next frontier, and the number of moves that lead to it.
fn advance<'a, G: Rules>(
    game: &G,
    frontier: &Frontier<G::State>,
    target: usize,
    job: &'a Job,
) -> Result<(Frontier<'a, G::State>, usize)> {
    let (depth, mut edges) = (frontier.depth + 1, 0);
    let (mut nodes, mut places) = (job.held::<(G::State, u64)>(), HashMap::<_, usize>::new());
    let mut lease = job.lease(0)?;
    for (step, (state, paths)) in frontier.nodes.iter().enumerate() {
        if step % 256 == 0 {
            job.check()?;
            if G::IS_INTERPRETED && step > 0 && job.check_process()? > PROCESS_SHARE {
                return Err(job.memory().exceeded());
            }
        }
        let moves @ 1.. = game.choices(state)? else { continue };
        edges += moves;
        nodes.make_room(moves)?;
        if places.len() + moves > places.capacity() {
            lease.resize(table_bytes::<(G::Key, usize)>(places.len() + moves))?;
        }
        for successor in game.successors(state)? {
            let (_, child) = successor?;
            match game.key_within(&child, target - depth)?.map(|key| places.entry(key)) {
                Some(Entry::Occupied(place)) => {
                    let sum = &mut nodes[*place.get()].1;
                    let limit = u64::MAX as f64;
                    *sum = sum.checked_add(*paths).ok_or(Error::TooLongToWalk { limit })?;
                    continue;
                }
                Some(Entry::Vacant(place)) => drop(place.insert(nodes.len())),
                None => {}
            }
            nodes.push((child, *paths));
        }
    }
    Ok((Frontier { nodes, depth }, edges))
}
