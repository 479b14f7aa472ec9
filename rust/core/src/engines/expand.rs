//! Writes a tree out as arrays, in breadth-first order.

use std::ops::Range;

use crate::engines::explore::refuse_near_cycles;
use crate::engines::forecast::{self, Alarm};
use crate::rules::fallible::Rules;
use crate::rules::game::{Outcome, goes_on};
use crate::runtime::cpu::accelerated;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::store::shards::Shards;
use crate::store::tree::{Kind, Tree};

/// Enough parents to be worth handing to a thread.
const PARENTS_PER_TASK: usize = 8192;
/// Untouched memory is free, and saves a tree of moderate size from being moved as it grows.
const FIRST_ROOM: usize = 1 << 20;

/// An unfinished node and its index.
type Parent<G> = (<G as Rules>::State, i32);

pub fn expand<G: Rules>(
    game: &G,
    max_depth: Option<usize>,
    max_nodes: usize,
    job: &Job,
) -> Result<Tree> {
    let outcome = game.payoff(&game.root())?.map(Outcome::of);
    let shards = vec![if outcome.is_none() { vec![(game.root(), 0)] } else { vec![] }];
    let parents = &mut Parents { game, shards, next: Shards::new(), alarm: Alarm::new::<G>(), job };
    grow(outcome, parents, max_depth, max_nodes.min(i32::MAX as usize), job)
}

/// Some of the parents in one shard.
type Group = (usize, Range<usize>);

/// The unfinished nodes of one depth.
trait AnyParents: Sync {
    /// How many parents a shard has, if there is one of this index.
    fn shard_len(&self, shard: usize) -> Option<usize>;
    fn bytes_each(&self) -> usize;
    fn count_children(&self, group: &Group) -> Result<usize>;
    /// Is told of so many more nodes, and may refuse a tree that seems far too large.
    fn look_ahead(&mut self, nodes: usize, max_depth: Option<usize>, limit: usize) -> Result<()>;
    /// Writes a group's children. Those that are unfinished make the next depth's shard of this
    /// index, if one is given.
    fn fill(&self, group: &Group, nodes: Nodes, shard: Option<usize>) -> Result<()>;
    fn advance(&mut self);
}

fn grow(
    root: Option<Outcome>,
    frontier: &mut dyn AnyParents,
    max_depth: Option<usize>,
    limit: usize,
    job: &Job,
) -> Result<Tree> {
    let room = limit.clamp(1, FIRST_ROOM);
    let mut tree = Tree { parents: vec![0; room], depths: vec![0; room], kinds: vec![0; room] };
    (tree.parents[0], tree.kinds[0]) = (-1, Kind::of(root));
    let (mut size, mut depth, mut lease) = (1, 0, job.lease(0)?);
    while let groups = groups_of(frontier)
        && !groups.is_empty()
        && goes_on(depth, max_depth)?
    {
        depth += 1;
        let widths = groups.iter().map(|group| frontier.count_children(group));
        let widths = widths.collect::<Result<Vec<_>>>()?;
        let width: usize = widths.iter().sum();
        if size + width > limit {
            return Err(Error::TooManyNodes { limit });
        }
        frontier.look_ahead(width, max_depth, limit)?;
        let keep = max_depth != Some(depth);
        let parents: usize = groups.iter().map(|(_, parents)| parents.len()).sum();
        let held = parents + usize::from(keep) * width;
        lease.resize(9 * (size + width) + held * frontier.bytes_each())?;
        tree.resize(tree.kinds.len().max(size + width));

        let Tree { parents, depths, kinds } = &mut tree;
        let mut rest = Nodes { first: 0, parents, depths, kinds };
        rest.split_off(size);
        job.map(
            widths.iter().map(|&width| rest.split_off(width)).enumerate(),
            |(index, nodes)| {
                nodes.depths.fill(depth as i32);
                frontier.fill(&groups[index], nodes, keep.then_some(index))
            },
        )?;
        frontier.advance();
        size += width;
        job.report(size as f64 / limit as f64);
    }
    tree.resize(size);
    Ok(tree)
}

