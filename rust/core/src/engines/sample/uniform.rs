//! Draws leaves and non-leaf nodes exactly uniformly.
//!
//! With the size of every subtree known, one random number picks the n-th node of its kind, and
//! the way down to it follows by subtraction.

use hashbrown::HashMap;
use num_bigint::BigUint;
use rand::Rng;

use super::{Plan, Random, Sums, stream};
use crate::engines::forecast::{self, Alarm};
use crate::rules::game::goes_on;
use crate::rules::game::{Mergeable, Move};
use crate::runtime::counter::Counter;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

const GAMES_PER_BATCH: u64 = 1024;

/// The classroom recipe with fair sampling: each sample is one non-leaf node and one leaf.
pub fn uniform<G: Mergeable>(game: &G, plan: &Plan, job: &Job) -> Result<Vec<Sums>> {
    let sizes = Sizes::count(game, plan.max_depth, job)?;
    plan.run(job, |size, mut random| {
        let mut sums = Sums { draws: size as f64, squares: size as f64, ..Sums::default() };
        for _ in 0..size {
            if let Some((state, _)) = sizes.draw(Kind::Parent, &mut random, drop, job)? {
                sums.add_parent(1.0, game.moves(&state).len());
            }
            if let Some((_, depth)) = sizes.draw(Kind::End, &mut random, drop, job)? {
                sums.add_leaves(1.0, depth);
            }
        }
        Ok(sums)
    })
}

/// The moves of `count` complete games, each as likely as any other.
pub fn games<G: Mergeable>(game: &G, count: u64, seed: u64, job: &Job) -> Result<Vec<Vec<Move>>> {
    // Once here and once as the caller's own objects.
    let bytes = |games: usize, moves: usize| games.saturating_mul(2 * (48 + 8 * moves));
    job.lease(bytes(count as usize, 0))?;
    let sizes = Sizes::count(game, None, job)?;
    let draw_batch = |batch: u64| {
        let (mut random, mut lease) = (stream(seed, batch), job.lease(0)?);
        let mut games = Vec::new();
        for _ in 0..GAMES_PER_BATCH.min(count - batch * GAMES_PER_BATCH) {
            let mut moves = Vec::new();
            sizes.draw(Kind::End, &mut random, |chosen| moves.push(chosen), job)?;
            lease.grow(bytes(1, moves.len()))?;
            games.push(moves);
        }
        job.report((batch * GAMES_PER_BATCH) as f64 / count as f64);
        Ok((games, lease))
    };
    let batches = job.map(0..count.div_ceil(GAMES_PER_BATCH), draw_batch)?;
    Ok(batches.into_iter().flat_map(|(games, _)| games).collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A leaf or a cutoff.
    End,
    Parent,
}

/// The nodes of each [`Kind`] in a subtree.
type Size = [BigUint; 2];

static END: Size = [BigUint::ONE, BigUint::ZERO];

/// The size of the subtree of every position that has children.
struct Sizes<'a, G: Mergeable> {
    game: &'a G,
    max_depth: Option<usize>,
    table: HashMap<(G::State, u32), Size>,
    lease: Lease<'a>,
}

impl<'a, G: Mergeable> Sizes<'a, G> {
    fn count(game: &'a G, max_depth: Option<usize>, job: &'a Job) -> Result<Self> {
        let mut sizes = Self { game, max_depth, table: HashMap::new(), lease: job.lease(0)? };
        let (mut stack, mut alarm, mut digits) = (vec![(game.root(), 0)], Alarm::default(), 0);
        let entry_bytes = table_bytes::<((G::State, u32), Size)>;
        let mut step = 0usize;
        // A position stays on the stack until all of its children have been counted.
        while let Some(&(state, depth)) = stack.last() {
            let height = stack.len();
            if sizes.of(state, depth).is_none() {
                goes_on(depth, max_depth)?;
                let mut size = [BigUint::ZERO, BigUint::ONE];
                for chosen in game.moves(&state) {
                    let child = game.play(&state, chosen);
                    match sizes.of(child, depth + 1) {
                        Some(more) => {
                            size.iter_mut().zip(more).for_each(|(sum, more)| *sum += more)
                        }
                        None => stack.push((child, depth + 1)),
                    }
                }
                if stack.len() == height {
                    digits +=
                        if size[0].bits() > 64 { 2 * BigUint::bytes(size[0].bits()) } else { 0 };
                    sizes.table.insert(sizes.key(state, depth), size);
                }
            }
            if stack.len() == height {
                stack.pop();
            }
            step += 1;
            if step.is_multiple_of(256) {
                job.check()?;
                sizes.lease.resize(entry_bytes(sizes.table.len() + 256) + digits)?;
                if alarm.rings(job, 0) {
                    let capacity = job.memory().limit() / entry_bytes(1);
                    if forecast::positions_exceed(game, max_depth, capacity, job)? {
                        return Err(job.memory().exceeded());
                    }
                }
            }
        }
        Ok(sizes)
    }

    /// In a tree that is cut short, a subtree depends on its depth as well as its position.
    fn key(&self, state: G::State, depth: usize) -> (G::State, u32) {
        (self.game.canonical(state), self.max_depth.map_or(0, |_| depth as u32))
    }

    fn is_end(&self, state: G::State, depth: usize) -> bool {
        self.max_depth == Some(depth) || self.game.payoff(&state).is_some()
    }

    fn of(&self, state: G::State, depth: usize) -> Option<&Size> {
        if self.is_end(state, depth) { Some(&END) } else { self.table.get(&self.key(state, depth)) }
    }

    /// A uniformly random node of one kind and its depth, if there is any. `note` gets the moves.
    fn draw(
        &self,
        kind: Kind,
        random: &mut Random,
        mut note: impl FnMut(Move),
        job: &Job,
    ) -> Result<Option<(G::State, usize)>> {
        let size = |state, depth| &self.of(state, depth).expect("all were counted")[kind as usize];
        let (mut state, mut depth) = (self.game.root(), 0);
        let Some(mut rank) = below(size(state, 0), random) else { return Ok(None) };
        job.check()?;
        while !self.is_end(state, depth) {
            if kind == Kind::Parent {
                if rank == BigUint::ZERO {
                    break;
                }
                rank -= 1u32;
            }
            depth += 1;
            let parent = state;
            for chosen in self.game.moves(&parent) {
                state = self.game.play(&parent, chosen);
                let skipped = size(state, depth);
                if rank < *skipped {
                    note(chosen);
                    break;
                }
                rank -= skipped;
            }
        }
        Ok(Some((state, depth)))
    }
}

/// A uniformly random number below `bound`, unless that is zero.
fn below(bound: &BigUint, random: &mut Random) -> Option<BigUint> {
    let words = bound.bits().div_ceil(32);
    let candidate = || {
        let digits = (0..words).map(|_| random.next_u32()).collect();
        BigUint::new(digits) >> (32 * words - bound.bits())
    };
    (words > 0).then(|| std::iter::repeat_with(candidate).find(|number| number < bound))?
}
