//! Where marks may go. This is all that tells the games apart.

use crate::games::shape::Shape;
use crate::runtime::bits::{Bits, Word};

/// The board has `N` symmetries.
pub trait Placement<W: Word, const N: usize>: Send + Sync + 'static {
    /// Whether a mark falls down its column. Otherwise it may go in any empty cell.
    const FALLS: bool;

    fn new(shape: Shape) -> Self;

    /// Where each symmetry takes a cell.
    fn images(shape: Shape, cell: usize) -> [usize; N];

    /// The cells that can be marked next, for one board or a vector of them.
    fn playable<B: Bits>(&self, empty: B) -> B;

    /// The marked cells that could have been the last.
    fn removable(&self, marked: W) -> W;

    /// The legal moves, one bit for each.
    fn moves(&self, empty: W) -> W;

    /// The cell that a move marks.
    fn target(&self, playable: W, chosen: usize) -> W;

    /// The logarithm of the number of orders in which the board can be filled, up to a term that
    /// depends only on how many cells are empty.
    fn log_orders(&self, empty: W) -> f64;
}
