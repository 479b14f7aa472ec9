//! Boards on which marks fall, reduced to what can still change the course of the game.
//!
//! Beside the empty cells, a side is one word. On an empty cell, a bit says that the side wins by
//! playing there. On a filled one, it is a mark in a *live* line: one that the side can complete
//! without having won already. Any other mark only blocks, whoever made it. Boards that agree in
//! this much have equal trees.

use super::lines::Lines;
use crate::games::shape::Shape;
use crate::runtime::bits::Word;

/// A wider board has so many sets of empty cells that few boards share one.
const MOST_COLUMNS: usize = 12;

pub struct LiveLines {
    shape: Shape,
    lines: Lines<u64>,
    left_column: u64,
    /// At the root.
    pub empty: u64,
    /// At the root, with the side to move first.
    pub sides: [u64; 2],
}

impl LiveLines {
    /// `None` if the board is too large. The game must be unfinished.
    pub fn new(shape: Shape, [first, second]: [Vec<usize>; 2]) -> Option<Self> {
        (shape.cells() <= 64 && shape.cols <= MOST_COLUMNS).then(|| {
            let marks = if first.len() == second.len() { [first, second] } else { [second, first] };
            let (marks, lines) = (marks.map(u64::from_indices), Lines::new(shape));
            let empty = u64::from_indices(0..shape.cells()) ^ marks[0] ^ marks[1];
            let left_column = u64::from_indices((0..shape.cells()).step_by(shape.cols));
            let sides = marks.map(|marks| marks | lines.threats(marks) & empty);
            Self { shape, lines, left_column, empty, sides }
        })
    }

    pub fn player(&self, empty: u64) -> u32 {
        (self.shape.cells() as u32 - empty.count()) % 2
    }

    pub fn playable(&self, empty: u64) -> u64 {
        empty & !(empty >> self.shape.cols)
    }

    /// No depth down to this one has more than two to this power of nodes.
    pub fn log_nodes(&self, depth: usize) -> f64 {
        let log_factorial = |cells: u64| (1..=cells.count()).map(|n| f64::from(n).log2()).sum();
        let column = |col| -> f64 { log_factorial(self.empty >> col & self.left_column) };
        let orders = log_factorial(self.empty) - (0..self.shape.cols).map(column).sum::<f64>();
        orders.min(depth as f64 * (self.shape.cols as f64).log2())
    }

    /// Plays one cell on many boards, and the sides change places. Where it wins, what is left
    /// means nothing.
    #[inline(always)]
    pub fn play(&self, empty: u64, cell: usize, movers: &mut [u64], others: &mut [u64]) {
        // With the usual lengths spelled out, each instruction does several boards.
        if let Some(lines) = self.lines.if_of_length(4) {
            self.play_with(lines, empty, cell, movers, others);
        } else if let Some(lines) = self.lines.if_of_length(3) {
            self.play_with(lines, empty, cell, movers, others);
        } else {
            self.play_with(self.lines, empty, cell, movers, others);
        }
    }

    #[inline(always)]
    fn play_with(
        &self,
        lines: Lines<u64>,
        empty: u64,
        cell: usize,
        movers: &mut [u64],
        others: &mut [u64],
    ) {
        let (mark, empty, up) = (u64::bit(cell), empty ^ u64::bit(cell), self.shape.cols);
        for (mover, other) in movers.iter_mut().zip(others) {
            let (played, waiting) = (*mover | mark, *other & !mark);
            let played = played | lines.threats(played & !empty) & empty;
            // Nothing is ever played above a cell that wins for both sides.
            let mut beyond = (played & waiting) >> up;
            beyond |= beyond >> up;
            beyond |= beyond >> (2 * up);
            let reach = empty & !beyond;
            let room = |side: u64| side & !empty | reach & !side;
            *mover = waiting & (reach | lines.covered(room(waiting)));
            *other = played & (reach | lines.covered(room(played)));
        }
    }

    /// Reflects each set of cells from left to right.
    #[inline(always)]
    pub fn mirror(&self, sets: &mut [u64]) {
        for col in 0..self.shape.cols / 2 {
            let (column, across) = (self.left_column << col, self.shape.cols - 1 - 2 * col);
            for cells in &mut *sets {
                let differ = (*cells ^ *cells >> across) & column;
                *cells ^= differ | differ << across;
            }
        }
    }
}
