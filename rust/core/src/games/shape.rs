//! The geometry of a board whose cells are numbered row by row from the top left.

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
    /// The length of a winning line.
    pub k: usize,
}

impl Shape {
    /// Across, down and the two diagonals, as steps in rows and columns.
    const DIRECTIONS: [(usize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// For each direction, the step from one cell of a line to the next and the cells where a
    /// line can start.
    pub(crate) fn directions(self) -> [(usize, impl Iterator<Item = usize>); 4] {
        let Self { rows, cols, k } = self;
        Self::DIRECTIONS.map(|(down, across)| {
            let start_rows = 0..rows.saturating_sub(down * (k - 1));
            let start_cols = match across {
                1 => 0..cols.saturating_sub(k - 1),
                -1 => k - 1..cols,
                _ => 0..cols,
            };
            let starts =
                start_rows.flat_map(move |row| start_cols.clone().map(move |col| row * cols + col));
            ((down * cols).saturating_add_signed(across), starts)
        })
    }

    /// Where each way of turning or reflecting the board takes a cell.
    pub(crate) fn images(self, cell: usize) -> [usize; 8] {
        let Self { rows, cols, .. } = self;
        let (row, col) = (cell / cols, cell % cols);
        std::array::from_fn(|symmetry| {
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let col = if symmetry & 2 == 0 { col } else { cols - 1 - col };
            // Only a square can be transposed. Other boards list their four symmetries twice.
            if symmetry & 4 == 0 || rows != cols { row * cols + col } else { col * cols + row }
        })
    }

    /// The cells of every line.
    pub(crate) fn lines(self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.directions().into_iter().flat_map(move |(step, starts)| {
            starts.map(move |start| (0..self.k).map(move |index| start + index * step))
        })
    }
}
