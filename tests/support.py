"""Helpers that several test files share."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from importlib.resources import files
from itertools import islice
from pathlib import Path

from hypothesis import given, settings

from war_engine import Rules, from_hands, play
from war_engine.testing import rules

ROOT = Path(__file__).parent.parent
WAR = [sys.executable, "-m", "war_engine"]

# Four players with 240 different cards and no shuffling: such games hardly ever end.
ENDLESS_DECK = " ".join(map(str, range(240)))
ENDLESS = ["--rules=codingame", "--players=4", "--max-rounds=1e9", f"--deck={ENDLESS_DECK}"]

# The six rules on small hands, where triple wars and ties are common.
standard_rules = rules().map(lambda found: Rules(deck=found.deck))


def game(*hands, seed=0, **options):
    return from_hands(hands, seed=seed, rules=Rules(**options))


def after(steps, state):
    transitions = list(islice(play(state), steps))
    assert len(transitions) == steps, "the game ended too soon"
    return transitions[-1].state if transitions else state


def history(state):
    """Return this state and all that follow it."""
    return [state, *(transition.state for transition in play(state))]


def text(cards):
    return " ".join(map(str, cards))


def piles(state):
    return [text(hand.draw + hand.captured) for hand in state.hands]


def all_cards(state):
    return Counter(sum((h.draw + h.captured + h.played for h in state.hands), state.aside))


def sample(strategy, count):
    found = []

    @given(strategy)
    @settings(max_examples=count, derandomize=True)
    def collect(value):
        found.append(value)

    collect()
    return found


def schema(name):
    return json.loads((files("war_engine") / "schemas" / f"{name}.schema.json").read_text())


@contextmanager
def serving(script, *arguments):
    """Run an example on a free port, and give the address that it prints."""
    command = [sys.executable, ROOT / "docs" / "examples" / script, "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()
