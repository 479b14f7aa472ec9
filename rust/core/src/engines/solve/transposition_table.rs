//! A transposition table of bounds. When it is full, it drops the half that took the least work.

use std::hash::Hash;
use std::num::NonZeroU32;

use hashbrown::HashMap;

use super::score::Window;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

/// Keys that take memory of their own may double this share of the limit before the next look.
const SHARE_FOR_KEYS: f64 = 0.3;
const REPEATABLE_ENTRIES: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// Depths are counted from the position.
    pub range: Window,
    pub rounding: f64,
    /// The moves that it took to find out.
    pub work: u32,
    /// One more than the index of the move that last made a cut-off.
    pub best: Option<NonZeroU32>,
}

/// Unlike a `KeyTable`, it can drop entries.
pub(super) struct TranspositionTable<'a, K> {
    table: HashMap<K, Entry>,
    /// Once the table has stopped growing, the entries that it may hold.
    most: Option<usize>,
    is_repeatable: bool,
    has_heavy_keys: bool,
    lease: Lease<'a>,
    job: &'a Job<'a>,
}

impl<'a, K: Eq + Hash> TranspositionTable<'a, K> {
    pub fn new(has_heavy_keys: bool, job: &'a Job) -> Result<Self> {
        let (table, lease) = (HashMap::new(), job.lease(0)?);
        Ok(Self { table, most: None, is_repeatable: false, has_heavy_keys, lease, job })
    }

    /// From now on it forgets all at a fixed size, so a search's course depends on no memory limit.
    pub fn make_repeatable(&mut self) {
        self.is_repeatable = true;
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// The positions that have been put in it, unless it has had to forget some.
    pub fn positions(&self) -> Option<usize> {
        self.most.is_none().then_some(self.table.len())
    }

    pub fn get(&self, key: &K) -> Option<&Entry> {
        self.table.get(key)
    }

    pub fn put(&mut self, key: K, new: Entry) -> Result<()> {
        if self.table.len() >= self.most.unwrap_or(self.table.capacity()) {
            self.make_room()?;
        }
        let known = self.table.entry(key).or_insert(Entry { work: 0, ..new });
        let range = known.range.and(new.range);
        // Rounding can make two averages of one position differ.
        let range = if range.low <= range.high { range } else { new.range };
        *known = Entry {
            range,
            work: known.work.saturating_add(new.work),
            best: new.best.or(known.best),
            ..new
        };
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<()> {
        let entries = self.table.len();
        let bytes = table_bytes::<(K, Entry)>(entries);
        if self.is_repeatable {
            if entries >= REPEATABLE_ENTRIES {
                self.table.clear();
            }
            return self.lease.resize(bytes);
        }
        // The rest is for the line of play.
        let may_grow = entries < 16
            || self.most.is_none()
                && (entries < 256 || bytes < self.job.memory().limit() / 4 * 3)
                && (entries < 256
                    || !self.has_heavy_keys
                    || self.job.check_process()? < SHARE_FOR_KEYS)
                && bytes < self.job.memory().at_most() / 4 * 3;
        if may_grow && self.lease.resize(bytes).is_ok() {
            return Ok(());
        }
        // Half full, the table can tidy itself up without growing.
        let most = *self.most.get_or_insert((entries / 2).max(1));
        let bar = work_to_beat(&mut self.table.values(), most, entries);
        self.table.retain(|_, known| known.work > bar);
        Ok(())
    }
}

/// Of all the `entries`, about half of `most` took more work than this.
fn work_to_beat(table: &mut dyn Iterator<Item = &Entry>, most: usize, entries: usize) -> u32 {
    let mut sample: Vec<_> = table.take(1024).map(|known| known.work).collect();
    sample.sort_unstable();
    let bar = sample.get(sample.len() - sample.len() * most / (2 * entries).max(1));
    bar.copied().unwrap_or(u32::MAX)
}
