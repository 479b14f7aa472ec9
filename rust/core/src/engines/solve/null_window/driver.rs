//! Finds a score by a series of null-window searches, as MTD(f) does.
//!
//! Each search has a budget of moves. One that runs out starts again with a larger budget, and a
//! larger transposition table, which keeps what it had found.

use std::sync::atomic::AtomicU64;

use super::root::AnyRoot;
use super::search::{Bound, Goal};
use super::table::{Table, TableAccess};
use crate::rules::solvable::{Bounds, Extent, Scale, Score};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;

const FIRST_BUDGET: u64 = 2000;
/// Shorter searches are not worth starting threads for.
const NANOS_FOR_THREADS: u64 = 2_000_000;
/// A vast game may still have a short proof, which is looked for about this long.
const PATIENCE_NANOS: u64 = 3_000_000_000;

/// Answers one question about one position.
pub(super) struct Driver<'a, 'j> {
    pub extent: Extent,
    pub moves: u64,
    job: &'j Job<'j>,
    table: TableAccess<'a, 'j>,
    /// With a table that is lent, the question is given up after so many.
    most_moves: u64,
    /// The share of the work that is taken to be done. Each long search does half of the rest.
    progress: f64,
}

impl<'a, 'j> Driver<'a, 'j> {
    /// It has the table and the threads to itself.
    pub fn new(extent: Extent, table: &'a mut Table<'j>, job: &'j Job) -> Self {
        let table = TableAccess::Sole(table);
        Self { extent, moves: 0, job, table, most_moves: u64::MAX, progress: 0.0 }
    }

    /// It stays on its thread, and fails with [`Error::OverBudget`] after about so many moves.
    pub fn lent(extent: Extent, table: &'a [AtomicU64], most_moves: u64, job: &'j Job) -> Self {
        let table = TableAccess::Lent(table);
        Self { extent, moves: 0, job, table, most_moves, progress: 0.0 }
    }

    /// Bounds on the score of an unfinished position: they meet, or else have the same amount.
    pub fn bounds(&mut self, position: &dyn AnyRoot, is_exact: bool) -> Result<Bounds> {
        let scale = position.scale();
        self.narrow(position, &|bounds| match [bounds.low, bounds.high].map(|s| scale.amount(s)) {
            [low, high] if low < high => Some(scale.target(next_amount(low, high))),
            _ if bounds.low == bounds.high || !is_exact => None,
            _ => Some(if bounds.low > 0 { bounds.low + 1 } else { bounds.high }),
        })
    }

    /// Whether the score of an unfinished position is at least `target`.
    pub fn reaches(&mut self, position: &dyn AnyRoot, target: Score) -> Result<bool> {
        let next = |bounds: Bounds| bounds.settle(target).is_none().then_some(target);
        Ok(self.narrow(position, &next)?.low >= target)
    }

    /// The name of a move that reaches a target which the score is known to reach.
    pub fn name_of_move(&mut self, position: &dyn AnyRoot, target: Score) -> Result<u16> {
        if let Some((_, name)) = position.immediate_result() {
            return Ok(name);
        }
        let start = self.moves;
        loop {
            let budget = FIRST_BUDGET + self.moves - start;
            if let Some(result) = self.search_within(position, target, budget)? {
                return Ok(result.name);
            }
        }
    }

    /// Tries the targets that `next` names until it names none. A share of the work goes on
    /// iterative deepening, for the quickest wins and losses, which even a huge game may have.
    fn narrow(
        &mut self,
        position: &dyn AnyRoot,
        next: &dyn Fn(Bounds) -> Option<Score>,
    ) -> Result<Bounds> {
        if let Some((score, _)) = position.immediate_result() {
            return Ok(Bounds::exactly(score));
        }
        let (mut bounds, scale) = (position.bounds(), position.scale());
        let greatest = scale.amount(bounds.high.max(-bounds.low));
        let (start, mut deepening) = (self.moves, 0);
        while let Some(target) = next(bounds) {
            let direct = self.moves - start - deepening;
            let (quickest, score) = match bounds.high > -bounds.low {
                true => (bounds.high, bounds.high),
                false => (bounds.low + 1, bounds.low),
            };
            let can_deepen = scale != Scale::UNTIMED && scale.amount(score).abs() == greatest;
            let share = if self.extent == Extent::Moderate { 32 } else { 1 };
            let allowance = (FIRST_BUDGET / 16 + direct / share).saturating_sub(deepening);
            let (is_deepening, budget) = match self.extent {
                Extent::Endless { horizon } if can_deepen && scale.plies(score) <= horizon => {
                    (true, FIRST_BUDGET + 4 * deepening)
                }
                Extent::Endless { .. } => return Err(Error::TooHardToSolve),
                _ if can_deepen && allowance > deepening / 2 => (true, allowance),
                _ => (false, FIRST_BUDGET + direct),
            };
            let (target, before) = (if is_deepening { quickest } else { target }, self.moves);
            if let Some(Bound { bound, .. }) = self.search_within(position, target, budget)? {
                bounds = bounds.and(match bound >= target {
                    true => Bounds { low: bound, ..bounds },
                    false => Bounds { high: bound, ..bounds },
                });
            }
            deepening += if is_deepening { self.moves - before } else { 0 };
        }
        Ok(bounds)
    }

    fn search_within(
        &mut self,
        root: &dyn AnyRoot,
        target: Score,
        budget: u64,
    ) -> Result<Option<Bound>> {
        let (job, nanos) = (self.job, root.nanos_per_move());
        let is_moderate = self.extent == Extent::Moderate;
        let patience = if is_moderate { u64::MAX } else { PATIENCE_NANOS / nanos };
        if self.moves >= patience {
            return Err(Error::TooHardToSolve);
        } else if self.moves >= self.most_moves {
            return Err(Error::OverBudget);
        }
        let most_moves = budget.min(patience.min(self.most_moves) - self.moves);
        let is_long = budget * nanos > NANOS_FOR_THREADS && self.most_moves == u64::MAX;
        // On one thread, the same moves always bring a refusal.
        let threads = if is_long && is_moderate { job.threads() } else { 1 };
        let table = self.table.with_room(self.moves + most_moves / 2, threads)?;
        let (done, share) =
            (self.progress, if is_long { (1.0 - self.progress) / 2.0 } else { 0.0 });
        let report = &|part: f64| job.report(done + share * part);
        let (result, moves) =
            root.search(Goal { target, most_moves, threads, report }, table, job)?;
        if result.is_some() && moves > self.moves / 4 {
            self.progress += share;
        }
        self.moves += moves;
        Ok(result)
    }
}

/// The amount to try for, above `low` and up to `high`. Close games are the most common, so this
/// starts at zero and takes longer and longer steps away from it.
fn next_amount(low: i32, high: i32) -> i32 {
    let step = |from: i32| (from / 3).min((high - low) / 2);
    match (low, high) {
        (1.., _) => low + 1 + step(low),
        (_, 1..) => 1,
        _ => high - step(-high),
    }
}
