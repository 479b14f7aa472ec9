"""The searches, beside OpenSpiel's and aima's."""

import gametree as gt
import pyspiel
import pytest
from aima3 import games as aima_games
from aima3 import search as aima
from measures import alone, in_turns, timed
from open_spiel.python.algorithms.minimax import alpha_beta_search

KORFS_FIRST = (14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3)
UNSOLVABLE = (0, 2, 1, 3, 4, 5, 6, 7, 8)


def side_by_side(ours, theirs):
    return in_turns(lambda: timed(ours, seconds=0.2), lambda: timed(theirs), rounds=3)


def bot(simulations, seed):
    game, playouts = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, playouts, 2.0, simulations, 1000, False, seed, False)


def test_mcts_speed(board):
    start = pyspiel.load_game("connect_four").new_initial_state()
    (found, ours), (_, theirs) = side_by_side(
        lambda: gt.mcts(gt.ConnectFour(), simulations=20_000, seed=1),
        lambda: bot(20_000, 1).step(start),
    )
    assert (found.move, sum(found.visits.values())) == (3, 20_000)
    job = "mcts, Connect Four: against OpenSpiel's C++ bot"
    board.add(job, theirs / ours, "x", at_least=20, times=[ours, theirs])


def test_mcts_strength(board, games=200, simulations=1000):
    points = 0
    for number in range(games):
        rival, side = bot(simulations, number), number % 2
        state = pyspiel.load_game("connect_four").new_initial_state()
        while not state.is_terminal():
            if state.current_player() == side:
                game, seed = gt.ConnectFour().after(*state.history()), 100 * number
                found = gt.mcts(game, simulations=simulations, seed=seed + state.move_number())
                state.apply_action(found.move)
            else:
                state.apply_action(rival.step(state))
        assert gt.count(gt.ConnectFour().after(*state.history())).tree_size == 1
        points += (state.returns()[side] + 1) / 2
    job = f"mcts: points in {games} games against that bot, at {simulations:,} simulations"
    board.add(job, 100 * points / games, "%", at_least=45)


def test_mcts_memory(board):
    # On this board nearly every simulation adds a node. The difference leaves out fixed costs.
    call = "gt.mcts(gt.NoughtsAndCrosses(7, 7, 4), simulations={}, seed=1).simulations"
    (few, _, small), (many, _, large) = (alone(call.format(n)) for n in (10**6, 3 * 10**6))
    assert many - few == 2 * 10**6
    board.add("mcts: memory for each node", round((large - small) / (many - few)), " B", at_most=32)


def test_minimax(board):
    game, crosses = pyspiel.load_game("tic_tac_toe"), gt.NoughtsAndCrosses()
    (found, ours), ((value, _), theirs) = side_by_side(
        lambda: gt.minimax(crosses), lambda: alpha_beta_search(game)
    )
    assert (found.value, found.nodes) == (value, 18_297)
    job = "minimax, noughts and crosses: against OpenSpiel's alpha-beta"
    board.add(job, theirs / ours, "x", at_least=200, times=[ours, theirs])


def test_ida_star(board, unit):
    found, seconds = timed(lambda: gt.search(gt.SlidingPuzzle(KORFS_FIRST), method="ida*"), 2)
    assert found.cost == 57
    board.add("IDA*, Korf's first 15-puzzle", seconds / unit, " units", at_most=4, times=[seconds])


def test_a_whole_8_puzzle(board, unit):
    found, seconds = timed(lambda: gt.search(gt.SlidingPuzzle(UNSOLVABLE)), seconds=0.5)
    expanded, _, memory = alone(f"gt.search(gt.SlidingPuzzle({UNSOLVABLE})).expanded")
    assert found.expanded == expanded == 181_440
    job = "breadth-first search of a whole 8-puzzle"
    board.add(job, seconds / unit, " units", at_most=0.05, times=[seconds])
    board.add(f"{job}: extra memory", memory / 1e6, " MB", at_most=20)


class Puzzle(aima.Problem):
    """The 8-puzzle as a student would write it for aima."""

    def actions(self, state):
        gap = state.index(0)
        allowed = (-3, gap > 2), (3, gap < 6), (-1, gap % 3 > 0), (1, gap % 3 < 2)
        return [step for step, is_allowed in allowed if is_allowed]

    def result(self, state, step):
        gap, tiles = state.index(0), list(state)
        tiles[gap], tiles[gap + step] = tiles[gap + step], 0
        return tuple(tiles)

    def h(self, node):
        return sum(0 != tile != cell for cell, tile in enumerate(node.state))


# aima's depth-first graph search takes the last move first, so it would not do the same work.
PEERS = {
    "bfs": ({}, aima.breadth_first_search),
    "bfs, as a tree": ({"graph": False}, aima.breadth_first_tree_search),
    "dfs to depth 10": (
        {"method": "dfs", "graph": False, "max_depth": 10},
        lambda problem: aima.depth_limited_search(problem, 10),
    ),
    "ids": ({"method": "ids", "graph": False}, aima.iterative_deepening_search),
    "ucs": ({"method": "ucs"}, aima.uniform_cost_search),
    "greedy": ({"method": "greedy"}, lambda p: aima.greedy_best_first_graph_search(p, p.h)),
    "a*": ({"method": "a*"}, aima.astar_search),
}
# From the first, A* generates only 60 nodes, so it measures the fixed cost of a call.
STARTS = {10: (3, 2, 5, 6, 4, 1, 7, 8, 0), 18: (2, 5, 4, 3, 0, 6, 7, 8, 1)}


@pytest.mark.parametrize(("name", "moves"), [*((name, 10) for name in PEERS), ("a*", 18)])
def test_a_problem_in_python(board, name, moves):
    options, peer = PEERS[name]
    problem = Puzzle(STARTS[moves], tuple(range(9)))
    (found, ours), (node, theirs) = side_by_side(
        lambda: gt.search(gt.from_aima(problem), **options), lambda: peer(problem)
    )
    assert gt.from_aima(problem).after(*found.moves).initial_state() == node.state
    assert name == "greedy" or found.cost == node.path_cost == moves
    job = f"{name}, an 8-puzzle of {moves} moves in Python: against aima"
    board.add(job, theirs / ours, "x", at_least=1, times=[ours, theirs])


def test_a_game_in_python(board):
    game = aima_games.TicTacToe()
    (found, ours), (move, theirs) = side_by_side(
        lambda: gt.minimax(gt.from_aima(game)),
        lambda: aima_games.alphabeta_search(game.initial, game),
    )
    assert (found.move, found.nodes) == (move, 18_297)
    job = "minimax, aima's noughts and crosses: against aima"
    board.add(job, theirs / ours, "x", at_least=1, times=[ours, theirs])
