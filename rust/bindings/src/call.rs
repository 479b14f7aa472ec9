//! Runs an engine on Python's behalf: the GIL, Ctrl-C, progress and exceptions.

use std::sync::OnceLock;

use gametree_core::{Error, Job, Result};
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::python_game::{PythonGame, Rules};

import_exception!(gametree._errors, InvalidGameError);
import_exception!(gametree._errors, TooLargeError);

/// Threads, the memory limit, a callable for progress, and what to try if the job is too large.
#[derive(FromPyObject)]
pub struct Settings(Option<usize>, Option<usize>, Option<Py<PyAny>>, Py<PyAny>);

/// The first thing that went wrong where an engine cannot be handed an error.
#[derive(Default)]
pub struct Failure(OnceLock<std::result::Result<PyErr, Error>>);

impl Failure {
    pub fn raised(&self, exception: PyErr) {
        self.0.get_or_init(|| Ok(exception));
    }

    pub fn refused(&self, error: Error) {
        self.0.get_or_init(|| Err(error));
    }

    pub fn has_happened(&self) -> bool {
        self.0.get().is_some()
    }
}

impl Settings {
    /// Runs `work` with the GIL released.
    pub fn detached<R: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Job) -> Result<R> + Send,
    ) -> PyResult<R> {
        let failure = Failure::default();
        let watcher = |share_done| self.watch(share_done, &failure);
        let result = py.detach(|| work(&Job::new(self.0, self.1, &watcher)));
        self.conclude(py, result, failure, None)
    }

    /// Runs `work` on rules written in Python. They need the GIL, so it gets one thread.
    pub fn interpreted<R>(
        &self,
        rules: &Bound<PyAny>,
        work: impl FnOnce(&PythonGame, &Job) -> Result<R>,
    ) -> PyResult<R> {
        let (failure, fields) = (Failure::default(), rules.extract::<Rules>()?);
        let watcher = |share_done| self.watch(share_done, &failure);
        let result = {
            let job = Job::new(Some(1), self.1, &watcher).watching_process();
            work(&PythonGame::new(rules.py(), &fields, &failure, &job), &job)
        };
        self.conclude(rules.py(), result, failure, Some(rules))
    }

    fn watch(&self, share_done: f64, failure: &Failure) -> Result<()> {
        Python::attach(|py| {
            // Rules written in C never give other threads a turn by themselves.
            py.detach(|| ());
            py.check_signals()?;
            self.2.as_ref().map(|progress| progress.call1(py, (share_done,))).transpose().map(drop)
        })
        .map_err(|exception| {
            failure.raised(exception);
            Error::Stopped
        })
    }

    fn conclude<R>(
        &self,
        py: Python,
        result: Result<R>,
        failure: Failure,
        rules: Option<&Bound<PyAny>>,
    ) -> PyResult<R> {
        let error = match (failure.0.into_inner(), result) {
            (None, Ok(result)) => return Ok(result),
            (Some(Ok(exception)), _) => return Err(exception),
            (Some(Err(error)), _) | (None, Err(error)) => error,
        };
        Err(match (error, rules) {
            (Error::Cycle { path, start }, Some(rules)) => {
                PyErr::from_value(rules.call_method1("cycle_error", (path, start))?)
            }
            (error @ Error::ManyPlayers, _) => InvalidGameError::new_err(error.to_string()),
            (error, _) => TooLargeError::new_err(format!("{error}. {}", self.3.bind(py))),
        })
    }
}
