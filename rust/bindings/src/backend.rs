//! A game as Python holds it, with one method for each question about it.

use std::time::Duration;

use gametree_core::backend::{self as core, CountOptions, Estimator, Kit, catalog};
use gametree_core::engines::chance::EquilibriumOptions;
use gametree_core::engines::estimate::{Model, Training};
use gametree_core::engines::explore::refuse_near_cycles;
use gametree_core::engines::search::{mcts, minimax, paths};
use gametree_core::engines::solve::{self, Step};
use gametree_core::store::graph::Graph;
use gametree_core::{Error, Job, Result};
use num_bigint::BigUint;
use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyRecursionError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::chance::{self, Equilibrium, Odds};
use crate::failure::exception;
use crate::matches::{Played, Terms};
use crate::python_game::{self, Callables};
use crate::records::{self, Arrays, Batch, Counts, Plan, Positions, Solution, Values};
use crate::searches::{Minimax, MonteCarlo, Search};
use crate::states::Tablebase;
use crate::steps::{Task, Written};
use crate::work::Work;

/// A value, a distance, and the numbers of the best moves.
type Solved = (f64, Option<usize>, Vec<u64>);

/// It keeps its own answer, so that what runs it is compiled only once.
type Question<'a> = &'a mut (dyn FnMut(&dyn core::Backend, &Job) -> Result<()> + Send);

enum Source {
    Compiled(Box<dyn core::Backend + Send>),
    /// A `gametree._game.rules.Rules`.
    Interpreted(Py<PyAny>),
}

#[pyclass(frozen, module = "gametree._native")]
pub struct Backend {
    source: Source,
    /// The `gametree.Game`, which knows its moves by name.
    game: Py<PyAny>,
}

impl Backend {
    fn ask<R: Send>(
        &self,
        py: Python,
        work: &Work,
        question: impl Fn(&dyn core::Backend, &Job) -> Result<R> + Sync,
    ) -> Result<R> {
        let mut answer = None;
        self.run(py, work, &mut |kit, job| question(kit, job).map(|found| answer = Some(found)))?;
        Ok(answer.expect("the question was asked"))
    }

    /// Compiled rules run with the GIL released. Python's need it, so they get one thread.
    fn run(&self, py: Python, work: &Work, question: Question) -> Result<()> {
        match &self.source {
            Source::Compiled(kit) => {
                let check = &|| kit.fault().map_or(Ok(()), |numbers| Err(Error::Fault(numbers)));
                let run = |job: &Job| question(&**kit, job);
                let answer = py.detach(|| work.with_job(work.threads, check, run));
                check().and(answer)
            }
            Source::Interpreted(rules) => {
                let rules: Callables = rules.extract(py).map_err(Error::raised)?;
                work.with_job(Some(1), &|| Ok(()), |job| {
                    python_game::run(&rules, job, &mut |kit| question(kit, job))
                })
            }
        }
    }

    /// The answer, or else its exception.
    fn conclude<R>(
        &self,
        py: Python,
        work: &Work,
        is_whole: bool,
        answer: Result<R>,
    ) -> PyResult<R> {
        answer.map_err(|error| self.explain(py, work, is_whole, error))
    }

    /// A whole tree that seems too large may have a cycle.
    fn explain(&self, py: Python, work: &Work, is_whole: bool, error: Error) -> PyErr {
        let raised = |error| exception(error, self.game.bind(py), &work.object);
        if let Source::Interpreted(rules) = &self.source
            && is_whole
            && (error.is_refusal() || matches!(error, Error::TooDeep))
        {
            let rules = match rules
                .call_method0(py, "keyed_by_contents")
                .and_then(|rules| rules.extract(py))
            {
                Ok(rules) => rules,
                Err(cause) => return cause,
            };
            let job = Job::default();
            let found =
                python_game::run(&rules, &job, &mut |kit| refuse_near_cycles(&kit.game, &job));
            if let Err(cause) = found.map_err(raised)
                && !cause.is_instance_of::<PyRecursionError>(py)
            {
                return cause;
            }
        }
        raised(error)
    }
}

#[pymethods]
impl Backend {
    /// `None` if the game is too large for any native type.
    #[staticmethod]
    fn of_native(name: &str, setup: &Bound<PyDict>, game: Py<PyAny>) -> PyResult<Option<Self>> {
        let kit = catalog::build(name, &records::setup(setup)?);
        Ok(kit.map(|kit| Self { source: Source::Compiled(kit), game }))
    }

    #[staticmethod]
    fn of_rules(rules: Py<PyAny>, game: Py<PyAny>) -> Self {
        Self { source: Source::Interpreted(rules), game }
    }

