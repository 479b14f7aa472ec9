"""Counts a board of Connect Four in a work folder, and checks it. The same command resumes.

It prints the figures as JSON, and fails if the board is in docs/results.md with other figures.
"""

import argparse
import json
import resource
import shlex
import subprocess
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import gametree as gt
import second_methods
from known_figures import require, require_known, totals

ROOT = Path(__file__).parent.parent
PUBLISHED = gt.ConnectFour(5, 6)
PLAIN_DEPTH = 16


def by_plain_merging(game, census):
    command = shlex.split("cargo bench --quiet --package gametree-core --bench plain_merge --")
    sizes = map(str, [game.rows, game.cols, PLAIN_DEPTH])
    nodes, leaves = json.loads(subprocess.check_output([*command, *sizes], cwd=ROOT))
    ours = census.nodes_by_depth[: PLAIN_DEPTH + 1], census.leaves_by_depth[: PLAIN_DEPTH + 1]
    require(ours == (tuple(nodes), tuple(leaves)), f"{game}: whole boards give other counts")
    return f"plain merging to depth {PLAIN_DEPTH}"


def by_the_published_board():
    with tempfile.TemporaryDirectory() as folder:
        require_known(PUBLISHED, gt.count(PUBLISHED, workdir=folder))
    return "the published 5 by 6"


def costs(folder):
    lines = (folder / "steps.log").read_text("utf-8").splitlines()
    steps = [json.loads(line.partition(" ")[2]) for line in lines]
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return {
        "core_seconds": round(usage.ru_utime + usage.ru_stime),
        "memory": 1024 * usage.ru_maxrss,
        "disk": max(a["bytes"] + b["bytes"] for a, b in pairwise(steps)),
        "states": sum(step["states"] for step in steps),
        "widest": max(step["states"] for step in steps),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int)
    parser.add_argument("cols", type=int)
    parser.add_argument("workdir", type=Path)
    options = parser.parse_args()
    game, start = gt.ConnectFour(options.rows, options.cols), time.perf_counter()
    census = gt.count(game, workdir=options.workdir, progress=True)
    found = totals(census) | {"seconds": round(time.perf_counter() - start)}
    print(json.dumps(found | costs(options.workdir), indent=1), flush=True)

    checks = [by_plain_merging(game, census), second_methods.by_estimate(game, census)]
    print("It agrees with", ", ".join([*checks, by_the_published_board()]))
    page = (ROOT / "docs/results.md").read_text("utf-8")
    if f"large_records.py {game.rows} {game.cols}" in page:
        is_there = all(f" {figure} " in page for figure in totals(census).values())
        require(is_there, "docs/results.md has other figures")


if __name__ == "__main__":
    main()
