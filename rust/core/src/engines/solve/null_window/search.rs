//! One fail-soft alpha-beta search with a null window, on any number of threads.
//!
//! Every thread searches the whole tree. They share the transposition table, and a thread defers a
//! move that another is searching, unless it is the first: Weill's ABDADA.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::history::History;
use super::order::sort_by_priority;
use crate::rules::solvable::{Bounds, Child, Children, Scale, Score, Solvable};
use crate::runtime::cpu::accelerated;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;
use crate::store::shared_table::{Known, SharedTable};

/// Moves are deferred only down to this depth. Deeper searches are too short.
const SHARED_DEPTH: usize = 14;
const MOVES_BETWEEN_POLLS: u64 = 1024;
/// A longer line is taken to be going round a cycle.
const LONGEST_LINE: usize = Scale::TIMED.any_time() as usize;

pub(super) type TableOf<'a, R> = SharedTable<'a, <R as Solvable>::Key, <R as Solvable>::Word>;

/// The result of a search: a lower bound if it fails high, and an upper bound if it fails low.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    /// It fails high if this reaches the target.
    pub bound: Score,
    /// If it does, the move that made the cut-off. One root and target always give the same.
    pub name: u16,
}

pub(super) struct NullWindowSearch<'a, R: Solvable> {
    pub rules: &'a R,
    pub table: TableOf<'a, R>,
    pub job: &'a Job<'a>,
    /// It has no immediate result.
    pub root: &'a R::Position,
    pub goal: Goal<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub target: Score,
    pub most_moves: u64,
    pub threads: usize,
    /// Told the rough share of the search that is done.
    pub report: &'a (dyn Fn(f64) + Sync),
}

/// What the threads of a search tell one another.
struct Shared {
    result: OnceLock<Bound>,
    moves: AtomicU64,
    /// The hashes of some positions that are being searched. Empty for one thread.
    busy: Vec<AtomicU64>,
}

impl<R: Solvable> NullWindowSearch<'_, R> {
    #[inline(never)]
    pub fn run(&self) -> Result<(Option<Bound>, u64)> {
        on_threads(self.goal.threads, self.job, &|shared| {
            let mut worker = Worker {
                search: self,
                shared,
                stack: self.job.vec(),
                children: self.job.vec(),
                history: History::new(R::HISTORY_WEIGHT),
                moves: 0,
                moves_reported: 0,
            };
            accelerated(
                #[inline(always)]
                || worker.run(),
            )
        })
    }
}

fn on_threads(
    threads: usize,
    job: &Job,
    work: &(dyn Fn(&Shared) -> Result<()> + Sync),
) -> Result<(Option<Bound>, u64)> {
    let busy = (0..if threads > 1 { 4096 } else { 0 }).map(|_| 0.into()).collect();
    let shared = Shared { result: OnceLock::new(), moves: 0.into(), busy };
    job.for_each(threads, &|_| work(&shared))?;
    Ok((shared.result.into_inner(), shared.moves.into_inner()))
}

/// How a child's scores become its parent's.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    scale: Scale,
    banked: Score,
    opponent_to_move: bool,
}

impl Edge {
    #[inline(always)]
    pub fn to<R: Solvable>(child: &R::Position, opponent_to_move: bool, rules: &R) -> Self {
        let scale = if R::COUNTS_PLIES { rules.scale() } else { Scale::UNTIMED };
        Self { scale, banked: rules.banked(child), opponent_to_move }
    }

    #[inline(always)]
    fn score(self, score: Score) -> Score {
        let score = self.scale.one_ply_up(score) + self.banked;
        if self.opponent_to_move { -score } else { score }
    }

    #[inline(always)]
    fn bounds(self, Bounds { low, high }: Bounds) -> Bounds {
        let (low, high) = if self.opponent_to_move { (high, low) } else { (low, high) };
        Bounds { low: self.score(low), high: self.score(high) }
    }

    /// The child's null window, given the parent's.
    #[inline(always)]
    pub fn target(self, target: Score) -> Score {
        let target = if self.opponent_to_move { 1 - target } else { target };
        self.scale.one_ply_down(target - self.banked)
    }
}

/// A child whose bounds have not settled it.
struct Node<R: Solvable> {
    position: R::Position,
    key: R::Key,
    hash: u64,
    priority: i32,
    name: u16,
    opponent_to_move: bool,
    /// Whether it has been deferred once, because another thread was searching it.
    was_deferred: bool,
}

impl<R: Solvable> Clone for Node<R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { position: self.position.clone(), ..*self }
    }
}

impl<R: Solvable> Node<R> {
    #[inline(always)]
    fn new(rules: &R, position: R::Position, name: u16, opponent_to_move: bool) -> Self {
        let key = rules.key(&position);
        let hash = TableOf::<R>::hash(&key);
        Self { position, key, hash, priority: 0, name, opponent_to_move, was_deferred: false }
    }

    #[inline(always)]
    fn edge(&self, rules: &R) -> Edge {
        Edge::to(&self.position, self.opponent_to_move, rules)
    }
}

