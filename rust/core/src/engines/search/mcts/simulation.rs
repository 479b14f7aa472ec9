//! One simulation: selection, expansion and a playout. Only this is compiled for each game.

use rand::{RngExt, SeedableRng};

use super::statistics::Statistics;
use crate::engines::node::{Node, node};
use crate::rules::fallible::Rules;
use crate::rules::game::{LONGEST_PLAYOUT, Turn};
use crate::rules::value::Value;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;
use crate::runtime::random::{Random, below, by_chance};

const BYTES_OF_STATES: usize = 1 << 18;
/// A state of no more bytes is played to again sooner than it is looked for.
const SMALL_STATE: usize = 16;

pub(super) trait AnySimulator {
    /// Goes down the tree, adds a node, plays on at random, and tells the path of the payoff.
    fn simulate(&mut self, statistics: &mut Statistics) -> Result<f64>;
    /// The state of a node of the tree, if it has been kept. The root's always is.
    fn kept(&self, number: u32) -> Option<Node<'_>>;
}

pub(super) struct Simulator<'a, G: Rules> {
    game: &'a G,
    job: &'a Job<'a>,
    /// The states of the first nodes, which are visited most, and their numbers of moves once
    /// those are known. Slow rules keep them all.
    states: BudgetedVec<'a, (G::State, usize)>,
    most_states: usize,
    random: Random,
    max_depth: usize,
    steps: usize,
}

enum Choice {
    Child(u32),
    Untried(usize),
}

impl<G: Rules> AnySimulator for Simulator<'_, G> {
    fn simulate(&mut self, statistics: &mut Statistics) -> Result<f64> {
        let (untried, payoff) = accelerated(
            #[inline(always)]
            || self.descend(statistics),
        )?;
        statistics.back_up(untried, payoff).map(|()| payoff)
    }

    fn kept(&self, number: u32) -> Option<Node<'_>> {
        self.states.get(number as usize).map(|(state, _)| node(self.game, state.clone()))
    }
}

impl<'a, G: Rules> Simulator<'a, G> {
    const KEEPS_STATES: bool = G::PACE.is_slow || size_of::<G::State>() > SMALL_STATE;

    pub fn new(
        game: &'a G,
        root: G::State,
        seed: u64,
        max_depth: Option<usize>,
        job: &'a Job,
    ) -> Result<Self> {
        let room = BYTES_OF_STATES.min(job.memory().limit() / 64) / size_of::<(G::State, usize)>();
        let (mut states, most_states) =
            (job.vec(), if G::PACE.is_slow { usize::MAX } else { room });
        states.add((root, 0))?;
        let (random, max_depth) = (Random::seed_from_u64(seed), max_depth.unwrap_or(usize::MAX));
        Ok(Self { game, job, states, most_states, random, max_depth, steps: 0 })
    }

    /// Gives the move that leaves the tree, unless the game ends within it, and the payoff.
    #[inline(always)]
    fn descend(&mut self, statistics: &mut Statistics) -> Result<(Option<usize>, f64)> {
        let (game, mut state, mut node, mut untried) =
            (self.game, self.states[0].0.clone(), 0, None);
        statistics.path.clear();
        while untried.is_none() {
            statistics.path.make_room(2)?;
            statistics.path.push(node);
            self.step()?;
            if statistics.tree.node(node).children == 0
                && (statistics.path.len() > self.max_depth || game.payoff(&state)?.is_some())
            {
                break;
            }
            let index = match self.choose(statistics, node, &state)? {
                Choice::Untried(index) => *untried.insert(index),
                Choice::Child(child) => {
                    node = child;
                    if let Some((kept, _)) =
                        self.states.get(node as usize).filter(|_| Self::KEEPS_STATES)
                    {
                        state = kept.clone();
                        continue;
                    }
                    statistics.tree.node(node).index as usize
                }
            };
            state = game.play_nth(&state, index)?;
        }
        let depth = statistics.path.len() - usize::from(untried.is_none());
        let most_moves = LONGEST_PLAYOUT.min(self.max_depth - depth);
        let payoff = self.play_out(state.clone(), most_moves, &mut statistics.payoffs)?;
        if Self::KEEPS_STATES && untried.is_some() && self.states.len() < self.most_states {
            self.states.add((state, 0))?;
        }
        Ok((untried, payoff))
    }

    #[inline(always)]
    fn choose(&mut self, statistics: &Statistics, node: u32, state: &G::State) -> Result<Choice> {
        let (turn, mut unkept) = (self.game.turn(state)?, 0);
        let kept = self.states.get_mut(node as usize).filter(|_| Self::KEEPS_STATES);
        let width = kept.map_or(&mut unkept, |kept| &mut kept.1);
        if *width == 0 {
            *width = self.game.width(state)?;
        }
        let (width, tree) = (*width, &statistics.tree);
        let (own_tree, sign) = match self.game.separate_payoffs() {
            Some(_) => (statistics.own_tree(turn)?, 1.0),
            None => (tree, -Value::start(turn)?.amount.signum()),
        };
        self.job.check_wide(width)?;
        Ok(if turn == Turn::Chance {
            let index = by_chance(&self.game.chances(state)?, &mut self.random);
            let known = tree.children(node).find(|(_, child)| child.index as usize == index);
            known.map_or(Choice::Untried(index), |(child, _)| Choice::Child(child))
        } else if tree.node(node).children as usize == width {
            Choice::Child(own_tree.select(node, sign))
        } else {
            // Each move is tried once, in order from a random one.
            Choice::Untried(match tree.children(node).next() {
                Some((_, newest)) => (newest.index as usize + 1) % width,
                None => below(width, &mut self.random),
            })
        })
    }

    /// Player 0's payoff. `each` gets them all, where each player has their own.
    #[inline(always)]
    fn play_out(
        &mut self,
        mut state: G::State,
        most_moves: usize,
        each: &mut Vec<f64>,
    ) -> Result<f64> {
        let (game, mut moves) = (self.game, 0);
        if most_moves == LONGEST_PLAYOUT
            && let Some(payoff) = game.random_payoff(&state, || self.random.random())
        {
            return Ok(payoff);
        }
        loop {
            let payoff = game.payoff(&state)?;
            if (payoff.is_some() || game.has_evaluation())
                && let Some(payoffs) = game.payoffs(&state)?
            {
                *each = payoffs;
                return Ok(each[0]);
            }
            match payoff {
                Some(payoff) => return Ok(payoff),
                None if game.has_evaluation() => return game.evaluate(&state),
                None if moves == most_moves => return Ok(0.0),
                None => moves += 1,
            }
            self.step()?;
            let index = match game.turn(&state)? {
                Turn::Chance => by_chance(&game.chances(&state)?, &mut self.random),
                Turn::Player(_) => below(game.width(&state)?, &mut self.random),
            };
            state = game.play_nth(&state, index)?;
        }
    }

    #[inline(always)]
    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        self.job.check_at(self.steps)
    }
}
