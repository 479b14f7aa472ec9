//! The distinct positions of one depth, and the step to those of the next.
//!
//! One big hash table would miss the cache on every move. So the children are first dealt, by
//! hash, into buckets that each fit in the cache, and each bucket is then merged on its own. Neither
//! stage needs a lock. When memory is short, a few buckets are done at a time.

use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::shard::{Cargo, Merger, Shard};
use crate::runtime::cpu::accelerated;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

/// The children of one bucket take about this much.
const BUCKET_BYTES: usize = 512 << 10;
/// Dealing to more buckets than this at once would itself miss the cache.
const BUCKETS_PER_PASS: usize = 4096;
/// Fewer children than this are not worth dealing, or waking threads for.
const FEW_CHILDREN: usize = 32 << 10;

const DEALER: FixedState = FixedState::with_seed(0x9e37_79b9_7f4a_7c15);

/// A block of states has about this many children, which stay in the first cache.
const CHILDREN_PER_BLOCK: usize = 512;

/// Lists the children of each state, and notes where each one's end.
///
/// A game is asked a block at a time, so that its code is compiled once for all kinds of cargo.
pub(crate) type Successors<'a, S> = &'a (dyn Fn(&[S], &mut Vec<S>, &mut Vec<usize>) + Sync);

pub(crate) struct Layer<'a, S, C> {
    shards: Vec<Shard<'a, S, C>>,
}

/// One thread's share of a layer.
pub(crate) struct Part<'a, S, C> {
    shards: &'a [Shard<'a, S, C>],
    index: usize,
    parts: usize,
}

impl<'a, S: Copy, C> Part<'a, S, C> {
    /// The states and their cargo, in blocks of at most this size.
    pub fn blocks(self, size: usize) -> impl Iterator<Item = (&'a [S], &'a [C])> {
        self.shards.iter().flat_map(move |shard| {
            let bound = |index: usize| shard.states.len() * index / self.parts;
            let range = bound(self.index)..bound(self.index + 1);
            shard.states[range.clone()].chunks(size).zip(shard.cargo[range].chunks(size))
        })
    }

    /// Visits each child with its parent's cargo.
    #[inline(always)]
    fn for_each_child(
        self,
        step: Step<S>,
        job: &Job,
        mut visit: impl FnMut(S, &'a C),
    ) -> Result<()> {
        let (mut children, mut ends) = (Vec::new(), Vec::new());
        for (index, (states, cargo)) in self.blocks(step.block).enumerate() {
            job.check_at(16 * index + 15)?;
            children.clear();
            ends.clear();
            (step.successors)(states, &mut children, &mut ends);
            let mut start = 0;
            for (cargo, &end) in cargo.iter().zip(&ends) {
                children[start..end].iter().for_each(|&child| visit(child, cargo));
                start = end;
            }
        }
        Ok(())
    }
}

/// How to get from one layer to the next.
#[derive(Clone, Copy)]
struct Step<'a, S> {
    successors: Successors<'a, S>,
    /// The states to ask about at once.
    block: usize,
    /// The children, counting repeats.
    edges: usize,
    cargo_bytes: usize,
}