/// A position whose children are being searched.
struct Frame<R: Solvable> {
    node: Node<R>,
    target: Score,
    /// No child so far is worth more.
    best: Score,
    /// Where its children start, and how many it had.
    first_child: usize,
    width: usize,
    moves_before: u64,
}

/// What a search has shown, for the frame above it.
#[derive(Clone, Copy)]
struct Found {
    bound: Bound,
    /// The move that was searched.
    name: u16,
    edge: Edge,
    work: u64,
}

/// Takes a position's children from the rules, and keeps those that have to be searched.
struct Expansion<'a, 'b, R: Solvable> {
    search: &'a NullWindowSearch<'a, R>,
    children: &'b mut BudgetedVec<'a, Node<R>>,
    target: Score,
    /// The most that the other children are worth, or else the least that the last one is.
    best: Bound,
    moves: u64,
    has_no_room: bool,
}

impl<R: Solvable> Children<R::Position> for Expansion<'_, '_, R> {
    #[inline(always)]
    fn visit(
        &mut self,
        Child { position, name, opponent_to_move, bounds }: Child<R::Position>,
        priority: impl FnOnce(&R::Position) -> i32,
    ) -> ControlFlow<()> {
        let NullWindowSearch { rules, table, .. } = *self.search;
        let bounds = Edge::to(&position, opponent_to_move, rules).bounds(bounds);
        self.moves += 1;
        if bounds.low >= self.target {
            self.best = Bound { bound: bounds.low, name };
            return ControlFlow::Break(());
        } else if bounds.high < self.target {
            self.best.bound = self.best.bound.max(bounds.high);
            return ControlFlow::Continue(());
        }
        let mut node = Node::new(rules, position, name, opponent_to_move);
        table.prefetch(node.hash);
        node.priority = priority(&node.position);
        self.has_no_room = self.children.add(node).is_err();
        if self.has_no_room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

struct Worker<'a, R: Solvable> {
    search: &'a NullWindowSearch<'a, R>,
    shared: &'a Shared,
    stack: BudgetedVec<'a, Frame<R>>,
    /// Those of each frame that are still to search, with the next one last.
    children: BudgetedVec<'a, Node<R>>,
    history: History,
    moves: u64,
    moves_reported: u64,
}

impl<R: Solvable> Worker<'_, R> {
    #[inline(always)]
    fn run(&mut self) -> Result<()> {
        let NullWindowSearch { rules, root, goal, .. } = *self.search;
        let (mut node, mut target) = (Node::new(rules, root.clone(), 0, false), goal.target);
        loop {
            let (name, edge) = (node.name, node.edge(rules));
            let mut found =
                self.enter(node, target)?.map(|bound| Found { bound, name, edge, work: 1 });
            if self.moves - self.moves_reported >= MOVES_BETWEEN_POLLS.min(goal.most_moves) {
                if !self.poll()? {
                    return Ok(());
                }
                found = self.unwind_if_solved().or(found);
            }
            // Hands each result up the stack, until some frame has a child still to search.
            (node, target) = loop {
                let Some(frame) = self.stack.last_mut() else {
                    self.shared.result.get_or_init(|| found.expect("the root was left").bound);
                    return self.poll().map(drop);
                };
                if let Some(Found { bound, name, edge, work }) = found {
                    frame.best = frame.best.max(edge.score(bound.bound));
                    if R::HISTORY_WEIGHT > 0 {
                        self.history.record(name, frame.best >= frame.target, work);
                    }
                }
                let target = frame.target;
                if frame.best < target && self.children.len() > frame.first_child {
                    let next = self.next_child();
                    let target = next.edge(rules).target(target);
                    break (next, target);
                }
                found = Some(self.leave(found.map_or(0, |found| found.name)));
            };
        }
    }

    /// The result on a position, if it needs no search. Otherwise it is pushed on the stack.
    #[inline(always)]
    fn enter(&mut self, node: Node<R>, target: Score) -> Result<Option<Bound>> {
        let (search @ NullWindowSearch { rules, table, .. }, is_root) =
            (self.search, self.stack.is_empty());
        // The root's move must not depend on what the table happens to hold.
        let known = table.probe(&node.key, node.hash);
        if let Some(bound) = known.bounds.settle(target).filter(|_| !is_root) {
            return Ok(Some(Bound { bound, name: 0 }));
        }
        let (first_child, moves_before) = (self.children.len(), self.moves);
        let best = Bound { bound: Bounds::ANY.low, name: 0 };
        let children = &mut self.children;
        let mut expansion =
            Expansion { search, children, target, best, moves: 0, has_no_room: false };
        let _ = rules.expand(&node.position, target, &mut expansion);
        let Expansion { mut best, moves, has_no_room, .. } = expansion;
        self.moves += moves;
        if has_no_room {
            return Err(search.job.out_of_memory());
        }
        let children = &mut self.children[first_child..];
        // Enhanced transposition cut-offs: probe for every child before searching any.
        if best.bound < target && !is_root {
            for child in &mut *children {
                let bound =
                    child.edge(rules).bounds(table.probe(&child.key, child.hash).bounds).low;
                if bound >= target {
                    best = Bound { bound, name: child.name };
                    break;
                }
                if R::TRIES_TABLE_MOVE && in_a_byte(child.name) == known.best {
                    child.priority = i32::MAX;
                } else if R::HISTORY_WEIGHT > 0 {
                    child.priority += self.history.bonus(child.name);
                }
            }
        }
        if best.bound >= target {
            self.children.truncate(first_child);
            self.store(&node, best, target, 1);
            return Ok(Some(best));
        }
        sort_by_priority(children, |child| child.priority);
        let width = children.len();
        if let Some(flag) = self.busy_flag(self.stack.len(), node.hash) {
            flag.store(node.hash, Relaxed);
        }
        if self.stack.len() == LONGEST_LINE {
            return Err(Error::TooDeep);
        }
        self.stack.add(Frame {
            node,
            target,
            best: best.bound,
            first_child,
            width,
            moves_before,
        })?;
        Ok(None)
    }

