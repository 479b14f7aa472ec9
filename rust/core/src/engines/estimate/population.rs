//! Sequential Monte Carlo: estimates by carrying a weighted population of nodes down the tree.
//!
//! At each depth every member is expanded and its leaves are tallied. Then the children are
//! thinned back to the population's size. Each survivor's weight is divided by its chance of
//! surviving, which keeps the totals unbiased. Two things cut the variance: equal positions are
//! merged, and children that seem to have large subtrees survive more often.

use std::time::Duration;

use rand::RngExt;

use super::importance::Importance;
use super::learning::Model;
use super::members::{AnyMembers, Members};
use super::plan::{Plan, Random, stream};
use super::resampling::{Systematic, resample};
use super::sums::Sums;
use crate::rules::fallible::Rules;
use crate::runtime::error::Result;
use crate::runtime::job::{Job, WIDE};

/// A size hint is costly, so only about this many children are considered for each member.
const CANDIDATES_PER_MEMBER: f64 = 3.0;
/// Where each child has less than this chance, those that are passed over are never made.
const FEW_OF_THE_CHILDREN: f64 = 0.125;
/// A population this small finds out cheaply whether a game goes on for ever.
const SCOUTS: usize = 8;

/// Each batch is one population, and one independent sample.
pub fn population<G: Rules>(
    game: &G,
    importance: &Importance<G>,
    plan: &Plan,
    job: &Job,
) -> Result<Vec<Sums>> {
    steered_population(game, importance, None, plan, job)
}

/// With a model, which the game's importance has learnt, in place of its size hint.
pub fn steered_population<G: Rules>(
    game: &G,
    importance: &Importance<G>,
    model: Option<&Model>,
    plan: &Plan,
    job: &Job,
) -> Result<Vec<Sums>> {
    if let Some(scouts) = scout(game, importance, plan, job)? {
        return Ok(vec![scouts]);
    }
    plan.run(job, &|size, random| {
        descend(game, (importance, model), size as usize, plan, None, random, job)
    })
}

/// The size of the tree by one population. A few random games miss most of a tree whose games can
/// end early, and this does not.
pub(crate) fn rough_size<G: Rules>(
    game: &G,
    importance: &Importance<G>,
    samples: u64,
    max_depth: Option<usize>,
    job: &Job,
) -> Result<f64> {
    let plan = Plan { seed: 0, samples, batches: 1, share: 0..1, max_depth, time_limit: None };
    let sums = population(game, importance, &plan, job)?[0];
    Ok(sums.children * sums.log_scale.exp())
}

/// What a few scouts counted, if they ran into the depth guard.
pub(super) fn scout<G: Rules>(
    game: &G,
    importance: &Importance<G>,
    plan: &Plan,
    job: &Job,
) -> Result<Option<Sums>> {
    if plan
        .max_depth
        .into_iter()
        .chain(game.height_bound())
        .any(|height| height <= plan.guard(game.height_bound()))
    {
        return Ok(None);
    }
    let patience = plan.time_limit.map(|limit| limit / 8);
    let sums = descend(
        game,
        (importance, None),
        SCOUTS,
        plan,
        patience,
        stream(plan.seed, u64::MAX),
        job,
    )?;
    Ok(sums.guarded.then_some(sums))
}

/// One population's sums. They are incomplete if the job outlasts `patience`.
#[inline(never)]
fn descend<G: Rules>(
    game: &G,
    (importance, model): (&Importance<G>, Option<&Model>),
    size: usize,
    plan: &Plan,
    patience: Option<Duration>,
    random: Random,
    job: &Job,
) -> Result<Sums> {
    let members = &mut Members::of_root(game, importance, model, job);
    Population { size, model, plan, height: game.height_bound(), patience, random, job }
        .descend(members)
}

struct Population<'a> {
    size: usize,
    model: Option<&'a Model>,
    plan: &'a Plan,
    height: Option<usize>,
    patience: Option<Duration>,
    random: Random,
    job: &'a Job<'a>,
}

