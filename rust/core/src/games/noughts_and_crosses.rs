//! The m,n,k game: a mark may go in any empty cell, and a move is that cell.

use super::in_a_row::{InARow, Placement};
use super::shape::Shape;
use crate::runtime::bits::{Bits, Word};

pub type NoughtsAndCrosses<W> = InARow<W, Anywhere, 8>;

pub struct Anywhere;

impl<W: Word> Placement<W, 8> for Anywhere {
    const FALLS: bool = false;

    fn new(_shape: Shape) -> Self {
        Self
    }

    fn images(shape: Shape, cell: usize) -> [usize; 8] {
        shape.images(cell)
    }

    #[inline(always)]
    fn playable<B: Bits>(&self, empty: B) -> B {
        empty
    }

    fn removable(&self, marked: W) -> W {
        marked
    }

    #[inline]
    fn moves(&self, empty: W) -> W {
        empty
    }

    #[inline]
    fn target(&self, _playable: W, cell: usize) -> W {
        W::bit(cell)
    }

    fn log_orders(&self, _empty: W) -> f64 {
        0.0
    }
}
