//! Accounts for memory before it is allocated, so that a job is refused instead of killed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::runtime::error::{Error, Result};

/// Asking the system takes longer than a small job does, and every system has this much.
const ALWAYS_AVAILABLE: usize = 4 << 20;
/// The rest is for other processes and for what the allocator wastes.
const DEFAULT_SHARE: f64 = 0.6;
const GREATEST_SHARE: f64 = 0.9;
/// Each thread takes address space for a stack and a heap, which count against `ulimit -v`.
const ADDRESS_SPACE_SHARE: f64 = 0.4;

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

    pub(crate) fn limit(&self) -> usize {
        *self.limit.get_or_init(|| match self.requested {
            Some(requested) => requested.min(available(GREATEST_SHARE)),
            None => available(DEFAULT_SHARE),
        })
    }

    pub(crate) fn spare(&self) -> usize {
        self.limit().saturating_sub(self.used.load(Relaxed))
    }

    pub(crate) fn exceeded(&self) -> Error {
        Error::Memory { limit: self.limit() }
    }

    pub(crate) fn lease(&self, bytes: usize) -> Result<Lease<'_>> {
        let mut lease = Lease { budget: self, bytes: 0 };
        lease.resize(bytes)?;
        Ok(lease)
    }

    /// Fails if the process has outgrown the limit since the first call. This catches what no
    /// lease can: the memory that a game's own code allocates.
    pub(crate) fn check_process(&self) -> Result<()> {
        let limit = self.limit() as u64;
        let resident = ask_process(Process::memory).unwrap_or(0);
        let grown = resident.saturating_sub(*self.first_resident.get_or_init(|| resident));
        if grown > limit { Err(self.exceeded()) } else { Ok(()) }
    }

    fn allows(&self, bytes: usize) -> bool {
        bytes <= self.requested.unwrap_or(usize::MAX).min(ALWAYS_AVAILABLE) || bytes <= self.limit()
    }
}

impl Lease<'_> {
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<()> {
        let resized = |used: usize| {
            let total = (used - self.bytes).saturating_add(bytes);
            self.budget.allows(total).then_some(total)
        };
        let updated = self.budget.used.fetch_update(Relaxed, Relaxed, resized);
        updated.map(|_| self.bytes = bytes).map_err(|_| self.budget.exceeded())
    }

    pub(crate) fn grow(&mut self, bytes: usize) -> Result<()> {
        self.resize(self.bytes.saturating_add(bytes))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// The most that a hash table of this many entries takes, at the moment when it doubles.
pub(crate) fn table_bytes<Entry>(entries: usize) -> usize {
    entries.saturating_mul(7 * (size_of::<Entry>() + 1)) / 2
}

/// A share of what the machine, the container and the address space all still have.
fn available(share: f64) -> usize {
    let machine = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.available_memory()
    });
    let container = ask_process(Process::cgroup_limits).flatten();
    let container = container.map(|group| group.total_memory.saturating_sub(group.rss));
    let free = machine.into_iter().chain(container).min().unwrap_or(u64::MAX);
    let addressable = free_address_space().unwrap_or(u64::MAX);
    (free as f64 * share).min(addressable as f64 * ADDRESS_SPACE_SHARE) as usize
}

#[cfg(target_os = "linux")]
fn free_address_space() -> Option<u64> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    Some(limit.saturating_sub(ask_process(Process::virtual_memory)?))
}

#[cfg(not(target_os = "linux"))]
fn free_address_space() -> Option<u64> {
    None
}

fn ask_process<T>(question: impl FnOnce(&Process) -> T) -> Option<T> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    system.process(pid).map(question)
}
