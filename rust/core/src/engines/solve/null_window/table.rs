//! The transposition table of the null-window search, which grows with the work.

use std::sync::atomic::AtomicU64;

use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::store::shared_table::{Layout, TableMemory};

/// So that an easy position touches only a few pages of memory.
const FIRST_BYTES: usize = 10 << 10;
/// For the table and the smaller one that it is filled from, unless a memory limit is given.
const DEFAULT_BYTES: usize = 1_000_000_000;
/// A repeatable table stops growing once it has this many.
const REPEATABLE_BYTES: usize = 8 << 20;

pub(super) struct Table<'a> {
    memory: TableMemory<'a>,
    layout: Layout,
    /// It grows when a search is expected to play more moves than this for each entry.
    moves_per_entry: u64,
    job: &'a Job<'a>,
    /// The moves that were played for earlier questions.
    pub earlier_moves: u64,
    is_repeatable: bool,
}

impl<'a> Table<'a> {
    pub fn new(layout: Layout, moves_per_entry: u64, job: &'a Job) -> Result<Self> {
        let bytes = FIRST_BYTES.min(job.memory().at_most() / 8);
        let memory = TableMemory::new(layout.in_buckets(bytes), job.memory())?;
        Ok(Self { memory, layout, moves_per_entry, job, earlier_moves: 0, is_repeatable: false })
    }

    /// Forgets all, and gives back its memory.
    pub fn reset(&mut self) -> Result<()> {
        *self = Self::new(self.layout, self.moves_per_entry, self.job)?;
        Ok(())
    }

    /// An empty one whose sizes do not depend on the memory limit, so that neither does the course
    /// of a search.
    pub fn repeatable(&self) -> Result<Self> {
        let memory = TableMemory::new(self.layout.in_buckets(FIRST_BYTES), self.job.memory())?;
        Ok(Self { memory, earlier_moves: 0, is_repeatable: true, ..*self })
    }

    /// The table, grown for this many more moves if the memory allows.
    pub fn with_room(&mut self, moves: u64, threads: usize) -> Result<&[AtomicU64]> {
        let Layout { entry_bytes, rehash } = self.layout;
        let entries = (self.earlier_moves + moves) / self.moves_per_entry;
        if entries > (self.memory.bytes() / entry_bytes) as u64
            && let Some(mut larger) = self.larger()?
        {
            let (new, old) = (larger.words(), self.memory.words());
            let parts = if threads > 1 { 64 } else { 1 };
            self.job.for_each(parts, &|part| {
                rehash(new, old, part, parts);
                Ok(())
            })?;
            self.memory = larger;
        }
        Ok(self.memory.words())
    }

    fn larger(&self) -> Result<Option<TableMemory<'a>>> {
        let (budget, bytes) = (self.job.memory(), self.memory.bytes());
        if self.is_repeatable {
            return (bytes < REPEATABLE_BYTES)
                .then(|| TableMemory::new(4 * bytes, budget))
                .transpose();
        }
        let most = match (budget.is_default(), bytes < 1 << 19) {
            // Asking the system for its free memory would take longer than such a search.
            (true, true) => DEFAULT_BYTES,
            (true, false) => DEFAULT_BYTES.min(budget.limit()),
            (false, _) => budget.limit(),
        };
        // An eighth is left for the threads' stacks.
        let larger = self.layout.in_buckets((4 * bytes).min((most / 8 * 7).saturating_sub(bytes)));
        Ok((larger > bytes + bytes / 2).then(|| TableMemory::new(larger, budget).ok()).flatten())
    }
}

pub(super) enum TableAccess<'a, 'j> {
    Sole(&'a mut Table<'j>),
    /// Other threads are using it for other positions, so it cannot grow.
    Lent(&'a [AtomicU64]),
}

impl TableAccess<'_, '_> {
    pub fn with_room(&mut self, moves: u64, threads: usize) -> Result<&[AtomicU64]> {
        match self {
            Self::Sole(table) => table.with_room(moves, threads),
            Self::Lent(table) => Ok(table),
        }
    }
}
