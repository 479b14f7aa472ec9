//! Foresees, from random play, that a job is hopeless.

use std::iter;

use hashbrown::HashMap;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

use crate::rules::fallible::Rules;
use crate::rules::game::{Brood, goes_on};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::{Held, table_bytes};

/// A guard against endless new states, whose size is not known. A memory limit takes its place.
const MAX_INTERPRETED_POSITIONS: usize = 5_000_000;
/// A crowd gives up when the positions have not doubled in this many plies.
const LONGEST_PLATEAU: usize = 8;

/// Says yes once, when a job has done enough work for a forecast to be worth its cost.
///
/// It counts moves and not time, so that a job's fate is the same on a slow or a busy machine.
pub(crate) struct Alarm {
    moves_left: Option<usize>,
}

impl Alarm {
    pub fn new<G: Rules>() -> Self {
        Self::after(if G::IS_INTERPRETED {
            50_000
        } else {
            100_000_000 / size_of::<G::State>().max(16)
        })
    }

    pub fn after(moves: usize) -> Self {
        Self { moves_left: Some(moves) }
    }

    #[inline]
    pub fn spend(&mut self, moves: usize) {
        self.moves_left = self.moves_left.map(|left| left.saturating_sub(moves));
    }

    #[inline]
    pub fn rings(&mut self) -> bool {
        self.moves_left.take_if(|left| *left == 0).is_some()
    }
}

/// The number of positions that an engine can hold.
pub(crate) struct Room<'a> {
    most: usize,
    bytes_each: usize,
    job: &'a Job<'a>,
}

impl<'a> Room<'a> {
    pub fn new<G: Rules>(bytes_each: usize, job: &'a Job) -> Self {
        let is_guarded = G::IS_INTERPRETED && job.memory().is_default();
        let most = if is_guarded { MAX_INTERPRETED_POSITIONS } else { u32::MAX as usize };
        Self { most, bytes_each, job }
    }

    pub fn at_most(self, most: usize) -> Self {
        Self { most: most.min(self.most), ..self }
    }

    #[inline]
    pub fn check(&self, positions: usize) -> Result<()> {
        if positions > self.most {
            Err(Error::TooManyPositions { limit: self.most })
        } else {
            Ok(())
        }
    }

    /// Refuses a game that almost surely has more positions than this.
    pub fn look_ahead<G: Rules>(&self, game: &G, max_depth: Option<usize>) -> Result<()> {
        let affordable = self.job.memory().limit() / self.bytes_each;
        if positions_exceed(game, max_depth, affordable.min(self.most), self.job)? {
            self.check(affordable)?;
            return Err(self.job.memory().exceeded());
        }
        Ok(())
    }
}

/// Expands a node, and picks one of its unfinished children at random.
fn step_down<G: Rules>(
    game: &G,
    state: &G::State,
    children: &mut Held<G::State>,
    random: &mut Random,
) -> Result<(Brood, Option<G::State>)> {
    children.clear();
    children.make_room(game.width(state)?)?;
    let brood = game.expand(state, |child| children.push(child))?;
    let place = (brood.open > 0).then(|| random.random_range(0..brood.open as usize));
    Ok((brood, place.map(|place| children.swap_remove(place))))
}

/// The rough size of the tree, or some figure past `enough`: the median of a few of Knuth's
/// estimates. Medians err low, so a tree is not refused for one unlucky walk.
pub(crate) fn tree_size<G: Rules>(
    game: &G,
    max_depth: Option<usize>,
    enough: f64,
    job: &Job,
) -> Result<f64> {
    let (mut random, mut sizes, mut steps) = (Random::seed_from_u64(0), Vec::new(), 0);
    let mut children = job.held();
    while sizes.len() < 5 && steps < 2000 {
        let (mut state, mut depth, mut weight, mut size) = (game.root(), 0, 1.0, 1.0);
        while size <= enough && goes_on(depth, max_depth)? {
            job.check_at(steps)?;
            let (brood, child) = step_down(game, &state, &mut children, &mut random)?;
            size += weight * f64::from(brood.size());
            weight *= f64::from(brood.open);
            (depth, steps) = (depth + 1, steps + 1);
            let Some(child) = child else { break };
            state = child;
        }
        sizes.push(size);
    }
    sizes.sort_by(f64::total_cmp);
    Ok(sizes[(sizes.len() - 1) / 2])
}

