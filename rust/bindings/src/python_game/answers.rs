//! Reads what a game's methods return.

use gametree_core::Turn;
use pyo3::exceptions::PyOverflowError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyBytes, PyFloat, PyFrozenSet, PyInt, PyList, PyString, PyTuple, PyType,
};

use crate::failure::{TooLargeError, wrong_answer};

pub const MAX_MOVES: usize = 1_000_000;
const CHANCE: i64 = -1;

pub fn moves(answer: &Bound<PyAny>) -> PyResult<Vec<Py<PyAny>>> {
    let moves: Vec<_> = if let Ok(list) = answer.cast_exact::<PyList>() {
        list.iter().map(Bound::unbind).collect()
    } else if let Ok(moves) = answer.try_iter() {
        moves.take(MAX_MOVES + 1).map(|m| m.map(Bound::unbind)).collect::<PyResult<_>>()?
    } else {
        return Err(wrong_answer(
            "legal_moves",
            answer,
            "an iterable, empty when the game is over",
        ));
    };
    if moves.len() > MAX_MOVES {
        let message = format!("a position has more than the limit of {MAX_MOVES} legal moves");
        return Err(TooLargeError::new_err(message));
    }
    Ok(moves)
}

/// A payoff or an evaluation. One that is too large or too small for a float still keeps its sign.
pub fn value(method: &str, answer: &Bound<PyAny>) -> PyResult<f64> {
    let signed = |size: f64| Ok(if answer.gt(0)? { size } else { -size });
    match answer.extract::<f64>() {
        Ok(0.0) if answer.is_truthy()? => signed(f64::MIN_POSITIVE),
        Ok(payoff) if !payoff.is_nan() => Ok(payoff),
        Err(error) if error.is_instance_of::<PyOverflowError>(answer.py()) => signed(f64::MAX),
        _ => Err(wrong_answer(method, answer, "a number")),
    }
}

/// Small enough that the costs along any line of play have a finite sum.
pub fn cost(answer: &Bound<PyAny>) -> PyResult<f64> {
    match answer.extract() {
        Ok(cost @ 0.0..1e300) => Ok(cost),
        _ => Err(wrong_answer("cost", answer, "a finite number that is not negative")),
    }
}

pub fn heuristic(answer: &Bound<PyAny>) -> PyResult<f64> {
    match answer.extract() {
        Ok(guess @ 0.0..) => Ok(guess),
        _ => Err(wrong_answer("heuristic", answer, "a number that is not negative")),
    }
}

/// `None` says that the players take turns.
pub fn turn(answer: &Bound<PyAny>) -> PyResult<Option<Turn>> {
    match answer.extract::<Option<i64>>() {
        Ok(None) => Ok(None),
        Ok(Some(CHANCE)) => Ok(Some(Turn::Chance)),
        Ok(Some(player @ 0..=0xffff_ffff)) => Ok(Some(Turn::Player(player as u32))),
        _ => Err(wrong_answer("player", answer, "0, 1, ... or gametree.CHANCE")),
    }
}

/// Whether a value is made of numbers, strings and tuples alone, looking `levels` deep. Then it
/// cannot change, and `==` sees all of it.
pub fn is_plain(value: &Bound<PyAny>, levels: u32) -> bool {
    static ENUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let has_attributes = || value.hasattr(intern!(value.py(), "__dict__")).unwrap_or(true);
    if value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_none()
    {
        true
    } else if let Ok(items) = value.cast::<PyTuple>() {
        levels > 0
            && (value.is_exact_instance_of::<PyTuple>() || !has_attributes())
            && items.iter_borrowed().all(|item| is_plain(&item, levels - 1))
    } else if let Ok(items) = value.cast_exact::<PyFrozenSet>() {
        levels > 0 && items.iter().all(|item| is_plain(&item, levels - 1))
    } else {
        value.is_exact_instance_of::<PyBool>()
            || value.is_exact_instance_of::<PyFloat>()
            || value.is_exact_instance_of::<PyBytes>()
            || ENUM
                .import(value.py(), "enum", "Enum")
                .and_then(|e| value.is_instance(e))
                .unwrap_or(false)
    }
}