    #[staticmethod]
    fn of_tree(
        py: Python,
        parents: PyReadonlyArray1<i32>,
        kinds: PyReadonlyArray1<u8>,
    ) -> PyResult<Self> {
        let kit = Kit::merging(Graph::from_tree(parents.as_slice()?, kinds.as_slice()?));
        Ok(Self { source: Source::Compiled(Box::new(kit)), game: py.None() })
    }

    #[getter]
    fn is_interpreted(&self) -> bool {
        matches!(self.source, Source::Interpreted(_))
    }

    #[getter]
    fn can_store(&self) -> bool {
        matches!(&self.source, Source::Compiled(kit) if kit.can_store())
    }

    fn is_worth_storing(&self, py: Python, max_depth: Option<usize>, work: Work) -> PyResult<bool> {
        let answer = self.ask(py, &work, |kit, job| kit.is_worth_storing(max_depth, job));
        self.conclude(py, &work, false, answer)
    }

    fn height_bound(&self, py: Python, work: Work) -> PyResult<Option<usize>> {
        self.conclude(py, &work, false, self.ask(py, &work, |kit, _| Ok(kit.height_bound())))
    }

    fn step(&self, py: Python, task: Task, work: Work) -> PyResult<Vec<Written>> {
        let (question, task) = task.split();
        let answer = self.ask(py, &work, |kit, job| kit.step(question, &task, job));
        Ok(self.conclude(py, &work, false, answer)?.into_iter().map(Written::from).collect())
    }

