//! Asks a game's Python methods on the engines' behalf.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gametree_core::backend::Kit;
use gametree_core::rules::fallible::Rules;
use gametree_core::rules::problem::Problem;
use gametree_core::{Brood, Error, Job, Move, Outcome, Result, Turn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::answers;
use super::callables::Callables;
use super::contents::{Classes, Snapshot};
use super::key::Key;
use super::node::Node;
use super::watch::Watch;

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
        let root = Node::root(Python::attach(|py| rules.root.clone_ref(py)));
        let has_answered = Default::default();
        let kit = Kit::keyed(PythonGame {
            rules,
            root,
            is_phased,
            has_answered,
            failure: &failure,
            watch,
            classes: Classes::new(&rules.makeup_of),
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
    classes: Classes<'a>,
}

/// A move, and the state after it.
type Played<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

/// How to make sure that `play` leaves a state as it was.
enum Guard<'py> {
    Needless,
    Snapshot(Snapshot<'py>),
    /// Only `checked_play` can see into this state.
    Slow,
}

impl PythonGame<'_> {
    /// Python, unless it has already failed.
    #[inline]
    fn attach<T>(&self, question: impl FnOnce(Python) -> Result<T>) -> Result<T> {
        match self.failure.get() {
            Some(failure) => Err(failure.clone()),
            None => Python::attach(question),
        }
    }

    /// Calls Python about a node. An exception gains the moves that led to it.
    #[inline]
    fn ask<T>(&self, node: &Node, question: impl FnOnce(Python) -> PyResult<T>) -> Result<T> {
        self.attach(|py| question(py).map_err(|error| self.explain(py, error, node, None)))
    }

    #[cold]
    fn explain(&self, py: Python, error: PyErr, node: &Node, then: Option<&Bound<PyAny>>) -> Error {
        let mut moves = node.line();
        moves.extend(then.map(Bound::as_unbound));
        let explained = self.rules.explain.bind(py).call1((error, moves));
        Error::raised(explained.map_or_else(|worse| worse, PyErr::from_value))
    }

    #[inline]
    fn moves<'n>(&self, node: &'n Node) -> Result<&'n (Py<PyTuple>, usize)> {
        if let Some(moves) = node.moves() {
            return Ok(moves);
        }
        self.ask(node, |py| Ok(node.learn_moves(self.moves_of(node.state.bind(py))?)))
    }

    #[inline]
    fn moves_of<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        answers::moves(self.rules.legal_moves.bind(state.py()).call1((state,))?)
    }

    /// Player 0's payoff in a finished game. `turn` is asked only if that matters.
    #[inline]
    fn payoff_of(
        &self,
        state: &Bound<PyAny>,
        explain: impl FnOnce(PyErr) -> Error,
        turn: impl FnOnce() -> Result<Turn>,
    ) -> Result<f64> {
        let (payoff, is_ours) =
            (self.rules.payoff.bind(state.py()), self.rules.payoff_takes_player);
        let answer = if is_ours { payoff.call1((state, 0)) } else { payoff.call1((state,)) };
        let value = answer.and_then(|answer| answers::value("payoff", &answer)).map_err(explain)?;
        let is_theirs = value != 0.0 && !is_ours && matches!(turn()?, Turn::Player(1..));
        Ok(if is_theirs { -value } else { value })
    }

    #[inline]
    fn guard<'py>(&self, py: Python<'py>, node: &Node) -> Guard<'py> {
        let state = node.state.bind(py);
        if self.rules.checked_play.is_none() || node.is_plain(|| self.classes.is_plain(state)) {
            return Guard::Needless;
        }
        Snapshot::of(state, &self.classes).map_or(Guard::Slow, Guard::Snapshot)
    }

    #[inline]
    fn play<'py>(
        &self,
        node: &Node,
        chosen: Bound<'py, PyAny>,
        guard: &mut Guard<'py>,
    ) -> Result<Played<'py>> {
        self.watch.count_move()?;
        let py = chosen.py();
        let checked = self.rules.checked_play.as_ref().unwrap_or(&self.rules.play);
        let play = if matches!(guard, Guard::Slow) { checked } else { &self.rules.play };
        let mut state = play.bind(py).call1((&node.state, &chosen));
        if let Guard::Snapshot(before) = guard
            && state.is_ok()
            && !before.is_current()
        {
            // It may only have filled a cache. `checked_play` can tell, if it sees the move made.
            state = before.restore().and_then(|()| checked.bind(py).call1((&node.state, &chosen)));
            *guard = self.guard(py, node);
        }
        match state.and_then(answers::state) {
            Ok(state) => Ok((chosen, state)),
            Err(error) => Err(self.explain(py, error, node, Some(&chosen))),
        }
    }

    /// Plays every move. Over half of all nodes are last children, so to play those in place,
    /// where the node `is_spent`, saves many copies.
    #[inline]
    fn play_all(
        &self,
        node: &Node,
        is_spent: bool,
        mut visit: impl FnMut(Played) -> Result<()>,
    ) -> Result<()> {
        let (moves, width) = self.moves(node)?;
        self.attach(|py| {
            let (mut guard, moves) = (self.guard(py, node), moves.bind(py).iter());
            if let Guard::Snapshot(_) = guard {
                // Nothing but `play` may run while the snapshot stands.
                let all: Result<Vec<_>> = moves.map(|m| self.play(node, m, &mut guard)).collect();
                return all?.into_iter().try_for_each(visit);
            }
            let in_place = self.rules.play_in_place.as_ref().filter(|_| is_spent);
            for (place, chosen) in moves.enumerate() {
                visit(match in_place {
                    Some(play) if place + 1 == *width => {
                        self.watch.count_move()?;
                        let played = play.bind(py).call1((&node.state, &chosen));
                        played.map_err(|error| self.explain(py, error, node, Some(&chosen)))?;
                        (chosen, node.state.bind(py).clone())
                    }
                    _ => self.play(node, chosen, &mut guard)?,
                })?;
            }
            Ok(())
        })
    }

    /// Visits the unfinished children. The finished ones go to `end`, and never become nodes.
    #[inline]
    fn sort_children(
        &self,
        node: &Node,
        is_spent: bool,
        mut visit: impl FnMut(Arc<Node>),
        mut end: impl FnMut(Played) -> Result<()>,
    ) -> Result<()> {
        self.play_all(node, is_spent, |(chosen, state)| {
            match self.moves_of(&state) {
                Ok(moves) if moves.is_empty() => end((chosen, state))?,
                Ok(moves) => visit(node.child(chosen, state, Some(moves))),
                Err(error) => return Err(self.explain(state.py(), error, node, Some(&chosen))),
            }
            Ok(())
        })
    }

    /// Counts the children, and visits the unfinished ones.
    #[inline]
    fn brood(&self, node: &Node, is_spent: bool, visit: impl FnMut(Arc<Node>)) -> Result<Brood> {
        let (width, mut endings) = (self.moves(node)?.1 as u32, [0; 3]);
        self.sort_children(node, is_spent, visit, |(chosen, state)| {
            let explain = |error| self.explain(state.py(), error, node, Some(&chosen));
            let turn = || self.turn_of(&state, node.depth + 1, explain);
            endings[Outcome::of(self.payoff_of(&state, explain, turn)?) as usize] += 1;
            Ok(())
        })?;
        Ok(Brood { open: width - endings.iter().sum::<u32>(), endings })
    }

    fn phase(&self, depth: u32) -> u32 {
        (self.rules.first_player + depth) % self.rules.players
    }

    fn needs_phase(&self) -> bool {
        let is_mixed = self.has_answered.iter().all(|has| has.load(Relaxed));
        is_mixed && self.rules.has_keys && self.rules.players > 1 && !self.is_phased
    }

    #[inline]
    fn turn(&self, node: &Node) -> Result<Turn> {
        if self.rules.player.is_none() {
            return Ok(Turn::Player(self.phase(node.depth)));
        }
        node.turn(|| {
            self.attach(|py| {
                self.turn_of(node.state.bind(py), node.depth, |e| self.explain(py, e, node, None))
            })
        })
    }

    #[inline]
    fn turn_of(
        &self,
        state: &Bound<PyAny>,
        depth: u32,
        explain: impl FnOnce(PyErr) -> Error,
    ) -> Result<Turn> {
        let in_rotation = Turn::Player(self.phase(depth));
        let Some(player) = &self.rules.player else { return Ok(in_rotation) };
        let answer = player.bind(state.py()).call1((state,));
        let named = answer.and_then(|answer| answers::turn(&answer)).map_err(explain)?;
        self.has_answered[usize::from(named.is_some())].store(true, Relaxed);
        if self.needs_phase() { Err(Error::Stopped) } else { Ok(named.unwrap_or(in_rotation)) }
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
        if self.width(node)? > 0 {
            return Ok(None);
        }
        let ask = |py: Python| {
            let explain = |error| self.explain(py, error, node, None);
            self.payoff_of(node.state.bind(py), explain, || self.turn(node))
        };
        node.payoff(|| self.attach(ask)).map(Some)
    }

    fn width(&self, node: &Arc<Node>) -> Result<usize> {
        Ok(self.moves(node)?.1)
    }

    fn choices(&self, node: &Arc<Node>) -> Result<usize> {
        self.width(node)
    }

    fn play_nth(&self, node: &Arc<Node>, place: usize) -> Result<Arc<Node>> {
        let (moves, _) = self.moves(node)?;
        self.attach(|py| {
            let chosen = moves.bind(py).get_item(place).map_err(Error::raised)?;
            let (chosen, state) = self.play(node, chosen, &mut self.guard(py, node))?;
            Ok(node.child(chosen, state, None))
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
        let found = self.ask(node, |py| {
            let (state, is_state) = (node.state.bind(py), self.rules.key_is_state);
            let mut key =
                if is_state { state.clone() } else { self.rules.key.bind(py).call1((state,))? };
            let is_plain = || self.classes.is_plain(&key);
            if let Some(refine) = &self.rules.refine_key
                && !(if is_state { node.is_plain(is_plain) } else { is_plain() })
            {
                key = refine.bind(py).call1((key,))?;
            }
            match key.hash() {
                Ok(hash) => Ok((!key.is_none()).then(|| (hash, key.unbind()))),
                Err(error) if error.is_instance_of::<PyTypeError>(py) => Ok(None),
                Err(error) => Err(error),
            }
        })?;
        let Some((hash, value)) = found else { return Ok(None) };
        let phase = if self.is_phased { self.phase(node.depth) } else { 0 };
        Ok(Some(Key { hash, value, turn: self.turn(node)?, phase, failure: self.failure }))
    }

    fn position_of(&self, key: &Key<'a>) -> Option<Key<'a>> {
        let value = || Python::attach(|py| key.value.clone_ref(py));
        self.is_phased.then(|| Key { value: value(), phase: 0, ..*key })
    }

    fn chances(&self, node: &Arc<Node>) -> Result<Vec<f64>> {
        let moves = self.width(node)?;
        self.ask(node, |py| self.rules.chances.call1(py, (&node.state, moves))?.extract(py))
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
        let value = self.ask(node, |py| {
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
        self.brood(node, false, visit)
    }

    fn consume(&self, node: Arc<Node>, visit: impl FnMut(Arc<Node>)) -> Result<Brood> {
        self.brood(&node, Arc::strong_count(&node) == 1, visit)
    }

    fn unfinished_children(&self, node: Arc<Node>, visit: impl FnMut(Arc<Node>)) -> Result<()> {
        self.sort_children(&node, Arc::strong_count(&node) == 1, visit, |_| Ok(()))
    }

    fn grandchildren(&self, node: Arc<Node>) -> Result<u64> {
        let mut total = 0;
        self.play_all(&node, Arc::strong_count(&node) == 1, |(chosen, state)| {
            let py = state.py();
            let width = self.rules.legal_moves.bind(py).call1((state,)).and_then(answers::width);
            total += width.map_err(|error| self.explain(py, error, &node, Some(&chosen)))? as u64;
            Ok(())
        })?;
        Ok(total)
    }
}

impl Problem for PythonGame<'_> {
    fn is_goal(&self, node: &Arc<Node>) -> Result<bool> {
        match &self.rules.is_goal {
            Some(test) => self.ask(node, |py| test.call1(py, (&node.state,))?.is_truthy(py)),
            None => Ok(self.payoff(node)?.is_some_and(|payoff| payoff > 0.0)),
        }
    }

    fn cost(&self, node: &Arc<Node>, place: usize, child: &Arc<Node>) -> Result<f64> {
        let Some(cost) = &self.rules.cost else { return Ok(1.0) };
        let (moves, _) = self.moves(node)?;
        self.ask(child, |py| {
            let chosen = moves.bind(py).get_item(place)?;
            answers::cost(&match self.rules.cost_takes_child {
                true => cost.bind(py).call1((&node.state, chosen, &child.state))?,
                false => cost.bind(py).call1((&node.state, chosen))?,
            })
        })
    }

    fn heuristic(&self, node: &Arc<Node>) -> Result<f64> {
        let Some(heuristic) = &self.rules.heuristic else { return Ok(0.0) };
        self.ask(node, |py| answers::heuristic(&heuristic.bind(py).call1((&node.state,))?))
    }
}
