//! All of a layer that does not depend on the game: its shards' lengths, and how its children are merged.

use std::ops::Range;
use std::sync::Mutex;

use crate::runtime::error::{Error, Result};
use crate::runtime::job::{Job, lock};
use crate::runtime::memory::Lease;
use crate::store::partitions::Pass;

/// The children of one partition take about this much.
const PARTITION_BYTES: usize = 512 << 10;
/// With less memory than this takes, the repeats are not held at all.
const MOST_PASSES: usize = 32;
/// Fewer children than this are not worth scattering, or waking threads for.
const FEW_CHILDREN: usize = 32 << 10;
/// A block of states has about this many children, which stay in the first cache.
pub(super) const CHILDREN_PER_BLOCK: usize = 512;

pub(crate) struct Shape<'a> {
    lengths: Vec<usize>,
    pub len: usize,
    /// For the payload too.
    pub lease: Lease<'a>,
    pub job: &'a Job<'a>,
}

/// Some states of one shard.
pub(crate) struct Block {
    shard: usize,
    range: Range<usize>,
}

impl Block {
    #[inline]
    pub fn of<'a, T>(&self, shards: &'a [Vec<T>]) -> &'a [T] {
        &shards[self.shard][self.range.clone()]
    }
}

/// One of several equal parts of a layer.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub index: usize,
    pub of: usize,
}

impl Part {
    pub(super) const WHOLE: Self = Self { index: 0, of: 1 };
}

/// The stages of merging a layer's children, whatever their states and payload.
pub(super) trait Stages: Sync {
    fn forget_merged(&self);
    /// Frees what has been scattered, and gets ready for so many threads to scatter more.
    fn clear_partitions(&mut self, threads: usize);
    /// Merges all the children, of which so many are expected, without scattering them.
    fn merge_all(&self, expected: usize, keep: Keep) -> Result<()>;
    fn scatter(&self, pass: Pass, part: Part) -> Result<()>;
    fn merge_partition(&self, index: usize, keep: Keep) -> Result<()>;
}

/// Takes the length of a shard of the next layer, and gives its index.
pub(super) type Keep<'a> = &'a (dyn Fn(usize) -> Result<usize> + Sync);

impl<'a> Shape<'a> {
    pub(super) fn empty(job: &'a Job) -> Self {
        Self { lengths: vec![], len: 0, lease: job.empty_lease(), job }
    }

    /// Returns its index.
    pub(super) fn add_shard(&mut self, len: usize, bytes_each: usize) -> Result<usize> {
        self.lengths.push(len);
        self.len += len;
        self.lease.grow(len * bytes_each).map(|()| self.lengths.len() - 1)
    }

    /// The payload of a layer that has none.
    pub fn no_payload(&self) -> Vec<Vec<()>> {
        self.lengths.iter().map(|&len| vec![(); len]).collect()
    }

    /// Does `work` on each thread's part.
    pub fn for_each_part(&self, work: &(dyn Fn(Part) -> Result<()> + Sync)) -> Result<()> {
        if self.lengths.len() == 1 {
            return work(Part::WHOLE);
        }
        let of = self.job.threads();
        self.job.for_each(of, &|index| work(Part { index, of }))
    }

    /// Visits a part, whose states have about `width` moves. `visit` returns the moves that it saw.
    pub fn for_each_block(
        &self,
        Part { index, of }: Part,
        width: usize,
        visit: &mut dyn FnMut(&Block) -> Result<usize>,
    ) -> Result<()> {
        let (size, mut unchecked) = ((CHILDREN_PER_BLOCK / width.max(1)).max(1), 0);
        for (shard, len) in self.lengths.iter().enumerate() {
            let end = len * (index + 1) / of;
            for start in (len * index / of..end).step_by(size) {
                unchecked += size + visit(&Block { shard, range: start..end.min(start + size) })?;
                if unchecked > FEW_CHILDREN {
                    unchecked = 0;
                    self.job.check()?;
                }
            }
        }
        Ok(())
    }

    /// Chooses how to merge, and gives the next layer's shape. A child takes `kept` bytes once it is
    /// merged, and `scattered` before.
    pub(super) fn merge_children(
        &self,
        edges: usize,
        [kept, scattered]: [usize; 2],
        stages: &mut dyn Stages,
    ) -> Result<Self> {
        let (job, memory, next) = (self.job, self.job.memory(), Mutex::new(Self::empty(self.job)));
        let keep = &|len| lock(&next).add_shard(len, kept);
        let take_next = || std::mem::replace(&mut *lock(&next), Self::empty(job));
        let restart = |stages: &mut dyn Stages, threads| {
            take_next();
            stages.forget_merged();
            stages.clear_partitions(threads);
        };
        if edges < FEW_CHILDREN {
            match stages.merge_all(edges, keep) {
                Err(Error::Memory { .. }) => {}
                merged => return merged.map(|()| take_next()),
            }
        }
        let threads = job.threads();
        let all = edges.saturating_mul(kept).div_ceil(PARTITION_BYTES).max(2);
        let repeats = edges.div_ceil(self.len).max(4);
        let mut pass =
            Pass::plan(all.next_multiple_of(threads), edges / threads, repeats, scattered);
        restart(stages, threads);
        let (spare, mut foreseen) = (memory.spare(), 0);
        let mut every_pass = || {
            // Half of the spare memory for scattering leaves the other half for the result.
            while let Some(more) = pass.next(memory.spare() / 2 / threads, MOST_PASSES, job)? {
                pass = more;
                job.for_each(threads, &|index| stages.scatter(pass, Part { index, of: threads }))?;
                job.for_each(pass.count, &|index| stages.merge_partition(index, keep))?;
                stages.clear_partitions(threads);
                foreseen = lock(&next).len * pass.all / (pass.first + pass.count);
            }
            Ok(())
        };
        match every_pass() {
            // Dealing holds every repeat of a child. Without them there may yet be room.
            Err(Error::Memory { .. }) if 2 * kept * foreseen < spare => {
                restart(stages, 0);
                stages.merge_all(0, keep)
            }
            merged => merged,
        }
        .map(|()| take_next())
    }
}
