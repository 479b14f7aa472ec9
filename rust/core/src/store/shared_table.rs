//! A transposition table of bounds on scores, which threads share. A full bucket replaces the entry
//! whose search took least work.
//!
//! An entry is a word of data and then its whole key, so no position is ever taken for another.
//! The data holds a sequence lock: a count of the writes to the entry, which is odd during one. A
//! reader that sees the same data, with an even count, before and after the key has seen one entry.

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use memmap2::MmapMut;
use prefetch_index::prefetch_index;
use zerocopy::FromBytes;

use crate::rules::solvable::Bounds;
use crate::runtime::bits::Word;
use crate::runtime::error::Result;
use crate::runtime::memory::{Budget, Lease};

/// To map a smaller table would take longer than the search that fills it.
const LEAST_MAPPED_BYTES: usize = 64 << 10;
/// With keys of one word, a bucket is one cache line.
const ENTRIES_PER_BUCKET: usize = 4;
/// From its low bits up, the data has two bounds, a move, the work and the count of writes.
const BOUND_BITS: u32 = 19;
const MOVE_SHIFT: u32 = 2 * BOUND_BITS;
const WORK_SHIFT: u32 = MOVE_SHIFT + 8;
const MOST_LOG_WORK: u64 = 31;
const ONE_WRITE: u64 = (MOST_LOG_WORK + 1) << WORK_SHIFT;

/// What the table holds on a position.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub bounds: Bounds,
    /// Stands for the move that last made a cut-off, or is 0.
    pub best: u8,
}

/// The memory behind a [`SharedTable`].
pub(crate) struct TableMemory<'a> {
    words: Words,
    _lease: Lease<'a>,
}

enum Words {
    Allocated(Vec<AtomicU64>),
    Mapped(MmapMut),
}

impl<'a> TableMemory<'a> {
    pub fn new(bytes: usize, budget: &'a Budget) -> Result<Self> {
        let lease = budget.lease(bytes)?;
        let words = if bytes < LEAST_MAPPED_BYTES {
            Words::Allocated((0..bytes / 8).map(|_| 0.into()).collect())
        } else {
            let map = MmapMut::map_anon(bytes).map_err(|_| budget.exceeded())?;
            // With small pages, most of a probe goes on misses in the TLB. This is only a hint.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            Words::Mapped(map)
        };
        Ok(Self { words, _lease: lease })
    }

    pub fn bytes(&self) -> usize {
        match &self.words {
            Words::Allocated(words) => 8 * words.len(),
            Words::Mapped(map) => map.len(),
        }
    }

    pub fn words(&mut self) -> &[AtomicU64] {
        match &mut self.words {
            Words::Allocated(words) => words,
            Words::Mapped(map) => <[AtomicU64]>::mut_from_bytes(map).expect("whole, aligned words"),
        }
    }
}

/// All that the owner of a table's memory must know of its keys.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub entry_bytes: usize,
    /// Fills one of some equal parts of a table from a smaller one. No search may be running.
    pub rehash: fn(new: &[AtomicU64], old: &[AtomicU64], part: usize, parts: usize),
}

impl Layout {
    /// The most whole buckets in so many bytes, and at least one.
    pub fn in_buckets(self, bytes: usize) -> usize {
        let bucket = ENTRIES_PER_BUCKET * self.entry_bytes;
        (bytes / bucket).max(1) * bucket
    }
}

/// A key `K` is an array of `W`.
pub(crate) struct SharedTable<'a, K, W> {
    words: &'a [AtomicU64],
    buckets: usize,
    keys: PhantomData<fn(K, W)>,
}

impl<K, W> Clone for SharedTable<'_, K, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, W> Copy for SharedTable<'_, K, W> {}

impl<'a, K: AsRef<[W]>, W: Word> SharedTable<'a, K, W> {
    const ENTRY_WORDS: usize = 1 + size_of::<K>() / 8;
    const BUCKET_WORDS: usize = ENTRIES_PER_BUCKET * Self::ENTRY_WORDS;
    pub const LAYOUT: Layout = Layout {
        entry_bytes: 8 * Self::ENTRY_WORDS,
        rehash: |new, old, part, parts| {
            SharedTable::<K, W>::of(new).rehash_from(&SharedTable::of(old), part, parts);
        },
    };

    pub fn of(words: &'a [AtomicU64]) -> Self {
        Self { words, buckets: words.len() / Self::BUCKET_WORDS, keys: PhantomData }
    }

    #[inline(always)]
    pub fn hash(key: &K) -> u64 {
        hash(words_of(key))
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch_index(self.words, self.bucket_start(hash));
    }

