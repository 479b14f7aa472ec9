//! Asks a game's Python methods on the engines' behalf.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gametree_core::backend::Kit;
use gametree_core::rules::fallible::Rules;
use gametree_core::rules::problem::Problem;
use gametree_core::{Brood, Error, Job, Move, Outcome, Result, Turn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::answers::{self, is_plain};
use super::key::Key;
use super::trail::Trail;
use super::watch::Watch;
use crate::failure::wrong_answer;

/// The fields of `gametree._game.rules.Rules`, which says what they mean.
#[derive(FromPyObject)]
pub struct Callables {
    root: Py<PyAny>,
    first_player: u32,
    players: u32,
    legal_moves: Py<PyAny>,
    play: Py<PyAny>,
    checked_play: Option<Py<PyAny>>,
    play_in_place: Option<Py<PyAny>>,
    payoff: Py<PyAny>,
    payoff_takes_player: bool,
    player: Option<Py<PyAny>>,
    key: Py<PyAny>,
    has_keys: bool,
    refine_key: Option<Py<PyAny>>,
    is_cooperative: bool,
    chances: Py<PyAny>,
    explain: Py<PyAny>,
    is_goal: Option<Py<PyAny>>,
    cost: Option<Py<PyAny>>,
    cost_takes_child: bool,
    heuristic: Option<Py<PyAny>>,
    evaluate: Option<Py<PyAny>>,
}

/// Puts a question to the rules.
///
/// If `player` names the mover in some states and leaves others to the rotation, then a subtree
/// depends on where the rotation stands. Finding that out ends the first attempt, and the second
/// has it in its keys.
pub fn run<R>(
    rules: &Callables,
    job: &Job,
    question: impl Fn(&Kit<PythonGame>) -> Result<R>,
) -> Result<R> {
    let attempt = |is_phased| {
        let (failure, watch) = (OnceLock::new(), Watch::new(job));
        let root = Node::new(Python::attach(|py| rules.root.clone_ref(py)), Trail::default(), 0);
        let has_answered = Default::default();
        let kit = Kit::keyed(PythonGame {
            rules,
            root,
            is_phased,
            has_answered,
            failure: &failure,
            watch,
        })
        .with_search();
        let answer = question(&kit);
        (failure.get().cloned().map_or(answer, Err), kit.game.needs_phase())
    };
    match attempt(false) {
        (Err(Error::Stopped), true) => attempt(true).0,
        (answer, _) => answer,
    }
}

pub struct PythonGame<'a> {
    rules: &'a Callables,
    root: Arc<Node>,
    is_phased: bool,
    /// Whether `player` has left a turn to the rotation, and whether it has named a mover.
    has_answered: [AtomicBool; 2],
    failure: &'a OnceLock<Error>,
    watch: Watch<'a>,
}

/// The rules are asked about a node only when an engine needs to know, and only once.
pub struct Node {
    state: Py<PyAny>,
    trail: Trail,
    depth: u32,
    turn: OnceLock<Turn>,
    prospects: OnceLock<Prospects>,
}

struct Prospects {
    moves: Vec<Py<PyAny>>,
    /// For player 0, if there are no moves.
    payoff: f64,
    could_be_mutated: bool,
}

impl Node {
    fn new(state: Py<PyAny>, trail: Trail, depth: u32) -> Arc<Self> {
        Arc::new(Self { state, trail, depth, turn: OnceLock::new(), prospects: OnceLock::new() })
    }
}

