//! Alpha-beta search with a transposition table and the history heuristic.
//!
//! A move is played only when its turn comes.

use std::num::NonZeroU32;

use super::score::{NEVER, Rounded, Score, Window};
use super::transposition_table::{Entry, TranspositionTable};
use crate::engines::forecast::{self, Alarm};
use crate::rules::fallible::Rules;
use crate::rules::game::{Turn, goes_on};
use crate::rules::pace::Pace;
use crate::rules::value::Value;
use crate::runtime::error::{Error, Result};
use crate::runtime::hash_index::HashIndex;
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;
use crate::store::key_table::KeyTable;

/// Siblings of higher priority are searched first.
pub type Priority<G> = fn(&G, &<G as Rules>::State) -> i64;

/// Positions that are solved already: their numbers, and the score of each number.
type Solved<'a, Key> = (KeyTable<'a, Key>, Vec<Rounded>);

/// Why a search gave no answer.
pub(super) enum Halt {
    /// A line of play came back to a position, and so might go on for ever.
    Cycle,
    OverBudget,
    Failed(Error),
}

pub(super) type Searched<T> = std::result::Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Effort {
    /// The moves played so far, and how many may be.
    pub moves: usize,
    pub most_moves: usize,
    /// Whether any value so far is a mean, which rounding may have moved.
    pub has_met_chance: bool,
}

impl Effort {
    pub fn allow(&mut self, more_moves: usize) {
        self.most_moves = self.moves + more_moves;
    }
}

pub(super) struct AlphaBeta<'a, G: Rules> {
    pub game: &'a G,
    pub priority: Option<Priority<G>>,
    pub job: &'a Job<'a>,
    /// On the payoffs.
    pub bound: f64,
    /// Whether the depth of an end matters.
    is_timed: bool,
    pub effort: Effort,
    /// What is searched follows from this.
    pub root: G::State,
    pub solved: Option<Solved<'a, G::Key>>,
    pub table: TranspositionTable<'a, G::Key>,
    /// For each side's moves by name, how much they have helped elsewhere.
    history: Vec<i64>,
    /// The search keeps stacks of its own, so that no line of play overflows the thread's.
    line: BudgetedVec<'a, Frame<G>>,
    /// Each frame's moves that are still to search, with the next one last.
    waiting: BudgetedVec<'a, PendingMove>,
    /// The length at which the line is next searched for a cycle.
    suspicious_length: usize,
    next_check: usize,
    alarm: Alarm,
}

#[derive(Clone, Copy, Default)]
struct PendingMove {
    index: usize,
    /// Its index in the history.
    slot: usize,
    priority: i64,
    chance: f64,
}

/// Puts the best move last. Chance's order is fixed, so that its sums always round alike.
fn order(moves: &mut [PendingMove], turn: Turn) {
    moves.reverse();
    if turn != Turn::Chance {
        moves.sort_by_key(|waiting| waiting.priority);
    }
}

/// A position whose children are being searched.
struct Frame<G: Rules> {
    state: G::State,
    key: Option<G::Key>,
    turn: Turn,
    first_waiting: usize,
    moves_before: usize,
    /// The move being searched.
    current: PendingMove,
    /// Scores outside this window need not be exact.
    window: Window,
    value: Rounded,
}

impl<G: Rules> Frame<G> {
    /// The window in which another child could still matter, if one could.
    fn child_window(&self) -> Option<Window> {
        let (Window { low, high }, score) = (self.window, self.value.score);
        let window = match self.turn {
            Turn::Player(0) => Window { low: low.max(score), high },
            Turn::Player(_) => Window { low, high: high.min(score) },
            Turn::Chance => Window::ANY,
        };
        (window.low < window.high).then_some(window)
    }

    fn absorb(&mut self, child: Rounded, chance: f64) -> Result<()> {
        self.value = match self.turn {
            Turn::Player(0) if child.score > self.value.score => child,
            Turn::Player(1..) if child.score < self.value.score => child,
            Turn::Player(_) => self.value,
            Turn::Chance => {
                let sum = self.value.value().with(Turn::Chance, child.value(), chance)?;
                Rounded { score: Score::new(sum.amount, NEVER), rounding: sum.rounding }
            }
        };
        Ok(())
    }
}

impl<'a, G: Rules> AlphaBeta<'a, G> {
    #[inline(never)]
    pub fn new(game: &'a G, priority: Option<Priority<G>>, job: &'a Job) -> Result<Self> {
        Ok(Self {
            game,
            priority,
            job,
            bound: game.payoff_bound(),
            is_timed: false,
            effort: Effort { moves: 0, most_moves: usize::MAX, has_met_chance: false },
            root: game.root(),
            solved: None,
            table: TranspositionTable::new(G::PACE.is_slow, job)?,
            history: vec![0; 2048],
            line: job.vec(),
            waiting: job.vec(),
            suspicious_length: 32,
            next_check: 1024,
            alarm: Alarm::new::<G>(),
        })
    }

    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// Scores with depths and scores without cannot share the table.
    pub fn set_timed(&mut self, is_timed: bool) {
        if std::mem::replace(&mut self.is_timed, is_timed) != is_timed {
            self.table.clear();
        }
    }

