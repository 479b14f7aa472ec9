"""Searches a game for one player for a goal."""

from .._base import arguments
from .._engine.backend import backend
from .._engine.work import Progress, Work
from .._game import problem
from .._game.game import Game
from .._game.rules import Rules
from .._results.searches import Search
from . import traces

_TRY_DEEPENING = 'Try max_nodes, or "ids" or "ida*" with no trace, which hold only one path.'


def search(
    game: Game,
    *,
    method: str = "bfs",
    graph: bool = True,
    heuristic: problem.Heuristic | None = None,
    max_depth: int | None = None,
    max_nodes: int | None = None,
    trace: bool = False,
    threads: int | None = None,
    memory_limit: int | None = None,
    progress: Progress = None,
) -> Search:
    """Find moves that lead to a goal: a finished state with a positive payoff.

    `method` is "bfs", "dfs", "ids", "ucs", "greedy", "a*" or "ida*". `graph` drops positions that
    were reached before. `heuristic`, a function of the state, replaces the game's own. The search
    stops after generating `max_nodes`: by default 10**10, or 10**7 where it has to call Python.
    """
    problem.check_is_problem(game, method, heuristic)
    graph, trace = arguments.flag("graph", graph), traces.wanted(trace)
    max_depth = arguments.depth(max_depth)
    if max_nodes is not None:
        max_nodes = arguments.integer("max_nodes", max_nodes, 0)

    def adapt(game: Game, rules: Rules) -> Rules:
        rules = problem.as_problem(game, rules, heuristic)
        return rules if trace else game._quicker_to_search(rules)

    with Work(threads, memory_limit, progress, _TRY_DEEPENING) as work:
        is_users = heuristic is not None or problem.has_users_figures(game)
        needs_python = is_users and method not in problem.UNINFORMED
        engine = backend(game, adapt, needs_python=needs_python)
        if is_futile := problem.is_futile(game, method, graph):
            max_nodes, max_depth = 0, 0
        elif max_nodes is None:
            is_slow = engine.is_interpreted
            max_nodes = problem.MOST_NODES_OF_PYTHON if is_slow else problem.MOST_NODES
        found = engine.search(method, graph, max_depth, max_nodes, trace, work)
    places, limit = found["places"], None if is_futile else found["limit"]
    moves, cost = (None, None) if places is None else problem.follow(game, places)
    counts = found["generated"], found["expanded"], found["peak_frontier"]
    tree = traces.tree_of(found["trace"], game, "search", places)
    return Search(moves, cost, *counts, limit is None, tree, limit)