impl PythonGame<'_> {
    /// Calls Python. An exception gains the moves that led to it.
    #[inline]
    fn ask<T>(&self, trail: &Trail, question: impl FnOnce(Python) -> PyResult<T>) -> Result<T> {
        if let Some(failure) = self.failure.get() {
            return Err(failure.clone());
        }
        Python::attach(|py| question(py).map_err(|exception| self.explain(py, exception, trail)))
    }

    #[cold]
    fn explain(&self, py: Python, exception: PyErr, trail: &Trail) -> Error {
        let explained = self.rules.explain.bind(py).call1((exception, trail.moves()));
        Error::raised(explained.map_or_else(|worse| worse, PyErr::from_value))
    }

    fn prospects<'n>(&self, node: &'n Node) -> Result<&'n Prospects> {
        if let Some(prospects) = node.prospects.get() {
            return Ok(prospects);
        }
        let rules = self.rules;
        let mut prospects = self.ask(&node.trail, |py| {
            let state = node.state.bind(py);
            let moves = answers::moves(&rules.legal_moves.bind(py).call1((state,))?)?;
            let payoff = match (moves.is_empty(), rules.payoff_takes_player) {
                (false, _) => 0.0,
                (true, true) => {
                    answers::value("payoff", &rules.payoff.bind(py).call1((state, 0))?)?
                }
                (true, false) => answers::value("payoff", &rules.payoff.bind(py).call1((state,))?)?,
            };
            let is_checked = rules.checked_play.is_some() && !moves.is_empty();
            Ok(Prospects { moves, payoff, could_be_mutated: is_checked && !is_plain(state, 4) })
        })?;
        if prospects.payoff != 0.0
            && !rules.payoff_takes_player
            && matches!(self.turn(node)?, Turn::Player(1..))
        {
            prospects.payoff = -prospects.payoff;
        }
        Ok(node.prospects.get_or_init(|| prospects))
    }

    /// The child after a move, whose state `play` gives.
    #[inline]
    fn child(
        &self,
        node: &Node,
        place: usize,
        play: impl FnOnce(Python, &Prospects, &Py<PyAny>) -> PyResult<Py<PyAny>>,
    ) -> Result<Arc<Node>> {
        self.watch.count_move()?;
        let prospects = self.prospects(node)?;
        let chosen = &prospects.moves[place];
        let trail = node.trail.then(Python::attach(|py| chosen.clone_ref(py)));
        let state = self.ask(&trail, |py| play(py, prospects, chosen))?;
        Ok(Node::new(state, trail, node.depth + 1))
    }

    fn phase(&self, node: &Node) -> u32 {
        (self.rules.first_player + node.depth) % self.rules.players
    }

    fn needs_phase(&self) -> bool {
        let is_mixed = self.has_answered.iter().all(|has| has.load(Relaxed));
        is_mixed && self.rules.has_keys && self.rules.players > 1 && !self.is_phased
    }

    fn turn(&self, node: &Node) -> Result<Turn> {
        let in_rotation = Turn::Player(self.phase(node));
        let Some(player) = &self.rules.player else { return Ok(in_rotation) };
        if let Some(turn) = node.turn.get() {
            return Ok(*turn);
        }
        let named =
            self.ask(&node.trail, |py| answers::turn(&player.bind(py).call1((&node.state,))?))?;
        self.has_answered[usize::from(named.is_some())].store(true, Relaxed);
        if self.needs_phase() {
            return Err(Error::Stopped);
        }
        Ok(*node.turn.get_or_init(|| named.unwrap_or(in_rotation)))
    }

    /// Counts some children, and visits the unfinished ones.
    #[inline]
    fn brood(
        &self,
        children: impl Iterator<Item = Result<Arc<Node>>>,
        mut visit: impl FnMut(Arc<Node>),
    ) -> Result<Brood> {
        let mut brood = Brood::default();
        for child in children {
            let child = child?;
            match self.payoff(&child)? {
                Some(payoff) => brood.endings[Outcome::of(payoff) as usize] += 1,
                None => {
                    brood.open += 1;
                    visit(child);
                }
            }
        }
        Ok(brood)
    }
}

impl<'a> Rules for PythonGame<'a> {
    type State = Arc<Node>;
    type Key = Key<'a>;

    const IS_INTERPRETED: bool = true;

    fn root(&self) -> Arc<Node> {
        self.root.clone()
    }

    fn payoff(&self, node: &Arc<Node>) -> Result<Option<f64>> {
        let prospects = self.prospects(node)?;
        Ok(prospects.moves.is_empty().then_some(prospects.payoff))
    }

    fn width(&self, node: &Arc<Node>) -> Result<usize> {
        Ok(self.prospects(node)?.moves.len())
    }

    fn play_nth(&self, node: &Arc<Node>, place: usize) -> Result<Arc<Node>> {
        self.child(node, place, |py, prospects, chosen| {
            let checked = self.rules.checked_play.as_ref().filter(|_| prospects.could_be_mutated);
            let state = checked.unwrap_or(&self.rules.play).call1(py, (&node.state, chosen))?;
            if state.is_none(py) {
                return Err(wrong_answer("play", state.bind(py), "the new state"));
            }
            Ok(state)
        })
    }

    fn turn(&self, node: &Arc<Node>) -> Result<Turn> {
        Ok(match self.turn(node)? {
            Turn::Player(_) if self.rules.is_cooperative => Turn::Player(0),
            turn => turn,
        })
    }

