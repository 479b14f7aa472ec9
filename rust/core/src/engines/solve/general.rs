//! The solver that serves any game.

use super::alpha_beta::{AlphaBeta, Effort, Priority, Searched};
use super::answers::{Question, Solution, Solver};
use super::driver::{AnySearch, Driver};
use super::score::{Rounded, Window};
use crate::engines::explore::explore_cycles;
use crate::engines::node::{Node, node};
use crate::rules::fallible::Rules;
use crate::rules::value::Value;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::store::graph::Graph;

pub fn solver<'a, G: Rules>(
    game: &'a G,
    priority: Option<Priority<G>>,
    job: &'a Job,
) -> Result<Box<dyn Solver<G::State> + 'a>> {
    let searcher = StateSearch { search: AlphaBeta::new(game, priority, job)?, state: game.root() };
    Ok(Box::new(General { searcher, progress: None, is_at_root: true }))
}

struct General<'a, G: Rules> {
    searcher: StateSearch<'a, G>,
    /// [`Driver::progress`].
    progress: Option<Vec<u32>>,
    /// Whether nothing has been asked since the root was set.
    is_at_root: bool,
}

impl<G: Rules> General<'_, G> {
    fn driver(&mut self, state: &G::State) -> Driver<'_> {
        let AlphaBeta { bound, job, .. } = self.searcher.search;
        let patience = 2 * G::PACE.patience * 16 / size_of::<G::State>().max(16);
        self.searcher.state = state.clone();
        let (searcher, progress) = (&mut self.searcher, &mut self.progress);
        Driver { searcher, progress, bound, patience, job }
    }
}

impl<G: Rules> Solver<G::State> for General<'_, G> {
    fn value(&mut self, state: &G::State) -> Result<Value> {
        self.driver(state).value()
    }

    fn solve(&mut self, state: &G::State, question: Question) -> Result<Solution> {
        let is_first = std::mem::take(&mut self.is_at_root);
        self.driver(state).solve(question, is_first)
    }

    fn move_root(&mut self, root: &G::State) {
        self.searcher.search.move_root(root);
        self.is_at_root = true;
    }

    fn knows(&self, state: &G::State) -> Result<bool> {
        Ok(self.searcher.number_of(state)?.is_some())
    }
}

/// A search, and the state that it is asked about.
struct StateSearch<'a, G: Rules> {
    search: AlphaBeta<'a, G>,
    state: G::State,
}

impl<'a, G: Rules> StateSearch<'a, G> {
    #[inline(never)]
    fn number_of(&self, state: &G::State) -> Result<Option<usize>> {
        let Some((numbers, _)) = &self.search.solved else { return Ok(None) };
        let key = self.search.game.key(state)?;
        Ok(key.and_then(|key| numbers.get(&key)).map(|&number| number as usize))
    }

    fn new_search(&self, root: &G::State) -> Result<AlphaBeta<'a, G>> {
        let mut search = AlphaBeta::new(self.search.game, self.search.priority, self.search.job)?;
        search.move_root(root);
        Ok(search)
    }
}

impl<G: Rules> AnySearch for StateSearch<'_, G> {
    fn node(&self) -> Node<'_> {
        node(self.search.game, self.state.clone())
    }

    fn search(&mut self, child: Option<usize>, window: Window) -> Searched<Rounded> {
        let state = match child {
            Some(index) => self.search.game.play_nth(&self.state, index)?,
            None => self.state.clone(),
        };
        self.search.search(state, child.is_some().into(), window)
    }

    fn effort(&mut self) -> &mut Effort {
        &mut self.search.effort
    }

    fn is_timed(&self) -> bool {
        self.search.is_timed()
    }

    fn set_timed(&mut self, is_timed: bool) {
        self.search.set_timed(is_timed);
    }

    fn extremes(&self) -> Window {
        self.search.extremes(0)
    }

    fn positions(&self) -> Option<usize> {
        self.search.table.positions()
    }

    fn start_again(&mut self) -> Result<()> {
        self.new_search(&self.search.root).map(|search| self.search = search)
    }

    fn apart(&self) -> Result<Box<dyn AnySearch + '_>> {
        let mut search = self.new_search(&self.state)?;
        search.table.make_repeatable();
        Ok(Box::new(StateSearch { search, state: self.state.clone() }))
    }

    fn solve_whole(&mut self, score: &mut dyn FnMut(Graph) -> Result<Vec<Rounded>>) -> Result<()> {
        let AlphaBeta { game, job, ref root, .. } = self.search;
        let (graph, numbers) = explore_cycles(game, root.clone(), job)?;
        self.search.solved = Some((numbers, score(graph)?));
        Ok(())
    }

    fn is_solved(&self) -> bool {
        self.search.solved.is_some()
    }

    fn number(&self) -> Result<Option<usize>> {
        self.number_of(&self.state)
    }
}
