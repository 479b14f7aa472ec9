//! The rules.

use serde::{Deserialize, Serialize};

use super::boards;
use crate::games::cells::Cells;
use crate::rules::boards::{Boards, FreeCell, Reached};
use crate::rules::game::{ChildCounts, Game, Move, Outcome, Turn};
use crate::rules::mergeable::Mergeable;
use crate::rules::setup::{BuiltIn, Setup};
use crate::runtime::cpu::out_of_line_if;

pub struct Hex<const WORDS: usize> {
    pub(super) size: u32,
    pub(super) has_swap: bool,
    cells: Cells<WORDS>,
    /// Each player's first edge, and the one to be joined to it.
    starts: [Cells<WORDS>; 2],
    ends: [Cells<WORDS>; 2],
    /// For each cell, those that it touches.
    neighbours: Vec<Cells<WORDS>>,
    root: Board<WORDS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board<const WORDS: usize> {
    pub(super) stones: [Cells<WORDS>; 2],
    /// The stones that are joined to their owner's first edge.
    anchored: Cells<WORDS>,
}

impl<const WORDS: usize> Board<WORDS> {
    #[inline(always)]
    pub(super) fn plies(&self) -> usize {
        (self.stones[0] | self.stones[1]).len() as usize
    }

    #[inline(always)]
    pub(super) fn player(&self) -> usize {
        self.plies() % 2
    }
}

impl<const WORDS: usize> Hex<WORDS> {
    pub(super) const OFF_BOARD: u32 = 64 * WORDS as u32 - 1;

    #[inline(always)]
    fn empty(&self, board: &Board<WORDS>) -> Cells<WORDS> {
        self.cells ^ (self.cells & (board.stones[0] | board.stones[1]))
    }

    #[inline(always)]
    fn legal(&self, board: &Board<WORDS>) -> Cells<WORDS> {
        let empty = self.empty(board);
        if self.has_swap && board.plies() == 1 {
            empty | Cells::one(Self::OFF_BOARD)
        } else {
            empty
        }
    }

    /// White takes the first stone, reflected in the long diagonal.
    #[cold]
    fn swapped(&self, cell: u32) -> Board<WORDS> {
        let reflected = cell % self.size * self.size + cell / self.size;
        self.board([Cells::one(Self::OFF_BOARD), Cells::one(reflected)])
    }

    /// These cells and their neighbours, and perhaps some that are off the bottom of the board.
    #[inline(always)]
    fn spread(&self, cells: Cells<WORDS>) -> Cells<WORDS> {
        let with_right = cells | (cells ^ (cells & self.ends[1])).up(1);
        let with_left = cells | (cells ^ (cells & self.starts[1])).down(1);
        with_right | with_left | with_right.down(self.size) | with_left.up(self.size)
    }

    /// The stones that are joined to some of these.
    #[inline(always)]
    fn flood(&self, mut joined: Cells<WORDS>, stones: Cells<WORDS>) -> Cells<WORDS> {
        out_of_line_if(
            WORDS > 2,
            #[inline(always)]
            move || loop {
                let more = self.spread(joined) & stones;
                if (more ^ joined).is_empty() {
                    return joined;
                }
                joined = more;
            },
        )
    }

    /// Whether these stones join the two edges of a player.
    #[inline(always)]
    pub(crate) fn joins(&self, stones: Cells<WORDS>, player: usize) -> bool {
        !(self.flood(stones & self.starts[player], stones) & self.ends[player]).is_empty()
    }

    #[inline(always)]
    fn board(&self, stones: [Cells<WORDS>; 2]) -> Board<WORDS> {
        let anchored = |side: usize| self.flood(stones[side] & self.starts[side], stones[side]);
        Board { stones, anchored: anchored(0) | anchored(1) }
    }

    /// The cells in which a stone would win for this player. Occupied cells may be among them.
    #[inline(always)]
    fn threats(&self, board: &Board<WORDS>, player: usize) -> Cells<WORDS> {
        let own = board.stones[player] & self.cells;
        if own.len() + 1 < self.size {
            return Cells::NONE;
        }
        out_of_line_if(
            WORDS > 2,
            #[inline(always)]
            || {
                let (anchored, joined_to_end) =
                    (own & board.anchored, self.flood(own & self.ends[player], own));
                (self.spread(anchored) | self.starts[player])
                    & (self.spread(joined_to_end) | self.ends[player])
            },
        )
    }