    fn key(&self, node: &Arc<Node>) -> Result<Option<Key<'a>>> {
        if !self.rules.has_keys {
            return Ok(None);
        }
        let found = self.ask(&node.trail, |py| {
            let mut key = self.rules.key.bind(py).call1((&node.state,))?;
            if let Some(refine) = self.rules.refine_key.as_ref().filter(|_| !is_plain(&key, 4)) {
                key = refine.bind(py).call1((key,))?;
            }
            match key.hash() {
                Ok(hash) => Ok((!key.is_none()).then(|| (hash, key.unbind()))),
                Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
                Err(error) => Err(error),
            }
        })?;
        let Some((hash, value)) = found else { return Ok(None) };
        let phase = if self.is_phased { self.phase(node) } else { 0 };
        Ok(Some(Key { hash, value, turn: self.turn(node)?, phase, failure: self.failure }))
    }

    fn position_of(&self, key: &Key<'a>) -> Option<Key<'a>> {
        let value = || Python::attach(|py| key.value.clone_ref(py));
        self.is_phased.then(|| Key { value: value(), phase: 0, ..*key })
    }

    fn chances(&self, node: &Arc<Node>) -> Result<Vec<f64>> {
        let moves = self.width(node)?;
        self.ask(&node.trail, |py| self.rules.chances.call1(py, (&node.state, moves))?.extract(py))
    }

    fn payoff_bound(&self) -> f64 {
        f64::INFINITY
    }

    fn height_bound(&self) -> Option<usize> {
        None
    }

    /// A move's number is its place.
    fn legal_moves(&self, node: &Arc<Node>) -> Result<impl Iterator<Item = Move>> {
        Ok(0..self.width(node)? as Move)
    }

    fn after(&self, node: &Arc<Node>, place: Move) -> Result<Arc<Node>> {
        self.play_nth(node, place as usize)
    }

    fn evaluate(&self, node: &Arc<Node>) -> Result<f64> {
        let Some(evaluate) = &self.rules.evaluate else { return Ok(0.0) };
        let value = self.ask(&node.trail, |py| {
            answers::value("evaluate", &evaluate.bind(py).call1((&node.state,))?)
        })?;
        Ok(if matches!(Rules::turn(self, node)?, Turn::Player(1..)) { -value } else { value })
    }

    fn successors(
        &self,
        node: &Arc<Node>,
    ) -> Result<impl Iterator<Item = Result<(Move, Arc<Node>)>>> {
        Ok((0..self.width(node)?).map(|place| Ok((place as Move, self.play_nth(node, place)?))))
    }

    fn children(
        &self,
        node: &Arc<Node>,
        mut visit: impl FnMut(Arc<Node>, Option<Outcome>),
    ) -> Result<()> {
        for place in 0..self.width(node)? {
            let child = self.play_nth(node, place)?;
            let outcome = self.payoff(&child)?.map(Outcome::of);
            visit(child, outcome);
        }
        Ok(())
    }

    fn expand(&self, node: &Arc<Node>, visit: impl FnMut(Arc<Node>)) -> Result<Brood> {
        self.brood((0..self.width(node)?).map(|place| self.play_nth(node, place)), visit)
    }

    /// Over half of all nodes are last children, so playing those in place saves many copies.
    fn consume(&self, node: Arc<Node>, visit: impl FnMut(Arc<Node>)) -> Result<Brood> {
        let in_place = self.rules.play_in_place.as_ref().filter(|_| Arc::strong_count(&node) == 1);
        let moves = self.width(&node)?;
        let child = |place| match in_place {
            Some(play) if place + 1 == moves => self.child(&node, place, |py, _, chosen| {
                play.call1(py, (&node.state, chosen)).map(|_| node.state.clone_ref(py))
            }),
            _ => self.play_nth(&node, place),
        };
        self.brood((0..moves).map(child), visit)
    }
}

impl Problem for PythonGame<'_> {
    fn is_goal(&self, node: &Arc<Node>) -> Result<bool> {
        match &self.rules.is_goal {
            Some(test) => self.ask(&node.trail, |py| test.call1(py, (&node.state,))?.is_truthy(py)),
            None => Ok(self.payoff(node)?.is_some_and(|payoff| payoff > 0.0)),
        }
    }

    fn cost(&self, node: &Arc<Node>, place: usize, child: &Arc<Node>) -> Result<f64> {
        let Some(cost) = &self.rules.cost else { return Ok(1.0) };
        let chosen = &self.prospects(node)?.moves[place];
        self.ask(&child.trail, |py| {
            answers::cost(&match self.rules.cost_takes_child {
                true => cost.bind(py).call1((&node.state, chosen, &child.state))?,
                false => cost.bind(py).call1((&node.state, chosen))?,
            })
        })
    }

    fn heuristic(&self, node: &Arc<Node>) -> Result<f64> {
        let Some(heuristic) = &self.rules.heuristic else { return Ok(0.0) };
        self.ask(&node.trail, |py| answers::heuristic(&heuristic.bind(py).call1((&node.state,))?))
    }
}
