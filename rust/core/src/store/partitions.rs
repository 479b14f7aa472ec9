//! Hash partitioning, which lets equal states be merged in any amount of memory.
//!
//! One big table would miss the cache on every arrival. So the arrivals are first scattered, by hash,
//! into partitions that each fit in the cache, and each partition is then merged on its own. When
//! there is no room for all the partitions, the arrivals are made again for each few: a pass.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::merger::Merger;
use super::payload::Payload;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;

/// Dealing to more partitions than this at once would itself miss the cache.
const MOST_PER_PASS: usize = 4096;
/// For one thread that merges as it goes: the size of a partition, and the passes that it accepts.
const SMALL_PARTITION_BYTES: usize = 128 << 10;
const MOST_PASSES: usize = 256;
/// About how often a state arrives, where the caller cannot tell.
const USUAL_REPEATS: usize = 8;

const DEALER: FixedState = FixedState::with_seed(0x9e37_79b9_7f4a_7c15);

/// Some of the partitions, which are in memory together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pass {
    pub first: usize,
    pub count: usize,
    pub all: usize,
    /// The arrivals that each has room for, and the bytes of one.
    capacity: usize,
    bytes_each: usize,
}

impl Pass {
    /// What comes before the first pass. Equal states share a partition, so `repeats` of each
    /// make the partitions uneven.
    pub fn plan(all: usize, arrivals: usize, repeats: usize, bytes_each: usize) -> Self {
        let expected = arrivals / all;
        let capacity = expected + 4 * expected.isqrt() * repeats.isqrt() + 16;
        Self { first: 0, count: 0, all, capacity, bytes_each }
    }

    /// The next pass that fits in `room`. It is an error if more than `most` would be needed.
    pub fn next(self, room: usize, most: usize, job: &Job) -> Result<Option<Self>> {
        let first = self.first + self.count;
        let left @ 1.. = self.all - first else { return Ok(None) };
        let affordable = (room / (self.capacity * self.bytes_each)).clamp(1, MOST_PER_PASS);
        let passes = left.div_ceil(affordable);
        if passes > most && affordable < MOST_PER_PASS / 2 {
            return Err(job.out_of_memory());
        }
        Ok(Some(Self { first, count: left.div_ceil(passes), ..self }))
    }

    fn bytes(self) -> usize {
        self.count * self.capacity * self.bytes_each
    }
}

/// The arrivals that one thread has scattered in one pass, each with a `P`.
pub(crate) struct Partitions<'a, S, P> {
    pub lists: Vec<Vec<(S, P)>>,
    room: Room<'a>,
}

struct Room<'a> {
    pass: Pass,
    lease: Lease<'a>,
    /// Whether an arrival was lost, because its partition could not grow.
    has_overflowed: bool,
    job: &'a Job<'a>,
}

impl<'a, S: Copy + Hash, P> Partitions<'a, S, P> {
    pub fn new(job: &'a Job) -> Self {
        let (pass, lease) = (Pass::default(), job.empty_lease());
        Self { lists: Vec::new(), room: Room { pass, lease, has_overflowed: false, job } }
    }

    /// From now on it holds those arrivals which belong to this pass.
    #[inline(never)]
    pub fn start(&mut self, pass: Pass) -> Result<()> {
        self.room.pass = pass;
        self.room.lease.resize(pass.bytes())?;
        self.lists.truncate(pass.count);
        for index in 0..pass.count {
            if index == self.lists.len() {
                self.lists.push(Vec::new());
            }
            if !(pass.capacity..2 * pass.capacity).contains(&self.lists[index].capacity()) {
                self.lists[index] = Vec::with_capacity(pass.capacity);
            }
        }
        Ok(())
    }

    /// Fails if an arrival has been lost.
    pub fn check(&self) -> Result<()> {
        self.room.check()
    }

    #[inline(always)]
    pub fn add(&mut self, state: S, sent: P) {
        let Pass { first, all, .. } = self.room.pass;
        let partition = (u128::from(DEALER.hash_one(state)) * all as u128) >> 64;
        if let Some(list) = self.lists.get_mut((partition as usize).wrapping_sub(first))
            && (list.len() < list.capacity() || self.room.may_double(list.len()))
        {
            list.push((state, sent));
        }
    }
}

impl Room<'_> {
    fn check(&self) -> Result<()> {
        if self.has_overflowed { Err(self.job.out_of_memory()) } else { Ok(()) }
    }

    /// For a partition that a much repeated state has filled.
    #[cold]
    fn may_double(&mut self, arrivals: usize) -> bool {
        let more = 2 * arrivals * self.pass.bytes_each;
        self.has_overflowed = self.has_overflowed || self.lease.grow(more).is_err();
        !self.has_overflowed
    }

    /// The pass after this one, for one of the job's threads that merges on its own.
    #[inline(never)]
    fn next_alone(&self, pass: Pass) -> Result<Option<Pass>> {
        pass.next(self.bytes_alone(), MOST_PASSES, self.job)
    }

    #[inline(never)]
    fn plan_alone(&self, arrivals: usize, bytes_each: usize) -> Pass {
        let partition_bytes = SMALL_PARTITION_BYTES.min(self.bytes_alone() / 8 + 1);
        let all = (arrivals * bytes_each).div_ceil(partition_bytes).max(1);
        Pass::plan(all, arrivals, USUAL_REPEATS, bytes_each)
    }

    fn bytes_alone(&self) -> usize {
        (self.pass.bytes() + self.job.memory().spare()) / (2 * self.job.threads())
    }
}

type Take<'a, S, C> = &'a mut dyn FnMut(&[S], &[C]) -> Result<()>;

impl<S: Copy + Eq + Hash, C: Payload> Partitions<'_, S, C> {
    /// Runs every pass on this thread. `scatter` adds up to so many arrivals, whose payload owns
    /// `heap_bytes` each. `take` gets the distinct states with their payload, some at a time.
    pub fn merge(
        &mut self,
        merger: &mut Merger<S, C>,
        arrivals: usize,
        heap_bytes: usize,
        scatter: &mut dyn FnMut(&mut Self) -> Result<()>,
        take: Take<S, C>,
    ) -> Result<()> {
        let mut pass = self.room.plan_alone(arrivals, size_of::<(S, C)>() + heap_bytes);
        while let Some(next) = self.room.next_alone(pass)? {
            pass = next;
            self.start(pass)?;
            scatter(self)?;
            self.check()?;
            for list in &mut self.lists {
                let Some((filler, _)) = list.first() else { continue };
                self.room.job.check()?;
                merger.clear();
                merger.make_room(list.len(), filler, size_of::<C>() + heap_bytes)?;
                list.iter().for_each(|(state, payload)| merger.add(*state, payload.send()));
                list.clear();
                let (states, payload) = merger.merged();
                take(states, payload)?;
            }
        }
        Ok(())
    }
}
