//! Turns and reflects bitboards by table look-up, a byte at a time.

use std::array;

use crate::runtime::bits::Word;

/// `N` symmetries of a board, the identity among them.
pub(super) struct Symmetries<W, const N: usize> {
    /// For each byte of a word and each value of it, the images of those cells.
    bytes: Vec<Vec<[W; N]>>,
    /// For each cell, its images.
    cells: Vec<[W; N]>,
}

impl<W: Word, const N: usize> Symmetries<W, N> {
    /// `images` says where each of the symmetries takes a cell.
    pub fn new(cells: usize, images: impl Fn(usize) -> [usize; N]) -> Self {
        let cells: Vec<_> = (0..cells).map(|cell| images(cell).map(W::bit)).collect();
        let table = |cells: &[[W; N]]| {
            let mut table = vec![[W::EMPTY; N]; 1 << cells.len()];
            for value in 1..table.len() {
                let (rest, lowest) = (value & (value - 1), value.trailing_zeros() as usize);
                table[value] = union(table[rest], cells[lowest]);
            }
            table
        };
        Self { bytes: cells.chunks(8).map(table).collect(), cells }
    }

    #[inline(always)]
    pub fn images(&self, marks: W) -> [W; N] {
        let parts = self.bytes.iter().take(W::BITS / 8).enumerate();
        parts.map(|(index, table)| table[usize::from(marks.byte(index))]).fold([W::EMPTY; N], union)
    }

    /// The images of a set of marks once `cell` is added to it.
    #[inline(always)]
    pub fn add(&self, images: [W; N], cell: usize) -> [W; N] {
        union(images, self.cells[cell])
    }
}

/// The least of the images of a pair of words.
#[inline(always)]
pub(super) fn least<W: Word, const N: usize>(firsts: [W; N], seconds: [W; N]) -> (W, W) {
    let pair = |index: usize| W::join(firsts[index], seconds[index]);
    W::split((1..N).map(pair).fold(pair(0), Ord::min))
}

#[inline(always)]
fn union<W: Word, const N: usize>(left: [W; N], right: [W; N]) -> [W; N] {
    array::from_fn(|index| left[index] | right[index])
}
