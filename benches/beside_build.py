"""Times this build of gametree beside another one, to show what a change has cost or gained.

    python benches/beside_build.py OTHER_PYTHON [TEXT ...]

The builds take turns at each job, and each gives its best time. A ratio above 1 means that this
build is the slower. Fails if the builds' answers differ.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import time
import warnings
import zlib
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import gametree as gt
from build_jobs import JOBS

MOST_ROUNDS = 25
LEAST_SECONDS_A_TURN = 0.02
TOLERANCE = 1.05
# glibc keeps freed memory or not by the sizes that it has seen, so one job would speed up the next.
FIXED_MALLOC = {"MALLOC_MMAP_THRESHOLD_": str(30 << 20), "MALLOC_TRIM_THRESHOLD_": str(1 << 30)}
# What any two right builds agree on. They may choose other methods and other random numbers.
COMPARED = {
    gt.Census: lambda found: (found.nodes_by_depth, found.leaves_by_depth, found.outcomes),
    gt.Positions: lambda found: (found.by_depth, found.terminal),
    gt.Solution: lambda found: (found.value, found.distance),
    gt.Minimax: lambda found: (found.value, found.nodes),
    gt.Search: lambda found: (found.cost, found.expanded),
    gt.MonteCarlo: lambda found: found.simulations,
    gt.Estimate: lambda found: found.method,
    gt.Tree: len,
    int: int,
}


def serve():
    """Answers each job's name on standard input with a hash of its result and its best time."""
    warnings.filterwarnings("ignore", "unreliable estimate")
    print(json.dumps(str(Path(gt.__file__).parent)), flush=True)
    for line in sys.stdin:
        job, best = JOBS[line.strip()], math.inf
        end = time.perf_counter() + LEAST_SECONDS_A_TURN
        while (start := time.perf_counter()) < end:
            found = job()
            best = min(best, time.perf_counter() - start)
        answer = repr(COMPARED[type(found)](found))
        print(json.dumps([zlib.crc32(answer.encode()), best]), flush=True)


def reply(process, question=None):
    if question:
        print(question, file=process.stdin, flush=True)
    line = process.stdout.readline()
    if not line:
        sys.exit(f"{process.args[0]} failed at {question or 'the start'}")
    return json.loads(line)


@contextmanager
def serving(python):
    """A build in a process of its own: where it is installed, and a way to time a job there."""
    command = [*python, "-c", "import beside_build; beside_build.serve()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    folder, variables = Path(__file__).parent, os.environ | FIXED_MALLOC
    with subprocess.Popen(command, cwd=folder, env=variables, **pipes) as process:
        yield reply(process), partial(reply, process)


def measure(pythons, names, seconds):
    """For each job, each build's time in each round."""
    times = {name: ([], []) for name in names}
    start = time.perf_counter()
    for done in range(MOST_ROUNDS):
        if done and (time.perf_counter() - start) * (done + 1) / done > seconds:
            break
        # New processes each round, since where a process's memory lies affects its speed.
        with ExitStack() as stack:
            folders, builds = zip(*(stack.enter_context(serving(p)) for p in pythons), strict=True)
            if not done:
                print("this:  {}\nother: {}".format(*folders), flush=True)
            for name in names:
                runs = {side: builds[side](name) for side in (done % 2, 1 - done % 2)}
                if runs[0][0] != runs[1][0]:
                    sys.exit(f"the builds' answers differ: {name}")
                for side, (_, best) in runs.items():
                    times[name][side].append(best)
    return times


def report(times):
    width, ratios = max(map(len, times)), []
    print(f"{'job':{width}}  {'this, ms':>10} {'other, ms':>10}  ratio  median of rounds")
    for name, (ours, theirs) in times.items():
        ratio = min(ours) / min(theirs)
        typical = median(a / b for a, b in zip(ours, theirs, strict=True))
        # Noise seldom moves both figures at once.
        verdict = "  SLOWER" * (min(ratio, typical) > TOLERANCE)
        columns = f"{min(ours) * 1e3:10.3f} {min(theirs) * 1e3:10.3f}  {ratio:5.2f}  {typical:5.2f}"
        print(f"{name:{width}}  {columns}{verdict}")
        ratios.append(ratio)
    print(f"best of {len(ours)}; geometric mean of the ratios: {geometric_mean(ratios):.3f}")


def main():
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("python", type=Path, help="the interpreter that has the other build")
    parser.add_argument("texts", nargs="*", help="run only the jobs with one of these in the name")
    parser.add_argument("--seconds", type=float, default=70, help="the time to spend, at most")
    options = parser.parse_intermixed_args()
    names = [name for name in JOBS if any(text in name for text in options.texts or [""])]
    if not names:
        parser.error("no job has such a name. The jobs are:\n  " + "\n  ".join(JOBS))
    if not options.python.is_file():
        parser.error(f"{options.python} is not a file: give the other environment's bin/python")
    # Without -E, a PYTHONPATH would give the other interpreter this build.
    pythons = [sys.executable], [options.python.absolute(), "-E"]
    report(measure(pythons, names, options.seconds))


if __name__ == "__main__":
    main()
