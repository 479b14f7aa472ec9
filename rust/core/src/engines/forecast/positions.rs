//! Judges, from random play, how many positions a game's widest depth holds.

use std::iter;

use hashbrown::{HashMap, HashSet};
use rand::{RngExt, SeedableRng};

use crate::engines::node::{Node, node};
use crate::rules::fallible::Rules;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::table_bytes;
use crate::runtime::random::Random;

/// Counting collisions gives up when the positions have not doubled in this many plies.
const LONGEST_PLATEAU: usize = 8;
/// The size of the sample that is weighted by parents.
const SAMPLES: usize = 200;
/// Its estimate is seldom too high by this factor.
const SAMPLING_ERROR: f64 = 1.5;
/// A position is taken to be reachable if this many steps backwards have not shown otherwise.
const LONGEST_WAY_BACK: usize = 1000;

/// Whether some depth almost surely holds more than `capacity` unfinished positions.
pub(crate) fn positions_exceed<G: Rules>(
    game: &G,
    max_depth: Option<usize>,
    capacity: usize,
    job: &Job,
) -> Result<bool> {
    positions_exceed_from(game, game.root(), max_depth, capacity, job)
}

/// The same below any state.
pub(crate) fn positions_exceed_from<G: Rules>(
    game: &G,
    root: G::State,
    max_depth: Option<usize>,
    capacity: usize,
    job: &Job,
) -> Result<bool> {
    exceed(&node(game, root), max_depth, capacity, job)
}

/// Lower bars are tried first, with fewer walkers, so a job that fits pays in step with its size.
fn exceed(root: &Node, max_depth: Option<usize>, capacity: usize, job: &Job) -> Result<bool> {
    if root.parents().is_some() {
        return exceed_by_parents(SAMPLING_ERROR * capacity as f64, root, max_depth, job);
    }
    let bars = iter::successors(Some(capacity as f64), |bar| (*bar > 1000.0).then(|| bar / 16.0));
    for bar in bars.collect::<Vec<_>>().into_iter().rev() {
        let walkers = ((bar * 60.0).sqrt() as usize).min(capacity / 8);
        let bytes = walkers * (size_of_val(&**root) + 32) + table_bytes::<(u64, f64)>(walkers);
        let Ok(_lease) = job.lease(bytes) else { return Ok(false) };
        if !exceed_by_collisions(bar, walkers, root, max_depth, job)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// This is the birthday problem. Two independent walkers meet among n positions with a chance of
/// at least 1/n, so walkers that seldom meet must be among very many.
fn exceed_by_collisions(
    bar: f64,
    walkers: usize,
    root: &Node,
    max_depth: Option<usize>,
    job: &Job,
) -> Result<bool> {
    let mut walkers: Vec<_> = (0..walkers).map(|_| root.copy()).collect();
    let (mut random, mut seen) = (Random::seed_from_u64(0), HashMap::new());
    let (mut doubled_to, mut doubled_at) = (0.0, 0);
    for depth in 1..max_depth.unwrap_or(usize::MAX) {
        let mut meetings = 0.0;
        seen.clear();
        for (step, walker) in std::mem::take(&mut walkers).into_iter().enumerate() {
            job.check_at(step)?;
            let Some(child) = some_open_child(&walker, &mut random, job)? else { continue };
            if let Some(fingerprint) = child.fingerprint()? {
                let already_here: &mut f64 = seen.entry(fingerprint).or_default();
                meetings += *already_here;
                *already_here += 1.0;
            }
            walkers.push(child);
        }
        let pairs = (walkers.len() as f64).powi(2) / 2.0;
        let positions = pairs / (1.5 * meetings + 12.0);
        if positions > bar {
            return Ok(true);
        }
        if positions > 2.0 * doubled_to {
            (doubled_to, doubled_at) = (positions, depth);
        }
        if depth - doubled_at >= LONGEST_PLATEAU || pairs <= 12.0 * bar {
            break;
        }
    }
    Ok(false)
}

fn some_open_child<'a>(
    node: &Node<'a>,
    random: &mut Random,
    job: &Job,
) -> Result<Option<Node<'a>>> {
    let moves = node.choices()?;
    job.check_wide(moves)?;
    for _ in 0..moves.min(1) * 4 {
        let child = node.play_nth(random.random_range(0..moves))?;
        if child.choices()? > 0 {
            return Ok(Some(child));
        }
    }
    Ok(None)
}

/// The samples stay evenly spread over a depth's positions. If each child is shared equally among
/// its parents, then their mean share is the ratio of the next depth's positions to this one's.
fn exceed_by_parents(bar: f64, root: &Node, max_depth: Option<usize>, job: &Job) -> Result<bool> {
    let (mut random, mut positions) = (Random::seed_from_u64(0), 1.0);
    let mut samples: Vec<_> = (0..SAMPLES).map(|_| root.copy()).collect();
    for depth in 1..max_depth.unwrap_or(usize::MAX) {
        let (mut picks, mut total) = (Vec::new(), 0.0);
        for sample in &samples {
            job.check()?;
            let mut children = Vec::new();
            for index in 0..sample.choices()? {
                let child = sample.play_nth(index)?;
                children.extend((child.choices()? > 0).then_some(child));
            }
            let mut children = distinct(children)?;
            if !children.is_empty() {
                let share = children.len() as f64;
                let child = children.swap_remove(random.random_range(0..children.len()));
                let parents = distinct(child.parents().unwrap_or_default())?.into_iter();
                let parents = parents.filter(|parent| is_reachable(parent, depth - 1)).count();
                total += share / parents.max(1) as f64;
                picks.push((child, total));
            }
        }
        positions *= total / SAMPLES as f64;
        if positions > bar || picks.is_empty() {
            break;
        }
        let offset: f64 = random.random();
        for (index, sample) in samples.iter_mut().enumerate() {
            let point = (index as f64 + offset) / SAMPLES as f64 * total;
            *sample = picks[picks.partition_point(|pick| pick.1 < point)].0.copy();
        }
    }
    Ok(positions > bar)
}

fn distinct(nodes: Vec<Node>) -> Result<Vec<Node>> {
    let (mut seen, mut kept) = (HashSet::new(), Vec::new());
    for node in nodes {
        kept.extend(seen.insert(node.fingerprint()?).then_some(node));
    }
    Ok(kept)
}

fn is_reachable(node: &Node, depth: usize) -> bool {
    let mut waiting = vec![(node.copy(), depth)];
    for _ in 0..LONGEST_WAY_BACK {
        let Some((node, depth)) = waiting.pop() else { return false };
        if depth == 0 {
            break;
        }
        waiting.extend(node.parents().into_iter().flatten().map(|parent| (parent, depth - 1)));
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{ConnectFour, Shape};

    #[test]
    fn both_ways_bracket_the_widest_depth() {
        // To depth 10, Connect Four is widest with 1,662,623 positions (OEIS A212693). About half
        // as many are left when mirror images count as one.
        let game = ConnectFour::<u64>::new(Shape { rows: 6, cols: 7, k: 4 }, &[], &[]);
        let (root, depth, job) = (&node(&game, game.root()), Some(11), &Job::default());
        let by_collisions = |bar| exceed_by_collisions(bar, 9000, root, depth, job).unwrap();
        assert!(by_collisions(50e3) && !by_collisions(850e3));
        let by_parents = |bar| exceed_by_parents(bar, root, depth, job).unwrap();
        assert!(by_parents(600e3) && !by_parents(1100e3));
    }
}
