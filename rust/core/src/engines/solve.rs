//! Finds the value of positions under perfect play, by alpha-beta search with a table of bounds.
//!
//! Player 0 maximises the payoff, player 1 minimises it, and chance averages it.

use hashbrown::HashMap;

use super::forecast::{self, Alarm};
use super::value::Value;
use crate::rules::fallible::Rules;
use crate::rules::game::{Turn, goes_on};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::{Held, Lease, table_bytes};

/// At best the search visits the square root of a tree, which for this is hours of Python.
const MAX_NODES_WITHOUT_KEYS: f64 = 1e20;
/// A search is hopeless if it seems to need this many times the room that it has.
const HOPELESS: f64 = 3.0;

/// A move, by its place among the legal moves of an earlier node. The root is node 0, and each
/// step makes the next.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub place: usize,
}

/// Siblings of higher priority are searched first.
pub type Priority<G> = fn(&G, &<G as Rules>::State) -> i64;

/// For the root and the node after each step.
#[derive(Debug, PartialEq)]
pub struct Values {
    /// For player 0.
    pub values: Vec<f64>,
    /// Whether the step to the node is a player's, and keeps the value.
    pub is_best: Vec<bool>,
}

pub fn values<G: Rules>(
    game: &G,
    steps: &[Step],
    priority: Option<Priority<G>>,
    job: &Job,
) -> Result<Values> {
    let (mut states, mut children) = (vec![game.root()], vec![vec![]; steps.len() + 1]);
    for step in steps {
        if game.payoff(&states[step.from])?.is_some()
            || step.place >= game.width(&states[step.from])?
        {
            return Err(Error::Unsuitable(
                "the rules list other moves than before. Try check_game",
            ));
        }
        children[step.from].push(states.len());
        states.push(game.play_nth(&states[step.from], step.place)?);
    }
    let mut solver = Solver::new(game, priority, job)?;
    let (mut values, mut is_best) =
        (vec![Value::exact(0.0); states.len()], vec![false; states.len()]);
    for (node, state) in states.iter().enumerate().rev() {
        job.report(1.0 - (node + 1) as f64 / states.len() as f64);
        let (children, turn) = (&children[node], game.turn(state)?);
        values[node] = if children.is_empty() || children.len() < game.width(state)? {
            solver.value(state)?
        } else {
            let mut chances = chances_of(game, state, turn)?;
            let absorb = |value: Value, &child: &usize| value.with(turn, values[child], chances());
            children.iter().try_fold(Value::start(turn)?, absorb)?
        };
        for &child in children {
            is_best[child] = turn != Turn::Chance && values[child].ties(values[node]);
        }
    }
    Ok(Values { values: values.into_iter().map(|value| value.amount).collect(), is_best })
}

/// Gives the probability of each move in turn.
fn chances_of<G: Rules>(
    game: &G,
    state: &G::State,
    turn: Turn,
) -> Result<impl FnMut() -> f64 + use<G>> {
    let mut chances = if turn == Turn::Chance { game.chances(state)? } else { vec![] }.into_iter();
    Ok(move || chances.next().unwrap_or(1.0))
}

/// Values for player 0 from `low` to `high`.
#[derive(Clone, Copy)]
struct Range {
    low: f64,
    high: f64,
}

/// What the table holds: the range of a position's value, and that value's slack.
type Known = (Range, f64);

struct Solver<'a, G: Rules> {
    game: &'a G,
    priority: Option<Priority<G>>,
    job: &'a Job<'a>,
    any_value: Range,
    table: HashMap<G::Key, Known>,
    lease: Lease<'a>,
    /// The search keeps stacks of its own, so that no line of play overflows the thread's.
    line: Held<'a, Frame<G>>,
    /// The line's unfinished children that are still to search, with their probabilities.
    waiting: Held<'a, (G::State, f64)>,
    alarm: Alarm,
}

/// A position whose children are being searched.
struct Frame<G: Rules> {
    key: Option<G::Key>,
    turn: Turn,
    /// Where its children start among those waiting.
    first_waiting: usize,
    /// The size of the table when it was entered.
    entries_before: usize,
    /// The probability of the child being searched.
    chance: f64,
    /// Values outside this window need not be exact.
    window: Range,
    value: Value,
}

impl<G: Rules> Frame<G> {
    /// The window in which another child could still matter, if one could.
    fn child_window(&self, any_value: Range) -> Option<Range> {
        let window = match self.turn {
            Turn::Player(0) => Range { low: self.window.low.max(self.value.amount), ..self.window },
            Turn::Player(_) => {
                Range { high: self.window.high.min(self.value.amount), ..self.window }
            }
            Turn::Chance => any_value,
        };
        (window.low < window.high).then_some(window)
    }
}

impl<'a, G: Rules> Solver<'a, G> {
    fn new(game: &'a G, priority: Option<Priority<G>>, job: &'a Job) -> Result<Self> {
        let (bound, line, waiting) = (game.payoff_bound(), job.held(), job.held());
        let (any_value, alarm) = (Range { low: -bound, high: bound }, Alarm::new::<G>());
        let (table, lease) = (HashMap::new(), job.lease(0)?);
        Ok(Self { game, priority, job, any_value, table, lease, line, waiting, alarm })
    }

