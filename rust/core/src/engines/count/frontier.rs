//! Splits a tree into subtrees, and shares those among the threads.

use std::iter;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::rules::expander::Expander;
use crate::rules::game::ChildCounts;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;

const MOST_PIECES: usize = 4096;
/// A task of more than this many pieces' work would leave the progress bar still for too long.
const LARGEST_TASK: f64 = 1000.0;

/// Some nodes of one depth, each with the number of nodes that it stands for.
pub(super) struct Frontier<'a, State> {
    pub states: BudgetedVec<'a, State>,
    pub paths: BudgetedVec<'a, u64>,
    pub depth: usize,
}

impl<'a, State: Clone> Frontier<'a, State> {
    pub fn new(depth: usize, job: &'a Job) -> Self {
        Self { states: job.vec(), paths: job.vec(), depth }
    }

    pub fn of_root(root: State, job: &'a Job) -> Result<Self> {
        let mut frontier = Self::new(0, job);
        frontier.states.add(root).and_then(|()| frontier.paths.add(1)).map(|()| frontier)
    }

    /// Whether it has nodes, but fewer than a tree of so many `pieces` of work should start from.
    pub fn is_short_of(&self, pieces: f64) -> bool {
        (1..MOST_PIECES.min(pieces as usize)).contains(&self.states.len())
    }

    /// Goes one ply down, or stays as it is on an error. `tally` gets each node's children.
    #[inline(never)]
    pub fn split(
        &mut self,
        game: &dyn Expander<State>,
        mut tally: Option<&mut dyn FnMut(ChildCounts)>,
        job: &'a Job,
    ) -> Result<()> {
        let mut next = Self::new(self.depth + 1, job);
        for (state, &paths) in self.states.iter().zip(self.paths.iter()) {
            let moves @ 1.. = game.count_moves(state)? else { continue };
            job.check_wide(moves)?;
            next.states.make_room(moves)?;
            next.paths.make_room(moves)?;
            let counts = game.expand_into(state, tally.is_some(), &mut next.states)?;
            next.paths.resize(next.states.len(), paths);
            tally.iter_mut().for_each(|tally| tally(counts));
        }
        *self = next;
        job.check()
    }
}

/// Does `work` on runs of a frontier's `nodes`, below which there are so many `pieces` of work.
pub(super) fn share_out<R: Send>(
    nodes: usize,
    pieces: f64,
    job: &Job,
    work: &(dyn Fn(Range<usize>) -> Result<R> + Sync),
) -> Result<Vec<R>> {
    // Large tasks come first, and then ever smaller ones, so that the threads finish together.
    let (largest, mut start) = ((nodes as f64 * LARGEST_TASK / pieces).ceil() as usize, 0);
    let tasks = iter::from_fn(|| {
        let left @ 1.. = nodes - start else { return None };
        let share = if left > 1 && pieces >= 2.0 { left.div_ceil(2 * job.threads()) } else { left };
        let task = start..start + share.min(largest);
        start = task.end;
        Some(task)
    });
    let done = AtomicUsize::new(0);
    job.map(tasks, |task| {
        let part = work(task.clone())?;
        job.report((done.fetch_add(task.len(), Relaxed) + task.len()) as f64 / nodes as f64);
        Ok(part)
    })
}