/// Whether some depth almost surely holds more than `capacity` unfinished positions.
///
/// Lower bars are tried first, with smaller crowds, so a job that fits pays in step with its size.
pub(crate) fn positions_exceed<G: Rules>(
    game: &G,
    max_depth: Option<usize>,
    capacity: usize,
    job: &Job,
) -> Result<bool> {
    let bars = iter::successors(Some(capacity as f64), |bar| (*bar > 1000.0).then(|| bar / 16.0));
    for bar in bars.collect::<Vec<_>>().into_iter().rev() {
        let crowd = ((bar * 60.0).sqrt() as usize).min(capacity / 8);
        let bytes = 2 * crowd * size_of::<G::State>() + table_bytes::<(G::Key, f64)>(crowd);
        let Ok(_lease) = job.lease(bytes) else { return Ok(false) };
        if !crowd_finds_more_than(bar, vec![game.root(); crowd], game, max_depth, job)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// This is the birthday problem. Two independent walkers meet among n positions with a chance of
/// at least 1/n, so a crowd of them that seldom meet must be among very many.
fn crowd_finds_more_than<G: Rules>(
    bar: f64,
    mut walkers: Vec<G::State>,
    game: &G,
    max_depth: Option<usize>,
    job: &Job,
) -> Result<bool> {
    let (mut random, mut seen) = (Random::seed_from_u64(0), HashMap::new());
    let (mut doubled_to, mut doubled_at) = (0.0, 0);
    for depth in 1..max_depth.unwrap_or(usize::MAX) {
        let mut meetings = 0.0;
        seen.clear();
        for (step, walker) in std::mem::take(&mut walkers).iter().enumerate() {
            job.check_at(step)?;
            let Some(child) = some_open_child(game, walker, &mut random)? else { continue };
            if let Some(key) = game.key(&child)? {
                let already_here: &mut f64 = seen.entry(key).or_default();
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

fn some_open_child<G: Rules>(
    game: &G,
    state: &G::State,
    random: &mut Random,
) -> Result<Option<G::State>> {
    let moves = game.width(state)?;
    for _ in 0..4 {
        let child = game.play_nth(state, random.random_range(0..moves))?;
        if game.payoff(&child)?.is_none() {
            return Ok(Some(child));
        }
    }
    Ok(None)
}

/// The rough number of bits in the counts of all depths together, from one long random game.
pub(crate) fn tally_bits<G: Rules>(game: &G, max_depth: Option<usize>, job: &Job) -> Result<f64> {
    let (mut random, mut children) = (Random::seed_from_u64(0), job.held());
    let (mut state, mut depth, mut bits, mut total) = (game.root(), 0, 0.0, 0.0);
    while goes_on(depth, max_depth)? {
        job.check_at(depth)?;
        let (brood, Some(child)) = step_down(game, &state, &mut children, &mut random)? else {
            break;
        };
        bits += f64::from(brood.open).log2();
        (state, depth, total) = (child, depth + 1, total + bits);
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{ConnectFour, Shape};

    #[test]
    fn a_crowd_brackets_the_widest_depth() {
        // To depth 10, Connect Four is widest with 1,662,623 positions (OEIS A212693). About half
        // as many are left when mirror images count as one.
        let game = ConnectFour::<u64>::new(Shape { rows: 6, cols: 7, k: 4 }, &[], &[]);
        let exceed = |capacity| positions_exceed(&game, Some(11), capacity, &Job::default());
        assert!(exceed(50_000).unwrap());
        assert!(!exceed(850_000).unwrap());
    }
}
