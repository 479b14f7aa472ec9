//! What one task of a merge is asked, and what it finds.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::rules::game::{ChildCounts, Outcome};
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::store::blocks::{BlockStore, Sink};

#[derive(Clone, Copy)]
pub struct Question {
    /// Distinct positions, or else nodes.
    pub counts_positions: bool,
    pub symmetry: bool,
    pub max_depth: Option<usize>,
}

/// One of the equal parts of a step.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Share {
    pub index: u64,
    pub of: u64,
}

impl Share {
    pub fn has(self, hash: u64) -> bool {
        hash % self.of == self.index
    }
}

/// Some of the nodes, or of the new positions, at one depth.
#[derive(Default, Serialize, Deserialize)]
pub struct Found {
    pub open: BigUint,
    /// Indexed by [`Outcome`].
    pub endings: [BigUint; 3],
    /// The distinct states that were merged on the way.
    pub states: u64,
}

impl Found {
    #[inline(never)]
    pub(crate) fn of_root(payoff: Option<f64>) -> Self {
        let mut found = Self { states: 1, ..Self::default() };
        match payoff {
            Some(payoff) => found.endings[Outcome::of(payoff) as usize] += 1u32,
            None => found.open += 1u32,
        }
        found
    }

    #[inline(never)]
    pub(crate) fn add_children(
        &mut self,
        ChildCounts { open, endings }: ChildCounts,
        paths: &BigUint,
    ) {
        let sums = self.endings.iter_mut().zip(endings).chain([(&mut self.open, open)]);
        sums.filter(|(_, nodes)| *nodes > 0).for_each(|(sum, nodes)| *sum += paths * nodes);
    }
}

/// Each step of a count finds the next depth's nodes. Each step of a search for positions finds
/// those among the states that it was given, so its first finds the root again.
pub(crate) trait Stepper: Sync {
    /// Writes the root.
    fn start(&self, sink: Sink) -> Result<Found>;

    /// Whether a share might read the section with this key.
    fn reads(&self, share: Share, key: u64) -> bool;

    /// The last step has no sink.
    fn step(&self, from: &BlockStore, share: Share, sink: Option<Sink>, job: &Job)
    -> Result<Found>;
}
