//! The tree that UCT grows, which knows nothing of the game.

use std::hint::select_unpredictable;
use std::iter;
use std::sync::LazyLock;

use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;

/// With fewer, to call another loop costs more than it saves.
const MANY_CHILDREN: u32 = 16;

/// A node is made when it is first visited, so there is at most one for each simulation.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The mean payoff for player 0.
    pub mean: f64,
    /// 1 / √visits.
    inverse_sqrt_visits: f32,
    pub visits: u32,
    /// The index among the legal moves of the move that leads here.
    pub index: u32,
    pub children: u32,
    /// The newest child, and the next older sibling. The root, 0, stands for none.
    newest: u32,
    older: u32,
}

const _: () = assert!(size_of::<Node>() == 32);

pub(super) struct Tree<'a> {
    pub nodes: BudgetedVec<'a, Node>,
    exploration: f64,
    /// The least and the greatest payoff so far.
    range: [f64; 2],
    /// What maps that range to -1..1, so that `exploration` suits payoffs of any scale.
    centre: f64,
    scale: f64,
}

impl<'a> Tree<'a> {
    pub fn new(exploration: f64, job: &'a Job) -> Result<Self> {
        let mut nodes = job.vec();
        nodes.add(Node::default())?;
        let range = [f64::INFINITY, f64::NEG_INFINITY];
        Ok(Self { nodes, exploration, range, centre: 0.0, scale: 0.0 })
    }

    #[inline(always)]
    pub fn node(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }

    /// Newest first.
    #[inline(always)]
    pub fn children(&self, parent: u32) -> impl Iterator<Item = (u32, &Node)> {
        let mut next = self.node(parent).newest;
        iter::from_fn(move || {
            let (number, child) = (next, self.node(next));
            next = child.older;
            (number != 0).then_some((number, child))
        })
    }

    /// The index, the visits and the mean of each of the root's children, in order.
    pub fn first_moves(&self) -> Vec<(u32, u32, f64)> {
        let tried = self.children(0).map(|(_, child)| (child.index, child.visits, child.mean));
        let mut moves: Vec<_> = tried.collect();
        moves.sort_unstable_by_key(|&(index, ..)| index);
        moves
    }

    /// The child with the highest upper confidence bound, once every move has been tried. `sign` is
    /// -1 for player 1.
    #[inline(always)]
    pub fn select(&self, parent: u32, sign: f64) -> u32 {
        let Node { visits, children, .. } = *self.node(parent);
        let reach = self.exploration * f64::from(sqrt_log(visits));
        if children > MANY_CHILDREN && parent == 0 {
            self.select_at_root(reach, sign)
        } else {
            self.highest(self.children(parent), reach, sign)
        }
    }

    /// The root's children are the first nodes to be made, so no link need be waited for.
    #[inline(never)]
    fn select_at_root(&self, reach: f64, sign: f64) -> u32 {
        let children = self.node(0).children;
        self.highest((1..children + 1).zip(&self.nodes[1..]).rev(), reach, sign)
    }

    #[inline(always)]
    fn highest<'n>(
        &self,
        children: impl Iterator<Item = (u32, &'n Node)>,
        reach: f64,
        sign: f64,
    ) -> u32 {
        let (mut best, mut highest, scale) = (0, f64::NEG_INFINITY, sign * self.scale);
        for (number, child) in children {
            let bound =
                (child.mean - self.centre) * scale + reach * f64::from(child.inverse_sqrt_visits);
            best = select_unpredictable(bound > highest, number, best);
            highest = if bound > highest { bound } else { highest };
        }
        best
    }

    #[inline]
    pub fn add(&mut self, parent: u32, index: usize) -> Result<u32> {
        let (child, older) = (self.nodes.len() as u32, self.node(parent).newest);
        self.nodes.add(Node { index: index as u32, older, ..Node::default() })?;
        let parent = &mut self.nodes[parent as usize];
        (parent.newest, parent.children) = (child, parent.children + 1);
        Ok(child)
    }

    /// The arithmetic is ordered so that no finite payoff can overflow.
    #[inline]
    pub fn back_up(&mut self, path: &[u32], payoff: f64) {
        if payoff < self.range[0] || payoff > self.range[1] {
            let [low, high] = [self.range[0].min(payoff), self.range[1].max(payoff)];
            (self.range, self.centre) = ([low, high], low.midpoint(high));
            self.scale = if low < high { (high - self.centre).recip().min(f64::MAX) } else { 0.0 };
        }
        for &node in path {
            let node = &mut self.nodes[node as usize];
            node.visits += 1;
            let share = f64::from(node.visits).recip();
            node.mean += payoff * share - node.mean * share;
            node.inverse_sqrt_visits = (share as f32).sqrt();
        }
    }
}

/// √ln(visits). Each step down the tree waits for this, so the usual ones are looked up.
#[inline(always)]
fn sqrt_log(visits: u32) -> f32 {
    fn work_out(visits: usize) -> f32 {
        (visits as f32).ln().sqrt()
    }
    static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| (0..4096).map(work_out).collect());
    TABLE.get(visits as usize).copied().unwrap_or_else(|| work_out(visits as usize))
}
