//! A game in the form that the engines take, and one method for each question about it.

use std::time::Duration;

use gametree_core::engines::enumerate::{self, Level, Pace};
use gametree_core::engines::sample::{self, Plan, Sums};
use gametree_core::engines::{expand, merge, positions, solve, sweep};
use gametree_core::games::{ConnectFour, NoughtsAndCrosses, Shape, Subtraction};
use gametree_core::runtime::bits::Wide;
use gametree_core::store::graph::Graph;
use gametree_core::{Move, Tally};
use num_bigint::BigUint;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::call::Settings;

/// Declares the compiled games, and `compiled!`, which runs the same code on any one of them.
macro_rules! compiled_games {
    ($($variant:ident($game:ty)),*) => {
        enum Source {
            $($variant(Box<$game>),)*
            Python(Py<PyAny>),
        }

        $(impl From<$game> for Engine {
            fn from(game: $game) -> Self {
                Self(Source::$variant(Box::new(game)))
            }
        })*

        macro_rules! compiled {
            ($engine:ident, $py:ident, $settings:ident, |$rules:ident, $job:ident| $work:expr) => {
                match &$engine.0 {
                    $(Source::$variant(game) => {
                        let $rules = &**game;
                        $settings.detached($py, |$job| $work)
                    })*
                    Source::Python(_) => Err(PyTypeError::new_err("explore Python rules first")),
                }
            };
        }
    };
}

compiled_games!(
    Crosses16(NoughtsAndCrosses<u16>),
    Crosses32(NoughtsAndCrosses<u32>),
    Crosses64(NoughtsAndCrosses<u64>),
    CrossesWide(NoughtsAndCrosses<Wide>),
    Connect32(ConnectFour<u32>),
    Connect64(ConnectFour<u64>),
    ConnectWide(ConnectFour<Wide>),
    Subtraction(Subtraction),
    Graph(Graph)
);

/// Like `compiled!`, for the engines that can also run straight on Python rules.
macro_rules! any_game {
    ($engine:ident, $py:ident, $settings:ident, |$game:ident, $job:ident| $work:expr) => {
        match &$engine.0 {
            Source::Python(rules) => $settings.interpreted(rules.bind($py), |$game, $job| $work),
            _ => compiled!($engine, $py, $settings, |$game, $job| $work),
        }
    };
}

/// Rows, columns, k, and the cells that each player has marked.
#[derive(FromPyObject)]
struct Board(usize, usize, usize, Vec<usize>, Vec<usize>);

impl Board {
    fn shape(&self) -> Shape {
        Shape { rows: self.0, cols: self.1, k: self.2 }
    }
}

/// The fields of `gametree._sampling.Plan`, in order.
#[derive(FromPyObject)]
struct PlanFields(u64, u64, u64, u64, u64, Option<usize>, usize, Option<f64>);

/// Nodes by depth, leaves by depth, and outcomes.
type Counts<'py> = (Bound<'py, PyTuple>, Bound<'py, PyTuple>, Bound<'py, PyTuple>);
type Arrays<'py> = (Bound<'py, PyArray1<i32>>, Bound<'py, PyArray1<i32>>, Bound<'py, PyArray1<u8>>);

#[pyclass(frozen, module = "gametree._native")]
pub struct Engine(Source);

#[pymethods]
impl Engine {
    #[staticmethod]
    fn noughts_and_crosses(board: Board) -> Self {
        let (shape, Board(.., first, second)) = (board.shape(), &board);
        match shape.cells() {
            ..=16 => NoughtsAndCrosses::<u16>::new(shape, first, second).into(),
            17..=32 => NoughtsAndCrosses::<u32>::new(shape, first, second).into(),
            33..=64 => NoughtsAndCrosses::<u64>::new(shape, first, second).into(),
            _ => NoughtsAndCrosses::<Wide>::new(shape, first, second).into(),
        }
    }

    #[staticmethod]
    fn connect_four(board: Board) -> Self {
        let (shape, Board(.., first, second)) = (board.shape(), &board);
        match shape.cells() {
            ..=32 => ConnectFour::<u32>::new(shape, first, second).into(),
            33..=64 => ConnectFour::<u64>::new(shape, first, second).into(),
            _ => ConnectFour::<Wide>::new(shape, first, second).into(),
        }
    }

    #[staticmethod]
    fn subtraction(counter: u64, player: u32, takes: Vec<u64>, misere: bool) -> Self {
        Subtraction::new(counter, player, takes, misere).into()
    }

    #[staticmethod]
    fn tree(parents: PyReadonlyArray1<i32>, kinds: PyReadonlyArray1<u8>) -> PyResult<Self> {
        Ok(Graph::from_tree(parents.as_slice()?, kinds.as_slice()?).into())
    }

    #[staticmethod]
    fn python(rules: Py<PyAny>) -> Self {
        Self(Source::Python(rules))
    }

