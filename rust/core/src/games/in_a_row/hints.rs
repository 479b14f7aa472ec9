//! What a board tells the sampler.

use super::placement::Placement;
use super::rules::{Board, InARow};
use crate::rules::hints::Promise;
use crate::runtime::bits::Word;

impl<W: Word, P: Placement<W, N>, const N: usize> Promise for InARow<W, P, N> {
    /// Most of a tree lies in its longest games, so a subtree is large where the board can be
    /// filled in many orders and no line is close to ending that.
    #[inline(always)]
    fn log_promise(&self, board: &Board<W>) -> f64 {
        // How much more a line costs when it lacks at most 1, 2 or 3 marks. Fitted by experiment.
        const COSTS: [f64; 3] = [0.20, 0.08, 0.04];
        let counts = self.lines.nearly_complete(board.mover, board.other);
        let danger: f64 = counts.into_iter().zip(COSTS).map(|(n, cost)| f64::from(n) * cost).sum();
        self.placement.log_orders(self.empty(*board)) - danger
    }
}
