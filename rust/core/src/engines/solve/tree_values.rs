//! The value of each node in a part of a tree, as a drawing shows them.

use super::answers::Solver;
use super::state_list::{AnyStateList, StateList};
use crate::rules::fallible::Rules;
use crate::rules::game::Turn;
use crate::rules::value::Value;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;

/// A move, by its index among the legal moves of an earlier node. The root is node 0, and each
/// step makes the next.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub index: usize,
}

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
    solver: &mut dyn Solver<G::State>,
    steps: &[Step],
    job: &Job,
) -> Result<Values> {
    let states: &mut dyn AnyStateList = &mut StateList::of_root(game, solver, job)?;
    back_up(&play_steps(states, steps, job)?, steps, states, job)
}

fn play_steps(states: &mut dyn AnyStateList, steps: &[Step], job: &Job) -> Result<Vec<Node>> {
    let mut nodes = vec![Node::of(states, 0)?];
    for &Step { from, index } in steps {
        job.check_at(nodes.len())?;
        if index >= nodes[from].width {
            return Err(Error::CHANGING_MOVES);
        }
        states.add_child(from, index)?;
        nodes.push(Node::of(states, nodes.len())?);
    }
    Ok(nodes)
}

struct Node {
    payoff: Option<f64>,
    turn: Turn,
    width: usize,
    chances: Vec<f64>,
}

impl Node {
    fn of(states: &dyn AnyStateList, at: usize) -> Result<Self> {
        let node = states.node(at);
        let (payoff, turn) = (node.payoff()?, node.turn()?);
        let width = if payoff.is_none() { node.width()? } else { 0 };
        let is_chance = payoff.is_none() && turn == Turn::Chance;
        Ok(Self { payoff, turn, width, chances: if is_chance { node.chances()? } else { vec![] } })
    }
}

/// The solver is asked only about the nodes that lack some of their children.
fn back_up(
    nodes: &[Node],
    steps: &[Step],
    states: &mut dyn AnyStateList,
    job: &Job,
) -> Result<Values> {
    let mut children = vec![vec![]; nodes.len()];
    steps.iter().zip(1..).for_each(|(step, child)| children[step.from].push(child));
    let (mut values, mut is_best) =
        (vec![Value::exact(0.0); nodes.len()], vec![false; nodes.len()]);
    for (node, &Node { payoff, turn, width, ref chances }) in nodes.iter().enumerate().rev() {
        job.report(1.0 - (node + 1) as f64 / nodes.len() as f64);
        let (children, mut chances) = (&children[node], chances.iter().copied());
        values[node] = match payoff {
            Some(payoff) => Value::exact(payoff),
            None if children.len() < width => states.value(node)?,
            None => children.iter().try_fold(Value::start(turn)?, |value, &child: &usize| {
                value.with(turn, values[child], chances.next().unwrap_or(1.0))
            })?,
        };
        for &child in children {
            is_best[child] = turn != Turn::Chance && values[child].ties(values[node]);
        }
    }
    Ok(Values { values: values.into_iter().map(|value| value.amount).collect(), is_best })
}
