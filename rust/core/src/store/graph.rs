//! A game written out as numbered positions and the moves between them.
//!
//! Rules that are slow to ask are asked once, to build this, and the engines then run on it.

use std::collections::VecDeque;

use hashbrown::{HashMap, hash_map::Entry};

use crate::engines::expand::Kind;
use crate::engines::forecast::{self, Alarm};
use crate::rules::game::goes_on;
use crate::rules::game::{Game, Mergeable, Move, Turn};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::table_bytes;

#[derive(Clone, Copy)]
enum Position {
    Over(f64),
    Open(Turn),
}

/// Position 0 is the root, and a move is its place among the position's moves.
pub struct Graph {
    positions: Vec<Position>,
    /// Where each position's moves start in `targets`, and at the end where the last one's stop.
    first_move: Vec<usize>,
    targets: Vec<u32>,
    chances: HashMap<u32, Vec<f64>>,
}

impl Graph {
    /// Asks `game` about each position once, breadth first.
    ///
    /// Positions first reached at `max_depth` are left without moves, so engines that run on the
    /// result must stop there too.
    pub fn explore<G: Game>(
        game: &G,
        max_depth: Option<usize>,
        max_positions: usize,
        allow_cycles: bool,
        job: &Job,
    ) -> Result<Self> {
        let limit = max_positions.min(u32::MAX as usize);
        let mut graph = Self::new();
        let mut numbers: HashMap<_, _> = game.key(&game.root()).into_iter().zip([0]).collect();
        let mut queue = VecDeque::from([(game.root(), 0)]);
        let (mut found, mut lease, mut alarm) = (1, job.lease(0)?, Alarm::default());
        let bytes = |positions: usize, moves: usize| {
            let lists = 2 * (positions * size_of::<(Position, usize)>() + 4 * moves);
            lists + table_bytes::<(G::Key, u32)>(positions)
        };
        while let Some((state, depth)) = queue.pop_front() {
            let position = game
                .payoff(&state)
                .map_or_else(|| Position::Open(game.turn(&state)), Position::Over);
            if let Position::Open(turn) = position
                && goes_on(depth, max_depth)?
            {
                if turn == Turn::Chance {
                    graph.chances.insert(graph.positions.len() as u32, game.chances(&state));
                }
                for chosen in game.moves(&state) {
                    let child = game.play(&state, chosen);
                    let number = match game.key(&child).map(|key| numbers.entry(key)) {
                        Some(Entry::Occupied(known)) => *known.get(),
                        Some(Entry::Vacant(new)) => *new.insert(found as u32),
                        None => found as u32,
                    };
                    graph.targets.push(number);
                    if number as usize == found {
                        found += 1;
                        queue.push_back((child, depth + 1));
                    }
                    if found > limit {
                        return Err(Error::TooManyPositions { limit });
                    }
                }
            }
            graph.positions.push(position);
            graph.first_move.push(graph.targets.len());

            let done = graph.positions.len();
            // Looking as the graph doubles finds a cycle even among endless positions.
            if !allow_cycles && (done.is_power_of_two() || queue.is_empty()) {
                graph.refuse_cycles()?;
            }
            if done.is_multiple_of(256) || queue.is_empty() {
                job.check()?;
                job.report((done as f64 / found as f64).powi(8) / 2.0);
                lease.resize(bytes(found, graph.targets.len()))?;
                let is_spreading = queue.len() > done / 2;
                if is_spreading && alarm.rings(job, 0) {
                    let capacity = limit.min(job.memory().limit() / bytes(1, 1));
                    if forecast::positions_exceed(game, max_depth, capacity, job)? {
                        let too_many = Error::TooManyPositions { limit };
                        return Err(if capacity < limit {
                            job.memory().exceeded()
                        } else {
                            too_many
                        });
                    }
                }
            }
        }
        Ok(graph)
    }

    /// The graph of a tree in breadth-first order, as [`crate::engines::expand::Tree`] holds it.
    pub fn from_tree(parents: &[i32], kinds: &[u8]) -> Self {
        let mut graph = Self::new();
        graph.targets = (1..parents.len() as u32).collect();
        let mut next = 1;
        for (node, &kind) in kinds.iter().enumerate() {
            next += parents[next..].iter().take_while(|&&parent| parent as usize == node).count();
            graph.first_move.push(next - 1);
            graph.positions.push(match Kind::outcome(kind) {
                Some(outcome) => Position::Over(outcome.payoff()),
                None => Position::Open(Turn::Player(0)),
            });
        }
        graph
    }

    fn new() -> Self {
        Self { positions: vec![], first_move: vec![0], targets: vec![], chances: HashMap::new() }
    }

    #[inline]
    fn targets(&self, position: u32) -> &[u32] {
        &self.targets[self.first_move[position as usize]..self.first_move[position as usize + 1]]
    }

    /// A depth-first search for a move that leads back to the line being followed.
    fn refuse_cycles(&self) -> Result<()> {
        let mut on_line = vec![false; self.positions.len()];
        let mut seen = on_line.clone();
        let mut line = vec![(0, 0)];
        (seen[0], on_line[0]) = (true, true);
        while let Some((position, tried)) = line.last_mut() {
            let Some(&target) = self.targets(*position).get(*tried) else {
                on_line[*position as usize] = false;
                line.pop();
                continue;
            };
            *tried += 1;
            let index = target as usize;
            if on_line.get(index) == Some(&true) {
                let start = line.iter().take_while(|step| step.0 != target).count();
                return Err(Error::Cycle { path: line.iter().map(|s| s.1 - 1).collect(), start });
            }
            if seen.get(index) == Some(&false) {
                (seen[index], on_line[index]) = (true, true);
                line.push((target, 0));
            }
        }
        Ok(())
    }
}

impl Game for Graph {
    type State = u32;
    type Key = u32;

    fn root(&self) -> u32 {
        0
    }

    #[inline]
    fn payoff(&self, position: &u32) -> Option<f64> {
        match self.positions[*position as usize] {
            Position::Over(payoff) => Some(payoff),
            Position::Open(_) => None,
        }
    }

    #[inline]
    fn moves(&self, position: &u32) -> impl ExactSizeIterator<Item = Move> {
        (0..self.targets(*position).len()).map(|place| place as Move)
    }

    #[inline]
    fn play(&self, position: &u32, place: Move) -> u32 {
        self.targets(*position)[place as usize]
    }

    fn turn(&self, position: &u32) -> Turn {
        match self.positions[*position as usize] {
            Position::Open(turn) => turn,
            Position::Over(_) => Turn::Player(0),
        }
    }

    fn key(&self, position: &u32) -> Option<u32> {
        Some(*position)
    }

    fn chances(&self, position: &u32) -> Vec<f64> {
        self.chances[position].clone()
    }
}

impl Mergeable for Graph {}
