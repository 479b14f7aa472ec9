"""Turns independent batches of samples into estimates with confidence intervals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from .._base.numbers import power_of_ten
from .._native import student_t
from .._results.estimate import Estimate, Interval

_LN10 = math.log(10)
_ENOUGH_EFFECTIVE_SAMPLES = {"population": 20, "knuth": 200}
_BIASES = {
    "uniform": "The size is BF^TD, which is only an approximation even when BF and TD are right.",
    "playout": "Random games are an unfair sample that favours short games, so all is biased.",
}


class Batch(NamedTuple):
    """The fields of `Sums` in rust/core/src/engines/sample/sums.rs, which says what they mean."""

    log_scale: float
    parents: float
    children: float
    ends: float
    depths: float
    leaves: float
    squares: float
    draws: float
    guarded: bool


class _Figure(NamedTuple):
    """An estimate's natural logarithm, and how far each batch pulls that up or down."""

    log: float
    pulls: list[float]


def summarise(
    batches: Sequence[Batch],
    method: str,
    samples: int,
    seed: int,
    confidence: float,
    max_depth: int | None,
) -> Estimate:
    log_scale = max(batch.log_scale for batch in batches)
    scales = [math.exp(batch.log_scale - log_scale) for batch in batches]

    def total(name: str) -> _Figure:
        amounts = [getattr(b, name) * scale for b, scale in zip(batches, scales, strict=True)]
        return _total(amounts, log_scale)

    draws = _total([batch.draws for batch in batches], 0)
    branching = _ratio(total("children"), total("parents"))
    depth = _ratio(total("depths"), total("ends"))
    naive = _power(branching, depth)
    if method in _BIASES:
        size = leaves = naive
    else:
        size = _plus_one(_ratio(total("children"), draws))
        leaves = _ratio(total("leaves"), draws)

    ends = math.fsum(b.ends * scale for b, scale in zip(batches, scales, strict=True))
    squares = math.fsum(b.squares * scale**2 for b, scale in zip(batches, scales, strict=True))
    effective = ends**2 / squares if squares else 0.0
    is_guarded = any(batch.guarded for batch in batches)
    return Estimate(
        tree_size=_interval(size, confidence, is_open=is_guarded),
        leaves=_interval(leaves, confidence, is_open=is_guarded),
        branching_factor=_interval(branching, confidence),
        tree_depth=_interval(depth, confidence, is_open=is_guarded),
        naive_size=_interval(naive, confidence, is_open=is_guarded),
        effective_samples=effective,
        samples=samples,
        seed=seed,
        method=method,
        confidence=confidence,
        max_depth=max_depth,
        caveats=_caveats(method, effective, is_guarded),
    )


def _caveats(method: str, effective: float, is_guarded: bool) -> tuple[str, ...]:
    caveats = [_BIASES[method]] if method in _BIASES else []
    if is_guarded:
        caveats.append(
            "Sampling ran into the depth guard, so the tree may be unbounded and the figures "
            "describe its top at best. Pass max_depth."
        )
    elif effective < _ENOUGH_EFFECTIVE_SAMPLES.get(method, 0) - 1e-6:
        caveats.append(
            f"A few samples carry the weight ({effective:.1f} in effect), so the intervals may "
            f"miss. Take more samples{' or use population' if method == 'knuth' else ''}."
        )
    return tuple(caveats)


def _total(amounts: list[float], log_scale: float) -> _Figure:
    whole = math.fsum(amounts)
    if whole == 0:
        return _Figure(-math.inf, [0.0] * len(amounts))
    return _Figure(math.log(whole) + log_scale, [a / whole - 1 / len(amounts) for a in amounts])


def _ratio(top: _Figure, bottom: _Figure) -> _Figure:
    if top.log == -math.inf:
        return top
    return _Figure(
        top.log - bottom.log, [a - b for a, b in zip(top.pulls, bottom.pulls, strict=True)]
    )


def _power(base: _Figure, exponent: _Figure) -> _Figure:
    if base.log == -math.inf:
        return _Figure(0.0, base.pulls)
    power, pairs = math.exp(exponent.log), zip(base.pulls, exponent.pulls, strict=True)
    return _Figure(power * base.log, [power * (a + base.log * b) for a, b in pairs])


def _plus_one(figure: _Figure) -> _Figure:
    log = max(figure.log, 0) + math.log1p(math.exp(-abs(figure.log)))
    return _Figure(log, [pull * math.exp(figure.log - log) for pull in figure.pulls])


def _interval(figure: _Figure, confidence: float, *, is_open: bool = False) -> Interval:
    """Student's interval on the logarithm, by the delta method. An open one has no upper end."""
    count, margin = len(figure.pulls), math.inf
    if count > 1:
        error = math.sqrt(math.fsum(pull**2 for pull in figure.pulls) * count / (count - 1))
        margin = error * student_t(min((1 + confidence) / 2, 1 - 1e-15), count - 1)
    if figure.log == -math.inf:
        logs = [-math.inf, -math.inf, math.inf if is_open or count == 1 else -math.inf]
    else:
        # Even batches that agree to the last digit have been rounded.
        margin += 1e-13 * (3 + abs(figure.log)) ** 2
        logs = [figure.log, figure.log - margin, math.inf if is_open else figure.log + margin]
    log10s = [log / _LN10 for log in logs]
    return Interval(*map(power_of_ten, log10s), *log10s)
