//! Estimates from random games, each played from the root to its end.

use rand::RngExt;

use super::importance::Importance;
use super::plan::Plan;
use super::population::scout;
use super::sums::Sums;
use crate::rules::fallible::Rules;
use crate::rules::game::Turn;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::random::by_chance;

/// Weights are scaled down when they pass this, long before their squares could overflow.
const HEAVY: f64 = 1e100;

/// Knuth's estimator: a node stands for as many as the product of the branching above it.
pub fn knuth<G: Rules>(
    game: &G,
    importance: &Importance<G>,
    plan: &Plan,
    job: &Job,
) -> Result<Vec<Sums>> {
    // Walks can all end early in an unbounded tree, and give no sign of it. The very last batch
    // carries the scouts' verdict, however the batches are shared out.
    let has_last = plan.share.end == plan.batches || plan.time_limit.is_some();
    let is_unbounded = has_last && scout(game, importance, plan, job)?.is_some();
    let mut batches = walks(game, true, plan, job)?;
    if let Some(last) = batches.last_mut() {
        last.guarded |= is_unbounded;
    }
    Ok(batches)
}

/// Plain averages along random games, which favour short games and narrow branches. Only
/// the players' choices count as branches.
pub fn playout<G: Rules>(game: &G, plan: &Plan, job: &Job) -> Result<Vec<Sums>> {
    walks(game, false, plan, job)
}

#[inline(never)]
fn walks<G: Rules>(game: &G, is_weighted: bool, plan: &Plan, job: &Job) -> Result<Vec<Sums>> {
    let guard = plan.guard(game.height_bound());
    plan.run(job, &|size, mut random| {
        let (mut batch, mut steps) = (Sums::default(), 0);
        for _ in 0..size {
            let (mut sums, mut state, mut weight) = (Sums::default(), game.root(), 1.0);
            for depth in 0.. {
                steps += 1;
                job.check_at(steps)?;
                if game.payoff(&state)?.is_some() {
                    sums.add_leaves(weight, depth);
                    break;
                }
                if plan.stops_at(depth, guard, &mut sums) {
                    sums.add_cutoffs(weight, depth);
                    break;
                }
                let moves = game.width(&state)?;
                let index = if !is_weighted && game.turn(&state)? == Turn::Chance {
                    by_chance(&game.chances(&state)?, &mut random)
                } else {
                    sums.add_parent(weight, moves);
                    random.random_range(0..moves)
                };
                state = game.play_nth(&state, index)?;
                if is_weighted {
                    weight *= moves as f64;
                    if weight > HEAVY {
                        sums = sums.on_scale(sums.log_scale + HEAVY.ln());
                        weight /= HEAVY;
                    }
                }
            }
            batch = batch.plus(sums.into_draw());
            if batch.guarded {
                break;
            }
        }
        Ok(batch)
    })
}
