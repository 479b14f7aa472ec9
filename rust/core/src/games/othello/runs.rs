//! Runs of discs on a bitboard, in words or in vectors of them.

use std::ops::{Add, BitAnd, BitOr, Shl, Shr};

use crate::runtime::bits::Bits;

/// A run of discs that is not vertical lies within these columns, or it would wrap round.
pub const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The discs of `through` that are in an unbroken run from one of `from`, towards the high bits.
#[inline(always)]
pub fn run_up<B, S>(from: B, through: B, step: S) -> B
where
    B: Copy + BitAnd<Output = B> + BitOr<Output = B> + Shl<S, Output = B>,
    S: Copy + Add<Output = S>,
{
    let (first, pairs) = (through & (from << step), through & (through << step));
    let two = first | (through & (first << step));
    let four = two | (pairs & (two << (step + step)));
    four | (pairs & (four << (step + step)))
}

#[inline(always)]
pub fn run_down<B, S>(from: B, through: B, step: S) -> B
where
    B: Copy + BitAnd<Output = B> + BitOr<Output = B> + Shr<S, Output = B>,
    S: Copy + Add<Output = S>,
{
    let (first, pairs) = (through & (from >> step), through & (through >> step));
    let two = first | (through & (first >> step));
    let four = two | (pairs & (two >> (step + step)));
    four | (pairs & (four >> (step + step)))
}

/// The cells that close a run of `other` from a disc of `own`, whether or not they are empty.
#[inline(always)]
pub fn run_ends<B: Bits>(own: B, other: B, inner: B) -> B {
    #[inline(always)]
    fn along<B: Bits>(own: B, other: B, step: u32) -> B {
        (run_up(own, other, step) << step) | (run_down(own, other, step) >> step)
    }
    let inner = other & inner;
    along(own, inner, 1) | along(own, inner, 7) | along(own, other, 8) | along(own, inner, 9)
}

/// The discs of `other` that lie between a new disc and one of `own`.
#[inline(always)]
pub fn flips<B: Bits>(disc: B, own: B, other: B, inner: B) -> B {
    #[inline(always)]
    fn along<B: Bits>(disc: B, own: B, other: B, step: u32) -> B {
        run_up(disc, run_down(own, other, step), step)
            | run_down(disc, run_up(own, other, step), step)
    }
    let inner = other & inner;
    (along(disc, own, inner, 1) | along(disc, own, inner, 7))
        | (along(disc, own, other, 8) | along(disc, own, inner, 9))
}
