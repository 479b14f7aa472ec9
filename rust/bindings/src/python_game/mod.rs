//! Lets the engines run on rules that are written in Python.
//!
//! The engines' `Game` cannot fail. So when the rules raise, the exception is put aside, the job
//! is stopped, and from then on every new node looks like a finished game.

mod in_place;
mod trail;

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gametree_core::engines::enumerate::{self, Subtrees};
use gametree_core::{Game, Job, Move, Tally, Turn};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyFrozenSet, PyInt, PyString, PyTuple, PyType};

use crate::call::{Failure, InvalidGameError, TooLargeError};
use trail::Trail;

const MAX_MOVES: usize = 1_000_000;
const CHANCE: i64 = -1;

/// The fields of `gametree._rules.Rules`, which says what they mean.
#[derive(FromPyObject)]
pub struct Rules {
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
    key: Option<Py<PyAny>>,
    chances: Option<Py<PyAny>>,
    explain: Py<PyAny>,
}

/// The rules are asked about a node only when an engine needs to know, and only once.
pub struct Node {
    state: Py<PyAny>,
    trail: Trail,
    depth: u32,
    turn: OnceLock<Turn>,
    prospects: OnceLock<Prospects>,
}

#[derive(Default)]
struct Prospects {
    moves: Vec<Py<PyAny>>,
    /// For player 0, if there are no moves.
    payoff: f64,
    could_be_mutated: bool,
}

pub struct PythonGame<'a> {
    rules: &'a Rules,
    failure: &'a Failure,
    job: &'a Job<'a>,
    root: Arc<Node>,
    plays: AtomicU64,
}

impl Node {
    fn new(state: Py<PyAny>, trail: Trail, depth: u32) -> Arc<Self> {
        Arc::new(Self { state, trail, depth, turn: OnceLock::new(), prospects: OnceLock::new() })
    }
}

impl<'a> PythonGame<'a> {
    pub fn new(py: Python, rules: &'a Rules, failure: &'a Failure, job: &'a Job<'a>) -> Self {
        Self {
            rules,
            failure,
            job,
            root: Node::new(rules.root.clone_ref(py), Trail::default(), 0),
            plays: 0.into(),
        }
    }

    /// Asks the rules a question, unless something has already gone wrong.
    fn ask<T>(&self, trail: &Trail, question: impl FnOnce(Python) -> PyResult<T>) -> Option<T> {
        if self.failure.has_happened() {
            self.job.stop();
            return None;
        }
        Python::attach(|py| {
            let fail = |exception: PyErr| {
                let explained = self.rules.explain.bind(py).call1((exception, trail.moves()));
                self.failure.raised(explained.map_or_else(|worse| worse, PyErr::from_value));
                self.job.stop();
            };
            question(py).map_err(fail).ok()
        })
    }

    fn prospects<'n>(&self, node: &'n Arc<Node>) -> &'n Prospects {
        let find = |py: Python| {
            let state = node.state.bind(py);
            let moves = list_moves(&self.rules.legal_moves.bind(py).call1((state,))?)?;
            let payoff = if moves.is_empty() { self.final_payoff(node, state)? } else { 0.0 };
            let is_checked = self.rules.checked_play.is_some() && !moves.is_empty();
            Ok(Prospects { moves, payoff, could_be_mutated: is_checked && !is_frozen(state, 4) })
        };
        node.prospects.get_or_init(|| self.ask(&node.trail, find).unwrap_or_default())
    }

    fn final_payoff(&self, node: &Arc<Node>, state: &Bound<PyAny>) -> PyResult<f64> {
        let payoff = self.rules.payoff.bind(state.py());
        let answer = if self.rules.payoff_takes_player {
            payoff.call1((state, 0))
        } else {
            payoff.call1((state,))
        }?;
        let Some(payoff) = answer.extract::<f64>().ok().filter(|payoff| !payoff.is_nan()) else {
            return Err(wrong_answer("payoff", &answer, "a number"));
        };
        let is_opponents = payoff != 0.0
            && !self.rules.payoff_takes_player
            && matches!(self.turn(node), Turn::Player(1..));
        Ok(if is_opponents { -payoff } else { payoff })
    }
}

impl<'a> Game for PythonGame<'a> {
    type State = Arc<Node>;
    type Key = Key<'a>;

    fn root(&self) -> Arc<Node> {
        self.root.clone()
    }

    fn payoff(&self, node: &Arc<Node>) -> Option<f64> {
        let prospects = self.prospects(node);
        prospects.moves.is_empty().then_some(prospects.payoff)
    }

    fn moves(&self, node: &Arc<Node>) -> impl ExactSizeIterator<Item = Move> {
        (0..self.prospects(node).moves.len()).map(|place| place as Move)
    }

