//! The rules of a game.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::ops::AddAssign;

pub use crate::runtime::error::MAX_DEPTH;
use crate::runtime::error::{Error, Result};

/// A playout that is still going after this many moves counts as 0.
pub const LONGEST_PLAYOUT: usize = 10_000;

/// A cell, a column, an amount or an index in a list: whatever names a move in its game.
pub type Move = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    Player(u32),
    Chance,
}

/// How a game ended for player 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Loss,
    Draw,
}

impl Outcome {
    pub const ALL: [Self; 3] = [Self::Win, Self::Loss, Self::Draw];

    pub fn of(payoff: f64) -> Self {
        if payoff > 0.0 {
            Self::Win
        } else if payoff < 0.0 {
            Self::Loss
        } else {
            Self::Draw
        }
    }

    pub fn payoff(self) -> f64 {
        [1.0, -1.0, 0.0][self as usize]
    }

    pub fn won_by(player: u32) -> Self {
        if player == 0 { Self::Win } else { Self::Loss }
    }
}

/// A node's children, counted by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChildCounts {
    /// Children in which the game goes on.
    pub open: u32,
    /// Children in which it is over, indexed by [`Outcome`].
    pub endings: [u32; 3],
}

#[doc(hidden)]
pub use ChildCounts as Brood;

impl ChildCounts {
    pub fn leaves(self) -> u32 {
        self.endings.iter().sum()
    }

    pub fn size(self) -> u32 {
        self.open + self.leaves()
    }

    /// So many moves, of which some end in a win for `player` and the rest leave the game open.
    #[inline(always)]
    pub fn with_wins(moves: u32, wins: u32, player: u32) -> Self {
        Self { open: moves - wins, endings: if player == 0 { [wins, 0, 0] } else { [0, wins, 0] } }
    }
}

impl AddAssign for ChildCounts {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.open += other.open;
        self.endings.iter_mut().zip(other.endings).for_each(|(sum, count)| *sum += count);
    }
}

/// What the player to move can see. Only whether two of these numbers are equal matters.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub observation: u32,
    /// Stands for the list of legal moves, where that might differ between equal observations.
    pub moves: u32,
}

/// The rules of a game, rooted at one position.
///
/// The first six methods are the rules. The rest have defaults, which a game may replace with
/// something quicker that gives the same result.
pub trait Game: Sync + Sized {
    type State: Clone + Send + Sync;
    type Key: Eq + Hash + Send + Sync;

    fn root(&self) -> Self::State;

    /// The payoff for player 0 if the game is over.
    fn payoff(&self, state: &Self::State) -> Option<f64>;

    /// The legal moves of an unfinished game: at least one, and always in the same order.
    fn moves(&self, state: &Self::State) -> impl ExactSizeIterator<Item = Move>;

    fn play(&self, state: &Self::State, chosen: Move) -> Self::State;

    fn turn(&self, state: &Self::State) -> Turn;

    /// Equal keys promise subtrees of equal shape and payoffs. `None` promises nothing.
    fn key(&self, state: &Self::State) -> Option<Self::Key>;

    /// The probabilities of a chance node's moves.
    fn chances(&self, state: &Self::State) -> Vec<f64> {
        let moves = self.moves(state).len();
        vec![1.0 / moves as f64; moves]
    }

    /// No payoff is further from zero than this.
    fn payoff_bound(&self) -> f64 {
        f64::INFINITY
    }

    /// Plays the move at this index among the legal moves.
    #[inline(always)]
    fn play_nth(&self, state: &Self::State, index: usize) -> Self::State {
        self.play(state, nth_move(self.moves(state), index))
    }

    /// Visits every child in move order, with its outcome if it ends the game.
    #[inline]
    fn children(&self, state: &Self::State, mut visit: impl FnMut(Self::State, Option<Outcome>)) {
        for chosen in self.moves(state) {
            let child = self.play(state, chosen);
            let outcome = self.payoff(&child).map(Outcome::of);
            visit(child, outcome);
        }
    }

    /// Counts all the children, and visits the unfinished ones in any order.
    #[inline]
    fn expand(&self, state: &Self::State, mut visit: impl FnMut(Self::State)) -> ChildCounts {
        let mut counts = ChildCounts::default();
        self.children(state, |child, outcome| match outcome {
            Some(outcome) => counts.endings[outcome as usize] += 1,
            None => {
                counts.open += 1;
                visit(child);
            }
        });
        counts
    }

    /// The number of nodes two plies below an unfinished one. Perft spends its time here.
    #[inline(always)]
    fn grandchildren(&self, state: &Self::State) -> u64 {
        let mut total = 0;
        self.expand(state, |child| total += self.moves(&child).len() as u64);
        total
    }

    /// The children and the grandchildren of an unfinished node, if there is a quicker way to count
    /// them than to expand each child. Nearly all of a truncated tree is counted here.
    ///
    /// This is still enumeration: find each child's moves and which of them end the game, but do
    /// not play those moves.
    #[inline(always)]
    fn last_plies(&self, _state: &Self::State) -> Option<[ChildCounts; 2]> {
        None
    }

    /// [`Self::key`] for a tree that is cut this many plies further down. A game whose history
    /// matters only in the long run can give more keys here.
    #[inline(always)]
    fn key_within(&self, state: &Self::State, _plies: usize) -> Option<Self::Key> {
        self.key(state)
    }

    /// The payoff of a game that is played on at random, if there is a quicker way to draw it than
    /// to play it. The argument gives 64 random bits.
    #[inline(always)]
    fn random_payoff(&self, _state: &Self::State, _random: impl FnMut() -> u64) -> Option<f64> {
        None
    }

    /// The states from which one move leads to an unfinished one, if the rules can be run
    /// backwards. Play need not reach them all.
    fn parents(&self, _state: &Self::State) -> Option<Vec<Self::State>> {
        None
    }

    /// No node is deeper than this, where that is known.
    fn height_bound(&self) -> Option<usize> {
        None
    }

    /// For a game with hidden information. Players remember their earlier views and moves.
    fn view(&self, _state: &Self::State) -> View {
        View::default()
    }

    /// Numbers that describe a fault in the rules, once play has reached one. Rules that cannot
    /// fail are quicker, so they note a fault and play on until whoever runs the job stops it.
    fn fault(&self) -> Option<Vec<u64>> {
        None
    }
}

#[inline(always)]
pub(crate) fn nth_move(mut moves: impl ExactSizeIterator<Item = Move>, index: usize) -> Move {
    if moves.len() > 8 {
        return moves.nth(index).expect("an index among the legal moves");
    }
    // Passing over a few moves is quicker than a loop whose end cannot be predicted.
    let mut chosen = 0;
    for (other_index, other) in moves.enumerate() {
        chosen = select_unpredictable(other_index == index, other, chosen);
    }
    chosen
}

/// Whether nodes at this depth get children. An error where they would pass [`MAX_DEPTH`].
#[inline]
pub fn goes_on(depth: usize, max_depth: Option<usize>) -> Result<bool> {
    match max_depth {
        Some(max_depth) if depth >= max_depth => Ok(false),
        _ if depth >= MAX_DEPTH => Err(Error::TooDeep),
        _ => Ok(true),
    }
}
