//! Monte Carlo tree search: UCT, with random playouts or an evaluation.
//!
//! A trace's first two figures are a node's visits and its mean payoff for player 0.

mod simulation;
mod statistics;
mod tree;

use std::time::Duration;

use crate::engines::node::Node;
use crate::rules::fallible::Rules;
use crate::rules::game::Turn;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::store::trace::{EventKind, Recorder, Trace};
use simulation::{AnySimulator, Simulator};
use statistics::Statistics;
use tree::Tree;

#[derive(Clone, Copy, Debug)]
pub struct MctsOptions {
    /// Less than `u32::MAX`.
    pub simulations: u32,
    /// With this, the search ends early when the time is up or the memory is full.
    pub time_limit: Option<Duration>,
    pub exploration: f64,
    pub seed: u64,
    /// A game that is unfinished at this depth counts as 0.
    pub max_depth: Option<usize>,
    pub trace: bool,
}

#[doc(hidden)]
pub use MctsOptions as Request;

#[derive(Debug)]
pub struct MctsResult {
    /// The index, the visits and the mean payoff of each move that was tried, in order. The payoff
    /// is player 0's, or the mover's where each has their own.
    pub moves: Vec<(u32, u32, f64)>,
    pub trace: Option<Trace>,
}

pub fn mcts<G: Rules>(game: &G, options: MctsOptions, job: &Job) -> Result<MctsResult> {
    search_from(game, game.root(), options, job)
}

/// The index of the move that a search from this state tries most. A player must be to move.
pub(crate) fn most_visited<G: Rules>(
    game: &G,
    state: G::State,
    simulations: u32,
    seed: u64,
    job: &Job,
) -> Result<usize> {
    let is_minimised = game.separate_payoffs().is_none() && game.turn(&state)? != Turn::Player(0);
    let (time_limit, max_depth, exploration) = (None, None, std::f64::consts::SQRT_2);
    let options =
        MctsOptions { simulations, time_limit, exploration, seed, max_depth, trace: false };
    search_from(game, state, options, job).map(|result| choice(result, is_minimised))
}

fn choice(result: MctsResult, is_minimised: bool) -> usize {
    let (mut chosen, mut best) = (0, (0, 0.0));
    for (index, visits, mean) in result.moves {
        let merit = (visits, if is_minimised { -mean } else { mean });
        if merit > best {
            (chosen, best) = (index as usize, merit);
        }
    }
    chosen
}

#[inline(never)]
fn search_from<G: Rules>(
    game: &G,
    root: G::State,
    options: MctsOptions,
    job: &Job,
) -> Result<MctsResult> {
    run(
        &mut Simulator::new(game, root, options.seed, options.max_depth, job)?,
        game.separate_payoffs(),
        options,
        job,
    )
}

fn run(
    simulator: &mut dyn AnySimulator,
    players: Option<usize>,
    options: MctsOptions,
    job: &Job,
) -> Result<MctsResult> {
    let mut statistics = Statistics::new(players, options.exploration, job)?;
    let mut recorder = options.trace.then(|| Recorder::new(job));
    let simulate = &mut || {
        // A simulation that has been made must not be left out of the trace for lack of room.
        recorder.iter_mut().try_for_each(|recorder| recorder.events.make_room(1))?;
        let payoff = simulator.simulate(&mut statistics)?;
        let last = statistics.path[statistics.path.len() - 1];
        recorder
            .iter_mut()
            .try_for_each(|recorder| recorder.note(EventKind::Simulated, last, payoff))
    };
    repeat(simulate, options, job)?;
    let root = simulator.kept(0).expect("the root");
    let moves = match players {
        Some(_) => statistics.own_tree(root.turn()?)?.first_moves(),
        None => statistics.tree.first_moves(),
    };
    let trace = recorder.map(|recorder| trace(&statistics.tree, root, simulator, recorder, job));
    Ok(MctsResult { moves, trace: trace.transpose()? })
}

fn repeat(mut simulate: impl FnMut() -> Result<()>, options: MctsOptions, job: &Job) -> Result<()> {
    for done in 1..=options.simulations {
        match simulate() {
            Err(Error::Memory { .. }) if options.time_limit.is_some() && done > 1 => break,
            outcome => outcome?,
        }
        match options.time_limit {
            Some(limit) => match job.elapsed().div_duration_f64(limit) {
                share @ ..1.0 => job.report(share),
                _ => break,
            },
            None if done % 64 == 0 => job.report(f64::from(done) / f64::from(options.simulations)),
            None => {}
        }
    }
    Ok(())
}

fn trace<'a>(
    tree: &Tree,
    root: Node<'a>,
    simulator: &'a dyn AnySimulator,
    mut recorder: Recorder,
    job: &Job,
) -> Result<Trace> {
    let (mut entries, mut waiting) = (job.filled(tree.nodes.len(), 0)?, job.vec());
    waiting.add((0, 0, root))?;
    while let Some((parent, number, state)) = waiting.pop() {
        let node = tree.node(number);
        let figures = [node.visits.into(), node.mean, 0.0];
        let entry = recorder.add(parent, node.index as _, state.payoff()?, figures)?;
        entries[number as usize] = entry;
        job.check_at(entry as usize)?;
        for (number, child) in tree.children(number) {
            let play = || state.play_nth(child.index as usize);
            waiting.add((entry, number, simulator.kept(number).map_or_else(play, Ok)?))?;
        }
    }
    recorder.events.iter_mut().for_each(|event| event.node = entries[event.node as usize]);
    recorder.finish(job)
}
