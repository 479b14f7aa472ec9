//! One search with a null window, on any number of threads.
//!
//! Every thread searches the whole tree. They share the table, and a thread puts off a move that
//! another is searching, unless it is the first: Weill's ABDADA.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::options::{Choice, play_out};
use crate::rules::duel::{Bounds, Duel, Score};
use crate::runtime::bits::Word;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Held;
use crate::store::bounds::Table;

/// Threads keep out of each other's way this far down a line. Deeper searches are too short.
const SHARED_DEPTH: usize = 14;
const MOVES_BETWEEN_POLLS: u64 = 1024;

pub(super) type TableOf<'a, D> = Table<'a, <D as Duel>::Key, <D as Duel>::Cells>;

/// Which side of the target a score lies on.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The score is at least this if this reaches the target, and otherwise at most this.
    pub bound: Score,
    /// If it does, a cell that shows so. One position and target always give the same.
    pub cell: usize,
}

pub(super) struct Attempt<'a, D: Duel> {
    pub duel: &'a D,
    pub table: TableOf<'a, D>,
    pub job: &'a Job<'a>,
    /// Not decided at a glance.
    pub root: D::Position,
    pub target: Score,
    pub most_moves: u64,
    /// Told the rough share of the search that is done.
    pub report: &'a (dyn Fn(f64) + Sync),
}

/// What the threads of an attempt tell one another.
struct Team {
    verdict: OnceLock<Verdict>,
    moves: AtomicU64,
    /// The hashes of some positions that are being searched. Empty for one thread.
    busy: Vec<AtomicU64>,
}

impl<D: Duel> Attempt<'_, D> {
    /// The verdict, unless it takes more than the most moves, and the moves that were played.
    pub fn run(&self, threads: usize) -> Result<(Option<Verdict>, u64)> {
        let busy = (0..if threads > 1 { 4096 } else { 0 }).map(|_| 0.into()).collect();
        let team = Team { verdict: OnceLock::new(), moves: 0.into(), busy };
        self.job.map(0..threads, |_| {
            let (line, choices) = (self.job.held(), self.job.held());
            let mut searcher =
                Searcher { attempt: self, team: &team, line, choices, moves: 0, moves_told: 0 };
            accelerated(
                #[inline(always)]
                || searcher.search(),
            )
        })?;
        Ok((team.verdict.into_inner(), team.moves.into_inner()))
    }
}

/// A position whose choices are being searched.
struct Frame<D: Duel> {
    /// How it was reached.
    by: Choice<D>,
    target: Score,
    /// No choice so far is worth more.
    best: Score,
    /// Where its choices start, and how many it had.
    first_choice: usize,
    width: usize,
    moves_before: u64,
}

struct Searcher<'a, D: Duel> {
    attempt: &'a Attempt<'a, D>,
    team: &'a Team,
    line: Held<'a, Frame<D>>,
    /// Those of each frame that are still to search, with the next one last.
    choices: Held<'a, Choice<D>>,
    moves: u64,
    moves_told: u64,
}

