//! Sets of cells, held as the bits of a word.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Enough bits for a board of 19 by 19.
pub type Wide = ruint::Uint<384, 6>;

/// The operations that a word shares with a vector of words.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<T> Bits for T where
    T: Copy
        + BitAnd<Output = T>
        + BitOr<Output = T>
        + BitXor<Output = T>
        + Not<Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>
{
}

pub trait Word: Bits + Ord + Hash + Send + Sync + 'static {
    const BITS: usize;
    const EMPTY: Self;

    /// Two words as one value, which compares without a branch where the machine allows.
    type Pair: Copy + Ord;

    fn bit(index: usize) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> usize;
    fn without_lowest(self) -> Self;
    fn byte(self, index: usize) -> u8;
    fn from_low_bits(bits: u16) -> Self;
    fn join(high: Self, low: Self) -> Self::Pair;
    fn split(pair: Self::Pair) -> (Self, Self);

    fn from_indices(indices: impl IntoIterator<Item = usize>) -> Self {
        indices.into_iter().fold(Self::EMPTY, |word, index| word | Self::bit(index))
    }

    #[inline]
    fn low_bits(self) -> u16 {
        u16::from_le_bytes([self.byte(0), self.byte(1)])
    }

    /// The indices of the set bits, lowest first.
    #[inline]
    fn indices(self) -> Indices<Self> {
        Indices(self)
    }
}

pub struct Indices<W>(W);

impl<W: Word> Iterator for Indices<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let word = self.0;
        (word != W::EMPTY).then(|| {
            self.0 = word.without_lowest();
            word.lowest()
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count() as usize;
        (count, Some(count))
    }
}

impl<W: Word> ExactSizeIterator for Indices<W> {}

macro_rules! machine_word {
    ($word:ty, $pair:ty) => {
        impl Word for $word {
            const BITS: usize = <$word>::BITS as usize;
            const EMPTY: Self = 0;
            type Pair = $pair;

            #[inline]
            fn bit(index: usize) -> Self {
                1 << index
            }
            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline]
            fn without_lowest(self) -> Self {
                self & (self - 1)
            }
            #[inline]
            fn byte(self, index: usize) -> u8 {
                (self >> (8 * index)) as u8
            }
            #[inline]
            fn from_low_bits(bits: u16) -> Self {
                bits.into()
            }
            #[inline]
            fn join(high: Self, low: Self) -> $pair {
                <$pair>::from(high) << <$word>::BITS | <$pair>::from(low)
            }
            #[inline]
            fn split(pair: $pair) -> (Self, Self) {
                ((pair >> <$word>::BITS) as Self, pair as Self)
            }
        }
    };
}

machine_word!(u16, u32);
machine_word!(u32, u64);
machine_word!(u64, u128);

impl Word for Wide {
    const BITS: usize = 384;
    const EMPTY: Self = Self::ZERO;
    type Pair = ruint::Uint<768, 12>;

    #[inline]
    fn bit(index: usize) -> Self {
        Self::from_limbs(std::array::from_fn(|limb| u64::from(limb == index / 64) << (index % 64)))
    }
    #[inline]
    fn count(self) -> u32 {
        self.count_ones() as u32
    }
    #[inline]
    fn lowest(self) -> usize {
        self.trailing_zeros()
    }
    #[inline]
    fn without_lowest(self) -> Self {
        self & (self - Self::ONE)
    }
    #[inline]
    fn byte(self, index: usize) -> u8 {
        Self::byte(&self, index)
    }
    fn from_low_bits(bits: u16) -> Self {
        Self::from(bits)
    }
    #[inline]
    fn join(high: Self, low: Self) -> Self::Pair {
        let halves = [low.into_limbs(), high.into_limbs()];
        Self::Pair::from_limbs_slice(halves.as_flattened())
    }
    #[inline]
    fn split(pair: Self::Pair) -> (Self, Self) {
        let (low, high) = pair.as_limbs().split_at(Self::LIMBS);
        (Self::from_limbs_slice(high), Self::from_limbs_slice(low))
    }
}

/// The index of the set bit that has `place` set bits below it, found without a branch.
#[inline(always)]
pub(crate) fn nth_index(word: u64, place: u32) -> u32 {
    const ONES: u64 = u64::MAX / 0xff;
    const TOPS: u64 = ONES << 7;
    /// The first byte whose running total is more than `place`.
    #[inline(always)]
    fn byte_past(totals: u64, place: u32) -> u32 {
        (!(((u64::from(place) * ONES) | TOPS) - totals) & TOPS).trailing_zeros() / 8
    }
    let pairs = word - ((word >> 1) & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + ((pairs >> 2) & (0x33 * ONES));
    let totals = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let start = 8 * byte_past(totals, place);
    let (byte, below) = ((word >> start) & 0xff, (totals << 8 >> start) as u8);
    // The same again, with each bit of that byte spread to a byte of its own.
    let spread = ((((byte * ONES) & 0x8040_2010_0804_0201) + (0x7f * ONES)) & TOPS) >> 7;
    start + byte_past(spread.wrapping_mul(ONES), place - u32::from(below))
}
