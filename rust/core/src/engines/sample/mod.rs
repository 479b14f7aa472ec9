//! Estimates a tree's metrics from samples.
//!
//! The work comes in batches that share nothing but the seed. So the result does not depend on
//! which thread or machine ran which batch, and the spread between batches gives the error bars.

mod population;
mod sums;
mod uniform;
mod walks;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus as Random};

pub use population::population;
pub use sums::Sums;
pub use uniform::{games, uniform};
pub use walks::{knuth, playout};

use crate::runtime::error::Result;
use crate::runtime::job::Job;

#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    /// The samples of all the batches together.
    pub samples: u64,
    pub batches: u64,
    /// The batches to run here.
    pub share: Range<u64>,
    pub max_depth: Option<usize>,
    /// The depth at which to give up on a game that may never end.
    pub guard: usize,
    /// No batch but the first two starts after this.
    pub time_limit: Option<Duration>,
}

impl Plan {
    /// Runs `batch` with the size and the random numbers of each batch in the share. The results
    /// end early at the time limit, or with the first batch that runs into the guard.
    fn run(
        &self,
        job: &Job,
        batch: impl Fn(u64, Random) -> Result<Sums> + Sync,
    ) -> Result<Vec<Sums>> {
        let (first_guarded, done) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let count = (self.share.end - self.share.start) as f64;
        let results = job.map(self.share.clone().enumerate(), |(place, index)| {
            let is_late = index >= 2 && self.time_limit.is_some_and(|limit| job.elapsed() > limit);
            if is_late || place > first_guarded.load(Relaxed) {
                return Ok(None);
            }
            let size = self.samples / self.batches + u64::from(index < self.samples % self.batches);
            let sums = batch(size, stream(self.seed, index))?;
            if sums.guarded {
                first_guarded.fetch_min(place, Relaxed);
            }
            job.report((done.fetch_add(1, Relaxed) + 1) as f64 / count);
            Ok(Some(sums))
        })?;
        let kept = first_guarded.into_inner().saturating_add(1);
        Ok(results.into_iter().take(kept).map_while(|sums| sums).collect())
    }

    /// Whether an unfinished node at this depth ends the sample. At the guard, `sums` notes it.
    #[inline]
    fn stops_at(&self, depth: usize, sums: &mut Sums) -> bool {
        let is_cutoff = self.max_depth == Some(depth);
        let is_guard = depth >= self.guard && !is_cutoff;
        sums.guarded |= is_guard;
        is_cutoff || is_guard
    }
}

/// One of a seed's independent streams of random numbers.
fn stream(seed: u64, index: u64) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64().wrapping_add(index))
}