    /// Starts on a position that need not follow from the last. What is known still holds.
    pub fn move_root(&mut self, root: &G::State) {
        self.root = root.clone();
        (self.effort.moves, self.effort.most_moves) = (0, usize::MAX);
        (self.next_check, self.suspicious_length) = (1024, 32);
        self.alarm = Alarm::new::<G>();
    }

    /// The value of a state at this depth, or a bound on it that lies outside the window.
    #[inline(never)]
    pub fn search(&mut self, state: G::State, depth: i32, window: Window) -> Searched<Rounded> {
        self.line.clear();
        self.waiting.clear();
        let mut found = self.enter(state, depth, window)?;
        while let Some(frame) = self.line.last_mut() {
            if let Some(value) = found {
                frame.absorb(value, frame.current.chance)?;
            }
            found = if self.waiting.len() > frame.first_waiting
                && let Some(window) = frame.child_window()
                && let Some(next) = self.waiting.pop()
            {
                frame.current = next;
                let child = self.game.play_nth(&frame.state, next.index)?;
                self.watch(window)?;
                self.enter(child, depth + self.line.len() as i32, window)?
            } else {
                Some(self.leave(depth + self.line.len() as i32 - 1)?)
            };
        }
        Ok(found.expect("the line ends by leaving its root"))
    }

    fn end(&self, amount: f64, depth: i32) -> Score {
        Score::new(amount, if self.is_timed { depth } else { NEVER })
    }

    /// The best and worst that can come of an unfinished position at this depth.
    pub fn extremes(&self, depth: i32) -> Window {
        Window { low: self.end(-self.bound, depth + 1), high: self.end(self.bound, depth + 1) }
    }

    /// The position's value if that needs no search. Otherwise it joins the line.
    fn enter(&mut self, state: G::State, depth: i32, window: Window) -> Result<Option<Rounded>> {
        let (game, key) = (self.game, self.game.key(&state)?);
        if let (Some((numbers, scores)), Some(key)) = (&self.solved, &key) {
            let known = scores[*numbers.get(key).ok_or(Error::UNEQUAL_FUTURES)? as usize];
            let score = known.score.deeper(depth);
            return Ok(Some(Rounded {
                score: self.end(score.amount, score.signed_depth.abs()),
                ..known
            }));
        }
        let known = key.as_ref().and_then(|key| self.table.get(key));
        if let Some(known) = known
            && let Some(score) = known.range.deeper(depth).settle(window)
        {
            return Ok(Some(Rounded { score, rounding: known.rounding }));
        }
        let best = known.and_then(|known| known.best).map(|best| best.get() as usize - 1);
        if let Some(payoff) = game.payoff(&state)? {
            if let Some(key) = key.filter(|_| G::PACE.is_slow) {
                let range = Window { low: self.end(payoff, 0), high: self.end(payoff, 0) };
                self.table.put(key, Entry { range, rounding: 0.0, work: 0, best: None })?;
            }
            return Ok(Some(Rounded::exact(self.end(payoff, depth))));
        }
        if let Some(score) = self.extremes(depth).settle(window) {
            return Ok(Some(Rounded::exact(score)));
        }
        let turn = game.turn(&state)?;
        // What chance has a part in comes at no known time, so it is no quick win.
        if turn == Turn::Chance {
            if let Some(score) = self.extremes(NEVER - 1).settle(window) {
                return Ok(Some(Rounded::exact(score)));
            }
            self.effort.has_met_chance = true;
        }
        let score = match Value::start(turn)?.amount {
            0.0 => Score::new(0.0, 0),
            ..0.0 => Window::ANY.low,
            _ => Window::ANY.high,
        };
        let mut frame = Frame {
            state,
            key,
            turn,
            first_waiting: self.waiting.len(),
            moves_before: self.effort.moves,
            current: PendingMove::default(),
            window: window.and(self.extremes(depth)),
            value: Rounded::exact(score),
        };
        self.list_moves(&mut frame, depth, best)?;
        self.line.add(frame).map(|()| None)
    }

