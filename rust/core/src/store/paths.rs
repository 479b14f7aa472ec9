//! The number of paths to a position, in each width of counter.

use num_bigint::BigUint;

use super::shard::Cargo;
use crate::runtime::counter::Counter;

pub(crate) trait Paths: Cargo + Counter {
    /// [`Counter::Wider`] again, which Rust cannot bound by this trait without a cycle.
    type Next: Paths + From<Self>;
    /// A running sum of multiples of counters, wide enough for any layer.
    type Sum: Default;

    fn add_to(&self, sum: &mut Self::Sum, times: u32);
    fn total(sum: Self::Sum) -> BigUint;
}

impl Paths for u64 {
    type Next = u128;
    type Sum = u128;

    #[inline]
    fn add_to(&self, sum: &mut u128, times: u32) {
        *sum += u128::from(*self) * u128::from(times);
    }

    #[inline]
    fn total(sum: u128) -> BigUint {
        u64::try_from(sum).map_or_else(|_| sum.into(), BigUint::from)
    }
}

impl Paths for u128 {
    type Next = BigUint;
    /// The high and the low halves, summed apart.
    type Sum = [u128; 2];

    #[inline]
    fn add_to(&self, [high, low]: &mut [u128; 2], times: u32) {
        ((self >> 64) as u64).add_to(high, times);
        (*self as u64).add_to(low, times);
    }

    fn total([high, low]: [u128; 2]) -> BigUint {
        (BigUint::from(high) << 64) + low
    }
}

impl Paths for BigUint {
    type Next = Self;
    /// Small multiples are summed apart and multiplied at the end, to save an allocation each.
    type Sum = [BigUint; 8];

    #[inline]
    fn add_to(&self, sum: &mut [BigUint; 8], times: u32) {
        match times {
            0 => {}
            1..=8 => sum[times as usize - 1] += self,
            _ => sum[0] += self * times,
        }
    }

    fn total(sum: [BigUint; 8]) -> BigUint {
        sum.into_iter().zip(1u32..).map(|(paths, times)| paths * times).sum()
    }
}

macro_rules! copied_cargo {
    ($($counter:ty),*) => {$(
        impl Cargo for $counter {
            type Parcel<'a> = Self;

            #[inline]
            fn parcel(&self) -> Self {
                *self
            }
            #[inline]
            fn add_parcel(&mut self, parcel: Self) {
                *self += parcel;
            }
        }
    )*};
}

copied_cargo!(u64, u128);

impl Cargo for BigUint {
    type Parcel<'a> = &'a Self;

    #[inline]
    fn parcel(&self) -> &Self {
        self
    }
    #[inline]
    fn add_parcel(&mut self, parcel: &Self) {
        if self.bits() == 0 { *self = parcel.clone() } else { *self += parcel }
    }
}
