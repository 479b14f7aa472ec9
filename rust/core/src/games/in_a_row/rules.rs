//! The rules, on bitboards.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::lines::{HAS_LINE, Lines};
use super::placement::Placement;
use super::symmetry::{Symmetries, least};
use crate::games::cells::Cells;
use crate::games::shape::Shape;
use crate::rules::game::{ChildCounts, Game, Move, Outcome, Turn, nth_move};
use crate::rules::mergeable::{Mergeable, Nanos};
use crate::rules::setup::{BuiltIn, Setup};
use crate::runtime::bits::{Wide, Word};
use crate::runtime::cpu::out_of_line_if;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board<W> {
    /// The marks of the player to move.
    pub(super) mover: W,
    pub(super) other: W,
}

impl<W: Word> Board<W> {
    #[inline(always)]
    pub(super) fn marking(self, cell: W) -> Self {
        Self { mover: self.other, other: self.mover | cell }
    }

    /// The cells of the player to move, and then the other's.
    pub fn marks(self) -> [Vec<usize>; 2] {
        [self.mover, self.other].map(|marks| marks.indices().collect())
    }

    #[inline(always)]
    pub(super) fn player(self) -> u32 {
        (self.mover | self.other).count() % 2
    }
}

pub struct InARow<W, P, const N: usize> {
    shape: Shape,
    pub(super) placement: P,
    pub(super) cells: W,
    pub(super) lines: Lines<W>,
    /// The threats of every set of marks, on boards so small that the table is quick to fill.
    threats: Vec<W>,
    symmetries: OnceLock<Symmetries<W, N>>,
    pub(super) root: Board<W>,
}

