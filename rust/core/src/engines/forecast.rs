//! Foresees, from random play, that a job is hopeless.

use std::iter;
use std::time::Duration;

use hashbrown::HashMap;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

use crate::rules::game::Game;
use crate::rules::game::goes_on;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

/// A job that ends sooner than this never pays for a forecast.
const PATIENCE: Duration = Duration::from_millis(2500);
const LONG_STEP: usize = 30_000_000;
/// A crowd gives up when the positions have not doubled in this many plies.
const LONGEST_PLATEAU: usize = 8;

/// Says yes once, when a job has run long enough for a forecast to be worth its cost.
#[derive(Default)]
pub(crate) struct Alarm {
    has_rung: bool,
}

impl Alarm {
    /// `next_step` is the number of moves that the job is about to make without asking again.
    pub fn rings(&mut self, job: &Job, next_step: usize) -> bool {
        let rings = !self.has_rung && (next_step > LONG_STEP || job.elapsed() > PATIENCE);
        self.has_rung |= rings;
        rings
    }
}

/// The rough size of the tree, or some figure past `enough`: the median of a few of Knuth's
/// estimates. Medians err low, so a tree is not refused for one unlucky walk.
pub(crate) fn tree_size<G: Game>(
    game: &G,
    max_depth: Option<usize>,
    enough: f64,
    job: &Job,
) -> Result<f64> {
    let (mut random, mut sizes, mut steps) = (Random::seed_from_u64(0), Vec::new(), 0);
    let mut children = Vec::new();
    while sizes.len() < 5 && steps < 2000 {
        let (mut state, mut depth, mut weight, mut size) = (game.root(), 0, 1.0, 1.0);
        while size <= enough && goes_on(depth, max_depth)? {
            job.check_at(steps)?;
            let brood = game.expand(&state, |child| children.push(child));
            size += weight * f64::from(brood.size());
            weight *= f64::from(brood.open);
            (depth, steps) = (depth + 1, steps + 1);
            if children.is_empty() {
                break;
            }
            state = children.swap_remove(random.random_range(0..children.len()));
            children.clear();
        }
        sizes.push(size);
    }
    sizes.sort_by(f64::total_cmp);
    Ok(sizes[(sizes.len() - 1) / 2])
}

/// Whether some depth almost surely holds more than `capacity` unfinished positions.
///
/// Lower bars are tried first, with smaller crowds, so a job that fits pays in step with its size.
pub(crate) fn positions_exceed<G: Game>(
    game: &G,
    max_depth: Option<usize>,
    capacity: usize,
    job: &Job,
) -> Result<bool> {
    let bars = iter::successors(Some(capacity as f64), |bar| (*bar > 1000.0).then(|| bar / 16.0));
    for bar in bars.collect::<Vec<_>>().into_iter().rev() {
        let crowd = ((bar * 100.0).sqrt() as usize).min(capacity / 8);
        if !crowd_finds_more_than(bar, vec![game.root(); crowd], game, max_depth, job)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// This is the birthday problem. Two independent walkers meet among n positions with a chance of
/// at least 1/n, so a crowd of them that seldom meet must be among very many.
fn crowd_finds_more_than<G: Game>(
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
            let moves = game.moves(walker).len();
            let mut tries = (0..4).map(|_| game.play_nth(walker, random.random_range(0..moves)));
            let Some(child) = tries.find(|child| game.payoff(child).is_none()) else { continue };
            if let Some(key) = game.key(&child) {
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

/// The rough number of bits in the counts of all depths together, from one long random game.
pub(crate) fn tally_bits<G: Game>(game: &G, max_depth: Option<usize>, job: &Job) -> Result<f64> {
    let (mut random, mut open) = (Random::seed_from_u64(0), vec![game.root()]);
    let (mut depth, mut bits, mut total) = (0, 0.0, 0.0);
    while !open.is_empty() && goes_on(depth, max_depth)? {
        job.check_at(depth)?;
        bits += (open.len() as f64).log2();
        (depth, total) = (depth + 1, total + bits);
        let state = open.swap_remove(random.random_range(0..open.len()));
        open.clear();
        game.expand(&state, |child| open.push(child));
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
        assert_eq!(exceed(50_000), Ok(true));
        assert_eq!(exceed(850_000), Ok(false));
    }
}
