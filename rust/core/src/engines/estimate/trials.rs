//! Finds out by small populations whether a game needs a model of its subtrees, and which.

use super::importance::Importance;
use super::learning::{Model, Training};
use super::plan::Plan;
use super::population::steered_population;
use super::sums::Sums;
use crate::rules::fallible::Rules;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

const POPULATIONS: u64 = 16;
const MEMBERS: u64 = 24;
/// The variance of the logarithms of their estimates, past which a model is needed.
const WORTH_LEARNING: f64 = 0.5;

/// The model to steer by, if one is needed and helps. Every way of steering has the same mean, so
/// the one with the greatest mean logarithm misses least of the tree.
pub fn learn<G: Rules>(
    game: &G,
    importance: &Importance<G>,
    training: Training,
    job: &Job,
) -> Result<Option<Model>> {
    let Some(learner) = &importance.learner else { return Ok(None) };
    let sample = &|model: Option<&Model>, plan: &Plan| {
        steered_population(game, importance, model, plan, job)
    };
    choose(sample, learner.guesses, &|| (learner.learn)(game, training, job), training, job)
}

type Sample<'a> = &'a dyn Fn(Option<&Model>, &Plan) -> Result<Vec<Sums>>;

fn choose(
    sample: Sample,
    guesses: usize,
    learn: &dyn Fn() -> Result<Option<Model>>,
    training: Training,
    job: &Job,
) -> Result<Option<Model>> {
    let trial = |model: Option<&Model>| -> Result<_> {
        let time_limit = training.time_limit.map(|limit| job.elapsed() + limit / 8);
        let (seed, samples, batches) = (!training.seed, POPULATIONS * MEMBERS, POPULATIONS);
        let plan = Plan { seed, samples, batches, share: 0..batches, max_depth: None, time_limit };
        let batches = sample(model, &plan)?;
        let whole = batches.iter().filter(|sums| !sums.guarded);
        let logs: Vec<_> = whole.map(|sums| sums.log_scale + sums.children.ln()).collect();
        Ok(mean_and_variance(&logs).filter(|_| logs.len() == batches.len()))
    };
    let Some(mut best @ (_, WORTH_LEARNING..)) = trial(None)? else { return Ok(None) };
    let mut chosen = None;
    // The guesses cost nothing, so they come first and may make learning needless.
    for model in (0..guesses).map(Model::unlearnt) {
        if let Some(found) = trial(Some(&model))?
            && found.0 > best.0
        {
            (best, chosen) = (found, Some(model));
        }
    }
    let (best_mean, variance) = best;
    if variance >= WORTH_LEARNING
        && let Some(learnt) = learn()?
        && trial(Some(&learnt))?.is_some_and(|(mean, _)| mean > best_mean)
    {
        return Ok(Some(learnt));
    }
    Ok(chosen)
}

fn mean_and_variance(values: &[f64]) -> Option<(f64, f64)> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (values.len() > 1).then(|| (mean, squares / (values.len() - 1) as f64))
}
