"""Recomputes the tables of docs/results.md, and fails if they differ. --write updates them.

Each figure is checked against tests/known-counts.json, and by a second method where one reaches.
"""

import json
import sys
from pathlib import Path

import gametree as gt

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/results.md"
KNOWN = json.loads((ROOT / "tests/known-counts.json").read_text())
TABLES_START = "## Noughts and crosses"

BOARDS = [
    (rows, cols, k) for rows in range(3, 7) for cols in range(rows, 7) for k in range(2, cols + 1)
]
BOARDS += [(3, 12, 3), (4, 9, 4), (7, 7, 7), (8, 8, 8)]
GAMES = {
    "noughts-and-crosses": [gt.NoughtsAndCrosses(*board) for board in BOARDS],
    "connect-four": [gt.ConnectFour(*board) for board in [(3, 4), (4, 4), (4, 5), (5, 5), (5, 6)]],
    "subtraction": [
        gt.Subtraction(21),
        gt.Subtraction(32),
        gt.Subtraction(93, (1, 2)),
        gt.Subtraction(200),
    ],
}


def row(kind, game):
    print(game, file=sys.stderr)
    is_board = kind == "noughts-and-crosses"
    census = gt.count(game, method="sweep" if is_board else "merge")
    support = "one method"
    if (is_board and game.rows * game.cols <= 20) or census.tree_size < 10**12:
        if gt.count(game, method="merge" if is_board else "enumerate") != census:
            sys.exit(f"two methods disagree on {game}")
        support = "two methods"

    figures = {"tree_size": census.tree_size, "leaves": census.leaves, **census.outcomes._asdict()}
    for entry in KNOWN:
        if entry["game"] == kind and type(game)(**entry["params"]) == game:
            if any(entry.get(name, figure) != figure for name, figure in figures.items()):
                sys.exit(f"{game} differs from known-counts.json")
            support += ", published" if "OEIS" in entry["source"] else ", separate program"

    if kind == "subtraction":
        name = f"from {game.start}, taking {' '.join(map(str, game.moves))}"
    else:
        name = f"{game.rows}×{game.cols}, k={game.k}"
    return f"| {name} | {support} | {' | '.join(map(str, figures.values()))} |"


def tables():
    lines = []
    for kind, games in GAMES.items():
        lines += [f"## {kind.replace('-', ' ').capitalize().replace('four', 'Four')}", ""]
        lines += ["| game | support | tree size | games | wins | losses | draws |"]
        lines += ["|---|---|--:|--:|--:|--:|--:|", *(row(kind, game) for game in games), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    page = PAGE.read_text("utf-8")
    fresh = page.partition(TABLES_START)[0] + tables()
    if "--write" in sys.argv:
        PAGE.write_text(fresh, "utf-8")
    elif fresh != page:
        sys.exit("docs/results.md differs from what was computed")
    print("Every figure agrees.")
