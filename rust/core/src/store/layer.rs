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

pub(crate) trait Successors<S>: Sync {
    fn each(&self, state: &S, visit: impl FnMut(S));
}

pub(crate) struct Layer<'a, S, C> {
    shards: Vec<Shard<'a, S, C>>,
}

/// One thread's share of a layer.
pub(crate) struct Part<'a, S, C> {
    shards: &'a [Shard<'a, S, C>],
    index: usize,
    parts: usize,
}

impl<'a, S, C> Part<'a, S, C> {
    #[inline(always)]
    pub fn for_each(self, job: &Job, mut visit: impl FnMut(&'a S, &'a C)) -> Result<()> {
        for shard in self.shards {
            let bound = |index: usize| shard.states.len() * index / self.parts;
            let range = bound(self.index)..bound(self.index + 1);
            let entries = shard.states[range.clone()].iter().zip(&shard.cargo[range]);
            accelerated(
                #[inline(always)]
                || {
                    for (step, (state, cargo)) in entries.enumerate() {
                        job.check_at(step)?;
                        visit(state, cargo);
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }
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
        successors: &impl Successors<S>,
        edges: usize,
        cargo_bytes: usize,
        job: &'a Job,
    ) -> Result<Self> {
        let filler = self.first();
        if edges < FEW_CHILDREN {
            let mut merger = Merger::new(edges, filler, cargo_bytes, job)?;
            self.whole().for_each(
                job,
                #[inline(always)]
                |state, cargo| {
                    successors.each(
                        state,
                        #[inline(always)]
                        |child| merger.add(child, cargo.parcel()),
                    );
                },
            )?;
            return Ok(Self { shards: vec![merger.finish()?] });
        }

        let bytes = edges.saturating_mul(size_of::<S>() + cargo_bytes);
        let buckets = bytes.div_ceil(BUCKET_BYTES).max(2).next_multiple_of(job.threads());
        let mut shards = Vec::new();
        match self.deal(successors, edges, buckets, cargo_bytes, &mut shards, job) {
            Err(error @ Error::Memory { .. }) => {
                // Dealing holds every repeat of a child. Without them there may yet be room.
                let (done, found) = (shards.len(), Self { shards }.len());
                if table_bytes::<(S, C)>(found * buckets / done.max(1)) > job.memory().spare() {
                    return Err(error);
                }
                self.gather(successors, cargo_bytes, job)
            }
            dealt => dealt.map(|()| Self { shards }),
        }
    }

    /// Merges the children in one table that grows with the distinct ones.
    #[cold]
    fn gather(
        &self,
        successors: &impl Successors<S>,
        cargo_bytes: usize,
        job: &'a Job,
    ) -> Result<Self> {
        let (mut table, mut lease, mut room) = (HashMap::<S, C>::new(), job.lease(0)?, Ok(()));
        let entries = self.shards.iter().flat_map(|shard| shard.states.iter().zip(&shard.cargo));
        for (step, (state, cargo)) in entries.enumerate() {
            let mut add = |child| {
                if room.is_ok() && table.len() == table.capacity() {
                    let most = 2 * table.len() + 3;
                    room = lease.resize(table_bytes::<(S, C)>(table.len()) + most * cargo_bytes);
                    table.reserve(usize::from(room.is_ok()));
                }
                if room.is_ok() {
                    table.entry(child).or_default().add_parcel(cargo.parcel());
                }
            };
            successors.each(state, &mut add as &mut dyn FnMut(S));
            room.clone().and_then(|()| job.check_at(32 * step + 31))?;
        }
        let kept = job.lease(table.len() * (size_of::<S>() + cargo_bytes))?;
        let (states, cargo) = table.into_iter().unzip();
        Ok(Self { shards: vec![Shard { states, cargo, lease: kept }] })
    }

    /// Deals the children into buckets, and adds each bucket to `shards` once it is merged.
    fn deal(
        &self,
        successors: &impl Successors<S>,
        edges: usize,
        buckets: usize,
        cargo_bytes: usize,
        shards: &mut Vec<Shard<'a, S, C>>,
        job: &'a Job,
    ) -> Result<()> {
        let filler = self.first();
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
                part.for_each(
                    job,
                    #[inline(always)]
                    |state, cargo| {
                        successors.each(
                            state,
                            #[inline(always)]
                            |child| {
                                let bucket =
                                    (u128::from(DEALER.hash_one(child)) * buckets as u128) >> 64;
                                if let Some(pile) =
                                    hand.get_mut((bucket as usize).wrapping_sub(first))
                                    && (pile.len() < pile.capacity() || enlarge(pile, &overflow))
                                {
                                    pile.push((child, cargo.parcel()));
                                }
                            },
                        );
                    },
                )?;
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
