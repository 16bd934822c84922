"""Make a game of open_bataille longer, by searching backwards for an earlier start.

A position has at most two predecessors, and most lines of ancestors die out within a few rounds.
The search follows those that look most like the middle of a real game, since they last longest.
"""

import argparse
import heapq
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, islice

import war_engine as war

RULES = war.PRESETS["open_bataille"]
# How far into the game the search begins. From later there is more to find, but only by far wider
# beams than Python can afford.
START_ROUNDS = 100

Position = tuple[bytes, ...]  # The ranks of both piles, top card first.


def undo(taker: bytes, other: bytes) -> tuple[bytes, bytes] | None:
    """Return both piles before a round that the first took, if it can have taken one."""
    end, tied = len(taker), b""
    while end >= 2 and taker[end - 2] == taker[end - 1]:
        end, tied = end - 2, tied + taker[end - 1 : end]
    if end < 2 or taker[end - 2] < taker[end - 1]:
        return None
    high, low = taker[end - 2 : end - 1], taker[end - 1 : end]
    return tied + high + taker[: end - 2], tied + low + other


def predecessors(position: Position) -> Iterator[Position]:
    """Yield the positions that lead to this one in one round."""
    if before := undo(position[0], position[1]):
        yield before
    if before := undo(position[1], position[0]):
        yield before[::-1]


def positions(start: war.GameState) -> Iterator[Position]:
    """Yield the position before each round of a game."""
    state = start
    while state.outcome is None:
        if not state.at_war:
            yield tuple(bytes(card.rank for card in hand.draw) for hand in state.hands)
        state = war.step(state).state


def windows(pile: bytes) -> list[bytes]:
    """Cut a pile into pairs from the bottom, and return each with the pair below it."""
    pile += b"\xff\xff"  # Stands for the table under the pile.
    return [pile[max(end - 4, 0) : end] for end in range(len(pile), 2, -2)]


def learn(rules: war.Rules, deadline: float) -> Callable[[Position], float]:
    """Watch random games, and return a score: how much likelier a position is there than dealt."""
    seen: Counter[bytes] = Counter()
    sizes: Counter[int] = Counter()
    for seed in count():
        for position in islice(positions(war.new_game(seed, rules=rules)), 40, 2000, 8):
            sizes.update(map(len, position))
            seen.update(windows(position[0]) + windows(position[1]))
        if time.monotonic() > deadline:
            break
    below: Counter[tuple[int, bytes]] = Counter()
    above: Counter[bytes] = Counter()
    lengths: Counter[int] = Counter()
    for window, times in seen.items():
        below[len(window), window[-2:]] += times
        above[window[:-2]] += times
        lengths[len(window)] += times
    ranks = len({card.rank for card in rules.deck})

    @cache
    def weight(window: bytes) -> float:
        # Where a window was seldom seen, lean on how common its upper pair is anywhere.
        usual = (above[window[:-2]] + 0.01) / (lengths[len(window)] + 1)
        chance = (seen[window] + 50 * usual) / (below[len(window), window[-2:]] + 50)
        return math.log(chance * ranks ** (len(window) - 2))

    return lambda position: (
        math.log(sizes[len(position[0])] + 1)
        + sum(map(weight, windows(position[0]) + windows(position[1])))
    )


def search(
    game: list[Position], score: Callable[[Position], float], width: int, deadline: float
) -> tuple[int, Position]:
    """Go back from the last position. Return the most rounds gained, and by which deal."""
    best, beam = (0, game[0]), [game[-1]]
    for gain in count(2 - len(game)):
        beam = [before for position in beam for before in predecessors(position)]
        if not beam or time.monotonic() > deadline:
            break
        if gain > 0:
            best = next(((gain, p) for p in beam if len(p[0]) == len(p[1])), best)
        if len(beam) > width:  # Cutting deep, and so seldom, saves most of the scoring.
            beam = heapq.nlargest(width // 2, beam, key=score)
        if gain <= 0 and game[-gain] not in beam:
            beam.append(game[-gain])
    return best


def lengthen(start: war.GameState, seconds: float) -> tuple[int, Position]:
    """Search with ever wider beams until the time is up."""
    now = time.monotonic()
    game = list(islice(positions(start), START_ROUNDS))
    score = learn(start.rules, now + seconds / 5)
    best, width = (0, game[0]), 32
    while time.monotonic() < now + seconds:
        best, width = max(best, search(game, score, width, now + seconds)), 2 * width
    return best


def main() -> None:
    """Print the longest deal found, as a deal file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", nargs=2, metavar="HAND", help="cards, top first, in quotes")
    parser.add_argument("--seconds", type=float, default=10, help="how long to search")
    arguments = parser.parse_args()
    try:
        start = war.from_hands(arguments.hands, rules=RULES)
    except war.WarError as error:
        parser.error(str(error))
    end = war.finish(start)
    if len(start.hands[0].draw) != len(start.hands[1].draw):
        parser.error("the hands must be equally large")
    if end.outcome is None or end.outcome.ending in ("cycle", "round_limit"):
        parser.error("this game does not end")
    gain, piles = lengthen(start, arguments.seconds)
    hands = [[war.Card(rank) for rank in pile] for pile in piles]
    rounds = war.finish(war.from_hands(hands, rules=RULES)).rounds
    if rounds != end.rounds + gain:
        raise SystemExit(
            f"The search expected {end.rounds + gain} rounds, but finish gave {rounds}."
        )
    print(f"# {rounds} rounds of open_bataille")
    for hand in hands:
        print(*hand)


if __name__ == "__main__":
    main()
