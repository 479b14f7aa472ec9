//! The distinct positions of one depth, and the step to those of the next.
//!
//! Each thread scatters the children of its share into [`Partitions`] of its own, and then each
//! partition is merged by one thread. So neither stage waits for a lock.

use std::hash::Hash;
use std::mem::take;
use std::ops::Range;
use std::sync::Mutex;

use super::merger::Merger;
use super::partitions::{Partitions, Pass};
use super::payload::Payload;
use super::shards::Shards;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::{Job, lock};
use crate::runtime::memory::Lease;

/// The children of one partition take about this much.
const PARTITION_BYTES: usize = 512 << 10;
/// With less memory than this takes, the repeats are not held at all.
const MOST_PASSES: usize = 32;
/// Fewer children than this are not worth scattering, or waking threads for.
const FEW_CHILDREN: usize = 32 << 10;
/// A block of states has about this many children, which stay in the first cache.
const CHILDREN_PER_BLOCK: usize = 512;

/// Lists the children of each state, and notes where each one's end.
///
/// A game is asked a block at a time, so that its code is compiled once for all kinds of payload.
pub(crate) type Successors<'a, S> = &'a (dyn Fn(&[S], &mut Vec<S>, &mut Vec<usize>) + Sync);

/// [`Successors`] from a function that lists the children of one state.
pub(crate) fn in_blocks<S>(
    list: impl Fn(&S, &mut Vec<S>) + Sync,
) -> impl Fn(&[S], &mut Vec<S>, &mut Vec<usize>) + Sync {
    move |states, children, ends| {
        accelerated(
            #[inline(always)]
            || {
                for state in states {
                    list(state, children);
                    ends.push(children.len());
                }
            },
        );
    }
}

/// The states lie in shards, one from each partition. Their payload lies in lists of the same shape,
/// which the caller holds.
pub(crate) struct Layer<'a, S> {
    shards: Vec<Vec<S>>,
    pub shape: Shape<'a>,
}

/// All of a layer that does not depend on the game.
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
    const WHOLE: Self = Self { index: 0, of: 1 };
}

/// How to get from one layer to the next.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a, S> {
    pub successors: Successors<'a, S>,
    /// The children, counting repeats.
    pub edges: usize,
    pub payload_bytes: usize,
}

/// Takes a block, the children of its states, and where each one's end.
type Visit<'a, S> = &'a mut dyn FnMut(&Block, &[S], &[usize]) -> Result<()>;

impl<'a, S: Copy + Eq + Hash + Send + Sync> Layer<'a, S> {
    pub fn of(states: Vec<S>, job: &'a Job) -> Result<Self> {
        let mut layer = Self::empty(job);
        layer.push(states).map(|()| layer)
    }

    fn empty(job: &'a Job) -> Self {
        Self { shards: vec![], shape: Shape::empty(job) }
    }

    #[inline(never)]
    fn push(&mut self, states: Vec<S>) -> Result<()> {
        if !states.is_empty() {
            self.shape.add_shard(states.len(), size_of::<S>())?;
            self.shards.push(states);
        }
        Ok(())
    }

    pub fn states(&self, block: &Block) -> &[S] {
        block.of(&self.shards)
    }

    pub fn shards(&self) -> &[Vec<S>] {
        &self.shards
    }

    pub fn first(&self) -> &S {
        &self.shards[0][0]
    }

    /// Keeps only the states for which `keep` holds, in a layer with no payload.
    pub fn retain(&mut self, keep: &mut dyn FnMut(&S) -> Result<bool>) -> Result<()> {
        let old = std::mem::replace(self, Self::empty(self.shape.job));
        let (shards, _lease) = (old.shards, old.shape.lease);
        for mut shard in shards {
            self.shape.job.check()?;
            let mut kept = 0;
            for index in 0..shard.len() {
                shard[kept] = shard[index];
                kept += usize::from(keep(&shard[index])?);
            }
            shard.truncate(kept);
            shard.shrink_to_fit();
            self.push(shard)?;
        }
        Ok(())
    }