    #[inline(always)]
    fn next_child(&mut self) -> Node<R> {
        let (depth, frame) = (self.stack.len(), self.stack.last().expect("a frame"));
        let is_first = self.children.len() == frame.first_child + frame.width;
        while let Some(next) = self.children.last().filter(|_| !is_first && depth > 1)
            && !next.was_deferred
            && self.busy_flag(depth, next.hash).is_some_and(|flag| flag.load(Relaxed) == next.hash)
        {
            let children = &mut self.children[frame.first_child..];
            children.rotate_right(1);
            children[0].was_deferred = true;
        }
        self.children.pop().expect("a child")
    }

    /// Records the result of the last frame, which has just searched the move of this name.
    #[inline(always)]
    fn leave(&mut self, name: u16) -> Found {
        let Frame { node, target, best, moves_before, .. } = self.pop();
        let (bound, work) = (Bound { bound: best, name }, self.moves - moves_before);
        self.store(&node, bound, target, work);
        Found { bound, name: node.name, edge: node.edge(self.search.rules), work }
    }

    #[inline(always)]
    fn store(&self, node: &Node<R>, Bound { bound, name }: Bound, target: Score, work: u64) {
        let best = if R::TRIES_TABLE_MOVE { in_a_byte(name) } else { 0 };
        let known = match bound >= target {
            true => Known { bounds: Bounds { low: bound, ..Bounds::ANY }, best },
            false => Known { bounds: Bounds { high: bound, ..Bounds::ANY }, best: 0 },
        };
        self.search.table.store(&node.key, node.hash, known, work);
    }

    #[inline(always)]
    fn pop(&mut self) -> Frame<R> {
        let frame = self.stack.pop().expect("a frame");
        self.children.truncate(frame.first_child);
        if let Some(flag) = self.busy_flag(self.stack.len(), frame.node.hash) {
            flag.store(0, Relaxed);
        }
        frame
    }

    #[inline(always)]
    fn busy_flag(&self, depth: usize, hash: u64) -> Option<&AtomicU64> {
        self.shared.busy.get((hash >> 52) as usize).filter(|_| depth < SHARED_DEPTH)
    }

    /// Leaves the highest frame that another thread has solved, and gives its result.
    #[cold]
    fn unwind_if_solved(&mut self) -> Option<Found> {
        let NullWindowSearch { rules, table, .. } = *self.search;
        let shared = if self.shared.busy.is_empty() { 0 } else { SHARED_DEPTH };
        let mut frames = self.stack.iter().enumerate().take(shared).skip(1);
        let (depth, found) = frames.find_map(|(depth, Frame { node, target, .. })| {
            let bound = table.probe(&node.key, node.hash).bounds.settle(*target)?;
            let (bound, edge) = (Bound { bound, name: 0 }, node.edge(rules));
            Some((depth, Found { bound, name: node.name, edge, work: 1 }))
        })?;
        while self.stack.len() > depth {
            self.pop();
        }
        Some(found)
    }

    /// Whether to go on.
    #[cold]
    fn poll(&mut self) -> Result<bool> {
        let fresh = self.moves - std::mem::replace(&mut self.moves_reported, self.moves);
        let moves = self.shared.moves.fetch_add(fresh, Relaxed) + fresh;
        let (mut done, mut share) = (0.0, 1.0);
        for pair in self.stack.windows(2).take(6) {
            let waiting = pair[1].first_child - pair[0].first_child;
            // Where the first child is still being searched, it is likely to be the only one.
            if waiting + 1 < pair[0].width {
                share /= pair[0].width as f64;
                done += share * (pair[0].width - waiting - 1) as f64;
            }
        }
        (self.search.goal.report)(done);
        self.search.job.check()?;
        let has_budget = moves < self.search.goal.most_moves || self.stack.is_empty();
        Ok(has_budget && self.shared.result.get().is_none())
    }
}

/// A move as the table holds it, which is never 0.
#[inline(always)]
fn in_a_byte(name: u16) -> u8 {
    (name % 255 + 1) as u8
}
