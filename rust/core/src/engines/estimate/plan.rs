//! The batches of an estimate, and the random numbers of each.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use rand::{Rng, SeedableRng};

use super::sums::Sums;
use crate::runtime::error::{MAX_DEPTH, Result};
use crate::runtime::job::Job;
pub(super) use crate::runtime::random::Random;

/// Where sampling gives up on a game that may never end.
const DEPTH_GUARD: usize = 10_000;

#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    /// The samples of all the batches together.
    pub samples: u64,
    pub batches: u64,
    /// The batches to run here.
    pub share: Range<u64>,
    pub max_depth: Option<usize>,
    /// No batch but the first two starts after this.
    pub time_limit: Option<Duration>,
}

impl Plan {
    /// Runs `batch` with the size and the random numbers of each batch in the share. The results
    /// end early at the time limit, or with the first batch that runs into the guard.
    pub(super) fn run(
        &self,
        job: &Job,
        batch: &(dyn Fn(u64, Random) -> Result<Sums> + Sync),
    ) -> Result<Vec<Sums>> {
        let (first_guarded, done) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let count = (self.share.end - self.share.start) as f64;
        let results = job.map(self.share.clone().enumerate(), |(index, number)| {
            let is_late = number >= 2 && self.time_limit.is_some_and(|limit| job.elapsed() > limit);
            if is_late || index > first_guarded.load(Relaxed) {
                return Ok(None);
            }
            let size =
                self.samples / self.batches + u64::from(number < self.samples % self.batches);
            let sums = batch(size, stream(self.seed, number))?;
            if sums.guarded {
                first_guarded.fetch_min(index, Relaxed);
            }
            job.report((done.fetch_add(1, Relaxed) + 1) as f64 / count);
            Ok(Some(sums))
        })?;
        let kept = first_guarded.into_inner().saturating_add(1);
        Ok(results.into_iter().take(kept).map_while(|sums| sums).collect())
    }

    pub(super) fn guard(&self, height: Option<usize>) -> usize {
        if self.max_depth.or(height).is_some() { MAX_DEPTH } else { DEPTH_GUARD }
    }

    /// Whether an unfinished node at this depth ends the sample. At the guard, `sums` notes it.
    #[inline]
    pub(super) fn stops_at(&self, depth: usize, guard: usize, sums: &mut Sums) -> bool {
        let is_cutoff = self.max_depth == Some(depth);
        let is_guard = depth >= guard && !is_cutoff;
        sums.guarded |= is_guard;
        is_cutoff || is_guard
    }
}

/// One of a seed's independent streams of random numbers.
pub(super) fn stream(seed: u64, number: u64) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64().wrapping_add(number))
}
