//! Hash aggregation: the table that merges equal states, and adds up their payload.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

use super::payload::Payload;
use super::shards::Shards;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;

const VACANT: u32 = u32::MAX;

/// Whether a state is new is a coin toss, on which a `KeyTable` would mispredict a branch. Here a
/// new state and a known one take the same path.
///
/// States keep the order of their arrival, so that neighbours' big counters stay in the cache
/// together. The payload lies apart from them, so that no padding falls between.
pub(crate) struct Merger<'a, S, C> {
    table: Table<'a, S>,
    payload: Vec<C>,
}

/// The part that is compiled once for all kinds of payload.
struct Table<'a, S> {
    /// Open addressing. A slot holds an index in `states`.
    slots: Vec<u32>,
    /// The first `len` are distinct, and the rest are room.
    states: Vec<S>,
    len: usize,
    lease: Lease<'a>,
}

impl<'a, S: Copy + Eq + Hash, C: Payload> Merger<'a, S, C> {
    pub fn new(job: &'a Job) -> Self {
        let table = Table { slots: vec![], states: vec![], len: 0, lease: job.empty_lease() };
        Self { table, payload: vec![] }
    }

    /// Makes room for more arrivals, whose payload may take `payload_bytes`. `filler` is any state.
    #[inline]
    pub fn make_room(&mut self, more: usize, filler: &S, payload_bytes: usize) -> Result<()> {
        let most = self.table.len + more;
        if most > self.table.states.len() || 2 * most > self.table.slots.len() {
            self.table.grow(most, filler, size_of::<(S, C)>() + size_of::<S>() + payload_bytes)?;
            lengthen(&mut self.payload, self.table.states.len());
        }
        Ok(())
    }

    #[inline(always)]
    pub fn add(&mut self, state: S, sent: C::Sent<'_>) {
        self.payload[self.table.index_of(state)].add_sent(sent);
    }

    pub fn merged(&self) -> (&[S], &[C]) {
        (&self.table.states[..self.table.len], &self.payload[..self.table.len])
    }

    /// Empties it for other arrivals, without the cost of fresh memory.
    pub fn clear(&mut self) {
        self.payload[..self.table.len].fill_with(C::default);
        self.table.slots.clear();
        self.table.len = 0;
    }

    /// Hands in the distinct states and their payload under this index, with no room to spare.
    #[inline]
    pub fn finish(&mut self, index: usize, states: &Shards<S>, payload: &Shards<C>) {
        put_first(&mut self.table.states, self.table.len, states, index);
        put_first(&mut self.payload, self.table.len, payload, index);
    }
}

impl<S: Copy + Eq + Hash> Table<'_, S> {
    #[inline(always)]
    fn index_of(&mut self, state: S) -> usize {
        self.states[self.len] = state;
        let mut slot = FixedState::default().hash_one(state) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let known = self.slots[slot];
            let index = (known as usize).min(self.len);
            if self.states[index] == state {
                self.slots[slot] = index as u32;
                self.len += usize::from(known == VACANT);
                return index;
            }
            slot += 1;
        }
    }

    /// `bytes_each` allows for the copy that a finished merger makes.
    #[inline(never)]
    fn grow(&mut self, most: usize, filler: &S, bytes_each: usize) -> Result<()> {
        let most = most.max(self.len + self.len / 4);
        let (slots, room) = ((2 * most).next_power_of_two(), most.max(self.states.len()));
        let bytes = 4 * slots.max(self.slots.capacity()) + room * bytes_each;
        self.lease.resize(if room < VACANT as usize { bytes } else { usize::MAX })?;
        self.states.reserve_exact(room - self.states.len());
        self.states.resize(room, *filler);
        if slots > self.slots.len() {
            self.slots.clear();
            self.slots.resize(slots, VACANT);
            for index in 0..std::mem::take(&mut self.len) {
                self.index_of(self.states[index]);
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn lengthen<C: Default>(payload: &mut Vec<C>, len: usize) {
    payload.reserve_exact(len - payload.len());
    payload.resize_with(len, C::default);
}

#[inline(never)]
fn put_first<T>(items: &mut Vec<T>, len: usize, shards: &Shards<T>, index: usize) {
    let mut first = Vec::new();
    items.truncate(len);
    first.reserve_exact(len);
    first.append(items);
    shards.put(index, first);
}