fn groups_of(frontier: &dyn AnyParents) -> Vec<Group> {
    let mut groups = Vec::new();
    for (shard, len) in (0..).map_while(|shard| frontier.shard_len(shard)).enumerate() {
        let starts = (0..len).step_by(PARENTS_PER_TASK);
        groups.extend(starts.map(|start| (shard, start..len.min(start + PARENTS_PER_TASK))));
    }
    groups
}

struct Parents<'a, G: Rules> {
    game: &'a G,
    shards: Vec<Vec<Parent<G>>>,
    next: Shards<Parent<G>>,
    alarm: Alarm,
    job: &'a Job<'a>,
}

impl<G: Rules> AnyParents for Parents<'_, G> {
    fn shard_len(&self, shard: usize) -> Option<usize> {
        self.shards.get(shard).map(Vec::len)
    }

    fn bytes_each(&self) -> usize {
        size_of::<Parent<G>>()
    }

    fn count_children(&self, (shard, range): &Group) -> Result<usize> {
        let parents = &self.shards[*shard][range.clone()];
        accelerated(
            #[inline(always)]
            || parents.iter().map(|(state, _)| self.game.width(state)).sum(),
        )
    }

    fn look_ahead(&mut self, nodes: usize, max_depth: Option<usize>, limit: usize) -> Result<()> {
        self.alarm.spend(nodes);
        if const { G::PACE.is_slow } && self.alarm.rings() {
            look_ahead(self.game, max_depth, limit, self.job)?;
        }
        Ok(())
    }

    fn fill(&self, (shard, range): &Group, nodes: Nodes, next: Option<usize>) -> Result<()> {
        let parents = &self.shards[*shard][range.clone()];
        let mut open = vec![parents[0].clone(); next.map_or(0, |_| nodes.kinds.len()) + 1];
        let kept = nodes.fill(self.game, parents, &mut open, next.is_some(), self.job)?;
        if let Some(next) = next {
            open.truncate(kept);
            open.shrink_to_fit();
            self.next.put(next, open);
        }
        Ok(())
    }

    fn advance(&mut self) {
        self.shards = self.next.take();
    }
}

/// Slow rules would take minutes to reach the limit of a tree that is far too large.
fn look_ahead<G: Rules>(game: &G, max_depth: Option<usize>, limit: usize, job: &Job) -> Result<()> {
    if max_depth.is_none() {
        refuse_near_cycles(game, job)?;
    }
    let far_too_many = 100.0 * limit as f64;
    if forecast::tree_size(game, max_depth, far_too_many, job)? > far_too_many {
        return Err(Error::TooManyNodes { limit });
    }
    Ok(())
}

/// A run of the tree's nodes, from the one numbered `first`.
struct Nodes<'a> {
    first: usize,
    parents: &'a mut [i32],
    depths: &'a mut [i32],
    kinds: &'a mut [u8],
}

impl Nodes<'_> {
    fn split_off(&mut self, count: usize) -> Self {
        self.first += count;
        Self {
            first: self.first - count,
            parents: self.parents.split_off_mut(..count).unwrap_or_default(),
            depths: self.depths.split_off_mut(..count).unwrap_or_default(),
            kinds: self.kinds.split_off_mut(..count).unwrap_or_default(),
        }
    }

    /// Writes the children of `parents` here. If `keep`, puts those that are unfinished at the front
    /// of `open`, which has room for one more than all, and says how many they are.
    fn fill<G: Rules>(
        self,
        game: &G,
        parents: &[Parent<G>],
        open: &mut [Parent<G>],
        keep: bool,
        job: &Job,
    ) -> Result<usize> {
        accelerated(
            #[inline(always)]
            move || {
                let Self { first, parents: parent_of, kinds, .. } = self;
                let (mut node, mut kept) = (0, 0);
                for (state, parent) in parents {
                    let before = node;
                    game.children(
                        state,
                        #[inline(always)]
                        |child, outcome| {
                            // Writing every child, and keeping some, spares an unpredictable branch.
                            open[kept] = (child, (first + node) as i32);
                            kept += usize::from(keep & outcome.is_none());
                            (parent_of[node], kinds[node]) = (*parent, Kind::of(outcome));
                            node += 1;
                        },
                    )?;
                    job.check_wide(node - before)?;
                }
                Ok(kept)
            },
        )
    }
}
