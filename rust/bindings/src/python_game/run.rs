//! Puts a question to rules in Python.

use std::sync::OnceLock;

use gametree_core::backend::Kit;
use gametree_core::{Error, Job, Result};

use super::callables::Callables;
use super::game::PythonGame;
use super::walk::walk;

/// If `player` names the mover in some states and leaves others to the rotation, then a subtree
/// depends on where the rotation stands. Finding that out ends the first attempt, and the second
/// has it in its keys.
pub fn run(
    rules: &Callables,
    job: &Job,
    question: &mut dyn FnMut(&Kit<PythonGame>) -> Result<()>,
) -> Result<()> {
    let mut attempt = |is_phased| {
        let failure = OnceLock::new();
        let mut kit = Kit::keyed(PythonGame::new(rules, is_phased, &failure, job)).with_search();
        kit.walker = walk;
        kit.root_of = |game, setup| game.other_root(setup.number("root") as usize);
        let answer = question(&kit);
        (failure.get().cloned().map_or(answer, Err), kit.game.needs_phase())
    };
    match attempt(false) {
        (Err(Error::Stopped), true) => attempt(true).0,
        (answer, _) => answer,
    }
}