impl<'a, S: Copy + Eq + Hash + Send + Sync, C: Cargo> Layer<'a, S, C> {
    pub fn single(state: S, cargo: C, job: &'a Job) -> Result<Self> {
        let shard = Shard { states: vec![state], cargo: vec![cargo], lease: job.lease(0)? };
        Ok(Self { shards: vec![shard] })
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.states.len()).sum()
    }

    pub fn first(&self) -> S {
        *self.shards.iter().find_map(|shard| shard.states.first()).expect("the layer is not empty")
    }

    /// Does `work` on each thread's part, and combines the results.
    pub fn fold<R: Send>(
        &self,
        job: &Job,
        work: impl Fn(Part<S, C>) -> Result<R> + Sync,
        combine: impl FnMut(R, R) -> R,
    ) -> Result<R> {
        if self.shards.len() == 1 {
            return work(self.whole());
        }
        let results = job.map(self.parts(job.threads()), work)?;
        Ok(results.into_iter().reduce(combine).expect("a job has a thread"))
    }

    /// The same positions, each with a cargo that takes `cargo_bytes`.
    pub fn widen<D: Send>(
        self,
        widen: impl Fn(C) -> D + Sync,
        cargo_bytes: usize,
        job: &Job,
    ) -> Result<Layer<'a, S, D>> {
        let shards = job.map(self.shards, |Shard { states, cargo, mut lease }| {
            lease.resize(states.len() * (size_of::<S>() + cargo_bytes))?;
            Ok(Shard { states, cargo: cargo.into_iter().map(&widen).collect(), lease })
        })?;
        Ok(Layer { shards })
    }

    /// The layer of the distinct successors, of which there are `edges` counting repeats.
    pub fn advance(
        &self,
        successors: Successors<S>,
        edges: usize,
        cargo_bytes: usize,
        job: &'a Job,
    ) -> Result<Self> {
        let block = (CHILDREN_PER_BLOCK * self.len() / edges.max(1)).clamp(1, CHILDREN_PER_BLOCK);
        let step = Step { successors, block, edges, cargo_bytes };
        if edges < FEW_CHILDREN
            && let Ok(mut merger) = Merger::new(edges, self.first(), cargo_bytes, job)
        {
            self.whole()
                .for_each_child(step, job, |child, cargo| merger.add(child, cargo.parcel()))?;
            return Ok(Self { shards: vec![merger.finish()?] });
        }

        let bytes = edges.saturating_mul(size_of::<S>() + cargo_bytes);
        let buckets = bytes.div_ceil(BUCKET_BYTES).max(2).next_multiple_of(job.threads());
        let mut shards = Vec::new();
        match self.deal(step, buckets, &mut shards, job) {
            Err(error @ Error::Memory { .. }) => {
                // Dealing holds every repeat of a child. Without them there may yet be room.
                let (done, found) = (shards.len(), Self { shards }.len());
                if table_bytes::<(S, C)>(found * buckets / done.max(1)) > job.memory().spare() {
                    return Err(error);
                }
                self.gather(step, job)
            }
            dealt => dealt.map(|()| Self { shards }),
        }
    }

    /// Merges the children in one table that grows with the distinct ones.
    #[cold]
    fn gather(&self, step: Step<S>, job: &'a Job) -> Result<Self> {
        let (mut table, mut lease, mut room) = (HashMap::<S, C>::new(), job.lease(0)?, Ok(()));
        let cargo_bytes = step.cargo_bytes;
        self.whole().for_each_child(step, job, |child, cargo| {
            if room.is_ok() && table.len() == table.capacity() {
                let most = 2 * table.len() + 3;
                room = lease.resize(table_bytes::<(S, C)>(table.len()) + most * cargo_bytes);
                table.reserve(usize::from(room.is_ok()));
            }
            if room.is_ok() {
                table.entry(child).or_default().add_parcel(cargo.parcel());
            }
        })?;
        room?;
        let kept = job.lease(table.len() * (size_of::<S>() + cargo_bytes))?;
        let (states, cargo) = table.into_iter().unzip();
        Ok(Self { shards: vec![Shard { states, cargo, lease: kept }] })
    }

    /// Deals the children into buckets, and adds each bucket to `shards` once it is merged.
    fn deal(
        &self,
        step: Step<S>,
        buckets: usize,
        shards: &mut Vec<Shard<'a, S, C>>,
        job: &'a Job,
    ) -> Result<()> {
        let (filler, Step { edges, cargo_bytes, .. }) = (self.first(), step);
        let expected = edges / buckets / job.threads();
        let room = expected + 4 * expected.isqrt() * self.most_repeats(edges).isqrt() + 16;
        let bucket_bytes = job.threads() * room * size_of::<(S, C::Parcel<'_>)>();
        while shards.len() < buckets {
            // Half of the spare memory for dealing leaves the other half for the result.
            let affordable = job.memory().spare() / 2 / bucket_bytes;
            let left = buckets - shards.len();
            let count = left.div_ceil(left.div_ceil(affordable.clamp(1, BUCKETS_PER_PASS)));
            if count * 32 < left && count < BUCKETS_PER_PASS / 2 {
                return Err(job.memory().exceeded());
            }
            let (first, _lease) = (shards.len(), job.lease(count * bucket_bytes)?);
            let overflow = Mutex::new(job.lease(0));

            let mut hands = job.map(self.parts(job.threads()), |part| {
                let mut hand: Vec<_> = (0..count).map(|_| Vec::with_capacity(room)).collect();
                part.for_each_child(step, job, |child, cargo| {
                    let bucket = (u128::from(DEALER.hash_one(child)) * buckets as u128) >> 64;
                    if let Some(pile) = hand.get_mut((bucket as usize).wrapping_sub(first))
                        && (pile.len() < pile.capacity() || enlarge(pile, &overflow))
                    {
                        pile.push((child, cargo.parcel()));
                    }
                })?;
                Ok(hand.into_iter())
            })?;

            let _overflow = overflow.into_inner().expect("leasing does not panic")?;
            let piles = |_| hands.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>();
            shards.extend(job.map((0..count).map(piles), |piles| {
                let mut merger =
                    Merger::new(piles.iter().map(Vec::len).sum(), filler, cargo_bytes, job)?;
                for pile in piles {
                    pile.into_iter().for_each(|(child, parcel)| merger.add(child, parcel));
                }
                merger.finish()
            })?);
        }
        Ok(())
    }

    /// About how often one child is repeated. Repeats share a bucket, which makes buckets uneven.
    fn most_repeats(&self, edges: usize) -> usize {
        edges.div_ceil(self.len()).max(4)
    }

    fn whole(&self) -> Part<'_, S, C> {
        Part { shards: &self.shards, index: 0, parts: 1 }
    }

    fn parts(&self, parts: usize) -> impl Iterator<Item = Part<'_, S, C>> {
        (0..parts).map(move |index| Part { shards: &self.shards, index, parts })
    }

    /// Keeps only the positions for which `keep` holds.
    pub fn retain(&mut self, mut keep: impl FnMut(&S) -> bool) {
        for shard in &mut self.shards {
            let entries = shard.states.iter().zip(shard.cargo.drain(..));
            (shard.states, shard.cargo) = entries.filter(|(state, _)| keep(state)).unzip();
        }
    }
}

/// Makes more room in a pile that a much repeated child has filled, unless the lease has failed.
#[cold]
fn enlarge<T>(pile: &mut Vec<T>, overflow: &Mutex<Result<Lease>>) -> bool {
    let mut overflow = overflow.lock().expect("leasing does not panic");
    let Ok(lease) = &mut *overflow else { return false };
    match lease.grow(2 * size_of_val(pile.as_slice())) {
        Ok(()) => pile.reserve_exact(pile.len()),
        Err(error) => *overflow = Err(error),
    }
    overflow.is_ok()
}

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