impl Population<'_> {
    fn descend(mut self, states: &mut dyn AnyMembers) -> Result<Sums> {
        let (size, job, mut total) = (self.size, self.job, Sums::default());
        if states.is_root_over()? {
            total.add_leaves(1.0, 0);
            return Ok(total.into_draw());
        }
        let most = self.candidates() as usize + 1;
        let _lease = job.lease(most * (3 * (states.bytes_each() + 8) + 16))?;
        // For each member, the logarithm of the number of nodes that it stands for.
        let (mut log_weights, mut depth, mut is_merging) = (vec![0.0], 0, true);
        while !log_weights.is_empty() {
            job.check()?;
            if self.patience.is_some_and(|patience| job.elapsed() > patience) {
                break;
            }
            let (children, sums) = self.expand(states, &log_weights, depth)?;
            let parents = log_weights.len();
            (log_weights, total, depth) = (children, total.plus(sums), depth + 1);
            states.advance();
            if is_merging {
                let unmerged = log_weights.len();
                states.merge(&mut log_weights)?;
                // Once the population is a thin sample of the positions, few members meet.
                is_merging = unmerged <= size || log_weights.len() * 10 < unmerged * 9;
            }
            // Walkers are far quicker, so they take over when the positions are about to be too many.
            let members = log_weights.len() as f64;
            let growth = (members / parents as f64).max(1.0);
            if self.is_whole()
                && members * growth * growth > size as f64
                && let Some(rest) = states.walk(&log_weights, depth, size, &mut self.random)
            {
                return Ok(total.plus(rest?).into_draw());
            }
            self.thin(states, &mut log_weights);
        }
        Ok(total.into_draw())
    }

    fn candidates(&self) -> f64 {
        self.size as f64 * self.model.map_or(CANDIDATES_PER_MEMBER, Model::candidates)
    }

    /// A size hint speaks of whole games, and says little about a tree that is cut short.
    fn is_whole(&self) -> bool {
        self.plan.max_depth.is_none_or(|depth| self.height.is_some_and(|height| height <= depth))
    }

    /// Makes some of the members' children. Gives their weights, and what this depth adds.
    fn expand(
        &mut self,
        states: &mut dyn AnyMembers,
        log_weights: &[f64],
        depth: usize,
    ) -> Result<(Vec<f64>, Sums)> {
        let (plan, job, is_whole) = (self.plan, self.job, self.is_whole());
        let log_scale = log_weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let mut sums = Sums { log_scale, ..Sums::default() };
        let is_last = plan.stops_at(depth, plan.guard(self.height), &mut sums);
        let (widths, mut sampler) = (states.widths()?, Systematic::new(&mut self.random));
        let chance = (self.candidates() / widths.iter().sum::<usize>() as f64).min(1.0);
        let (log_chance, mut children, mut kept) = (chance.ln(), Vec::new(), Vec::new());
        for (member, (&log_weight, moves)) in log_weights.iter().zip(widths).enumerate() {
            job.check_at(member)?;
            let weight = (log_weight - log_scale).exp();
            if is_last {
                sums.add_cutoffs(weight, depth);
                continue;
            }
            job.check_wide(moves)?;
            sums.add_parent(weight, moves);
            // Siblings start from a random one, or every member would keep the same moves.
            if chance < 1.0 && (moves >= WIDE || (is_whole && chance < FEW_OF_THE_CHILDREN)) {
                let first = self.random.random_range(0..moves);
                for index in sampler.among(moves, chance) {
                    match states.keep_if_open(member, (first + index) % moves)? {
                        true => children.push(log_weight - log_chance),
                        false => sums.add_leaves(weight / chance, depth + 1),
                    }
                }
                continue;
            }
            let counts = states.expand(member)?;
            sums.add_leaves(weight * f64::from(counts.leaves()), depth + 1);
            let open = counts.open as usize;
            let is_turned = (self.model.is_none() || chance < 1.0) && open > 1;
            let first = if is_turned { self.random.random_range(0..open) } else { 0 };
            // Writing every sibling, and keeping some, spares an unpredictable branch.
            kept.resize(open, 0);
            let mut len = 0;
            for turned in first..first + open {
                kept[len] = if turned < open { turned } else { turned - open };
                len += usize::from(sampler.keeps(chance));
            }
            states.keep_siblings(&kept[..len]);
            children.resize(children.len() + len, log_weight - log_chance);
        }
        Ok((children, sums))
    }

    /// Keeps about `size` members, each with a chance in proportion to its likely share of the tree.
    fn thin(&mut self, states: &mut dyn AnyMembers, log_weights: &mut Vec<f64>) {
        if log_weights.len() <= self.size {
            return;
        }
        let mut scores = log_weights.clone();
        if self.is_whole() {
            states.add_log_sizes(&mut scores);
        }
        let survivors = resample(scores, self.size, &mut self.random);
        states.retain(&survivors);
        *log_weights =
            survivors.iter().map(|&(index, log_chance)| log_weights[index] - log_chance).collect();
    }
}
