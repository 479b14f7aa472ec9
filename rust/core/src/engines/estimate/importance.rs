//! Importance sampling: what a population takes from a game's hints.

use rand::Rng;

use super::learning::{self, Model, Training};
use super::plan::Random;
use super::resampling::Systematic;
use super::sums::Sums;
use crate::rules::fallible::Rules;
use crate::rules::hints::{Features, Guide, Ply, SizeHint, Walker};
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

/// Where a game guides them, each member sends so many walkers so many plies between thinnings.
const WALKERS: usize = 2;
const STRIDE: usize = 10;

/// Takes the members of a depth to the end, given the logarithms of their weights, as a population of
/// some size. Sums what they meet.
type Walk<G> =
    fn(&G, &[<G as Rules>::State], &[f64], usize, usize, &mut Random, &Job) -> Result<Sums>;

pub(super) struct Learner<G: Rules> {
    pub guesses: usize,
    pub learn: fn(&G, Training, &Job) -> Result<Option<Model>>,
    pub log_size: fn(&G, &Model, &G::State) -> f64,
}

pub struct Importance<G: Rules> {
    pub(super) log_size: Option<fn(&G, &G::State) -> f64>,
    pub(super) walk: Option<Walk<G>>,
    pub(super) learner: Option<Learner<G>>,
}

impl<G: Rules> Importance<G> {
    pub const NONE: Self = Self { log_size: None, walk: None, learner: None };
}

impl<G: SizeHint> Importance<G> {
    pub fn by_size_hint() -> Self {
        let log_size = |game: &G, state: &G::State| {
            accelerated(
                #[inline(always)]
                || game.log_size(state),
            )
        };
        Self { log_size: Some(log_size), ..Self::NONE }
    }
}

impl<G: Guide> Importance<G> {
    pub fn by_guide() -> Self {
        Self { walk: Some(walk), ..Self::by_size_hint() }
    }
}

impl<G: Features> Importance<G> {
    pub fn by_features(self) -> Self {
        let (learn, log_size) = (learning::learn, learning::log_size);
        Self { learner: Some(Learner { guesses: G::GUESSES, learn, log_size }), ..self }
    }
}

fn walk<G: Guide>(
    game: &G,
    members: &[G::State],
    log_weights: &[f64],
    mut depth: usize,
    size: usize,
    random: &mut Random,
    job: &Job,
) -> Result<Sums> {
    let mut log_scale = log_weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let walker = |(state, log_weight): (&G::State, _)| Walker {
        log_size: game.log_size(state),
        weight: f64::exp(log_weight - log_scale),
        state: state.clone(),
    };
    let mut arrivals: Vec<_> = members.iter().zip(log_weights).map(walker).collect();
    let (mut walkers, mut scores, mut total) = (Vec::new(), Vec::new(), Sums::default());
    loop {
        job.check()?;
        arrivals.retain(|walker| walker.weight > 0.0);
        let Some(largest) = arrivals.iter().map(|walker| walker.log_size).reduce(f64::max) else {
            return Ok(total);
        };
        // Each arrival has copies in proportion to its likely share of the tree.
        let share = |walker: &Walker<_>| ((walker.log_size - largest) as f32).max(-80.0).exp();
        scores.clear();
        scores.extend(arrivals.iter().map(|walker| f64::from(share(walker))));
        let whole: f64 = arrivals.iter().zip(&scores).map(|(w, score)| w.weight * score).sum();
        let (each, mut sampler) = (whole / (WALKERS * size) as f64, Systematic::new(random));
        for (walker, score) in arrivals.drain(..).zip(&scores) {
            let copies = sampler.copies(walker.weight * score / each);
            walkers.extend(std::iter::repeat_n(Walker { weight: 1.0 / score, ..walker }, copies));
        }
        log_scale += each.ln();

        let mut plies = [Ply::default(); STRIDE];
        accelerated(
            #[inline(always)]
            || game.walk(&mut walkers, &mut plies, &mut || random.next_u64()),
        );
        for Ply { parents, children, leaves } in plies {
            let mut sums = Sums { log_scale, parents, children, ..Sums::default() };
            depth += 1;
            sums.add_leaves(leaves, depth);
            total = total.plus(sums);
        }
        std::mem::swap(&mut walkers, &mut arrivals);
    }
}
