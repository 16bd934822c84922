"""CPU time per round of step() and finish(), as a multiple of a plain Python loop.

Run: python tests/benchmarks/engine.py
"""

import random
import statistics
import sys
import time

import baseline

from war_engine import finish, new_game, step

GAMES = 200
REPEATS = 15
LIMITS = {"step": 11, "finish": 4}


def by_baseline(seed):
    return baseline.play(random.Random(seed))


def by_step(seed):
    state = new_game(seed)
    while state.outcome is None:
        state, _ = step(state)
    return state.rounds


def by_finish(seed):
    return finish(new_game(seed)).rounds


def seconds_per_round(play):
    start = time.process_time()
    rounds = sum(map(play, range(GAMES)))
    return (time.process_time() - start) / rounds


def main():
    players = {"baseline": by_baseline, "step": by_step, "finish": by_finish}
    # Taking turns lets a slow moment of the machine fall on all three alike.
    runs = [
        {name: seconds_per_round(play) for name, play in players.items()} for _ in range(REPEATS)
    ]
    missed = False
    for name in players:
        micros = statistics.median(run[name] for run in runs) * 1e6
        ratio = statistics.median(run[name] / run["baseline"] for run in runs)
        limit = f"  (at most {LIMITS[name]})" if name in LIMITS else ""
        print(f"{name:<9}{micros:6.2f} us a round {ratio:6.2f} times the baseline{limit}")
        missed |= ratio > LIMITS.get(name, 1)
    return missed


if __name__ == "__main__":
    sys.exit(main())
