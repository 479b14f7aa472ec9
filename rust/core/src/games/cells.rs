//! Sets of cells, held as the bits of one or more words.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use serde::{Deserialize, Serialize};

use crate::runtime::select::nth_index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cells<const WORDS: usize>(#[serde(with = "serde_big_array::BigArray")] [u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    pub fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        Self(array::from_fn(word))
    }

    #[inline(always)]
    pub fn word(self, index: usize) -> u64 {
        self.0[index % WORDS]
    }

    #[inline(always)]
    pub fn one(cell: u32) -> Self {
        Self::from_words(|word| u64::from(word == cell as usize / 64) << (cell % 64))
    }

    #[inline(always)]
    pub fn below(cell: u32) -> Self {
        Self::from_words(|word| !u64::MAX.unbounded_shl(cell.saturating_sub(64 * word as u32)))
    }

    pub fn of(cells: impl IntoIterator<Item = u32>) -> Self {
        Self::of_each(&mut cells.into_iter())
    }

    #[inline(never)]
    fn of_each(cells: &mut dyn Iterator<Item = u32>) -> Self {
        cells.fold(Self::NONE, |set, cell| set | Self::one(cell))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.into_iter().map(u64::count_ones).sum()
    }

    /// The cell that has `rank` others below it.
    #[inline(always)]
    pub fn nth(self, mut rank: u32) -> u32 {
        let mut word = 0;
        for index in 0..WORDS - 1 {
            let count = self.0[index].count_ones();
            let is_past = word == index && rank >= count;
            (word, rank) = (word + usize::from(is_past), rank - u32::from(is_past) * count);
        }
        64 * word as u32 + nth_index(self.0[word], rank)
    }

    /// Lowest first.
    #[inline(always)]
    pub fn iter(mut self) -> impl ExactSizeIterator<Item = u32> {
        let mut word = 0;
        (0..self.len()).map(move |_| {
            while self.0[word] == 0 {
                word += 1;
            }
            let cell = 64 * word as u32 + self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            cell
        })
    }

    /// Adds from 1 to 63 to each cell.
    #[inline(always)]
    pub fn up(self, step: u32) -> Self {
        let below = |word: usize| if word == 0 { 0 } else { self.0[word - 1] };
        Self::from_words(|word| (self.0[word] << step) | (below(word) >> (64 - step)))
    }

    #[inline(always)]
    pub fn down(self, step: u32) -> Self {
        let above = |word: usize| self.0.get(word + 1).copied().unwrap_or(0);
        Self::from_words(|word| (self.0[word] >> step) | (above(word) << (64 - step)))
    }

    /// Takes any number from each cell. Those that fall off the bottom come round to the top.
    #[inline(always)]
    pub fn rotated(self, step: u32) -> Self {
        let first = step as usize / 64;
        let pair = |word| u128::from(self.word(word + 1)) << 64 | u128::from(self.word(word));
        Self::from_words(|word| (pair(first + word) >> (step % 64)) as u64)
    }

    /// The same cells counted from the other end of a board of this many.
    #[inline(always)]
    pub fn reversed(self, cells: u32) -> Self {
        let spare = 64 * WORDS - cells as usize;
        let reversed = |word: usize| match WORDS.checked_sub(1 + word + spare / 64) {
            Some(word) => u128::from(self.0[word].reverse_bits()),
            None => 0,
        };
        Self::from_words(|word| {
            ((reversed(word + 1) << 64 | reversed(word)) >> (spare % 64)) as u64
        })
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Cells<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|word| self.0[word].$method(other.0[word]))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
