//! Counts a tree one depth at a time, merging equal and symmetric positions.
//!
//! Each position carries the number of paths that reach it, so the time goes as the number of
//! moves between positions, and the memory as the widest depth.

use std::array;

use num_bigint::BigUint;

use super::forecast::{self, Alarm};
use crate::rules::game::{Brood, Outcome, goes_on};
use crate::rules::mergeable::Mergeable;
use crate::rules::tally::Tally;
use crate::runtime::counter::Counter;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;
use crate::store::layer::{self, Layer, Successors};
use crate::store::paths::Paths;

pub fn count<G: Mergeable>(game: &G, max_depth: Option<usize>, job: &Job) -> Result<Tally> {
    let root = game.root();
    let tally = Tally::of_root(game.payoff(&root));
    if game.payoff(&root).is_some() {
        return Ok(tally);
    }
    let merge =
        Merge { game, max_depth, job, tally, lease: job.lease(0)?, alarm: Alarm::new::<G>() };
    merge.continue_from(Layer::single(root, 1u64, job)?, 0, BigUint::ONE)
}

/// What lies one ply below a layer.
struct Survey {
    /// Moves to unfinished positions.
    edges: usize,
    /// Unfinished nodes.
    open: BigUint,
    /// Leaves, indexed by [`Outcome`].
    endings: [BigUint; 3],
}

struct Merge<'a, G> {
    game: &'a G,
    max_depth: Option<usize>,
    job: &'a Job<'a>,
    tally: Tally,
    lease: Lease<'a>,
    alarm: Alarm,
}

impl<'a, G: Mergeable> Merge<'a, G> {
    /// Goes on from the unfinished positions of one depth, which `paths` reach in all.
    fn continue_from<C: Paths>(
        mut self,
        mut layer: Layer<'a, G::State, C>,
        mut depth: usize,
        mut paths: BigUint,
    ) -> Result<Tally> {
        while goes_on(depth, self.max_depth)? {
            let Survey { edges, open, endings } = self.survey(&layer, &paths)?;
            // No position has more paths than the whole depth has.
            if open.bits() > C::BITS {
                let wider = layer.widen(C::Next::from, C::Next::bytes(paths.bits()), self.job)?;
                return self.continue_from(wider, depth, paths);
            }
            (depth, paths) = (depth + 1, open);
            self.tally.add_open(depth, &paths);
            for (outcome, count) in Outcome::ALL.into_iter().zip(&endings) {
                self.tally.add_leaves(depth, outcome, count);
            }
            if edges == 0 || self.max_depth == Some(depth) {
                break;
            }
            self.lease.grow(2 * BigUint::bytes(paths.bits()))?;
            self.look_ahead(depth, edges, paths.bits())?;
            layer =
                layer.advance(&OpenChildren(self.game), edges, C::bytes(paths.bits()), self.job)?;
        }
        Ok(self.tally)
    }

    fn survey<C: Paths>(&self, layer: &Layer<G::State, C>, paths: &BigUint) -> Result<Survey> {
        // Positions tend to have equally many unfinished children. Summing only how far each is
        // above or below the first one's number skips most of the arithmetic on long counters.
        let usual = self.game.expand(&layer.first(), drop).open;
        let survey_part = |part: layer::Part<G::State, C>| {
            let (mut edges, mut sums) = (0, array::from_fn::<_, 5, _>(|_| C::Sum::default()));
            part.for_each(
                self.job,
                #[inline(always)]
                |state, paths| {
                    let Brood { open, endings: [wins, losses, draws] } =
                        self.game.expand(state, drop);
                    let (above, below) = (open.saturating_sub(usual), usual.saturating_sub(open));
                    edges += open as usize;
                    for (sum, children) in sums.iter_mut().zip([above, below, wins, losses, draws])
                    {
                        paths.add_to(sum, children);
                    }
                },
            )?;
            Ok((edges, sums.map(C::total)))
        };
        let (edges, [above, below, endings @ ..]) =
            layer.fold(self.job, survey_part, |(edges, mut sums), (more_edges, more_sums)| {
                sums.iter_mut().zip(more_sums).for_each(|(sum, more)| *sum += more);
                (edges + more_edges, sums)
            })?;
        Ok(Survey { edges, open: paths * usual + above - below, endings })
    }

    /// Reports progress, and refuses a job that will not fit before it has filled the memory.
    fn look_ahead(&mut self, depth: usize, edges: usize, bits: u64) -> Result<()> {
        let Self { game, max_depth, job, .. } = *self;
        if depth > 100 || edges > 1000 {
            job.report(share_of_height(game, depth, max_depth));
            job.check()?;
            // In a table of this kind, a move with a short counter costs a fraction of the usual.
            self.alarm.spend(edges * (bits as usize + 1024) / 8192 + 16);
            if self.alarm.rings() {
                let limit = job.memory().limit();
                let capacity = limit / (2 * size_of::<(G::State, u64)>());
                if forecast::tally_bits(game, max_depth, job)? / 4.0 > limit as f64
                    || forecast::positions_exceed(game, max_depth, capacity, job)?
                {
                    return Err(job.memory().exceeded());
                }
            }
        }
        Ok(())
    }
}

/// How far down the tree this depth is, or zero where the height is not known.
pub(crate) fn share_of_height(
    game: &impl Mergeable,
    depth: usize,
    max_depth: Option<usize>,
) -> f64 {
    let height = max_depth.into_iter().chain(game.height_bound()).min();
    height.map_or(0.0, |height| depth as f64 / (height as f64 + 1.0))
}

struct OpenChildren<'a, G>(&'a G);

impl<G: Mergeable> Successors<G::State> for OpenChildren<'_, G> {
    #[inline(always)]
    fn each(&self, state: &G::State, visit: impl FnMut(G::State)) {
        self.0.expand_canonical(state, visit);
    }
}