    /// Becomes the layer of its distinct children, each with the sum of its parents' payload.
    #[inline(never)]
    pub fn advance<C: Payload>(&mut self, payload: &mut Vec<Vec<C>>, step: Step<S>) -> Result<()> {
        let (states, sums) = (Shards::new(), Shards::new());
        let bytes = [size_of::<S>() + step.payload_bytes, size_of::<(S, C::Sent<'_>)>()];
        self.shape = {
            let mut children = Children {
                layer: self,
                payload,
                step,
                scattered: vec![],
                states: &states,
                sums: &sums,
            };
            self.shape.merge_children(step.edges, bytes, &mut children)?
        };
        (self.shards, *payload) = (states.take(), sums.take());
        Ok(())
    }

    #[inline(never)]
    fn for_each_block(&self, part: Part, step: Step<S>, visit: Visit<S>) -> Result<()> {
        let room = step.edges.min(CHILDREN_PER_BLOCK);
        let (mut children, mut ends) = (Vec::with_capacity(room), Vec::with_capacity(room));
        self.shape.for_each_block(part, step.edges / self.shape.len, &mut |block| {
            children.clear();
            ends.clear();
            (step.successors)(self.states(block), &mut children, &mut ends);
            visit(block, &children, &ends).map(|()| children.len())
        })
    }
}

/// The stages of merging a layer's children, whatever their states and payload.
trait Stages: Sync {
    fn forget_merged(&self);
    /// Frees what has been scattered, and gets ready for so many threads to scatter more.
    fn clear_partitions(&mut self, threads: usize);
    /// Merges all the children, of which so many are expected, without scattering them.
    fn merge_all(&self, expected: usize, keep: Keep) -> Result<()>;
    fn scatter(&self, pass: Pass, part: Part) -> Result<()>;
    fn merge_partition(&self, index: usize, keep: Keep) -> Result<()>;
}

/// Takes the length of a shard of the next layer, and gives its index.
type Keep<'a> = &'a (dyn Fn(usize) -> Result<usize> + Sync);

struct Children<'a, 'j, S, C: Payload> {
    layer: &'a Layer<'j, S>,
    payload: &'a [Vec<C>],
    step: Step<'a, S>,
    /// By each thread.
    scattered: Vec<Mutex<Partitions<'j, S, C::Sent<'a>>>>,
    /// The next layer.
    states: &'a Shards<S>,
    sums: &'a Shards<C>,
}

impl<S: Copy + Eq + Hash + Send + Sync, C: Payload> Stages for Children<'_, '_, S, C> {
    fn forget_merged(&self) {
        self.states.take();
        self.sums.take();
    }

    fn clear_partitions(&mut self, threads: usize) {
        self.scattered.clear();
        for _ in 0..threads {
            self.scattered.push(Mutex::new(Partitions::new(self.layer.shape.job)));
        }
    }

    fn merge_all(&self, expected: usize, keep: Keep) -> Result<()> {
        let mut merger = Merger::new(self.layer.shape.job);
        self.make_room(&mut merger, expected)?;
        self.layer.for_each_block(Part::WHOLE, self.step, &mut |block, children, ends| {
            self.make_room(&mut merger, children.len())?;
            for_each_child(children, ends, block.of(self.payload), |child, sent| {
                merger.add(child, sent);
            });
            Ok(())
        })?;
        self.keep(&mut merger, keep)
    }

    fn scatter(&self, pass: Pass, part: Part) -> Result<()> {
        let partitions = &mut *lock(&self.scattered[part.index]);
        partitions.start(pass)?;
        self.layer.for_each_block(part, self.step, &mut |block, children, ends| {
            for_each_child(children, ends, block.of(self.payload), |child, sent| {
                partitions.add(child, sent);
            });
            partitions.check()
        })
    }

    fn merge_partition(&self, index: usize, keep: Keep) -> Result<()> {
        let (mut lists, mut arrivals) = (Vec::with_capacity(self.scattered.len()), 0);
        for partitions in &self.scattered {
            let list = take(&mut lock(partitions).lists[index]);
            arrivals += list.len();
            lists.push(list);
        }
        let mut merger = Merger::new(self.layer.shape.job);
        self.make_room(&mut merger, arrivals)?;
        for list in &mut lists {
            take(list).iter().for_each(|&(child, sent)| merger.add(child, sent));
        }
        self.keep(&mut merger, keep)
    }
}

impl<S: Copy + Eq + Hash + Send + Sync, C: Payload> Children<'_, '_, S, C> {
    #[inline(never)]
    fn make_room(&self, merger: &mut Merger<S, C>, more: usize) -> Result<()> {
        merger.make_room(more, self.layer.first(), self.step.payload_bytes)
    }

    #[inline(never)]
    fn keep(&self, merger: &mut Merger<S, C>, keep: Keep) -> Result<()> {
        if let len @ 1.. = merger.merged().0.len() {
            merger.finish(keep(len)?, self.states, self.sums);
        }
        Ok(())
    }
}

/// Visits each child with its parent's payload.
#[inline(always)]
fn for_each_child<'c, S: Copy, C: Payload>(
    children: &[S],
    ends: &[usize],
    payload: &'c [C],
    mut visit: impl FnMut(S, C::Sent<'c>),
) {
    let mut start = 0;
    for (payload, &end) in payload.iter().zip(ends) {
        children[start..end].iter().for_each(|&child| visit(child, payload.send()));
        start = end;
    }
}

impl<'a> Shape<'a> {
    fn empty(job: &'a Job) -> Self {
        Self { lengths: vec![], len: 0, lease: job.empty_lease(), job }
    }

    /// Returns its index.
    fn add_shard(&mut self, len: usize, bytes_each: usize) -> Result<usize> {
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
    fn merge_children(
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Whatever the memory allows, the children are merged rightly or not at all.
    fn check_under_many_limits(child: &(dyn Fn(u64, u64) -> u64 + Sync)) {
        let (parents, width) = (20_000, 16);
        let mut expected = BTreeMap::new();
        for (parent, index) in (0..parents).flat_map(|p| (0..width).map(move |i| (p, i))) {
            *expected.entry(child(parent, index)).or_insert(0) += parent;
        }
        let list = |&parent: &u64, children: &mut Vec<_>| {
            children.extend((0..width).map(|index| child(parent, index)));
        };
        let (successors, edges) = (&in_blocks(list), (parents * width) as usize);
        let mut merged = 0;
        for limit in (2..40).map(|step| step * step * 10_000 + 200_000) {
            let job = Job::new(Some(1), Some(limit), &|_| Ok(()));
            let mut layer = Layer::of((0..parents).collect(), &job).unwrap();
            let mut sums: Vec<Vec<u64>> = vec![(0..parents).collect()];
            match layer.advance(&mut sums, Step { successors, edges, payload_bytes: 8 }) {
                Err(error) => assert_eq!(error.kind(), "memory"),
                Ok(()) => {
                    let mut found: Vec<_> =
                        layer.shards.concat().into_iter().zip(sums.concat()).collect();
                    found.sort_unstable();
                    assert!(found.into_iter().eq(expected.clone()), "within {limit} bytes");
                    merged += 1;
                }
            }
        }
        assert!((1..38).contains(&merged), "{merged} limits were enough");
    }

    #[test]
    fn even_children_are_merged_in_any_memory() {
        check_under_many_limits(&|parent, index| parent + 3 * index);
    }

    /// It does so in the first pass or in a later one, as its hash has it.
    #[test]
    fn a_child_that_overflows_its_partition_is_neither_lost_nor_counted_twice() {
        for repeated in 1_000_000..1_000_004 {
            check_under_many_limits(&|parent, index| if index == 0 { parent } else { repeated });
        }
    }
}
