"""Route finding on the map of Romania, from chapter 3 of Russell and Norvig's textbook.

Run this file, or: gametree search examples/romania.py:Romania --method all
"""

import gametree as gt

ROADS = {
    ("Arad", "Sibiu"): 140,
    ("Arad", "Timisoara"): 118,
    ("Arad", "Zerind"): 75,
    ("Bucharest", "Fagaras"): 211,
    ("Bucharest", "Giurgiu"): 90,
    ("Bucharest", "Pitesti"): 101,
    ("Bucharest", "Urziceni"): 85,
    ("Craiova", "Drobeta"): 120,
    ("Craiova", "Pitesti"): 138,
    ("Craiova", "Rimnicu"): 146,
    ("Drobeta", "Mehadia"): 75,
    ("Eforie", "Hirsova"): 86,
    ("Fagaras", "Sibiu"): 99,
    ("Hirsova", "Urziceni"): 98,
    ("Iasi", "Neamt"): 87,
    ("Iasi", "Vaslui"): 92,
    ("Lugoj", "Mehadia"): 70,
    ("Lugoj", "Timisoara"): 111,
    ("Oradea", "Sibiu"): 151,
    ("Oradea", "Zerind"): 71,
    ("Pitesti", "Rimnicu"): 97,
    ("Rimnicu", "Sibiu"): 80,
    ("Urziceni", "Vaslui"): 142,
}
ROADS |= {(end, start): length for (start, end), length in ROADS.items()}

STRAIGHT_TO_BUCHAREST = {
    "Arad": 366, "Bucharest": 0, "Craiova": 160, "Drobeta": 242, "Eforie": 161,
    "Fagaras": 176, "Giurgiu": 77, "Hirsova": 151, "Iasi": 226, "Lugoj": 244,
    "Mehadia": 241, "Neamt": 234, "Oradea": 380, "Pitesti": 100, "Rimnicu": 193,
    "Sibiu": 253, "Timisoara": 329, "Urziceni": 80, "Vaslui": 199, "Zerind": 374,
}  # fmt: skip


class Romania(gt.Game):
    """Drive to Bucharest. A state is a town, and a move is the next one."""

    traits = gt.Traits(players=1)

    def __init__(self, start: str = "Arad") -> None:
        self.start = start

    def initial_state(self) -> str:
        return self.start

    def legal_moves(self, state: str) -> list[str]:
        return [] if state == "Bucharest" else sorted(end for start, end in ROADS if start == state)

    def play(self, state: str, move: str) -> str:
        return move

    def payoff(self, state: str) -> int:
        return 1 if state == "Bucharest" else 0

    def cost(self, state: str, move: str) -> int:
        return ROADS[state, move]

    def heuristic(self, state: str) -> int:
        return STRAIGHT_TO_BUCHAREST[state]


if __name__ == "__main__":
    for method in "bfs", "ucs", "greedy", "a*":
        print(method, gt.search(Romania(), method=method))
    print(gt.search(Romania(), method="a*", trace=True).tree.to_text())  # type: ignore[union-attr]