impl<W: Word, P: Placement<W, N>, const N: usize> InARow<W, P, N> {
    /// The game rooted where the players have marked these cells. The board must fit in `W`.
    pub fn new(shape: Shape, first: &[usize], second: &[usize]) -> Self {
        assert!(shape.cells() <= W::BITS);
        let (mover, other) =
            if first.len() == second.len() { (first, second) } else { (second, first) };
        let [mover, other] = [mover, other].map(|cells| W::from_indices(cells.iter().copied()));
        let lines = Lines::new(shape);
        Self {
            shape,
            placement: P::new(shape),
            cells: W::from_indices(0..shape.cells()),
            threats: if W::BITS <= 32 && shape.cells() <= 12 {
                lines.threat_table(shape.cells())
            } else {
                vec![]
            },
            lines,
            symmetries: OnceLock::new(),
            root: Board { mover, other },
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells that each player has marked at the root.
    pub fn marks(&self) -> [Vec<usize>; 2] {
        let mut marks = self.root.marks();
        marks.rotate_left(self.root.player() as usize);
        marks
    }

    #[inline(always)]
    pub(super) fn empty(&self, board: Board<W>) -> W {
        self.cells ^ board.mover ^ board.other
    }

    /// The playable cells that win, and those that do not.
    #[inline(always)]
    fn choices(&self, board: Board<W>) -> (W, W) {
        let playable = self.placement.playable(self.empty(board));
        let entry = self.threats.get(usize::from(board.mover.low_bits()));
        let winning = playable
            & if let Some(&threats) = entry {
                threats
            } else {
                self.lines.threats_of_one(board.mover)
            };
        (winning, playable ^ winning)
    }

    #[inline(always)]
    fn is_last_move(&self, board: Board<W>) -> bool {
        self.empty(board).without_lowest() == W::EMPTY
    }

    /// The children by kind, and the cells that make the unfinished ones.
    #[inline(always)]
    pub(super) fn counts(&self, board: Board<W>) -> (ChildCounts, W) {
        let (winning, non_winning) = self.choices(board);
        let (wins, rest) = (winning.count(), non_winning.count());
        let (first, second) = if board.player() == 0 { (wins, 0) } else { (0, wins) };
        if self.is_last_move(board) {
            return (ChildCounts { open: 0, endings: [first, second, rest] }, W::EMPTY);
        }
        (ChildCounts { open: rest, endings: [first, second, 0] }, non_winning)
    }

    /// The playable cells after which the game goes on.
    #[inline(always)]
    pub(super) fn open_cells(&self, board: Board<W>) -> W {
        if self.is_last_move(board) { W::EMPTY } else { self.choices(board).1 }
    }

    /// [`Game::last_plies`], worked out in a word `V` that holds the board.
    #[inline(always)]
    fn last_plies_in<V: Word>(
        &self,
        board: Board<W>,
        convert: impl Fn(W) -> V,
    ) -> [ChildCounts; 2] {
        let lines = self.lines.with_starts(self.lines.starts().map(&convert));
        let (empty, player) = (convert(self.empty(board)), board.player());
        let playable = self.placement.playable(empty);
        let mut open = playable & !lines.threats_of_one(convert(board.mover));
        let children = ChildCounts::with_wins(playable.count(), (playable ^ open).count(), player);
        // Whichever cell the mover marks, the reply has the same threats.
        let (threats, mut moves, mut wins) = (lines.threats_of_one(convert(board.other)), 0, 0);
        while open != V::EMPTY {
            let later = open.without_lowest();
            let replies = self.placement.playable(empty ^ open ^ later);
            moves += replies.count();
            wins += (replies & threats).count();
            open = later;
        }
        [children, ChildCounts::with_wins(moves, wins, 1 - player)]
    }

    #[inline(always)]
    fn symmetries(&self) -> &Symmetries<W, N> {
        let images = |cell| P::images(self.shape, cell);
        self.symmetries.get_or_init(|| Symmetries::new(self.shape.cells(), images))
    }
}

impl<W: Word, P: Placement<W, N>, const N: usize> Game for InARow<W, P, N> {
    type State = Board<W>;
    type Key = Board<W>;

    fn root(&self) -> Board<W> {
        self.root
    }

    #[inline(always)]
    fn payoff(&self, board: &Board<W>) -> Option<f64> {
        let has_line = match self.threats.get(usize::from(board.other.low_bits())) {
            Some(&entry) => entry & W::bit(HAS_LINE) != W::EMPTY,
            None => out_of_line_if(
                W::BITS > 64,
                #[inline(always)]
                || self.lines.has_line(board.other),
            ),
        };
        if has_line {
            Some(Outcome::won_by(1 - board.player()).payoff())
        } else {
            (self.empty(*board) == W::EMPTY).then_some(0.0)
        }
    }

    #[inline(always)]
    fn moves(&self, board: &Board<W>) -> impl ExactSizeIterator<Item = Move> {
        self.placement.moves(self.empty(*board)).indices().map(|index| index as Move)
    }

    #[inline(always)]
    fn play(&self, board: &Board<W>, chosen: Move) -> Board<W> {
        let playable = self.placement.playable(self.empty(*board));
        board.marking(self.placement.target(playable, chosen as usize))
    }

    #[inline(always)]
    fn play_nth(&self, board: &Board<W>, index: usize) -> Board<W> {
        if W::BITS <= 64 {
            return self.play(board, nth_move(self.moves(board), index));
        }
        let moves = self.placement.moves(self.empty(*board));
        let limb = |limb| if 64 * limb < W::BITS { moves.limb(limb) } else { 0 };
        self.play(board, Cells::<{ Wide::LIMBS }>::from_words(limb).nth(index as u32).into())
    }

    fn turn(&self, board: &Board<W>) -> Turn {
        Turn::Player(board.player())
    }

    fn key(&self, board: &Board<W>) -> Option<Board<W>> {
        Some(self.canonical(*board))
    }

    fn payoff_bound(&self) -> f64 {
        1.0
    }

    #[inline(always)]
    fn children(&self, board: &Board<W>, mut visit: impl FnMut(Board<W>, Option<Outcome>)) {
        let (winning, non_winning) = self.choices(*board);
        let win = Some(Outcome::won_by(board.player()));
        let otherwise = self.is_last_move(*board).then_some(Outcome::Draw);
        for chosen in self.moves(board) {
            let cell = self.placement.target(winning | non_winning, chosen as usize);
            visit(
                board.marking(cell),
                select_unpredictable(cell & winning == W::EMPTY, otherwise, win),
            );
        }
    }

    #[inline(always)]
    fn expand(&self, board: &Board<W>, mut visit: impl FnMut(Board<W>)) -> ChildCounts {
        let (counts, open) = self.counts(*board);
        open.indices().for_each(|cell| visit(board.marking(W::bit(cell))));
        counts
    }

    /// Narrower boards are enumerated in vectors. The last two cells are left, since they may draw.
    #[inline(always)]
    fn last_plies(&self, &board: &Board<W>) -> Option<[ChildCounts; 2]> {
        if W::BITS <= 64 || self.empty(board).count() <= 2 {
            None
        } else if self.shape.cells() < 128 {
            Some(self.last_plies_in(board, |word| u64::join(word.limb(1), word.limb(0))))
        } else {
            Some(self.last_plies_in(board, |word| word))
        }
    }

    fn parents(&self, board: &Board<W>) -> Option<Vec<Board<W>>> {
        let played = board.other & self.empty(self.root);
        let last = played & self.placement.removable(board.mover | board.other);
        let before = |cell| Board { mover: board.other ^ W::bit(cell), other: board.mover };
        Some(last.indices().map(before).collect())
    }

    fn height_bound(&self) -> Option<usize> {
        Some(self.empty(self.root).count() as usize)
    }
}

impl<W: Word, P: Placement<W, N>, const N: usize> BuiltIn for InARow<W, P, N> {
    fn from_setup(setup: &Setup) -> Option<Self> {
        let [rows, cols, k] = ["rows", "cols", "k"].map(|name| setup.number(name) as usize);
        let cells = |side| setup.list(side).iter().map(|&cell| cell as usize).collect::<Vec<_>>();
        (rows * cols <= W::BITS && cols < W::BITS)
            .then(|| Self::new(Shape { rows, cols, k }, &cells("first"), &cells("second")))
    }

    fn write_state(&self, board: &Board<W>, bytes: &mut Vec<u8>) {
        let (start, player) = (bytes.len(), board.player() as u8);
        bytes.resize(start + self.shape.cells(), 0);
        for (marks, mark) in [(board.mover, 1 + player), (board.other, 2 - player)] {
            marks.indices().for_each(|cell| bytes[start + cell] = mark);
        }
    }

    fn examples() -> Vec<Setup> {
        let small = (0..48).map(|case| [1 + case / 12, 1 + case / 4 % 3, 1 + case % 4]);
        let large = [[3, 4, 3], [4, 4, 4], [5, 6, 4], [4, 8, 3], [8, 8, 2], [7, 9, 5], [19, 19, 2]];
        let oblong = [[6, 7, 4], [12, 5, 4], [21, 3, 3], [9, 12, 4]];
        let setup = |[rows, cols, k]: [u64; 3]| {
            Setup::default().with("rows", [rows]).with("cols", [cols]).with("k", [k])
        };
        let begun = setup([3, 3, 3]).with("first", [6, 4]).with("second", [7]);
        small.chain(large).chain(oblong).map(setup).chain([begun]).collect()
    }
}

impl<W: Word, P: Placement<W, N>, const N: usize> Mergeable for InARow<W, P, N> {
    const POSITIONS_RECUR: bool = false;

    /// `make fit-costs` prints the factor by which these are out, on three boards.
    fn nanos(&self) -> Nanos {
        let (k, images) = (self.shape.k.min(8) as f64, N as f64);
        // The tables of symmetries have 32 rows for each cell.
        let setup =
            32.0 * self.shape.cells() as f64 * (1.0 + 0.25 * images * size_of::<W>() as f64);
        match W::BITS {
            ..=32 => Nanos { setup, expand: 2.5 * k, merge: 5.0 + 0.4 * images },
            64 => Nanos { setup, expand: 2.5 * k, merge: 8.0 + images },
            _ => Nanos { setup, expand: 40.0 * k, merge: 80.0 + 25.0 * images },
        }
    }

    fn walk_nanos(&self, max_depth: Option<usize>) -> f64 {
        let (expand, moves) = (self.nanos().expand, self.moves(&self.root).len().max(1));
        match max_depth.filter(|&depth| W::BITS > 64 && Some(depth) < self.height_bound()) {
            Some(_) if self.shape.cells() < 128 => 2.0 + 0.5 * expand / moves as f64,
            Some(_) => 12.0 + expand / moves as f64,
            None => expand,
        }
    }

    #[inline(always)]
    fn canonical(&self, board: Board<W>) -> Board<W> {
        out_of_line_if(
            W::BITS > 64,
            #[inline(always)]
            || {
                let symmetries = self.symmetries();
                let (mover, other) =
                    least(symmetries.images(board.mover), symmetries.images(board.other));
                Board { mover, other }
            },
        )
    }

    #[inline(always)]
    fn expand_canonical(&self, board: &Board<W>, mut visit: impl FnMut(Board<W>)) {
        let symmetries = self.symmetries();
        let (movers, others) = (symmetries.images(board.mover), symmetries.images(board.other));
        for cell in self.open_cells(*board).indices() {
            let (mover, other) = least(others, symmetries.add(movers, cell));
            visit(Board { mover, other });
        }
    }
}
