//! Counts a tree one depth at a time, merging equal and symmetric positions.
//!
//! Each position carries the number of paths that reach it, so the time goes as the number of
//! moves between positions, and the memory as the widest depth.

use std::hash::Hash;

use num_bigint::BigUint;

use super::layers::{LayerCounts, LayerDriver, Layers};
use super::path_counts::PathCounts;
use crate::engines::forecast;
use crate::rules::folded::Folded;
use crate::rules::game::ChildCounts;
use crate::rules::mergeable::Mergeable;
use crate::rules::tally::Tally;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::store::layer::{Layer, Step, Successors, in_blocks};

/// Lists the counts of the children of each state.
pub(crate) type CountChildren<'a, S> = &'a (dyn Fn(&[S], &mut Vec<ChildCounts>) + Sync);

pub fn count<G: Mergeable>(game: &G, max_depth: Option<usize>, job: &Job) -> Result<Tally> {
    count_within(game, max_depth, f64::INFINITY, job)
}

/// Gives up, with [`crate::Error::OverBudget`], as soon as it seems to need more nanoseconds.
pub fn count_within<G: Mergeable>(
    game: &G,
    max_depth: Option<usize>,
    budget: f64,
    job: &Job,
) -> Result<Tally> {
    descend(game, &successors(game), &count_children(game), max_depth, budget, job)
}

/// The [`Successors`] that are unfinished, with symmetric ones made equal.
pub(crate) fn successors<S>(
    game: &impl Mergeable<State = S>,
) -> impl Fn(&[S], &mut Vec<S>, &mut Vec<usize>) + Sync {
    in_blocks(
        #[inline(always)]
        |state, children: &mut Vec<_>| {
            game.expand_canonical(
                state,
                #[inline(always)]
                |child| children.push(child),
            );
        },
    )
}

pub(crate) fn count_children<G: Mergeable>(
    game: &G,
) -> impl Fn(&[G::State], &mut Vec<ChildCounts>) + Sync {
    |states, counts| {
        accelerated(
            #[inline(always)]
            || {
                for state in states {
                    counts.push(game.expand(state, drop));
                }
            },
        );
    }
}

/// [`count`], with siblings that are symmetric images of one another counted once.
pub(crate) fn count_folded<G: Mergeable>(
    game: &G,
    max_depth: Option<usize>,
    job: &Job,
) -> Result<Tally> {
    let successors = |states: &[G::State], children: &mut Vec<_>, ends: &mut Vec<_>| {
        for state in states {
            Folded(game).expand_canonical_into(state, children);
            ends.push(children.len());
        }
    };
    let count = |states: &[G::State], counts: &mut Vec<_>| {
        let mut children = Vec::new();
        for state in states {
            children.clear();
            counts.push(Folded(game).expand_canonical_into(state, &mut children));
        }
    };
    descend(game, &successors, &count, max_depth, f64::INFINITY, job)
}

#[inline(never)]
fn descend<G: Mergeable>(
    game: &G,
    successors: Successors<G::State>,
    count: CountChildren<G::State>,
    max_depth: Option<usize>,
    budget: f64,
    job: &Job,
) -> Result<Tally> {
    let is_too_large = &|| {
        let limit = job.memory().limit();
        let capacity = limit / (2 * size_of::<(G::State, u64)>());
        Ok(forecast::tally_bits(game, max_depth, job)? / 8.0 > limit as f64
            || forecast::positions_exceed(game, max_depth, capacity, job)?)
    };
    let (root, height, nanos) = (game.root(), game.height_bound(), game.nanos());
    let (layer, counts) = (Layer::of(vec![root], job)?, PathCounts::Word(vec![vec![1]]));
    let mut merge = Merge { successors, count, layer, counts, paths: BigUint::ONE };
    LayerDriver { max_depth, height, nanos, budget, is_too_large, job }
        .run(&mut merge, Tally::of_root(game.payoff(&root)))
}

/// It knows a game only by its states, so games with states of one type share its code.
struct Merge<'a, S> {
    successors: Successors<'a, S>,
    count: CountChildren<'a, S>,
    /// The unfinished positions of the depth above the one to count, and the paths to them.
    layer: Layer<'a, S>,
    counts: PathCounts,
    paths: BigUint,
}

impl<S: Copy + Eq + Hash + Send + Sync> Layers for Merge<'_, S> {
    fn count(&mut self, _depth: usize) -> Result<LayerCounts> {
        let (Self { layer, count, .. }, mut usual) = (&*self, Vec::new());
        count(&[*layer.first()], &mut usual);
        self.counts.children(&layer.shape, &self.paths, usual[0], &|block, counts| {
            count(layer.states(block), counts);
        })
    }

    fn advance(&mut self, level: &LayerCounts) -> Result<()> {
        // No position has more paths than the whole depth has.
        let bits = level.open.bits().max(self.counts.least_bits());
        let (shape, payload_bytes) = (&mut self.layer.shape, PathCounts::bytes(bits));
        shape.lease.resize(shape.len * (size_of::<S>() + payload_bytes))?;
        self.counts.widen_to(bits, shape.job)?;
        self.paths.clone_from(&level.open);
        let step = Step { successors: self.successors, edges: level.edges, payload_bytes };
        match &mut self.counts {
            PathCounts::Word(counts) => self.layer.advance(counts, step),
            PathCounts::DoubleWord(counts) => self.layer.advance(counts, step),
            PathCounts::Big(counts) => self.layer.advance(counts, step),
        }
    }
}
