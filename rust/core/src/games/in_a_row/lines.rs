//! Finds lines on a bitboard by shifting it, in all places at once.

use crate::games::shape::Shape;
use crate::runtime::bits::{Bits, Word};
use crate::runtime::cpu::out_of_line_if;

/// The bit of an entry in the table of threats which says that the marks hold a whole line.
pub(super) const HAS_LINE: usize = 15;

/// `B` is a word for one board, or a vector for one board in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lines<B> {
    k: usize,
    steps: [u32; 4],
    /// The cells from which a line in each direction stays on the board.
    starts: [B; 4],
}

impl<B: Bits> Lines<B> {
    /// Cells that would complete a line of `marks`. Occupied cells may be among them.
    #[inline(always)]
    pub fn threats(&self, marks: B) -> B {
        // With the usual lengths spelled out, the compiler unrolls the loops.
        match self.k {
            3 => self.threats_of_length(3, marks),
            4 => self.threats_of_length(4, marks),
            k => self.threats_of_length(k, marks),
        }
    }

    #[inline(always)]
    fn threats_of_length(&self, k: usize, marks: B) -> B {
        self.threats_along(0, k, marks)
            | self.threats_along(1, k, marks)
            | self.threats_along(2, k, marks)
            | self.threats_along(3, k, marks)
    }

    #[inline(always)]
    fn threats_along(&self, direction: usize, k: usize, mut marks: B) -> B {
        let (step, starts) = (self.steps[direction], self.starts[direction]);
        if k == 4 {
            let (both, either) = (marks & marks >> step, marks | marks >> step);
            let lack_one = starts & ((both & either >> (2 * step)) | (either & both >> (2 * step)));
            let half = lack_one | lack_one << step;
            return half | half << (2 * step);
        }
        let (mut lack_none, mut lack_one) = (starts & marks, starts);
        for _ in 1..k {
            marks = marks >> step;
            lack_one = (lack_one & marks) | lack_none;
            lack_none = lack_none & marks;
        }
        let mut cells = lack_one;
        for _ in 1..k {
            cells = (cells << step) | lack_one;
        }
        cells
    }

    /// The same for marks that have fallen, so that a column can be completed only at its top.
    #[inline(always)]
    pub fn threats_of_fallen(&self, marks: B) -> B {
        if self.k != 4 {
            return self.threats_of_length(self.k, marks);
        }
        let below = marks >> self.steps[1];
        (self.starts[1] & below & ((marks & below) >> (2 * self.steps[1])))
            | self.threats_along(0, 4, marks)
            | self.threats_along(2, 4, marks)
            | self.threats_along(3, 4, marks)
    }

    /// The cells at which a line of `marks` starts.
    #[inline(always)]
    fn completed_of_length(&self, k: usize, marks: B) -> B {
        let (mut complete, mut shifted) = (self.starts, [marks; 4]);
        for _ in 1..k {
            for direction in 0..4 {
                shifted[direction] = shifted[direction] >> self.steps[direction];
                complete[direction] = complete[direction] & shifted[direction];
            }
        }
        marks & (complete[0] | complete[1] | complete[2] | complete[3])
    }

    /// The same lines, in a form that shows the compiler their length and their steps.
    #[inline(always)]
    pub fn if_four_in_seven_columns(&self) -> Option<Self> {
        let usual = Self { k: 4, steps: [1, 7, 8, 6], starts: self.starts };
        ((self.k, self.steps) == (usual.k, usual.steps)).then_some(usual)
    }

    #[inline(always)]
    pub fn with_starts<C>(&self, starts: [C; 4]) -> Lines<C> {
        Lines { k: self.k, steps: self.steps, starts }
    }

    #[inline(always)]
    pub fn starts(&self) -> [B; 4] {
        self.starts
    }
}

impl<W: Word> Lines<W> {
    pub fn new(shape: Shape) -> Self {
        let directions = shape.directions().map(|(step, starts)| (step, W::from_indices(starts)));
        // A step that no line takes may be too long to shift by.
        let steps = directions
            .map(|(step, starts)| if starts == W::EMPTY || shape.k == 1 { 0 } else { step as u32 });
        Self { k: shape.k, steps, starts: directions.map(|(_, starts)| starts) }
    }