impl<D: Duel> Searcher<'_, D> {
    #[inline(always)]
    fn search(&mut self) -> Result<()> {
        let Attempt { duel, root: position, target, .. } = *self.attempt;
        let key = duel.key(&position);
        let hash = TableOf::<D>::hash(&key);
        let root = Choice {
            position,
            key,
            hash,
            priority: 0,
            cell: 0,
            is_theirs: false,
            has_waited: false,
        };
        let (mut choice, mut target) = (root, target);
        loop {
            let mut found = self.enter(choice, target)?;
            if self.moves - self.moves_told >= MOVES_BETWEEN_POLLS.min(self.attempt.most_moves) {
                if !self.poll()? {
                    return Ok(());
                }
                if let Some(overtaken) = self.drop_what_is_settled() {
                    (choice, found) = overtaken;
                }
            }
            // Hands each verdict up the line, until some frame has a choice still to search.
            (choice, target) = loop {
                let Some(frame) = self.line.last_mut() else {
                    self.team.verdict.get_or_init(|| found.expect("the root was left"));
                    return self.poll().map(drop);
                };
                if let Some(Verdict { bound, .. }) = found {
                    frame.best = frame.best.max(if choice.is_theirs { -bound } else { bound });
                }
                let (best, target) = (frame.best, frame.target);
                if best < target && self.choices.len() > frame.first_choice {
                    let next = self.next_choice();
                    break (next, next.target(target));
                }
                found = Some(Verdict { bound: best, cell: choice.cell.into() });
                choice = self.leave();
            };
        }
    }

    /// The verdict on a position, if it needs no search. Otherwise the position joins the line.
    #[inline(always)]
    fn enter(&mut self, by: Choice<D>, target: Score) -> Result<Option<Verdict>> {
        let (duel, table, position) = (self.attempt.duel, &self.attempt.table, &by.position);
        // The root's cell must not depend on what the table happens to hold.
        let is_root = self.line.is_empty();
        if let Some(bound) = table.get(&by.key, by.hash).settle(target).filter(|_| !is_root) {
            return Ok(Some(Verdict { bound, cell: 0 }));
        }
        let cells = duel.worth_trying(position, duel.safe(position));
        let (first_choice, moves_before) = (self.choices.len(), self.moves);
        let (mut best, mut cut) = (Bounds::ANY.low, None);
        self.choices.make_room(cells.count() as usize)?;
        for cell in cells.indices() {
            self.moves += 1;
            let child = duel.play(position, cell);
            let (next, is_theirs, bounds) = play_out(duel, child, true);
            if bounds.low >= target {
                cut = Some(Verdict { bound: bounds.low, cell });
                break;
            } else if bounds.high < target {
                best = best.max(bounds.high);
                continue;
            }
            let key = duel.key(&next);
            let hash = TableOf::<D>::hash(&key);
            table.prefetch(hash);
            let (priority, cell) = (duel.priority(position, cell, &child), cell as u16);
            let has_waited = false;
            self.choices.push(Choice {
                position: next,
                key,
                hash,
                priority,
                cell,
                is_theirs,
                has_waited,
            });
        }
        let choices = &mut self.choices[first_choice..];
        if cut.is_none() && !is_root {
            for choice in &*choices {
                let bound = choice.for_chooser(table.get(&choice.key, choice.hash)).low;
                if bound >= target {
                    cut = Some(Verdict { bound, cell: 0 });
                    break;
                }
            }
        }
        if let Some(Verdict { bound, .. }) = cut {
            self.choices.truncate(first_choice);
            table.put(&by.key, by.hash, Bounds { low: bound, ..Bounds::ANY }, 1);
            return Ok(cut);
        }
        choices.sort_by_key(|choice| choice.priority);
        let width = choices.len();
        if let Some(flag) = self.busy_flag(self.line.len(), by.hash) {
            flag.store(by.hash, Relaxed);
        }
        self.line.add(Frame { by, target, best, first_choice, width, moves_before })?;
        Ok(None)
    }

    #[inline(always)]
    fn next_choice(&mut self) -> Choice<D> {
        let (depth, frame) = (self.line.len(), self.line.last().expect("a line"));
        let is_first = self.choices.len() == frame.first_choice + frame.width;
        while let Some(next) = self.choices.last().filter(|_| !is_first && depth > 1)
            && !next.has_waited
            && self.busy_flag(depth, next.hash).is_some_and(|flag| flag.load(Relaxed) == next.hash)
        {
            let choices = &mut self.choices[frame.first_choice..];
            choices.rotate_right(1);
            choices[0].has_waited = true;
        }
        self.choices.pop().expect("a choice")
    }

    /// Records the last frame's verdict, and returns how it was reached.
    #[inline(always)]
    fn leave(&mut self) -> Choice<D> {
        let Frame { by, target, best, moves_before, .. } = self.pop();
        let bounds = match best >= target {
            true => Bounds { low: best, ..Bounds::ANY },
            false => Bounds { high: best, ..Bounds::ANY },
        };
        self.attempt.table.put(&by.key, by.hash, bounds, self.moves - moves_before);
        by
    }

    #[inline(always)]
    fn pop(&mut self) -> Frame<D> {
        let frame = self.line.pop().expect("a line");
        self.choices.truncate(frame.first_choice);
        if let Some(flag) = self.busy_flag(self.line.len(), frame.by.hash) {
            flag.store(0, Relaxed);
        }
        frame
    }

    #[inline(always)]
    fn busy_flag(&self, depth: usize, hash: u64) -> Option<&AtomicU64> {
        self.team.busy.get((hash >> 52) as usize).filter(|_| depth < SHARED_DEPTH)
    }

    /// Leaves the highest frame that another thread has settled, and gives its verdict.
    #[cold]
    fn drop_what_is_settled(&mut self) -> Option<(Choice<D>, Option<Verdict>)> {
        let shared = if self.team.busy.is_empty() { 0 } else { SHARED_DEPTH };
        let mut frames = self.line.iter().enumerate().take(shared).skip(1);
        let (depth, by, bound) = frames.find_map(|(depth, Frame { by, target, .. })| {
            Some((depth, *by, self.attempt.table.get(&by.key, by.hash).settle(*target)?))
        })?;
        while self.line.len() > depth {
            self.pop();
        }
        Some((by, Some(Verdict { bound, cell: 0 })))
    }

    /// Whether to go on.
    #[cold]
    fn poll(&mut self) -> Result<bool> {
        let fresh = self.moves - std::mem::replace(&mut self.moves_told, self.moves);
        let moves = self.team.moves.fetch_add(fresh, Relaxed) + fresh;
        let (mut done, mut share) = (0.0, 1.0);
        for pair in self.line.windows(2).take(6) {
            let waiting = pair[1].first_choice - pair[0].first_choice;
            // Where the first choice is still being searched, it is likely to be the only one.
            if waiting + 1 < pair[0].width {
                share /= pair[0].width as f64;
                done += share * (pair[0].width - waiting - 1) as f64;
            }
        }
        (self.attempt.report)(done);
        self.attempt.job.check()?;
        let has_budget = moves < self.attempt.most_moves || self.line.is_empty();
        Ok(has_budget && self.team.verdict.get().is_none())
    }
}