    #[inline(always)]
    pub fn probe(&self, key: &K, hash: u64) -> Known {
        for entry in self.bucket(hash) {
            let data = entry[0].load(Acquire);
            if holds(entry, key) {
                fence(Acquire);
                let is_whole = data & ONE_WRITE == 0 && entry[0].load(Relaxed) == data;
                return unpack(if is_whole { data } else { 0 });
            }
        }
        unpack(0)
    }

    /// Does nothing if another thread is writing to the same entry.
    #[inline(always)]
    pub fn store(&self, key: &K, hash: u64, mut new: Known, work: u64) {
        let mut log_work = (u64::from(work.max(1).ilog2()) + 1).min(MOST_LOG_WORK);
        let (mut entry, mut data, mut least_work) = (self.words, 0, u64::MAX);
        for other in self.bucket(hash) {
            let other_data = other[0].load(Acquire);
            if holds(other, key) {
                (entry, data) = (other, other_data);
                let old = unpack(data);
                new.bounds = new.bounds.and(old.bounds);
                new.best = if new.best == 0 { old.best } else { new.best };
                log_work = log_work.max(log_work_of(data));
                break;
            } else if log_work_of(other_data) < least_work {
                (entry, data, least_work) = (other, other_data, log_work_of(other_data));
            }
        }
        if data & ONE_WRITE == 0
            && entry[0].compare_exchange(data, data + ONE_WRITE, Acquire, Relaxed).is_ok()
        {
            fence(Release);
            entry[1..].iter().zip(words_of(key)).for_each(|(cell, word)| cell.store(word, Relaxed));
            let writes = (data & !(ONE_WRITE - 1)).wrapping_add(2 * ONE_WRITE);
            entry[0].store(writes | log_work << WORK_SHIFT | pack(new), Release);
        }
    }

    fn rehash_from(&self, old: &Self, part: usize, parts: usize) {
        let [first, end] = [part, part + 1].map(|part| self.buckets * part / parts);
        let ours = first * Self::BUCKET_WORDS..end * Self::BUCKET_WORDS;
        // Both tables are in the order of the hashes.
        let theirs = first * old.buckets / self.buckets * Self::BUCKET_WORDS
            ..(end * old.buckets).div_ceil(self.buckets) * Self::BUCKET_WORDS;
        for entry in old.words[theirs].chunks_exact(Self::ENTRY_WORDS) {
            let words = entry.iter().map(|word| word.load(Relaxed));
            let hash = hash(words.clone().skip(1));
            if entry[0].load(Relaxed) != 0
                && ours.contains(&self.bucket_start(hash))
                && let Some(free) = self.bucket(hash).find(|other| other[0].load(Relaxed) == 0)
            {
                free.iter().zip(words).for_each(|(cell, word)| cell.store(word, Relaxed));
            }
        }
    }

    #[inline(always)]
    fn bucket_start(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets as u128) >> 64) as usize * Self::BUCKET_WORDS
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> impl Iterator<Item = &[AtomicU64]> {
        self.words[self.bucket_start(hash)..][..Self::BUCKET_WORDS].chunks_exact(Self::ENTRY_WORDS)
    }
}

#[inline(always)]
fn words_of<W: Word>(key: &impl AsRef<[W]>) -> impl Iterator<Item = u64> {
    let (parts, each) = (key.as_ref(), W::BITS / 64);
    (0..parts.len() * each).map(move |index| parts[index / each].limb(index % each))
}

#[inline(always)]
fn holds<W: Word>(entry: &[AtomicU64], key: &impl AsRef<[W]>) -> bool {
    entry[1..].iter().zip(words_of(key)).all(|(cell, word)| cell.load(Relaxed) == word)
}

/// Fibonacci hashing, whose high bits pick the bucket. It has no seed, so that a search does the
/// same work on every run.
#[inline(always)]
fn hash(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash: u64, word| {
        (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

/// Zero stands for knowing nothing, so fresh pages are an empty table.
#[inline(always)]
fn pack(Known { bounds, best }: Known) -> u64 {
    let (low, high) = (bounds.low - Bounds::ANY.low, Bounds::ANY.high - bounds.high);
    u64::from(best) << MOVE_SHIFT | (low as u64) << BOUND_BITS | high as u64
}

#[inline(always)]
fn unpack(data: u64) -> Known {
    let field = |shift: u32| (data >> shift) as i32 & ((1 << BOUND_BITS) - 1);
    let (low, high) = (Bounds::ANY.low + field(BOUND_BITS), Bounds::ANY.high - field(0));
    Known { bounds: Bounds { low, high }, best: (data >> MOVE_SHIFT) as u8 }
}

/// The number of bits in the work that an entry took.
#[inline(always)]
fn log_work_of(data: u64) -> u64 {
    data >> WORK_SHIFT & MOST_LOG_WORK
}
