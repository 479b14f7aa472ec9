"""Prints the table of errors in docs/sampling.md."""

import warnings

import gametree as gt

GAMES = {
    "noughts and crosses": gt.NoughtsAndCrosses(),
    "subtraction from 21": gt.Subtraction(),
    "subtraction from 200": gt.Subtraction(200),
    "Connect Four, 4 rows by 5": gt.ConnectFour(4, 5),
    "6×6, k=3": gt.NoughtsAndCrosses(6, 6, 3),
}
METHODS = ["playout", "uniform", "knuth", "population"]
METRICS = {"size": "tree_size", "BF": "branching_factor", "TD": "tree_depth"}


def ratio(estimate, exact, metric):
    if estimate is None:
        return "too large"
    share = getattr(estimate, metric).value / getattr(exact, metric)
    return (f"{share:.3f}" if 0.1 < share < 10 else f"{share:.1e}") + "\\*" * (
        not estimate.reliable
    )


def attempt(game, method):
    try:
        return gt.estimate(game, method=method, seed=0)
    except gt.TooLargeError:
        return None


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "unreliable estimate")
    print(f"| tree | figure | {' | '.join(METHODS)} |\n|---|---|{'--:|' * len(METHODS)}")
    for name, game in GAMES.items():
        exact, estimates = gt.count(game), [attempt(game, method) for method in METHODS]
        for label, metric in METRICS.items():
            cells = " | ".join(ratio(estimate, exact, metric) for estimate in estimates)
            print(f"| {name if label == 'size' else ''} | {label} | {cells} |")
