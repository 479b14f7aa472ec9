"""Othello, Hex and Kalah, against known figures and against OpenSpiel's versions."""

import math
import random
from xml.etree import ElementTree

import gametree as gt
import pyspiel
import pytest
from gametree import reference
from support import KNOWN_GAMES


@pytest.mark.parametrize("method", ["auto", "enumerate", "merge"])
@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (gt.Othello(), KNOWN_GAMES["othello"]["perft"][:10]),
        (gt.Kalah(), KNOWN_GAMES["kalah"]["perft"]),
        (gt.Kalah(empty_capture=True), KNOWN_GAMES["kalah"]["perft_empty_capture"]),
        # No game of Hex can end so soon.
        (gt.Hex(), [math.perm(121, depth) for depth in (1, 2, 3)]),
        (gt.Hex(19), [math.perm(361, depth) for depth in (1, 2)]),
    ],
    ids=lambda value: repr(value) if isinstance(value, gt.Game) else "",
)
def test_known_perft(game, counts, method):
    assert [gt.perft(game, depth=d + 1, method=method) for d in range(len(counts))] == counts


@pytest.mark.parametrize("memory_limit", [20_000, 300_000, 5_000_000])
def test_perft_walks_what_it_has_no_room_to_merge(memory_limit):
    expected = KNOWN_GAMES["othello"]["perft"][9]
    assert gt.perft(gt.Othello(), depth=10, memory_limit=memory_limit) == expected


def test_the_smallest_othello():
    known, game = KNOWN_GAMES["othello"]["size_4"], gt.Othello(4)
    for method in "enumerate", "merge":
        census = gt.count(game, method=method)
        assert (census.tree_size, census.leaves) == (known["tree_size"], known["leaves"])
    assert gt.solve(game).value == gt.minimax(game).value == known["value"]
    depths = range(len(census.nodes_by_depth) + 1)
    counts = [gt.perft(game, depth=depth, method="enumerate") for depth in depths]
    assert counts == [*census.nodes_by_depth, 0]


def test_a_small_hex():
    known, game = KNOWN_GAMES["hex"]["size_3"], gt.Hex(3)
    census = gt.count(game)
    assert (census.tree_size, census.leaves) == (known["tree_size"], known["leaves"])
    assert census.outcomes == (known["wins"], known["leaves"] - known["wins"], 0)
    assert gt.positions(game).total == known["positions"]
    assert gt.solve(game.after(0)) == reference.solve(game.after(0))


def othello_cells(state):
    rows = [line[2:17:2] for line in str(state).splitlines() if line[:1].isdigit()]
    return "".join(rows).upper().replace("-", ".")


def othello_twin():
    return gt.Othello(), "othello", lambda _, move: 64 if move == "pass" else move


def hex_twin(size):
    return gt.Hex(size), f"hex(board_size={size})", lambda _, move: move


def kalah_twin():
    return gt.Kalah(), "mancala", lambda state, pit: 7 * state.player + pit + 1


