//! The hot loops that scatter a layer's children and merge them.

use std::hash::Hash;
use std::mem::take;
use std::sync::Mutex;

use super::shape::{Keep, Part, Stages};
use super::{Layer, Step};
use crate::runtime::error::Result;
use crate::runtime::job::lock;
use crate::store::merger::Merger;
use crate::store::partitions::{Partitions, Pass};
use crate::store::payload::Payload;
use crate::store::shards::Shards;

/// The next layer, and its payload.
pub(super) fn merged<'j, S: Copy + Eq + Hash + Send + Sync, C: Payload>(
    layer: &Layer<'j, S>,
    payload: &[Vec<C>],
    step: Step<S>,
) -> Result<(Layer<'j, S>, Vec<Vec<C>>)> {
    let (states, sums) = (Shards::new(), Shards::new());
    let mut children = Children { layer, payload, step, scattered: vec![], states, sums };
    let bytes = [size_of::<S>() + step.payload_bytes, size_of::<(S, C::Sent<'_>)>()];
    let shape = layer.shape.merge_children(step.edges, bytes, &mut children)?;
    Ok((Layer { shards: children.states.take(), shape }, children.sums.take()))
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
