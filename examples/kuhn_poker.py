"""Kuhn poker: three cards, one each, and one round of betting. Neither sees the other's card.

Its tree can be measured, but not solved by search. Run this file, or:
gametree count examples/kuhn_poker.py:KuhnPoker
"""

import gametree as gt

CARDS = "JQK"
ENDINGS = ("pp", "bb", "bp", "pbb", "pbp")


class KuhnPoker(gt.Game):
    """A state is the two cards dealt, and then p for each pass and b for each bet: "KJpb"."""

    traits = gt.Traits(deterministic=False, observable=False)

    def initial_state(self) -> str:
        return ""

    def player(self, state: str) -> int:
        return gt.CHANCE if len(state) < 2 else len(state) % 2

    def legal_moves(self, state: str) -> list[str]:
        if len(state) < 2:
            return [card for card in CARDS if card not in state]
        return [] if state[2:] in ENDINGS else ["p", "b"]

    def play(self, state: str, move: str) -> str:
        return state + move

    def payoff(self, state: str) -> int:
        if state.endswith("bp"):
            return 1  # The other player has just folded.
        stake, me = 2 if state.endswith("bb") else 1, self.player(state)
        return stake if CARDS.index(state[me]) > CARDS.index(state[1 - me]) else -stake


if __name__ == "__main__":
    print(KuhnPoker().traits)
    print(gt.count(KuhnPoker()))