    fn methods(&self, py: Python, work: Work) -> PyResult<Vec<&'static str>> {
        self.conclude(py, &work, false, self.ask(py, &work, |kit, _| kit.methods()))
    }

    fn first_choice(
        &self,
        py: Python,
        method: &str,
        max_depth: Option<usize>,
        symmetry: bool,
        work: Work,
    ) -> PyResult<&'static str> {
        let answer = self.ask(py, &work, |kit, _| {
            kit.first_choice(CountOptions { method, max_depth, symmetry })
        });
        self.conclude(py, &work, false, answer)
    }

    fn count<'py>(
        &self,
        py: Python<'py>,
        method: &str,
        max_depth: Option<usize>,
        symmetry: bool,
        work: Work,
    ) -> PyResult<Counts<'py>> {
        let answer = self.ask(py, &work, |kit, job| {
            kit.count(CountOptions { method, max_depth, symmetry }, job)
        });
        let (tally, method) = self.conclude(py, &work, max_depth.is_none(), answer)?;
        Counts::new(py, tally, method)
    }

    fn perft(&self, py: Python, depth: usize, method: &str, work: Work) -> PyResult<BigUint> {
        let answer = self.ask(py, &work, |kit, job| kit.perft(method, depth, job));
        self.conclude(py, &work, false, answer)
    }

    fn positions<'py>(
        &self,
        py: Python<'py>,
        symmetry: bool,
        max_depth: Option<usize>,
        work: Work,
    ) -> PyResult<Positions<'py>> {
        let answer = self.ask(py, &work, |kit, job| kit.positions(symmetry, max_depth, job));
        Positions::new(py, self.conclude(py, &work, false, answer)?)
    }

    fn values(&self, py: Python, steps: Vec<(usize, usize)>, work: Work) -> PyResult<Values> {
        let steps: Vec<_> = steps.into_iter().map(|(from, index)| Step { from, index }).collect();
        let answer = self.ask(py, &work, |kit, job| kit.values(&steps, job));
        self.conclude(py, &work, true, answer).map(Values::from)
    }

    fn solve(&self, py: Python, distance: bool, all_moves: bool, work: Work) -> PyResult<Solution> {
        let options = solve::SolveOptions { distance, all_moves };
        let answer = self.ask(py, &work, |kit, job| kit.solve(options, job));
        self.conclude(py, &work, true, answer).map(Solution::from)
    }

    fn solve_line(
        &self,
        py: Python,
        distance: bool,
        all_moves: bool,
        work: Work,
    ) -> PyResult<(Solution, Vec<usize>)> {
        let options = solve::SolveOptions { distance, all_moves };
        let answer = self.ask(py, &work, |kit, job| kit.solve_line(options, job));
        self.conclude(py, &work, true, answer).map(|(solution, line)| (solution.into(), line))
    }

    fn solve_children(
        &self,
        py: Python,
        distance: bool,
        work: Work,
    ) -> PyResult<Vec<(f64, Option<usize>)>> {
        let answer = self.ask(py, &work, |kit, job| kit.solve_children(distance, job));
        let solutions = self.conclude(py, &work, true, answer)?.into_iter();
        Ok(solutions.map(|solution| (solution.value, solution.distance)).collect())
    }

    /// As far as the first position that fails, and then its exception.
    fn solve_many(
        &self,
        py: Python,
        setups: Vec<Bound<PyDict>>,
        distance: bool,
        all_moves: bool,
        work: Work,
    ) -> PyResult<(Vec<Solved>, Option<PyErr>)> {
        let setups =
            setups.iter().map(|setup| py.check_signals().and_then(|()| records::setup(setup)));
        let (setups, options) =
            (setups.collect::<PyResult<Vec<_>>>()?, solve::SolveOptions { distance, all_moves });
        let answer = self.ask(py, &work, |kit, job| {
            // Rules in Python have to start again after this.
            match kit.solve_many(&setups, options, job)? {
                solve::Solutions { failure: Some(Error::Stopped), .. } => Err(Error::Stopped),
                solutions => Ok(solutions),
            }
        });
        let solve::Solutions { solved, failure } = self.conclude(py, &work, false, answer)?;
        let solved = solved.into_iter().map(|(found, moves)| (found.value, found.distance, moves));
        Ok((
            solved.collect(),
            failure.map(|error| exception(error, self.game.bind(py), &work.object)),
        ))
    }

    fn tablebase<'py>(&self, py: Python<'py>, work: Work) -> PyResult<Tablebase<'py>> {
        let answer = self.ask(py, &work, |kit, job| kit.tablebase(job));
        Ok(Tablebase::new(py, self.conclude(py, &work, false, answer)?))
    }

    fn sample(&self, py: Python, method: &str, plan: Plan, work: Work) -> PyResult<Vec<Batch>> {
        let estimator = match method {
            "uniform" => Estimator::Uniform,
            "playout" => Estimator::Playout,
            "knuth" => Estimator::Knuth,
            "boards" => Estimator::Boards,
            _ => Estimator::Population,
        };
        let plan = plan.into();
        let answer = self.ask(py, &work, |kit, job| kit.sample(estimator, &plan, job));
        let is_whole = method == "uniform" && plan.max_depth.is_none();
        Ok(self.conclude(py, &work, is_whole, answer)?.into_iter().map(Batch::from).collect())
    }

    fn learn(
        &self,
        py: Python,
        seed: u64,
        members: u64,
        seconds: Option<f64>,
        work: Work,
    ) -> PyResult<Option<Vec<u8>>> {
        let time_limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let answer =
            self.ask(py, &work, |kit, job| kit.learn(Training { seed, members, time_limit }, job));
        Ok(self.conclude(py, &work, false, answer)?.map(|model| model.to_bytes()))
    }

    fn sample_steered(
        &self,
        py: Python,
        model: &[u8],
        plan: Plan,
        work: Work,
    ) -> PyResult<Vec<Batch>> {
        let (model, plan) = (Model::from_bytes(model), plan.into());
        let answer = self.ask(py, &work, |kit, job| kit.sample_steered(&model, &plan, job));
        Ok(self.conclude(py, &work, false, answer)?.into_iter().map(Batch::from).collect())
    }

    #[getter]
    fn has_boards(&self) -> bool {
        matches!(&self.source, Source::Compiled(kit) if kit.has_boards())
    }

    fn count_within<'py>(
        &self,
        py: Python<'py>,
        seconds: f64,
        work: Work,
    ) -> PyResult<Option<Counts<'py>>> {
        let answer = self.ask(py, &work, |kit, job| kit.count_within(1e9 * seconds, job));
        let counted = self.conclude(py, &work, true, answer)?;
        counted.map(|(tally, method)| Counts::new(py, tally, method)).transpose()
    }

    fn find_positions(
        &self,
        py: Python,
        seconds: f64,
        is_timed: bool,
        work: Work,
    ) -> PyResult<(BigUint, bool)> {
        let answer =
            self.ask(py, &work, |kit, job| kit.find_positions(1e9 * seconds, is_timed, job));
        self.conclude(py, &work, false, answer)
    }

    fn refuse_cycles_in_play(&self, py: Python, work: Work) -> PyResult<()> {
        let answer = self.ask(py, &work, |kit, job| kit.refuse_cycles_in_play(job));
        self.conclude(py, &work, false, answer)
    }

    fn games(&self, py: Python, count: u64, seed: u64, work: Work) -> PyResult<Vec<Vec<u64>>> {
        let answer = self.ask(py, &work, |kit, job| kit.games(count, seed, job));
        self.conclude(py, &work, true, answer)
    }

    fn expand<'py>(
        &self,
        py: Python<'py>,
        max_depth: Option<usize>,
        max_nodes: usize,
        work: Work,
    ) -> PyResult<Arrays<'py>> {
        let answer = self.ask(py, &work, |kit, job| kit.expand(max_depth, max_nodes, job));
        Ok(Arrays::new(py, self.conclude(py, &work, max_depth.is_none(), answer)?))
    }

    #[allow(clippy::too_many_arguments, reason = "they are those of `gametree.search`")]
    fn search<'py>(
        &self,
        py: Python<'py>,
        method: &str,
        graph: bool,
        max_depth: Option<usize>,
        max_nodes: u64,
        trace: bool,
        work: Work,
    ) -> PyResult<Search<'py>> {
        let named = paths::Method::NAMED.into_iter().find(|named| named.0 == method);
        let (_, method) = named.ok_or_else(|| PyValueError::new_err("no such method"))?;
        let options = paths::SearchOptions { method, graph, max_depth, max_nodes, trace };
        let answer = self.ask(py, &work, |kit, job| kit.search(options, job));
        Ok(Search::new(py, self.conclude(py, &work, false, answer)?))
    }

    fn minimax<'py>(
        &self,
        py: Python<'py>,
        max_depth: Option<usize>,
        prune: bool,
        trace: bool,
        seconds: Option<f64>,
        work: Work,
    ) -> PyResult<Minimax<'py>> {
        let time_limit = seconds.map(|s| Duration::try_from_secs_f64(s).unwrap_or(Duration::MAX));
        let options = minimax::MinimaxOptions { max_depth, prune, trace };
        let answer = self.ask(py, &work, |kit, job| kit.minimax_within(options, time_limit, job));
        Ok(Minimax::new(py, self.conclude(py, &work, max_depth.is_none(), answer)?))
    }

    #[allow(clippy::too_many_arguments, reason = "they are those of `gametree.mcts`")]
    fn mcts<'py>(
        &self,
        py: Python<'py>,
        simulations: u32,
        seconds: Option<f64>,
        exploration: f64,
        seed: u64,
        max_depth: Option<usize>,
        trace: bool,
        work: Work,
    ) -> PyResult<MonteCarlo<'py>> {
        let time_limit = seconds.map(|s| Duration::try_from_secs_f64(s).unwrap_or(Duration::MAX));
        let options =
            mcts::MctsOptions { simulations, time_limit, exploration, seed, max_depth, trace };
        let answer = self.ask(py, &work, |kit, job| kit.mcts(options, job));
        Ok(MonteCarlo::new(py, self.conclude(py, &work, false, answer)?))
    }

    fn play_match<'py>(&self, py: Python<'py>, terms: Terms, work: Work) -> PyResult<Played<'py>> {
        let answer = self.ask(py, &work, |kit, job| terms.play(kit, job));
        Ok(Played::new(py, self.conclude(py, &work, false, answer)?))
    }

    fn name_moves(&self, py: Python, lines: Vec<Vec<u64>>, work: Work) -> PyResult<Vec<Vec<u64>>> {
        let answer = self.ask(py, &work, |kit, job| {
            let mut lines = lines.clone();
            lines.iter_mut().try_for_each(|line| kit.name_moves(line, job)).map(|()| lines)
        });
        self.conclude(py, &work, false, answer)
    }

    fn refuse_near_cycles(&self, py: Python, work: Work) -> PyResult<()> {
        self.conclude(py, &work, false, self.ask(py, &work, |kit, job| kit.refuse_near_cycles(job)))
    }

    fn interests(
        &self,
        py: Python,
        players: usize,
        max_depth: Option<usize>,
        work: Work,
    ) -> PyResult<(&'static str, f64)> {
        let answer =
            self.ask(py, &work, |kit, job| chance::interests(kit, players, max_depth, job));
        self.conclude(py, &work, false, answer)
    }

    fn odds(&self, py: Python, is_perfect: Vec<bool>, work: Work) -> PyResult<Odds> {
        let answer = self.ask(py, &work, |kit, job| chance::odds(kit, &is_perfect, job));
        self.conclude(py, &work, false, answer)
    }

    fn information_sets(
        &self,
        py: Python,
        players: usize,
        sight: &str,
        work: Work,
    ) -> PyResult<Vec<BigUint>> {
        let sight = chance::sight(sight)?;
        let answer =
            self.ask(py, &work, |kit, job| chance::information_sets(kit, players, sight, job));
        self.conclude(py, &work, false, answer)
    }

    fn equilibrium<'py>(
        &self,
        py: Python<'py>,
        sight: &str,
        tolerance: f64,
        seconds: Option<f64>,
        work: Work,
    ) -> PyResult<Equilibrium<'py>> {
        let time_limit = seconds.map(|s| Duration::try_from_secs_f64(s).unwrap_or(Duration::MAX));
        let (sight, options) =
            (chance::sight(sight)?, EquilibriumOptions { tolerance, time_limit });
        let answer = self.ask(py, &work, |kit, job| chance::equilibrium(kit, sight, options, job));
        Ok(Equilibrium::new(py, self.conclude(py, &work, false, answer)?))
    }
}
