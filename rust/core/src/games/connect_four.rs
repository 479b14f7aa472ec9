//! Connect Four: a disc falls to the lowest empty cell of a column, and a move is that column.

use super::in_a_row::{InARow, Placement};
use super::shape::Shape;
use crate::runtime::bits::{Bits, Word};

/// The word must be wider than a row of the board.
pub type ConnectFour<W> = InARow<W, Gravity<W>, 2>;

pub struct Gravity<W> {
    cols: u32,
    top_row: W,
    left_column: W,
    log_factorials: Vec<f64>,
}

impl<W: Word> Placement<W, 2> for Gravity<W> {
    const FALLS: bool = true;

    fn new(Shape { rows, cols, .. }: Shape) -> Self {
        assert!(cols < W::BITS);
        let log_factorial = |n| (1..=n).map(|factor| (factor as f64).ln()).sum();
        Self {
            cols: cols as u32,
            top_row: W::from_indices(0..cols),
            left_column: W::from_indices((0..rows).map(|row| row * cols)),
            log_factorials: (0..=rows).map(log_factorial).collect(),
        }
    }

    fn images(Shape { cols, .. }: Shape, cell: usize) -> [usize; 2] {
        let (row, col) = (cell / cols, cell % cols);
        [cell, row * cols + (cols - 1 - col)]
    }

    #[inline(always)]
    fn playable<B: Bits>(&self, empty: B) -> B {
        let above_empty = empty >> self.cols;
        empty & !above_empty
    }

    fn removable(&self, marked: W) -> W {
        marked & !(marked << self.cols)
    }

    #[inline]
    fn moves(&self, empty: W) -> W {
        empty & self.top_row
    }

    #[inline]
    fn target(&self, playable: W, col: usize) -> W {
        playable & (self.left_column << col as u32)
    }

    /// The orders are a multinomial coefficient of the columns' empty cells.
    #[inline(always)]
    fn log_orders(&self, empty: W) -> f64 {
        let mut log_orders = 0.0;
        for col in 0..self.cols {
            log_orders -= self.log_factorials[((empty >> col) & self.left_column).count() as usize];
        }
        log_orders
    }
}
