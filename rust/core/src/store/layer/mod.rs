//! The distinct positions of one depth, and the step to those of the next.
//!
//! Each thread scatters the children of its share into partitions of its own, and then each
//! partition is merged by one thread. So neither stage waits for a lock.

mod children;
mod shape;

use std::hash::Hash;

use super::payload::Payload;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
pub(crate) use shape::{Block, Shape};
use shape::{CHILDREN_PER_BLOCK, Part};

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
        (*self, *payload) = children::merged(self, payload, step)?;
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