    fn value(&mut self, state: &G::State) -> Result<Value> {
        if let Some(payoff) = self.game.payoff(state)? {
            return Ok(Value::exact(payoff));
        }
        let (mut found, mut step) = (self.enter(state, self.any_value)?, 0);
        while let Some(frame) = self.line.last_mut() {
            if let Some(value) = found {
                frame.value = frame.value.with(frame.turn, value, frame.chance)?;
            }
            found = if self.waiting.len() > frame.first_waiting
                && let Some(window) = frame.child_window(self.any_value)
                && let Some((child, chance)) = self.waiting.pop()
            {
                frame.chance = chance;
                goes_on(self.line.len(), None)?;
                self.enter(&child, window)?
            } else {
                Some(self.leave()?)
            };
            step += 1;
            self.job.check_at(step)?;
            if self.alarm.rings() {
                self.look_ahead()?;
            }
        }
        Ok(found.expect("the line ends by leaving its root"))
    }

    /// The position's value if the table settles it. Otherwise it joins the line.
    fn enter(&mut self, state: &G::State, window: Range) -> Result<Option<Value>> {
        let (game, key) = (self.game, self.game.key(state)?);
        if let Some(&(known, slack)) = key.as_ref().and_then(|key| self.table.get(key)) {
            if known.low >= window.high || known.low == known.high {
                return Ok(Some(Value { amount: known.low, slack }));
            } else if known.high <= window.low {
                return Ok(Some(Value { amount: known.high, slack }));
            }
        }
        let (turn, moves) = (game.turn(state)?, game.width(state)?);
        let (first_waiting, entries_before) = (self.waiting.len(), self.table.len());
        let (mut value, mut chances) = (Ok(Value::start(turn)?), chances_of(game, state, turn)?);
        self.waiting.make_room(moves)?;
        self.alarm.spend(moves);
        game.children(state, |child, outcome| match (chances(), outcome, &value) {
            (0.0, ..) | (.., Err(_)) => {}
            (chance, None, _) => self.waiting.push((child, chance)),
            (chance, Some(_), &Ok(so_far)) => {
                let payoff = game.payoff(&child).map(Option::unwrap_or_default);
                value = payoff.and_then(|payoff| so_far.with(turn, Value::exact(payoff), chance));
            }
        })?;
        let frame =
            Frame { key, turn, first_waiting, entries_before, chance: 1.0, window, value: value? };
        if let (Some(priority), Some(_)) = (self.priority, frame.child_window(self.any_value)) {
            self.waiting[first_waiting..].sort_by_cached_key(|(child, _)| priority(game, child));
        }
        self.line.add(frame).map(|()| None)
    }

    /// Records what the search has shown: a value outside the window is only a bound.
    fn leave(&mut self) -> Result<Value> {
        let Frame { key, turn, first_waiting, window, value, .. } =
            self.line.pop().expect("a line");
        self.waiting.truncate(first_waiting);
        if let Some(key) = key {
            if self.table.len() == self.table.capacity() {
                self.lease.resize(table_bytes::<(G::Key, Known)>(self.table.len()))?;
            }
            let (known, slack) = self.table.entry(key).or_insert((self.any_value, 0.0));
            *slack = value.slack;
            if turn == Turn::Chance || value.amount > window.low {
                known.low = value.amount;
            }
            if turn == Turn::Chance || value.amount < window.high {
                known.high = value.amount;
            }
        }
        Ok(value)
    }

    /// A large game may yet have a small proof. So it is refused only if the search, too, is
    /// making no headway.
    #[cold]
    fn look_ahead(&mut self) -> Result<()> {
        let Self { game, job, .. } = *self;
        if game.key(&game.root())?.is_none() {
            let limit = MAX_NODES_WITHOUT_KEYS;
            let is_hopeless = forecast::tree_size(game, None, limit, job)? > limit;
            return if is_hopeless { Err(Error::TooLongToWalk { limit }) } else { Ok(()) };
        }
        let capacity = job.memory().limit() / size_of::<(G::Key, Known)>();
        if self.entries_foreseen() < HOPELESS * capacity as f64 {
            self.alarm = Alarm::new::<G>();
        } else if forecast::positions_exceed(game, None, 5 * capacity, job)? {
            return Err(job.memory().exceeded());
        }
        Ok(())
    }

    /// The size of the table if the line is the right one, and every move of the losing side
    /// along it takes as much to refute as the present one has so far.
    fn entries_foreseen(&self) -> f64 {
        let (mut refutations, mut most) = ([1.0f64; 2], [0.0f64; 2]);
        for pair in self.line.windows(2) {
            let side = usize::from(pair[0].turn != Turn::Player(0));
            refutations[side] *= (pair[1].first_waiting - pair[0].first_waiting + 1) as f64;
            let entries = (self.table.len() - pair[1].entries_before) as f64;
            most[side] = most[side].max(refutations[side] * entries);
        }
        most[0].min(most[1])
    }
}
