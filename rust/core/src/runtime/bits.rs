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

    /// A shift towards the low bits, for which a word of many limbs has a quicker way.
    #[doc(hidden)]
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self >> bits
    }

    /// Sixty-four of the bits of a word that has so many.
    #[inline(always)]
    fn limb(self, index: usize) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|byte| self.byte(8 * index + byte)))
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
        machine_word!(
            $word,
            $pair,
            |high, low| <$pair>::from(high) << <$word>::BITS | <$pair>::from(low),
            |pair| ((pair >> <$word>::BITS) as Self, pair as Self)
        );
    };
    ($word:ty, $pair:ty, |$high:ident, $low:ident| $join:expr, |$both:ident| $split:expr) => {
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
            fn join($high: Self, $low: Self) -> $pair {
                $join
            }
            #[inline]
            fn split($both: $pair) -> (Self, Self) {
                $split
            }
        }
    };
}

machine_word!(u16, u32);
machine_word!(u32, u64);
machine_word!(u64, u128);
machine_word!(u128, (u128, u128), |high, low| (high, low), |pair| pair);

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
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        if bits >= 64 {
            return self >> bits;
        }
        let (limbs, mut shifted) = (self.into_limbs(), [0; Self::LIMBS]);
        for (index, limb) in shifted.iter_mut().enumerate() {
            let above = limbs.get(index + 1).map_or(0, |above| above << 1 << (63 - bits));
            *limb = limbs[index] >> bits | above;
        }
        Self::from_limbs(shifted)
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