    /// The graph of some Python rules' positions.
    #[staticmethod]
    fn explore(
        rules: &Bound<PyAny>,
        max_depth: Option<usize>,
        max_positions: usize,
        allow_cycles: bool,
        settings: Settings,
    ) -> PyResult<Self> {
        let graph = settings.interpreted(rules, |game, job| {
            Graph::explore(game, max_depth, max_positions, allow_cycles, job)
        });
        graph.map(Self::from)
    }

    #[staticmethod]
    fn sweep(
        py: Python,
        board: Board,
        max_depth: Option<usize>,
        settings: Settings,
    ) -> PyResult<Counts> {
        let (shape, Board(.., first, second)) = (board.shape(), &board);
        counts(py, settings.detached(py, |job| sweep::count(shape, first, second, max_depth, job))?)
    }

    fn enumerate<'py>(
        &self,
        py: Python<'py>,
        max_depth: Option<usize>,
        settings: Settings,
    ) -> PyResult<Counts<'py>> {
        let pace = if let Source::Python(_) = self.0 { Pace::INTERPRETED } else { Pace::COMPILED };
        let level = Level::new();
        counts(
            py,
            any_game!(self, py, settings, |game, job| enumerate::count(
                game, max_depth, pace, level, job
            ))?,
        )
    }

    fn merge<'py>(
        &self,
        py: Python<'py>,
        max_depth: Option<usize>,
        settings: Settings,
    ) -> PyResult<Counts<'py>> {
        counts(py, compiled!(self, py, settings, |game, job| merge::count(game, max_depth, job))?)
    }

    /// Positions by depth, the number of terminal ones, and whether that is all of them.
    fn positions(
        &self,
        py: Python,
        symmetry: bool,
        max_depth: Option<usize>,
        settings: Settings,
    ) -> PyResult<(Vec<usize>, usize, bool)> {
        let found = compiled!(self, py, settings, |game, job| positions::count(
            game, symmetry, max_depth, job
        ))?;
        Ok((found.by_depth, found.terminal, !found.is_truncated))
    }

    fn values(&self, py: Python, paths: Vec<Vec<usize>>, settings: Settings) -> PyResult<Vec<f64>> {
        any_game!(self, py, settings, |game, job| solve::values(game, &paths, job))
    }

    /// One row for each batch, with the fields of `gametree._statistics.Batch`.
    fn sample(
        &self,
        py: Python,
        method: &str,
        plan: PlanFields,
        settings: Settings,
    ) -> PyResult<Vec<[f64; 9]>> {
        let PlanFields(seed, samples, batches, first, stop, max_depth, guard, seconds) = plan;
        let time_limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let plan =
            &Plan { seed, samples, batches, share: first..stop, max_depth, guard, time_limit };
        let batches = match method {
            "uniform" => {
                compiled!(self, py, settings, |game, job| sample::uniform(game, plan, job))
            }
            "playout" => {
                any_game!(self, py, settings, |game, job| sample::playout(game, plan, job))
            }
            "knuth" => any_game!(self, py, settings, |game, job| sample::knuth(game, plan, job)),
            _ => any_game!(self, py, settings, |game, job| sample::population(game, plan, job)),
        }?;
        let row = |sums: Sums| {
            let Sums {
                log_scale,
                parents,
                children,
                ends,
                depths,
                leaves,
                squares,
                draws,
                guarded,
            } = sums;
            [log_scale, parents, children, ends, depths, leaves, squares, draws, f64::from(guarded)]
        };
        Ok(batches.into_iter().map(row).collect())
    }

    fn games(
        &self,
        py: Python,
        count: u64,
        seed: u64,
        settings: Settings,
    ) -> PyResult<Vec<Vec<Move>>> {
        compiled!(self, py, settings, |game, job| sample::games(game, count, seed, job))
    }

    /// Parents, depths and kinds. NumPy takes over the vectors without copying them.
    fn expand<'py>(
        &self,
        py: Python<'py>,
        max_depth: Option<usize>,
        max_nodes: usize,
        settings: Settings,
    ) -> PyResult<Arrays<'py>> {
        let tree = any_game!(self, py, settings, |game, job| expand::expand(
            game, max_depth, max_nodes, job
        ))?;
        Ok((
            tree.parents.into_pyarray(py),
            tree.depths.into_pyarray(py),
            tree.kinds.into_pyarray(py),
        ))
    }
}

fn counts(py: Python, tally: Tally) -> PyResult<Counts> {
    // The general conversion goes through bytes, which shows in a call of microseconds.
    let integer = |count: &BigUint| match u64::try_from(count) {
        Ok(small) => Ok(small.into_pyobject(py)?),
        Err(_) => count.into_pyobject(py),
    };
    let tuple = |counts: &[BigUint]| {
        PyTuple::new(py, counts.iter().map(integer).collect::<PyResult<Vec<_>>>()?)
    };
    Ok((tuple(&tally.nodes)?, tuple(&tally.leaves)?, tuple(&tally.outcomes)?))
}
