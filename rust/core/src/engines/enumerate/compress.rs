//! Stores the chosen lanes of a vector side by side.

use fearless_simd::{Simd, prelude::*};

/// The 16-bit lanes in the 128 bits that one shuffle can reach.
const BLOCK: usize = 8;

/// For each choice of a block's lanes, the order of bytes that brings those lanes to the front.
static SHUFFLES: [[u8; 16]; 1 << BLOCK] = {
    let mut shuffles = [[0; 16]; 1 << BLOCK];
    let mut choice = 0;
    while choice < shuffles.len() {
        let (mut lanes, mut place) = (choice, 0);
        while lanes != 0 {
            let byte = 2 * lanes.trailing_zeros() as u8;
            (shuffles[choice][place], shuffles[choice][place + 1]) = (byte, byte + 1);
            (lanes, place) = (lanes & (lanes - 1), place + 2);
        }
        choice += 1;
    }
    shuffles
};

/// Writes the `kept` lanes of each vector into its list from `start`, and returns how many they are.
///
/// Each list needs room for a whole vector. What follows the kept lanes there is rubbish.
#[inline(always)]
pub(super) fn store_kept<S: Simd, V: SimdBase<S>, const N: usize>(
    vectors: [V; N],
    kept: V::Mask,
    lists: &mut [&mut [V::Element]; N],
    start: usize,
) -> usize {
    let choice = kept.to_bitmask();
    // Only AVX-512 compresses 16-bit lanes in one instruction. Elsewhere it is far quicker to store
    // each block where the last one ended than to join the blocks in a register.
    if V::Block::LEN == BLOCK && V::LEN <= 2 * BLOCK {
        let [low, high, ..] = choice.to_le_bytes();
        let rows = [SHUFFLES[usize::from(low)], SHUFFLES[usize::from(high)]];
        let shuffle =
            V::ByteVector::from_slice(vectors[0].token(), &rows.as_flattened()[..2 * V::LEN]);
        for (vector, list) in vectors.into_iter().zip(lists) {
            let (blocks, room) =
                (vector.swizzle_dyn_within_blocks(shuffle), &mut list[start..start + V::LEN]);
            for (block, place) in
                blocks.as_slice().chunks(BLOCK).zip([0, low.count_ones() as usize])
            {
                room[place..place + BLOCK].copy_from_slice(block);
            }
        }
    } else {
        for (vector, list) in vectors.into_iter().zip(lists) {
            vector.compress(kept).store_slice(&mut list[start..start + V::LEN]);
        }
    }
    choice.count_ones() as usize
}
