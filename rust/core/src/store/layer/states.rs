//! A layer's states, and how their children are listed.

use std::hash::Hash;

use super::shape::{Block, CHILDREN_PER_BLOCK, Part, Shape};
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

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
    pub(super) shards: Vec<Vec<S>>,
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

    #[inline(never)]
    pub(super) fn for_each_block(&self, part: Part, step: Step<S>, visit: Visit<S>) -> Result<()> {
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
