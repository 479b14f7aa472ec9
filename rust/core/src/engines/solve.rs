//! Finds the value of positions under perfect play, by alpha-beta search with a table of bounds.

use hashbrown::HashMap;

use crate::engines::forecast::{self, Alarm};
use crate::rules::game::goes_on;
use crate::rules::game::{Game, Turn};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

/// At best the search visits the square root of a tree, which for this is hours of Python.
const MAX_NODES_WITHOUT_KEYS: f64 = 1e20;

/// A range of values for player 0.
#[derive(Clone, Copy)]
struct Range {
    low: f64,
    high: f64,
}

/// The value for player 0 at the end of each path. A path gives each move by its place among the
/// legal moves. Player 0 maximises the payoff, player 1 minimises it, and chance averages it.
pub fn values<G: Game>(game: &G, paths: &[Vec<usize>], job: &Job) -> Result<Vec<f64>> {
    let bound = game.payoff_bound();
    let mut solver = Solver {
        game,
        job,
        any_value: Range { low: -bound, high: bound },
        table: HashMap::new(),
        lease: job.lease(0)?,
        alarm: Alarm::default(),
    };
    let value = |(done, path): (usize, &Vec<usize>)| {
        job.report(done as f64 / paths.len() as f64);
        solver.value(path.iter().fold(game.root(), |state, &place| game.play_nth(&state, place)))
    };
    paths.iter().enumerate().map(value).collect()
}

struct Solver<'a, G: Game> {
    game: &'a G,
    job: &'a Job<'a>,
    any_value: Range,
    table: HashMap<G::Key, Range>,
    lease: Lease<'a>,
    alarm: Alarm,
}

/// A position whose children are being searched.
struct Frame<G: Game> {
    key: Option<G::Key>,
    turn: Turn,
    /// Unfinished children still to search, with their probabilities at a chance node.
    waiting: Vec<(G::State, f64)>,
    /// The probability of the child being searched.
    chance: f64,
    /// Values outside this window need not be exact.
    window: Range,
    value: f64,
}

impl<G: Game> Frame<G> {
    fn absorb(&mut self, value: f64) {
        self.value = match self.turn {
            Turn::Player(0) => self.value.max(value),
            Turn::Player(_) => self.value.min(value),
            Turn::Chance => self.value + self.chance * value,
        };
    }

    /// The window in which another child could still matter.
    fn child_window(&self, any_value: Range) -> Range {
        match self.turn {
            Turn::Player(0) => Range { low: self.window.low.max(self.value), ..self.window },
            Turn::Player(_) => Range { high: self.window.high.min(self.value), ..self.window },
            Turn::Chance => any_value,
        }
    }
}

impl<G: Game> Solver<'_, G> {
    /// The search keeps a stack of its own, so that no line of play overflows the thread's.
    fn value(&mut self, state: G::State) -> Result<f64> {
        if let Some(payoff) = self.game.payoff(&state) {
            return Ok(payoff);
        }
        let mut line = vec![self.enter(&state, self.any_value)?];
        for step in 0usize.. {
            if step % 1024 == 1023 {
                self.check(line.len())?;
            }
            let frame = line.last_mut().expect("the search returns when the line empties");
            let window = frame.child_window(self.any_value);
            if window.low < window.high
                && let Some((child, chance)) = frame.waiting.pop()
            {
                frame.chance = chance;
                goes_on(line.len(), None)?;
                line.push(self.enter(&child, window)?);
            } else if let Some(frame) = line.pop() {
                let value = self.leave(frame);
                match line.last_mut() {
                    Some(parent) => parent.absorb(value),
                    None => return Ok(value),
                }
            }
        }
        unreachable!()
    }

    fn enter(&self, state: &G::State, window: Range) -> Result<Frame<G>> {
        let (game, key, turn) = (self.game, self.game.key(state), self.game.turn(state));
        let value = match turn {
            Turn::Player(0) => f64::NEG_INFINITY,
            Turn::Player(1) => f64::INFINITY,
            Turn::Player(_) => return Err(Error::ManyPlayers),
            Turn::Chance => 0.0,
        };
        let mut frame = Frame { key, turn, waiting: vec![], chance: 1.0, window, value };
        if let Some(known) = frame.key.as_ref().and_then(|key| self.table.get(key)) {
            if known.low >= window.high || known.low == known.high {
                return Ok(Frame { key: None, value: known.low, ..frame });
            } else if known.high <= window.low {
                return Ok(Frame { key: None, value: known.high, ..frame });
            }
        }
        let chances = if turn == Turn::Chance { game.chances(state) } else { vec![] };
        let mut chances = chances.into_iter();
        game.children(state, |child, outcome| {
            frame.chance = chances.next().unwrap_or(1.0);
            match outcome.and_then(|_| game.payoff(&child)) {
                Some(payoff) => frame.absorb(payoff),
                None => frame.waiting.push((child, frame.chance)),
            }
        });
        // Forcing moves first: they leave the smallest subtrees.
        let window = frame.child_window(self.any_value);
        if window.low < window.high {
            let promise = |(child, _): &(G::State, f64)| (-1e3 * game.log_promise(child)) as i64;
            frame.waiting.sort_by_cached_key(promise);
        }
        Ok(frame)
    }

    /// Records what the search has shown: a value outside the window is only a bound.
    fn leave(&mut self, Frame { key, turn, window, value, .. }: Frame<G>) -> f64 {
        if let Some(key) = key {
            let known = self.table.entry(key).or_insert(self.any_value);
            if turn == Turn::Chance || value > window.low {
                known.low = value;
            }
            if turn == Turn::Chance || value < window.high {
                known.high = value;
            }
        }
        value
    }

    fn check(&mut self, depth: usize) -> Result<()> {
        let Self { game, job, .. } = *self;
        job.check()?;
        let line_bytes = 2 * depth * size_of::<Frame<G>>();
        self.lease.resize(table_bytes::<(G::Key, Range)>(self.table.len() + 1024) + line_bytes)?;
        if self.alarm.rings(job, 0) {
            if game.key(&game.root()).is_none() {
                let limit = MAX_NODES_WITHOUT_KEYS;
                if forecast::tree_size(game, None, limit, job)? > limit {
                    return Err(Error::TooLongToWalk { limit });
                }
            } else {
                // The search visits only a small share of the positions.
                let capacity = job.memory().limit() / size_of::<(G::Key, Range)>() * 5;
                if forecast::positions_exceed(game, None, capacity, job)? {
                    return Err(job.memory().exceeded());
                }
            }
        }
        Ok(())
    }
}
