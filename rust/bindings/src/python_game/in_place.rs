//! Enumerates compiled rules, such as OpenSpiel's, whose calls are so quick that a node's
//! bookkeeping would show.
//!
//! A state is not needed once its last move is played, so that move is played in place. Over half
//! of the nodes are last children, and this saves a copy for each.

use std::sync::Arc;

use gametree_core::engines::enumerate::Subtrees;
use gametree_core::{Error, Game, Outcome, Result, Tally, goes_on};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::{Node, PythonGame};

/// A node with moves still to play.
struct Frame<'py> {
    state: Bound<'py, PyAny>,
    moves: Bound<'py, PyList>,
    played: usize,
    depth: usize,
}

impl PythonGame<'_> {
    pub(super) fn walk_in_place(
        &self,
        play_in_place: &Py<PyAny>,
        Subtrees { roots, depth, max_depth, .. }: Subtrees<Arc<Node>>,
    ) -> Result<Tally<u64>> {
        let mut tally = Tally::default();
        for root in roots {
            // Others still hold the root, so the walks start from copies: its children.
            let mut children = Vec::new();
            tally.add_brood(depth + 1, self.expand(root, |child| children.push(child)));
            for child in children.iter().filter(|_| max_depth != Some(depth + 1)) {
                let mut path = Vec::new();
                let walked = Python::attach(|py| {
                    self.descend(play_in_place.bind(py), child, max_depth, &mut path, &mut tally)
                        .map_err(|exception| {
                            let trail = path
                                .into_iter()
                                .fold(child.trail.clone(), |trail, chosen| trail.then(chosen));
                            self.ask(&trail, |_| Err::<(), _>(exception));
                        })
                });
                walked.unwrap_or(Err(Error::Stopped))?;
            }
        }
        Ok(tally)
    }

    /// Tallies all that is below `top`. `path` keeps the moves from there, in case one raises.
    fn descend<'py>(
        &self,
        play_in_place: &Bound<'py, PyAny>,
        top: &Node,
        max_depth: Option<usize>,
        path: &mut Vec<Py<PyAny>>,
        tally: &mut Tally<u64>,
    ) -> PyResult<Result<()>> {
        let (py, rules, top_depth) = (play_in_place.py(), self.rules, top.depth as usize);
        let moves_of = |state: &Bound<'py, PyAny>| -> PyResult<_> {
            Ok(rules.legal_moves.bind(py).call1((state,))?.cast_into::<PyList>()?)
        };
        let state = top.state.bind(py).clone();
        let mut stack =
            vec![Frame { moves: moves_of(&state)?, state, played: 0, depth: top_depth }];
        let mut step = 0usize;
        while let Some(frame) = stack.last_mut() {
            let (chosen, depth) = (frame.moves.get_item(frame.played)?, frame.depth + 1);
            path.truncate(frame.depth - top_depth);
            path.push(chosen.clone().unbind());
            frame.played += 1;
            let state = if frame.played < frame.moves.len() {
                rules.play.bind(py).call1((&frame.state, chosen))?
            } else {
                play_in_place.call1((&frame.state, chosen))?;
                stack.pop().expect("the frame in hand").state
            };

            let moves = moves_of(&state)?;
            if moves.is_empty() {
                let payoff = rules.payoff.bind(py).call1((&state, 0))?.extract()?;
                tally.add_leaves(depth, Outcome::of(payoff), &1);
            } else {
                tally.add_open(depth, &1);
                match goes_on(depth, max_depth) {
                    Ok(true) => stack.push(Frame { state, moves, played: 0, depth }),
                    Ok(false) => {}
                    Err(error) => return Ok(Err(error)),
                }
            }
            step += 1;
            if step.is_multiple_of(64)
                && let Err(error) = self.job.check()
            {
                return Ok(Err(error));
            }
        }
        Ok(Ok(()))
    }
}