    /// Half a turn is the only symmetry that leaves each player the same edges.
    #[inline(always)]
    fn least_image(&self, stones: [Cells<WORDS>; 2]) -> [Cells<WORDS>; 2] {
        out_of_line_if(
            WORDS > 2,
            #[inline(always)]
            || {
                let [black, white] = stones.map(|side| side.reversed(self.size * self.size));
                stones.min([black | (stones[0] & Cells::one(Self::OFF_BOARD)), white])
            },
        )
    }
}

impl<const WORDS: usize> Game for Hex<WORDS> {
    type State = Board<WORDS>;
    type Key = [Cells<WORDS>; 2];

    fn root(&self) -> Board<WORDS> {
        self.root
    }

    #[inline(always)]
    fn payoff(&self, board: &Board<WORDS>) -> Option<f64> {
        let at_ends = (board.stones[0] & self.ends[0]) | (board.stones[1] & self.ends[1]);
        let is_won = !(at_ends & board.anchored).is_empty();
        is_won.then(|| Outcome::won_by(1 - board.player() as u32).payoff())
    }

    #[inline(always)]
    fn moves(&self, board: &Board<WORDS>) -> impl ExactSizeIterator<Item = Move> {
        self.legal(board).iter().map(Move::from)
    }

    #[inline(always)]
    fn play(&self, board: &Board<WORDS>, cell: Move) -> Board<WORDS> {
        if cell == Self::OFF_BOARD.into() {
            return self.swapped(board.stones[0].nth(0));
        }
        let (player, stone) = (board.player(), Cells::one(cell as u32));
        let (own, mut anchored) = (board.stones[player] | stone, board.anchored);
        let anchors = self.neighbours[cell as usize] & own & anchored;
        if !(anchors | (stone & self.starts[player])).is_empty() {
            anchored = anchored | self.flood(stone, own ^ (own & anchored));
        }
        let stones = if player == 0 { [own, board.stones[1]] } else { [board.stones[0], own] };
        Board { stones, anchored }
    }

    #[inline(always)]
    fn play_nth(&self, board: &Board<WORDS>, index: usize) -> Board<WORDS> {
        self.play(board, self.legal(board).nth(index as u32).into())
    }

    #[inline(always)]
    fn turn(&self, board: &Board<WORDS>) -> Turn {
        Turn::Player(board.player() as u32)
    }

    #[inline(always)]
    fn key(&self, board: &Board<WORDS>) -> Option<Self::Key> {
        Some(self.least_image(board.stones))
    }

    fn payoff_bound(&self) -> f64 {
        1.0
    }

    #[inline(always)]
    fn expand(&self, board: &Board<WORDS>, mut visit: impl FnMut(Board<WORDS>)) -> ChildCounts {
        let (legal, player) = (self.legal(board), board.player());
        let winning = self.empty(board) & self.threats(board, player);
        for cell in (legal ^ winning).iter() {
            visit(self.play(board, cell.into()));
        }
        ChildCounts::with_wins(legal.len(), winning.len(), player as u32)
    }

    #[inline(always)]
    fn last_plies(&self, board: &Board<WORDS>) -> Option<[ChildCounts; 2]> {
        if self.has_swap && board.plies() < 2 {
            return None;
        }
        let (empty, player) = (self.empty(board), board.player());
        let winning = empty & self.threats(board, player);
        // Whichever cell the mover takes, the reply has the same threats.
        let (threats, mut moves, mut wins) = (self.threats(board, 1 - player), 0, 0);
        for cell in (empty ^ winning).iter() {
            let replies = empty ^ Cells::one(cell);
            moves += replies.len();
            wins += (replies & threats).len();
        }
        Some([
            ChildCounts::with_wins(empty.len(), winning.len(), player as u32),
            ChildCounts::with_wins(moves, wins, 1 - player as u32),
        ])
    }

