//! The hot loops that scatter a layer's children and merge them.

use std::hash::Hash;
use std::mem::take;
use std::sync::Mutex;

use super::shape::{Keep, Part, Stages};
use super::states::{Layer, Step};
use crate::runtime::error::Result;
use crate::runtime::job::lock;
use crate::store::merger::Merger;
use crate::store::partitions::{Partitions, Pass};
use crate::store::payload::Payload;
use crate::store::shards::Shards;

impl<S: Copy + Eq + Hash + Send + Sync> Layer<'_, S> {
    /// Becomes the layer of its distinct children, each with the sum of its parents' payload.
    #[inline(never)]
    pub fn advance<C: Payload>(&mut self, payload: &mut Vec<Vec<C>>, step: Step<S>) -> Result<()> {
        (*self, *payload) = self.merged(payload, step)?;
        Ok(())
    }

    fn merged<C: Payload>(&self, payload: &[Vec<C>], step: Step<S>) -> Result<(Self, Vec<Vec<C>>)> {
        let (states, sums) = (Shards::new(), Shards::new());
        let mut children = Children { layer: self, payload, step, scattered: vec![], states, sums };
        let bytes = [size_of::<S>() + step.payload_bytes, size_of::<(S, C::Sent<'_>)>()];
        let shape = self.shape.merge_children(step.edges, bytes, &mut children)?;
        Ok((Self { shards: children.states.take(), shape }, children.sums.take()))
    }
}

struct Children<'a, 'j, S, C: Payload> {
    layer: &'a Layer<'j, S>,
    payload: &'a [Vec<C>],
    step: Step<'a, S>,
    /// By each thread.
    scattered: Vec<Mutex<Partitions<'j, S, C::Sent<'a>>>>,
    /// The next layer.
    states: Shards<S>,
    sums: Shards<C>,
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
            merger.finish(keep(len)?, &self.states, &self.sums);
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::runtime::job::Job;
    use crate::store::layer::states::in_blocks;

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
