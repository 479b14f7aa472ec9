"""Adds a remedy to a refusal, where that remedy would help."""

from contextlib import suppress

from .._base.errors import TooLargeError
from .._native import Backend
from .work import Work


def suggest_workdir(refusal: TooLargeError, engine: Backend, max_depth: int | None) -> None:
    with suppress(TooLargeError):
        if "of memory" in str(refusal) and engine.is_worth_storing(max_depth, Work(1, None, None)):
            refusal.args = (f"{refusal} Or pass workdir=, a folder, to merge on disk.",)