    /// Compiled rules are quick enough to look at every child before searching any.
    fn list_moves(&mut self, frame: &mut Frame<G>, depth: i32, first: Option<usize>) -> Result<()> {
        let (game, state) = (self.game, &frame.state.clone());
        let chances = if frame.turn == Turn::Chance { game.chances(state)? } else { vec![] };
        let side = usize::from(frame.turn != Turn::Player(0));
        let width = game.width(state)?;
        self.job.check_wide(width)?;
        self.waiting.make_room(width)?;
        self.alarm.spend(if G::PACE.is_slow { 1 + width / 32 } else { width.max(8) });
        for (index, name) in game.move_names(state)?.enumerate() {
            let slot = 2 * (name.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize + side;
            let (mut priority, chance) = (self.history[slot], *chances.get(index).unwrap_or(&1.0));
            if chance == 0.0 {
                continue;
            } else if !G::PACE.is_slow {
                self.effort.moves += 1;
                let child = game.after(state, name)?;
                if let Some(payoff) = game.payoff(&child)? {
                    frame.absorb(Rounded::exact(self.end(payoff, depth + 1)), chance)?;
                    continue;
                }
                priority = self.priority.map_or(priority, |priority| priority(game, &child));
            }
            let priority = if first == Some(index) { i64::MAX } else { priority };
            self.waiting.push(PendingMove { index, slot, priority, chance });
        }
        order(&mut self.waiting[frame.first_waiting..], frame.turn);
        Ok(())
    }

    /// Records what the search has shown: a score outside the window is only a bound.
    fn leave(&mut self, depth: i32) -> Result<Rounded> {
        let frame = self.line.pop().expect("a line");
        let (work, is_cut) =
            (self.effort.moves - frame.moves_before, frame.child_window().is_none());
        let Frame { key, turn, first_waiting, window, value, current, .. } = frame;
        self.waiting.truncate(first_waiting);
        if is_cut {
            self.history[current.slot] += work as i64;
        }
        if let Some(key) = key {
            let mut range = self.extremes(depth);
            if turn == Turn::Chance || value.score > window.low {
                range.low = value.score;
            }
            if turn == Turn::Chance || value.score < window.high {
                range.high = value.score;
            }
            let (range, work) = (range.deeper(-depth), work.try_into().unwrap_or(u32::MAX));
            let best = NonZeroU32::new(if is_cut { current.index as u32 + 1 } else { 0 });
            self.table.put(key, Entry { range, rounding: value.rounding, work, best })?;
        }
        Ok(value)
    }

    /// Counts a move, and sees whether the search should go on.
    fn watch(&mut self, window: Window) -> Searched<()> {
        self.effort.moves += 1;
        if self.effort.moves >= self.next_check {
            self.next_check = self.effort.moves + 1024;
            self.job.check()?;
            self.job.report(self.share_done());
        }
        goes_on(self.line.len(), None)?;
        if self.effort.moves > self.effort.most_moves {
            return Err(Halt::OverBudget);
        }
        // Once only a sooner end can matter, the search stops at some depth, cycle or no cycle.
        let bound = self.bound;
        let is_timed = |score: Score, amount| score.amount == amount && score.depth().is_some();
        let has_horizon = is_timed(window.low, bound) || is_timed(window.high, -bound);
        if self.line.len() >= self.suspicious_length && !has_horizon {
            self.suspicious_length *= 2;
            if self.line_repeats()? {
                return Err(Halt::Cycle);
            }
        }
        if self.effort.most_moves == usize::MAX && self.alarm.rings() {
            self.look_ahead()?;
        }
        Ok(())
    }

    #[cold]
    fn line_repeats(&self) -> Result<bool> {
        let _lease = self.job.lease(40 * self.line.len())?;
        let (mut index, mut keys) = (HashIndex::default(), Vec::new());
        for key in self.line.iter().flat_map(|frame| &frame.key) {
            if index.find_or_add(key, |known| keys[known] == key).is_some() {
                return Ok(true);
            }
            keys.push(key);
        }
        Ok(false)
    }

    /// Nobody knows how long a proof will be, so this goes by the logarithm of the work.
    fn share_done(&self) -> f64 {
        let many = 100 * G::PACE.many_positions as u64;
        (self.effort.moves as f64 / 1e3).ln() / (many as f64 / 1e3).ln()
    }

    /// A large game may yet have a small proof. So it is refused only if the search, too, is
    /// making no headway.
    #[cold]
    fn look_ahead(&mut self) -> Result<()> {
        let Self { game, job, .. } = *self;
        if game.key(&self.root)?.is_none() {
            // Without a table, the solver is held to the limit for slow rules.
            let limit = Pace::INTERPRETED.max_pruned_nodes;
            let size = forecast::tree_size_from(game, self.root.clone(), None, limit, job)?;
            return if size > limit { Err(Error::TooLongToWalk { limit }) } else { Ok(()) };
        }
        let many = G::PACE.many_positions;
        if self.moves_foreseen() < 100.0 * many as f64 {
            self.alarm = Alarm::new::<G>();
        } else if forecast::positions_exceed_from(game, self.root.clone(), None, many, job)? {
            return Err(Error::TooHardToSolve);
        }
        Ok(())
    }

    /// The moves in all if the line is the right one, and every move of the losing side along it
    /// takes as much to refute as the present one has so far.
    fn moves_foreseen(&self) -> f64 {
        let (mut refutations, mut most) = ([1.0f64; 2], [0.0f64; 2]);
        for pair in self.line.windows(2) {
            let side = usize::from(pair[0].turn != Turn::Player(0));
            refutations[side] *= (pair[1].first_waiting - pair[0].first_waiting + 1) as f64;
            let moves = (self.effort.moves - pair[1].moves_before) as f64;
            most[side] = most[side].max(refutations[side] * moves);
        }
        let is_alone = most[1] == 0.0;
        if is_alone { most[0] } else { most[0].min(most[1]) }
    }
}