    /// The threats of every set of marks on a board of at most 15 cells.
    pub fn threat_table(&self, cells: usize) -> Vec<W> {
        let mut all: Vec<_> = (0..1 << cells).map(W::from_low_bits).collect();
        // Spelling out the usual length lets the compiler do many boards in each instruction.
        match self.k {
            3 => all.iter_mut().for_each(|marks| *marks = self.table_entry(3, *marks)),
            k => all.iter_mut().for_each(|marks| *marks = self.table_entry(k, *marks)),
        }
        all
    }

    #[inline(always)]
    fn table_entry(&self, k: usize, marks: W) -> W {
        let has_line = self.completed_of_length(k, marks) != W::EMPTY;
        self.threats_of_length(k, marks) | W::from_low_bits(u16::from(has_line) << HAS_LINE)
    }

    #[inline(always)]
    pub fn threats_of_one(&self, marks: W) -> W {
        out_of_line_if(
            W::BITS > 64,
            #[inline(always)]
            || {
                if W::BITS > 64 {
                    self.threats_of_length(self.k, marks)
                } else {
                    self.threats(marks)
                }
            },
        )
    }

    #[inline(always)]
    pub fn has_line(&self, marks: W) -> bool {
        let [a, b, c, d] = self.starts_within(marks);
        a | b | c | d != W::EMPTY
    }

    /// The same lines, in a form that shows the compiler their length.
    #[inline(always)]
    pub fn if_of_length(&self, k: usize) -> Option<Self> {
        (self.k == k).then_some(Self { k, ..*self })
    }

    /// The cells of the lines that lie within `room`.
    #[inline(always)]
    pub fn covered(&self, room: W) -> W {
        let (starts, mut cells) = (self.starts_within(room), W::EMPTY);
        for (starts, step) in starts.into_iter().zip(self.steps) {
            let line = if self.k == 4 {
                let pairs = starts | starts << step;
                pairs | pairs << step << step
            } else {
                (1..self.k).fold(starts, |line, _| starts | line << step)
            };
            cells = cells | line;
        }
        cells
    }

    /// How many lines through a cell lie within `room`, other than those along a row.
    #[inline(always)]
    pub fn crossing(&self, cell: W, room: W) -> u32 {
        let starts = self.starts_within(room);
        let count = |direction: usize| {
            let near = self.gather(cell, self.steps[direction], |left, right| left | right);
            (starts[direction] & near).count()
        };
        count(1) + count(2) + count(3)
    }

    /// For each direction, the cells at which a line of `marks` starts.
    #[inline(always)]
    fn starts_within(&self, marks: W) -> [W; 4] {
        let mut starts = self.starts;
        for (starts, step) in starts.iter_mut().zip(self.steps) {
            *starts = *starts & self.gather(marks, step, |left, right| left & right);
        }
        starts
    }

    /// Joins the bits of each line at its start.
    #[inline(always)]
    fn gather(&self, marks: W, step: u32, join: impl Fn(W, W) -> W) -> W {
        if self.k == 4 && W::BITS <= 64 {
            let pairs = join(marks, marks >> step);
            return join(pairs, pairs >> step >> step);
        }
        let mut joined = marks;
        for _ in 1..self.k {
            joined = join(marks, joined.down(step));
        }
        joined
    }
}

impl<B: Bits> Lines<B> {
    /// Of the lines that one side could still complete, visits the starts of those that lack at
    /// most 1, 2 and 3 marks, with that number.
    #[inline(always)]
    pub fn nearly_complete(&self, first: B, second: B, visit: impl FnMut(usize, B)) {
        match self.k {
            4 => self.nearly_complete_of_length(4, first, second, visit),
            k => self.nearly_complete_of_length(k, first, second, visit),
        }
    }

    #[inline(always)]
    fn nearly_complete_of_length(
        &self,
        k: usize,
        first: B,
        second: B,
        mut visit: impl FnMut(usize, B),
    ) {
        for (step, starts) in self.steps.into_iter().zip(self.starts) {
            let (mut first, mut second) = (first, second);
            let (mut has_first, mut has_second, mut lack) = (first, second, [starts; 4]);
            for _ in 0..k {
                let marks = first | second;
                for most in (1..4).rev() {
                    lack[most] = (lack[most] & marks) | lack[most - 1];
                }
                lack[0] = lack[0] & marks;
                (has_first, has_second) = (has_first | first, has_second | second);
                (first, second) = (first >> step, second >> step);
            }
            let open = !(has_first & has_second);
            for (most, starts) in lack.into_iter().enumerate().skip(1) {
                visit(most, starts & open);
            }
        }
    }
}
