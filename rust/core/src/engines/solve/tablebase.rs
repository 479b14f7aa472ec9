//! Solves every position that can be reached.

use std::hash::Hash;
use std::sync::OnceLock;

use super::{retrograde, value_iteration};
use crate::engines::explore::{MAX_POSITIONS_AMONG_CYCLES, Shape, explore_as};
use crate::engines::forecast::{Alarm, Capacity};
use crate::rules::fallible::Rules;
use crate::rules::game::{Game, Turn};
use crate::rules::pace::Pace;
use crate::runtime::error::Result;
use crate::runtime::hash_index::HashIndex;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;
use crate::store::graph::{Graph, Position};

/// Beside its state, a position takes at least this much while it is solved.
const BYTES_PER_POSITION: usize = 44;

/// Positions are numbered breadth first, with each one's children in the order of its moves.
pub struct Tablebase {
    /// Where each position's moves start in `targets`, and at the end where the last one's stop.
    pub first_move: Vec<usize>,
    pub targets: Vec<u32>,
    /// For player 0.
    pub values: Vec<f64>,
    /// The plies to the end, or −1. Empty under chance.
    pub distances: Vec<i32>,
    /// How far rounding may have moved each value. Empty without chance.
    pub roundings: Vec<f64>,
}

/// The tablebase of any game, whose positions are told apart by their keys.
pub fn by_keys<G: Rules>(game: &G, job: &Job) -> Result<Tablebase> {
    let graph = explore_as(Shape::Graph { max_depth: None }, game, None, job)?.0;
    solve(graph, job)
}

/// The same for a game whose states are small values, in a fraction of the memory.
pub fn by_states<G: Game<State: Eq + Hash>>(
    game: &G,
    job: &Job,
) -> Result<(Tablebase, States<G::State>)> {
    let (mut states, mut explorer) = (
        vec![game.root()],
        Explorer::new(size_of::<G::State>(), game.height_bound(), Alarm::new::<G>(), job),
    );
    explorer.index.find_or_add(&states[0], |_| false);
    // The list of states is the queue too.
    while let Some(state) = states.get(explorer.graph.first_move.len() - 1).cloned() {
        if game.payoff(&state).is_none() {
            for chosen in game.moves(&state) {
                if explorer.index.is_full() || explorer.graph.targets.len() >= explorer.next_check {
                    explorer
                        .make_room(states.len(), &|capacity| capacity.look_ahead(game, None))?;
                }
                let child = game.play(&state, chosen);
                let known = explorer.index.find_or_add(&child, |known| states[known] == child);
                explorer.graph.targets.push(known.unwrap_or(states.len()) as u32);
                if known.is_none() {
                    states.push(child);
                }
            }
        }
        explorer.graph.first_move.push(explorer.graph.targets.len());
    }
    let describe = &|number: usize| match game.payoff(&states[number]) {
        Some(payoff) => Position::Over(payoff),
        None => Position::Open(game.turn(&states[number])),
    };
    let solved = explorer.finish(describe, &|number| game.chances(&states[number]))?;
    Ok((solved, States { states, index: OnceLock::new() }))
}

/// All of a search for states that does not depend on the game.
struct Explorer<'a> {
    /// It has only the moves, until the search is over.
    graph: Graph,
    index: HashIndex,
    index_bytes: usize,
    state_bytes: usize,
    /// The number of moves at which the lists are next weighed.
    next_check: usize,
    capacity: Capacity<'a>,
    alarm: Alarm,
    lease: Lease<'a>,
    job: &'a Job<'a>,
}

impl<'a> Explorer<'a> {
    #[inline(never)]
    fn new(state_bytes: usize, height: Option<usize>, alarm: Alarm, job: &'a Job) -> Self {
        let mut capacity = Capacity::new(Pace::COMPILED, state_bytes + BYTES_PER_POSITION, job);
        if !job.has_memory_limit() && height.is_none() {
            capacity = capacity.at_most(4 * MAX_POSITIONS_AMONG_CYCLES);
        }
        let (graph, index, lease) = (Graph::new(), HashIndex::default(), job.empty_lease());
        Self {
            graph,
            index,
            index_bytes: 0,
            state_bytes,
            next_check: 0,
            capacity,
            alarm,
            lease,
            job,
        }
    }

    #[cold]
    fn make_room(
        &mut self,
        states: usize,
        look_ahead: &dyn Fn(&Capacity) -> Result<()>,
    ) -> Result<()> {
        // The lists may grow by this many entries before they are weighed again.
        let (more, moves) = (64 + (states / 64).min(16_384), self.graph.targets.len());
        let lists = (states + more) * (self.state_bytes.next_multiple_of(8) + size_of::<usize>())
            + (moves + more) * size_of::<u32>();
        if self.index.is_full() {
            self.lease.resize(lists + 3 * self.index_bytes)?;
            self.index_bytes = self.index.grow();
        }
        self.lease.resize(lists + self.index_bytes)?;
        self.next_check = moves + more;
        self.job.check()?;
        self.job.report((self.graph.first_move.len() as f64 / states as f64).powi(4) * 0.9);
        self.capacity.check(states + more)?;
        self.alarm.spend(more);
        if self.alarm.rings() { look_ahead(&self.capacity) } else { Ok(()) }
    }

    /// Describes each position, and solves the graph.
    fn finish(
        self,
        describe: &dyn Fn(usize) -> Position,
        chances: &dyn Fn(usize) -> Vec<f64>,
    ) -> Result<Tablebase> {
        let Self { mut graph, index, lease, state_bytes, job, .. } = self;
        drop((index, lease));
        let states = graph.first_move.len() - 1;
        let _states_lease = job.lease(states * state_bytes)?;
        let graph_lease = job.lease(graph.bytes() + states * size_of::<(Position, usize)>())?;
        graph.positions.reserve_exact(states);
        for number in 0..states {
            job.check_at(number)?;
            let position = describe(number);
            if matches!(position, Position::Open(Turn::Chance)) {
                graph.set_next_chances(chances(number));
            }
            graph.positions.push(position);
        }
        drop(graph_lease);
        solve(graph, job)
    }
}

fn solve(graph: Graph, job: &Job) -> Result<Tablebase> {
    let (mut distances, mut roundings, values) = (vec![], vec![], Vec::<f64>::new());
    let (_lease, mut values) = (job.lease(graph.bytes())?, values);
    let Graph { first_move, targets, .. } = if graph.has_chance() {
        let found = value_iteration::values(&graph, false, job)?.0;
        let _lease = job.lease(size_of_val(&found[..]))?;
        (values, roundings) = found.iter().map(|value| (value.amount, value.rounding)).unzip();
        graph
    } else {
        let (scores, mut graph) = (retrograde::scores(&graph, job)?, graph);
        // The results take the place of these.
        graph.positions = vec![];
        values.extend(scores.iter().map(|score| score.amount));
        distances.extend(scores.iter().map(|score| score.depth().map_or(-1, |depth| depth as i32)));
        graph
    };
    Ok(Tablebase { first_move, targets, values, distances, roundings })
}

/// The state of each position of a tablebase.
pub struct States<S> {
    pub states: Vec<S>,
    /// It is made for the first search, since many tablebases are only turned into arrays.
    index: OnceLock<HashIndex>,
}

impl<S: Eq + Hash> States<S> {
    pub fn find(&self, state: &S) -> Option<usize> {
        let make_index = || {
            let mut index = HashIndex::with_capacity(self.states.len());
            for state in &self.states {
                index.find_or_add(state, |_| false);
            }
            index
        };
        self.index.get_or_init(make_index).find(state, |known| self.states[known] == *state)
    }
}