    /// To play on after a win never changes the winner. So a random game has the result of a full
    /// board, on which player 0 has a random half of the cells that are now empty.
    #[inline(always)]
    fn random_payoff(&self, board: &Board<WORDS>, mut random: impl FnMut() -> u64) -> Option<f64> {
        if self.has_swap && board.plies() < 2 {
            return None;
        }
        let empty = self.empty(board);
        let share = (empty.len() + 1 - board.player() as u32) / 2;
        let mut taken = empty & Cells::from_words(|_| random());
        while taken.len() != share {
            let larger = if taken.len() > share { taken } else { empty ^ taken };
            let index = (u128::from(random()) * u128::from(larger.len())) >> 64;
            taken = taken ^ Cells::one(larger.nth(index as u32));
        }
        let is_loss = !self.joins(board.stones[0] | taken, 0);
        Some(Outcome::won_by(is_loss.into()).payoff())
    }

    fn height_bound(&self) -> Option<usize> {
        let may_swap = self.has_swap && self.root.plies() < 2;
        Some(self.empty(&self.root).len() as usize + usize::from(may_swap))
    }
}

impl<const WORDS: usize> Mergeable for Hex<WORDS> {
    const POSITIONS_RECUR: bool = false;

    fn walk_nanos(&self, max_depth: Option<usize>) -> f64 {
        // A stone is placed for each node two plies from the end, and shared among its children.
        let empty = self.empty(&self.root).len() as usize;
        let children = empty.saturating_sub(max_depth.unwrap_or(empty)) + 2;
        WORDS as f64 * (1.0 + 18.0 / children as f64)
    }

    #[inline(always)]
    fn canonical(&self, board: Board<WORDS>) -> Board<WORDS> {
        let stones = self.least_image(board.stones);
        if stones == board.stones { board } else { self.board(stones) }
    }
}

impl<const WORDS: usize> Boards for Hex<WORDS> {
    fn free_cells(&self) -> Vec<FreeCell> {
        boards::free_cells(self.empty(&self.root))
    }

    fn positions(&self, added: [&[u64]; 2], _: u32) -> Reached {
        let is_joined = |player: usize, stones| {
            !(self.flood(stones & self.starts[player], stones) & self.ends[player]).is_empty()
        };
        let is_reached =
            boards::is_reached(self.root.stones, self.root.player(), added, &is_joined);
        // A swap leads to the reflection of each board that has a stone, with the colours changed.
        let has_stone = self.root.plies() > 0 || added[0].iter().any(|&word| word != 0);
        let has_image = self.has_swap && self.root.plies() < 2 && has_stone;
        Reached::exactly(f64::from(u8::from(is_reached) << u8::from(has_image)))
    }
}

impl<const WORDS: usize> BuiltIn for Hex<WORDS> {
    fn from_setup(setup: &Setup) -> Option<Self> {
        let size = setup.number("size") as u32;
        if size * size > Self::OFF_BOARD {
            return None;
        }
        let row = |row| Cells::of((0..size).map(|col| row * size + col));
        let col = |col| Cells::of((0..size).map(|row| row * size + col));
        let place = |cell: u32| if cell < size * size { cell } else { Self::OFF_BOARD };
        let stones = |side| Cells::of(setup.list(side).iter().map(|&cell| place(cell as u32)));
        let mut game = Self {
            size,
            has_swap: setup.number("swap") == 1,
            cells: Cells::of(0..size * size),
            starts: [row(0), col(0)],
            ends: [row(size - 1), col(size - 1)],
            neighbours: Vec::new(),
            root: Board { stones: [Cells::NONE; 2], anchored: Cells::NONE },
        };
        game.neighbours = (0..size * size).map(|cell| game.spread(Cells::one(cell))).collect();
        game.root = game.board([stones("black"), stones("white")]);
        Some(game)
    }

    fn write_state(&self, board: &Board<WORDS>, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.resize(start + (self.size * self.size) as usize, 0);
        for (stones, mark) in board.stones.into_iter().zip(1..) {
            (stones & self.cells).iter().for_each(|cell| bytes[start + cell as usize] = mark);
        }
    }

    fn examples() -> Vec<Setup> {
        let empty = |size| Setup::default().with("size", [size]);
        // Black has nearly all of a column, which White's row has yet to cross.
        let race = |size: u64| {
            let black = (1..size).map(|row| row * size + size - 1);
            empty(size).with("black", black).with("white", 0..size - 1)
        };
        let crowded = empty(3).with("black", [1, 5]).with("white", [4]);
        let swaps = [empty(2), empty(3).with("black", [1])].map(|setup| setup.with("swap", [1]));
        let races = [8, 11, 12, 19].map(race);
        [empty(1), empty(2), empty(3), crowded].into_iter().chain(races).chain(swaps).collect()
    }
}
