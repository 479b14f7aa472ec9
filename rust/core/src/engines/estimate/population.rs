//! Sequential Monte Carlo: estimates by carrying a weighted population of nodes down the tree.
//!
//! At each depth every member is expanded and its leaves are tallied. Then the children are
//! thinned back to the population's size. Each survivor's weight is divided by its chance of
//! surviving, which keeps the totals unbiased. Two things cut the variance: equal positions are
//! merged, and children that seem to have large subtrees survive more often.

use std::time::Duration;

use rand::RngExt;

use super::importance::{Importance, Member};
use super::learning::Model;
use super::plan::{Plan, Random, stream};
use super::resampling::{Systematic, resample};
use super::sums::Sums;
use crate::rules::expander::Expander;
use crate::rules::fallible::Rules;
use crate::runtime::error::Result;
use crate::runtime::job::{Job, WIDE};
use crate::store::key_table::KeyTable;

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
        .any(|height| height <= plan.guard(game))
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
    mut random: Random,
    job: &Job,
) -> Result<Sums> {
    let mut total = Sums::default();
    if game.payoff(&game.root())?.is_some() {
        total.add_leaves(1.0, 0);
        return Ok(total.into_draw());
    }
    let learnt = model.zip(importance.learner.as_ref());
    let candidates = size as f64 * model.map_or(CANDIDATES_PER_MEMBER, Model::candidates);
    let most = candidates as usize + 1;
    let _lease = job.lease(most * (3 * size_of::<Member<G::State>>() + 16))?;
    // A size hint speaks of whole games, and says little about a tree that is cut short.
    let is_whole =
        plan.max_depth.is_none_or(|depth| game.height_bound().is_some_and(|h| h <= depth));
    let log_size = |state: &G::State| match (learnt, importance.log_size) {
        (Some((model, learner)), _) if is_whole => (learner.log_size)(game, model, state),
        (_, Some(log_size)) if is_whole => log_size(game, state),
        _ => 0.0,
    };
    let mut members = vec![Member { state: game.root(), log_weight: 0.0 }];
    let (mut children, mut siblings, mut is_merging) = (Vec::new(), Vec::new(), true);

    let (mut depth, mut widths) = (0, Vec::new());
    while let Some(log_scale) = members.iter().map(|member| member.log_weight).reduce(f64::max) {
        job.check()?;
        if patience.is_some_and(|patience| job.elapsed() > patience) {
            break;
        }
        let mut sums = Sums { log_scale, ..Sums::default() };
        let is_last = plan.stops_at(depth, plan.guard(game), &mut sums);
        widths.clear();
        for member in &members {
            widths.push(game.width(&member.state)?);
        }
        let (mut sampler, parents) = (Systematic::new(&mut random), members.len());
        let chance = (candidates / widths.iter().sum::<usize>() as f64).min(1.0);
        let log_chance = chance.ln();
        for (step, Member { state, log_weight }) in members.drain(..).enumerate() {
            job.check_at(step)?;
            let weight = (log_weight - log_scale).exp();
            if is_last {
                sums.add_cutoffs(weight, depth);
                continue;
            }
            let child = |state| Member { state, log_weight: log_weight - log_chance };
            // Siblings start from a random one, or every member would keep the same moves.
            let moves = if chance < 1.0 { widths[step] } else { 0 };
            if moves >= WIDE || (moves > 0 && is_whole && chance < FEW_OF_THE_CHILDREN) {
                job.check_wide(moves)?;
                sums.add_parent(weight, moves);
                let first = random.random_range(0..moves);
                for index in sampler.among(moves, chance) {
                    let state = game.play_nth(&state, (first + index) % moves)?;
                    match game.payoff(&state)? {
                        Some(_) => sums.add_leaves(weight / chance, depth + 1),
                        None => children.push(child(state)),
                    }
                }
                continue;
            }
            let counts = game.expand_into(&state, true, &mut siblings)?;
            job.check_wide(counts.size() as usize)?;
            sums.add_parent(weight, counts.size() as usize);
            sums.add_leaves(weight * f64::from(counts.leaves()), depth + 1);
            if (model.is_none() || chance < 1.0) && siblings.len() > 1 {
                let first = random.random_range(0..siblings.len());
                siblings.rotate_left(first);
            }
            children.extend(siblings.drain(..).filter(|_| sampler.keeps(chance)).map(child));
        }
        total = total.plus(sums);

        if is_merging {
            let unmerged = children.len();
            merge(game, &mut children, job)?;
            // Once the population is a thin sample of the positions, few members meet.
            is_merging = unmerged <= size || children.len() * 10 < unmerged * 9;
        }
        std::mem::swap(&mut members, &mut children);
        depth += 1;
        // Walkers are far quicker, so they take over when the positions are about to be too many.
        let growth = (members.len() as f64 / parents as f64).max(1.0);
        if let Some(walk) = importance.walk
            && is_whole
            && members.len() as f64 * growth * growth > size as f64
        {
            return Ok(total.plus(walk(game, members, depth, size, &mut random, job)?).into_draw());
        }
        thin(&log_size, &mut members, size, &mut random);
    }
    Ok(total.into_draw())
}

/// Keeps about `size` members, each with a chance in proportion to its likely share of the tree.
#[inline(never)]
fn thin<State>(
    log_size: &impl Fn(&State) -> f64,
    members: &mut Vec<Member<State>>,
    size: usize,
    random: &mut Random,
) {
    if members.len() <= size {
        return;
    }
    let mut scores = Vec::with_capacity(members.len());
    for Member { state, log_weight } in members.iter() {
        scores.push(log_weight + log_size(state));
    }
    let survivors = resample(scores, size, random);
    for (kept, &(index, log_chance)) in survivors.iter().enumerate() {
        members.swap(kept, index);
        members[kept].log_weight -= log_chance;
    }
    members.truncate(survivors.len());
}

#[inline(never)]
fn merge<G: Rules>(game: &G, members: &mut Vec<Member<G::State>>, job: &Job) -> Result<()> {
    let (mut indices, mut kept) = (KeyTable::new(job), 0);
    for index in 0..members.len() {
        if let Some(key) = game.key(&members[index].state)?
            && let Some(&mut known) = indices.get_or_add(key, kept as u32)?
        {
            let (more, sum) = (members[index].log_weight, &mut members[known as usize].log_weight);
            *sum = sum.max(more) + (-(*sum - more).abs()).exp().ln_1p();
        } else {
            members.swap(kept, index);
            kept += 1;
        }
    }
    members.truncate(kept);
    Ok(())
}
