//! Errors as Python's exceptions, and the other way round.

use std::io;

use gametree_core::Error;
use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(gametree._base.errors, InvalidGameError);
import_exception!(gametree._base.errors, OptionError);
import_exception!(gametree._base.errors, TooLargeError);
import_exception!(gametree._base.errors, UnboundedTreeError);
import_exception!(gametree._base.errors, WorkdirError);

/// `game` words a cycle in its own moves, and `remedy` ends the message of a `TooLargeError`.
pub fn exception(error: Error, game: &Bound<PyAny>, remedy: &str) -> PyErr {
    match error {
        Error::Raised(ref cause) if let Some(raised) = cause.downcast_ref::<PyErr>() => {
            raised.clone_ref(game.py())
        }
        Error::Raised(ref cause) if let Some(failure) = cause.downcast_ref::<io::Error>() => {
            PyOSError::new_err((failure.raw_os_error(), failure.to_string()))
        }
        Error::Damaged(_) => WorkdirError::new_err(format!(
            "{error}. Restore it from a copy, or empty the folder to start again."
        )),
        Error::Cycle { path, start } => game
            .call_method1("_cycle_error", (path, start))
            .map_or_else(|worse| worse, PyErr::from_value),
        Error::Unsuitable(reason) => InvalidGameError::new_err(reason),
        Error::CycleWithChance => UnboundedTreeError::new_err(error.to_string()),
        Error::OtherGames { .. } => OptionError::new_err(error.to_string()),
        _ => TooLargeError::new_err(format!("{error}. {remedy}")),
    }
}

pub fn wrong_answer(method: &str, answer: &Bound<PyAny>, wanted: &str) -> PyErr {
    InvalidGameError::new_err(format!("{method}() returned {answer:?}; it must return {wanted}"))
}
