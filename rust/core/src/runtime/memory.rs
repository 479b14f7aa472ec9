//! Accounts for memory before it is allocated, so that a job is refused instead of killed.
//!
//! Every engine calls this, and seldom in a hot loop, so most of it is never inlined.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::system;
use crate::runtime::error::{Error, Result};

/// Asking the system takes longer than a small job does, and every system has this much.
const ALWAYS_AVAILABLE: usize = 4 << 20;
/// The rest is for other processes and for what the allocator wastes.
const DEFAULT_SHARE: f64 = 0.6;
const GREATEST_SHARE: f64 = 0.9;
/// Each thread takes address space for a stack and a heap, which count against `ulimit -v`.
const ADDRESS_SPACE_SHARE: f64 = 0.4;
/// The allocator reserves this much for a moment, to give a thread a heap of half the size.
const THREAD_ADDRESS_SPACE: u64 = 130 << 20;
/// A thread's stack and buffers are a small part of this much.
const MEMORY_PER_THREAD: usize = 2 << 20;

pub(crate) struct Budget {
    requested: Option<usize>,
    limit: OnceLock<usize>,
    used: AtomicUsize,
    first_resident: OnceLock<u64>,
}

/// A share of the budget, given back when it is dropped.
pub(crate) struct Lease<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Budget {
    pub(crate) fn new(requested: Option<usize>) -> Self {
        Self { requested, limit: OnceLock::new(), used: 0.into(), first_resident: OnceLock::new() }
    }

    #[inline(never)]
    pub(crate) fn limit(&self) -> usize {
        *self.limit.get_or_init(|| match self.requested {
            Some(requested) => requested.min(available(GREATEST_SHARE)),
            None => available(DEFAULT_SHARE),
        })
    }

    /// No less than the limit, and quicker to find.
    pub(crate) fn at_most(&self) -> usize {
        self.requested.unwrap_or(usize::MAX)
    }

    pub(crate) fn is_default(&self) -> bool {
        self.requested.is_none()
    }

    /// The threads that there is room for.
    pub(crate) fn most_threads(&self) -> usize {
        let by_space = system::free_address_space().map(|free| free / 2 / THREAD_ADDRESS_SPACE);
        let by_limit = self.requested.map_or(usize::MAX, |limit| limit / MEMORY_PER_THREAD);
        by_space.map_or(by_limit, |threads| by_limit.min(threads as usize)).max(1)
    }

    pub(crate) fn spare(&self) -> usize {
        self.limit().saturating_sub(self.used.load(Relaxed))
    }

    #[inline(never)]
    pub(crate) fn exceeded(&self) -> Error {
        Error::Memory { limit: self.limit() }
    }

    #[inline(never)]
    pub(crate) fn lease(&self, bytes: usize) -> Result<Lease<'_>> {
        let mut lease = self.empty_lease();
        lease.resize(bytes)?;
        Ok(lease)
    }

    pub(crate) fn empty_lease(&self) -> Lease<'_> {
        Lease { budget: self, bytes: 0 }
    }

    /// The share of the limit by which the process has grown since the first call. This catches
    /// what no lease can: the memory that a game's own code allocates.
    pub(crate) fn check_process(&self) -> Result<f64> {
        let resident = system::resident_memory();
        let grown = resident.saturating_sub(*self.first_resident.get_or_init(|| resident));
        let is_slight = grown < ALWAYS_AVAILABLE as u64 / 16 && self.at_most() >= ALWAYS_AVAILABLE;
        let share = grown as f64 / if is_slight { ALWAYS_AVAILABLE } else { self.limit() } as f64;
        if share > 1.0 { Err(self.exceeded()) } else { Ok(share) }
    }

    fn allows(&self, bytes: usize) -> bool {
        bytes <= self.at_most().min(ALWAYS_AVAILABLE) || bytes <= self.limit()
    }
}

impl Lease<'_> {
    #[inline(never)]
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<()> {
        let resized = |used: usize| {
            let total = (used - self.bytes).saturating_add(bytes);
            self.budget.allows(total).then_some(total)
        };
        let updated = self.budget.used.fetch_update(Relaxed, Relaxed, resized);
        updated.map(|_| self.bytes = bytes).map_err(|_| self.budget.exceeded())
    }

    /// [`Self::resize`], unless it is as large already.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.bytes { self.resize(bytes) } else { Ok(()) }
    }

    pub(crate) fn grow(&mut self, bytes: usize) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }

    /// Takes a list from its `old` capacity to at least `least`.
    #[inline(never)]
    fn grow_list(
        &mut self,
        old: usize,
        least: usize,
        item_bytes: usize,
        reserve: &mut dyn FnMut(usize) -> bool,
    ) -> Result<()> {
        let new = least.max(old + old / 2).max(16);
        // The old items and their copies may be held at once.
        self.resize(new.saturating_add(old).saturating_mul(item_bytes))?;
        if reserve(new) { self.resize(new * item_bytes) } else { Err(self.budget.exceeded()) }
    }
}

impl Drop for Lease<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// A vector whose capacity is leased. Room must be made before anything is added.
pub(crate) struct BudgetedVec<'a, T> {
    items: Vec<T>,
    lease: Lease<'a>,
}

impl<'a, T> BudgetedVec<'a, T> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { items: Vec::new(), lease: budget.empty_lease() }
    }

    #[inline]
    pub(crate) fn make_room(&mut self, more: usize) -> Result<()> {
        if self.items.capacity() - self.items.len() < more { self.grow(more) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn add(&mut self, item: T) -> Result<()> {
        self.make_room(1).map(|()| self.items.push(item))
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<()> {
        let Self { items, lease } = self;
        let (len, capacity) = (items.len(), items.capacity());
        let reserve = &mut |capacity| items.try_reserve_exact(capacity - len).is_ok();
        lease.grow_list(capacity, len.saturating_add(more), size_of::<T>(), reserve)
    }
}

impl<T> Deref for BudgetedVec<'_, T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for BudgetedVec<'_, T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

/// The most that a hash table of this many entries takes, at the moment when it doubles.
pub(crate) fn table_bytes<Entry>(entries: usize) -> usize {
    entries.saturating_mul(7 * (size_of::<Entry>() + 1)) / 2
}

/// A share of the free memory, within a share of the free address space.
fn available(share: f64) -> usize {
    let addressable = system::free_address_space().unwrap_or(u64::MAX);
    (system::free_memory() as f64 * share).min(addressable as f64 * ADDRESS_SPACE_SHARE) as usize
}