@pytest.mark.parametrize(
    ("twins", "games"),
    [(othello_twin(), 12), (kalah_twin(), 25)]
    + [(hex_twin(size), 24 // size) for size in (2, 3, 8, 11, 12, 19)],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_states_equal_openspiels(twins, games):
    """The rules in Python are asked directly, and those in Rust through `perft` and `solve`."""
    (start, name, action), chooser = twins, random.Random(1)
    for _ in range(games):
        game, theirs = start, pyspiel.load_game(name).new_initial_state()
        while moves := game.legal_moves(state := game.initial_state()):
            assert [action(state, move) for move in moves] == theirs.legal_actions()
            assert game.player(state) == theirs.current_player()
            if name == "othello":
                assert state.cells == othello_cells(theirs)
            if name == "mancala":
                assert [state.holes[-1], *state.holes[:-1]] == theirs.observation_tensor(0)[:14]
            if len(moves) < 20 or chooser.random() < 0.1:
                replies = [len(theirs.child(a).legal_actions()) for a in theirs.legal_actions()]
                assert gt.perft(game, depth=2, method="enumerate") == sum(replies)
            move = chooser.choice(moves)
            theirs.apply_action(action(state, move))
            game = game.after(move)
        assert theirs.is_terminal()
        result = theirs.returns()[0]
        assert gt.count(game).outcomes == (result > 0, result < 0, result == 0)
        assert gt.solve(game).value == game.payoff(state)


def mean_of_random_games(game, state):
    """For player 0, exactly."""
    if moves := game.legal_moves(state):
        return sum(mean_of_random_games(game, game.play(state, m)) for m in moves) / len(moves)
    return game.payoff(state) * (1 - 2 * game.player(state))


def ending(game, plies, seed):
    chooser, moves, state = random.Random(seed), [], game.initial_state()
    while legal := game.legal_moves(state):
        moves.append(chooser.choice(legal))
        state = game.play(state, moves[-1])
    return game.after(*moves[:-plies])


@pytest.mark.parametrize(
    "game",
    [
        gt.Hex(3).after(0),
        gt.Hex(3).after(3, 1),
        ending(gt.Othello(4), 8, seed=1),
        ending(gt.Othello(), 7, seed=2),
    ],
)
def test_playouts_are_worth_what_random_games_are(game):
    """With as many simulations as moves, each move gets one playout."""
    root, runs = game.initial_state(), 1500
    moves, sign = game.legal_moves(root), 1 - 2 * game.player(root)
    results = [gt.mcts(game, simulations=len(moves), seed=seed).values for seed in range(runs)]
    for move in moves[:3]:
        payoffs = [values[move] for values in results]
        error = math.sqrt(sum(payoff**2 for payoff in payoffs)) / runs
        expected = sign * mean_of_random_games(game, game.play(root, move))
        assert abs(sum(payoffs) / runs - expected) <= 4 * error


@pytest.mark.parametrize("game", [gt.Othello(4), gt.Hex(3), gt.Kalah(3, 3), gt.Kalah(5, 1)])
def test_estimates_hold_the_exact_size(game):
    size = gt.count(game).tree_size
    intervals = [gt.estimate(game, samples=8000, seed=seed).tree_size for seed in range(10)]
    assert sum(interval.low <= size <= interval.high < 2 * size for interval in intervals) >= 8


def test_moves_as_people_write_them():
    assert gt.Othello().legal_moves(gt.Othello().initial_state()) == [19, 26, 37, 44]
    assert gt.Othello().after("d3", "C5") == gt.Othello().after(19, 34)
    assert gt.Hex().after("a1", "k11", "b3") == gt.Hex().after(0, 120, 23)
    assert gt.Kalah().after("2", "5") == gt.Kalah().after(2, 5)
    with pytest.raises(gt.IllegalMoveError, match=r"'pass' is illegal.*d3.*c4.*f5.*e6"):
        gt.Othello().after("pass")


def test_a_forced_pass_is_a_ply():
    game = gt.Othello().after("d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1")
    assert game.legal_moves(game.initial_state()) == ["pass"]
    assert gt.mcts(game, simulations=5, seed=1).move == "pass"
    assert gt.count(game, max_depth=4) == reference.count(game, max_depth=4)


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (gt.Othello(), 0),
        (gt.Othello(), 64),
        (gt.Othello(), "pass"),
        (gt.Hex(2).after(1), 1),
        (gt.Hex(2), -1),
        (gt.Kalah(), 6),
        (gt.Kalah().after(2), 2),
    ],
)
def test_illegal_moves(game, move):
    with pytest.raises(gt.IllegalMoveError, match=str(move)):
        game.play(game.initial_state(), move)


@pytest.mark.parametrize(
    ("game", "option", "value"),
    [
        (gt.Othello, "size", 5),
        (gt.Othello, "size", 10),
        (gt.Hex, "size", 0),
        (gt.Hex, "size", 20),
        (gt.Kalah, "pits", 21),
        (gt.Kalah, "seeds", 0),
    ],
)
def test_sizes_out_of_range(game, option, value):
    with pytest.raises(gt.InvalidGameError, match=f"{option} must be .*, not {value}"):
        game(**{option: value})
    with pytest.raises(TypeError, match=option):
        game(**{option: True})


@pytest.mark.parametrize(
    ("game", "shape", "count"),
    [
        (gt.Othello().after("d3"), "circle", 5),
        (gt.Hex(5).after(1, 2), "circle", 2),
        (gt.Kalah(), "text", 12),
    ],
)
def test_pictures_show_each_piece(game, shape, count):
    picture = game._picture(game.initial_state(), None)
    assert (
        len(ElementTree.fromstring(f"<g>{''.join(picture.elements)}</g>").findall(shape)) == count
    )
    ElementTree.fromstring(gt.expand(game, max_depth=1).to_svg())