    fn play(&self, node: &Arc<Node>, place: Move) -> Arc<Node> {
        // Python code sees Ctrl-C by itself, but rules written in C do not.
        let plays = self.plays.load(Relaxed);
        self.plays.store(plays + 1, Relaxed);
        if plays.is_multiple_of(16)
            && let Err(error) = self.job.check()
        {
            self.failure.refused(error);
        }
        let prospects = self.prospects(node);
        let chosen = &prospects.moves[place as usize];
        let checked_play = self.rules.checked_play.as_ref().filter(|_| prospects.could_be_mutated);
        Python::attach(|py| {
            let trail = node.trail.then(chosen.clone_ref(py));
            let state = self.ask(&trail, |py| {
                let state =
                    checked_play.unwrap_or(&self.rules.play).call1(py, (&node.state, chosen))?;
                if state.is_none(py) {
                    return Err(wrong_answer("play", state.bind(py), "the new state"));
                }
                Ok(state)
            });
            Node::new(state.unwrap_or_else(|| py.None()), trail, node.depth + 1)
        })
    }

    fn turn(&self, node: &Arc<Node>) -> Turn {
        let in_rotation = Turn::Player((self.rules.first_player + node.depth) % self.rules.players);
        let Some(player) = &self.rules.player else { return in_rotation };
        let find = |py: Python| {
            let answer = player.bind(py).call1((&node.state,))?;
            match answer.extract::<Option<i64>>() {
                Ok(None) => Ok(in_rotation),
                Ok(Some(CHANCE)) => Ok(Turn::Chance),
                Ok(Some(player @ 0..=0xffff_ffff)) => Ok(Turn::Player(player as u32)),
                _ => Err(wrong_answer("player", &answer, "0, 1, ... or gametree.CHANCE")),
            }
        };
        *node.turn.get_or_init(|| self.ask(&node.trail, find).unwrap_or(in_rotation))
    }

    fn key(&self, node: &Arc<Node>) -> Option<Key<'a>> {
        let key = self.rules.key.as_ref()?;
        let find = |py: Python| {
            let key = key.bind(py).call1((&node.state,))?;
            match key.hash() {
                Ok(hash) => Ok((!key.is_none()).then(|| (hash, key.unbind()))),
                Err(error) if error.is_instance_of::<pyo3::exceptions::PyTypeError>(py) => Ok(None),
                Err(error) => Err(error),
            }
        };
        let (hash, value) = self.ask(&node.trail, find)??;
        Some(Key { hash, value, turn: self.turn(node), failure: self.failure })
    }

    fn enumerate(
        &self,
        subtrees: Subtrees<Arc<Node>>,
        job: &Job,
    ) -> gametree_core::Result<Tally<u64>> {
        match &self.rules.play_in_place {
            Some(play_in_place) => self.walk_in_place(play_in_place, subtrees),
            None => enumerate::walk(self, subtrees, job),
        }
    }

    fn chances(&self, node: &Arc<Node>) -> Vec<f64> {
        let moves = self.moves(node).len();
        let find = |chances: &Py<PyAny>| {
            self.ask(&node.trail, |py| chances.call1(py, (&node.state, moves))?.extract(py))
        };
        self.rules
            .chances
            .as_ref()
            .and_then(find)
            .unwrap_or_else(|| vec![1.0 / moves as f64; moves])
    }
}

/// A position: the game's key for a state, together with whose turn it is.
pub struct Key<'a> {
    hash: isize,
    value: Py<PyAny>,
    turn: Turn,
    failure: &'a Failure,
}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.hash, self.turn).hash(hasher);
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        let is_equal = |py: Python| {
            let answer = self.value.bind(py).eq(&other.value);
            answer.map_err(|exception| self.failure.raised(exception)).unwrap_or(false)
        };
        (self.hash, self.turn) == (other.hash, other.turn)
            && (self.value.is(&other.value) || Python::attach(is_equal))
    }
}

impl Eq for Key<'_> {}

fn list_moves(answer: &Bound<PyAny>) -> PyResult<Vec<Py<PyAny>>> {
    let Ok(moves) = answer.try_iter() else {
        return Err(wrong_answer(
            "legal_moves",
            answer,
            "an iterable, empty when the game is over",
        ));
    };
    let moves: Vec<_> =
        moves.take(MAX_MOVES + 1).map(|m| m.map(Bound::unbind)).collect::<PyResult<_>>()?;
    if moves.len() > MAX_MOVES {
        let message = format!("a position has more than the limit of {MAX_MOVES} legal moves");
        return Err(TooLargeError::new_err(message));
    }
    Ok(moves)
}

fn wrong_answer(method: &str, answer: &Bound<PyAny>, wanted: &str) -> PyErr {
    InvalidGameError::new_err(format!("{method}() returned {answer:?}; it must return {wanted}"))
}

/// Whether a value is sure to be immutable all the way down, looking `levels` deep.
fn is_frozen(value: &Bound<PyAny>, levels: u32) -> bool {
    static ENUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    if value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_none()
    {
        true
    } else if let Ok(items) = value.cast::<PyTuple>() {
        levels > 0 && items.iter_borrowed().all(|item| is_frozen(&item, levels - 1))
    } else if let Ok(items) = value.cast::<PyFrozenSet>() {
        levels > 0 && items.iter().all(|item| is_frozen(&item, levels - 1))
    } else {
        value.is_instance_of::<PyInt>()
            || value.is_instance_of::<PyFloat>()
            || value.is_instance_of::<PyBytes>()
            || ENUM
                .import(value.py(), "enum", "Enum")
                .and_then(|e| value.is_instance(e))
                .unwrap_or(false)
    }
}
