"""Othello, Hex, Kalah and chess: perft, mcts and estimates."""

import math
import subprocess
import warnings

import gametree as gt
import pyspiel
import pytest
from measures import alone, in_turns, timed
from support import KNOWN_GAMES, ROOT

# The nodes at each depth.
OTHELLO = [1, *KNOWN_GAMES["othello"]["perft"]]
CHESS = [1, *KNOWN_GAMES["chess"]["perft"]]


def enumerated(game, depth):
    return lambda: timed(lambda: gt.perft(game, depth=depth, method="enumerate", threads=1))


def bare_generator():
    command = ["cargo", "bench", "--quiet", "--package", "gametree-core", "--bench", "bare_chess"]
    nodes, seconds = subprocess.check_output(command, cwd=ROOT).split()
    return int(nodes), float(seconds)


def test_othello_perft(board, unit):
    [(nodes, seconds)] = in_turns(enumerated(gt.Othello(), 11), rounds=3)
    assert nodes == OTHELLO[11]
    board.add("Othello perft 11, enumerate", seconds / unit, " units", at_most=1, times=[seconds])


def test_chess_perft(board, unit):
    game = gt.from_chess(draws=False)
    (nodes, ours), (bare, theirs) = in_turns(enumerated(game, 6), bare_generator, rounds=3)
    assert nodes == bare == CHESS[6]
    job = "chess perft 6, enumerate"
    board.add(job, ours / unit, " units", at_most=1, times=[ours])
    board.add(
        f"{job}: time against cozy-chess", ours / theirs, "x", at_most=1.1, times=[ours, theirs]
    )


@pytest.mark.parametrize(
    ("game", "depth", "counts"),
    [("from_chess(draws=False)", 7, CHESS), ("from_chess()", 7, CHESS), ("Othello()", 13, None)],
)
def test_perft_with_merging(board, unit, game, depth, counts):
    nodes, seconds, memory = alone(f"gt.perft(gt.{game}, depth={depth}, threads=1)")
    # The known figures stop short of that depth of Othello, so a walk with no table checks it.
    assert nodes == (
        counts[depth] if counts else gt.perft(gt.Othello(), depth=13, method="enumerate")
    )
    job = f"perft {depth} of {game}, auto, one thread"
    board.add(job, seconds / unit, " units", at_most=8, times=[seconds])
    board.add(f"{job}: extra memory", memory / 1e9, " GB", at_most=4)


@pytest.mark.parametrize(
    ("game", "name", "target"),
    [(gt.Othello(), "othello", 100), (gt.Hex(), "hex(board_size=11)", 30)],
)
def test_mcts(board, game, name, target, simulations=10_000):
    rules, playouts = pyspiel.load_game(name), pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(rules, playouts, 2.0, simulations, 1000, False, 1, False)
    (found, ours), (_, theirs) = in_turns(
        lambda: timed(lambda: gt.mcts(game, simulations=simulations, seed=1), seconds=0.2),
        lambda: timed(lambda: bot.step(rules.new_initial_state())),
        rounds=2,
    )
    assert sum(found.visits.values()) == simulations
    job = f"mcts, {game}: against OpenSpiel's C++ bot"
    board.add(job, theirs / ours, "x", at_least=target, times=[ours, theirs])


@pytest.mark.parametrize(("game", "factor"), [(gt.Othello(), 1.05), (gt.Hex(), 2), (gt.Kalah(), 2)])
def test_estimates_in_five_seconds(board, game, factor):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "unreliable estimate")
        found = gt.estimate(game, seconds=5, seed=1)
    size = found.tree_size
    width = max(size.high / size.value, size.value / size.low) if found.reliable else math.inf
    board.add(f"estimate of {game} in 5 s: the interval's longer arm", width, "x", at_most=factor)


@pytest.mark.filterwarnings("ignore:unreliable estimate")
@pytest.mark.parametrize(
    ("name", "game", "counts"),
    [("chess", gt.from_chess(draws=False), CHESS), ("Othello", gt.Othello(), OTHELLO)],
)
def test_coverage_at_depth_10(board, name, game, counts, seeds=200):
    found = (gt.estimate(game, max_depth=10, samples=4000, seed=seed) for seed in range(seeds))
    held = sum(e.tree_size.low <= sum(counts[:11]) <= e.tree_size.high for e in found)
    job = f"{name} to depth 10: 95% intervals that hold the size, of {seeds}"
    board.add(job, 100 * held / seeds, "%", at_least=90)
