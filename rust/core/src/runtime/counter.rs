//! Unsigned integers in a ladder of widths, so that an engine uses the narrowest that is safe.

use std::ops::AddAssign;

use num_bigint::BigUint;

pub(crate) trait Counter:
    Clone + Default + Send + Sync + From<u32> + Into<BigUint> + for<'a> AddAssign<&'a Self>
{
    const BITS: u64;
    type Wider: Counter + From<Self>;

    /// The memory that one counter takes when it holds a number of this many bits.
    fn bytes(_bits: u64) -> usize {
        size_of::<Self>()
    }
}

impl Counter for u32 {
    const BITS: u64 = 32;
    type Wider = u64;
}

impl Counter for u64 {
    const BITS: u64 = 64;
    type Wider = u128;
}

impl Counter for u128 {
    const BITS: u64 = 128;
    type Wider = BigUint;
}

impl Counter for BigUint {
    const BITS: u64 = u64::MAX;
    type Wider = Self;

    fn bytes(bits: u64) -> usize {
        size_of::<Self>() + 32 + bits as usize / 8
    }
}
