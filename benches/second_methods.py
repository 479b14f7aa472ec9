"""Checks a census of a built-in game by methods other than the one that made it."""

import math

import gametree as gt
from known_figures import require, totals

# A tree is counted twice in full if it has few enough nodes, or is of a small enough board.
ENUMERATED_NODES = 10**10
MERGED_NODES = 10**12
MERGED_CELLS = 20
# Any other is recounted as far as a layer of this many boards, or in Connect Four to this depth.
MOST_BOARDS = 3 * 10**8
ENUMERATED_DEPTH = 12
# With under a hundred intervals in a run, a right count fails for under one seed in a thousand.
SAMPLING = {"method": "population", "samples": 200_000, "seed": 0, "confidence": 0.99999}
WIDEST_INTERVAL = 1.25


def confirm(game, census):
    """The names of the checks that the census of a whole tree passed. Fails if one does not."""
    is_board = isinstance(game, gt.NoughtsAndCrosses)
    methods = ["merge", "sweep"] if is_board else ["enumerate", "merge"]
    other = next(method for method in methods if method != census.method)
    if is_board:
        is_small = census.tree_size < MERGED_NODES or game.rows * game.cols <= MERGED_CELLS
    else:
        is_small = census.tree_size < ENUMERATED_NODES

    passed = [in_full(game, census, other)] if is_small else []
    if isinstance(game, gt.Subtraction):
        passed.append(by_plain_sums(game, census))
    elif not is_small:
        depth = affordable_depth(game.rows * game.cols) if is_board else ENUMERATED_DEPTH
        passed += [first_depths(game, census, other, depth), by_estimate(game, census)]
    return passed


def in_full(game, census, method):
    require(gt.count(game, method=method) == census, f"{game}: {method} gives another census")
    return method


def first_depths(game, census, method, depth):
    top = gt.count(game, method=method, max_depth=depth)
    require(
        top.nodes_by_depth == census.nodes_by_depth[: depth + 1]
        and top.leaves_by_depth == census.leaves_by_depth[: depth + 1],
        f"{game}: {method} gives other counts to depth {depth}",
    )
    return f"{method} to depth {depth}"


def affordable_depth(cells):
    """The last depth before the ways to place the marks pass MOST_BOARDS."""
    for depth in range(cells + 1):
        if math.comb(cells, depth) * math.comb(depth, depth // 2) > MOST_BOARDS:
            return depth - 1
    return cells


def by_estimate(game, census):
    estimate = gt.estimate(game, **SAMPLING)
    require(estimate.reliable, f"{game}: the estimate is unreliable")
    for name in "tree_size", "leaves", "tree_depth":
        interval, exact = getattr(estimate, name), getattr(census, name)
        require(
            interval.high <= WIDEST_INTERVAL * interval.low,
            f"{game}: {interval} is too wide to check {name}",
        )
        require(interval.low <= exact <= interval.high, f"{game}: {name} is outside {interval}")
    return "estimate"


def by_plain_sums(game, census):
    """The subtraction game: each counter's totals are sums over the counters that it can reach."""
    size, wins, losses, plies = [], [], [], []
    for counter in range(game.start + 1):
        below = [counter - move for move in game.moves if move <= counter]
        size.append(1 + sum(size[c] for c in below))
        # For the player to move, so they change places at each move.
        wins.append(sum(losses[c] for c in below) if below else int(game.misere))
        losses.append(sum(wins[c] for c in below) if below else int(not game.misere))
        # The lengths of all the games together, which depend on the counts at each depth.
        plies.append(sum(plies[c] + wins[c] + losses[c] for c in below))
    expected = {
        "tree_size": size[-1],
        "leaves": wins[-1] + losses[-1],
        "wins": wins[-1],
        "losses": losses[-1],
        "draws": 0,
    }
    found_plies = sum(depth * leaves for depth, leaves in enumerate(census.leaves_by_depth))
    require(
        totals(census) == expected and found_plies == plies[-1],
        f"{game}: plain sums give other totals",
    )
    return "plain sums"
