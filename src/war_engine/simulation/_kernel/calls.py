"""The kernel as Python calls it. Setting `stop[0]` makes a call give up early."""

import numpy as np

from war_engine._model.cards import Pile
from war_engine._model.rules import Rules
from war_engine._model.state import GameState
from war_engine.simulation._columns import COLUMNS, Columns
from war_engine.simulation._kernel.arena import arena_of, new_arena
from war_engine.simulation._kernel.games import play_orders, play_seeds, play_trials


def seeded_games(rules: Rules, first_seed: int, games: int, stop: bytearray) -> Columns:
    """Play the games of consecutive seeds."""
    columns = np.zeros((len(COLUMNS), games), np.int64)
    play_seeds(new_arena(rules), np.uint64(first_seed), columns, np.frombuffer(stop, np.uint8))
    return dict(zip(COLUMNS, columns, strict=True))


def ordered_games(
    rules: Rules, first_order: Pile, mirrored: bool, games: int, stop: bytearray
) -> Columns:
    """Play the deals of consecutive orders of the cards that would be shuffled."""
    columns, arenas = np.zeros((len(COLUMNS), games), np.int64), new_arena(rules)
    size = len(rules.deck)
    arenas[0]["deck"][size - len(first_order) : size] = [card.rank for card in first_order]
    play_orders(arenas, mirrored, columns, np.frombuffer(stop, np.uint8))
    return dict(zip(COLUMNS, columns, strict=True))


def trial_wins(
    state: GameState, keep_order: bool, seed: int, games: int, stop: bytearray
) -> list[int]:
    """Play on from a state in trial after trial, and count the wins of each seat."""
    winners = np.zeros(games, np.int64)
    flag = np.frombuffer(stop, np.uint8)
    play_trials(
        new_arena(state.rules), arena_of(state), bool(keep_order), np.uint64(seed), winners, flag
    )
    return [int(np.count_nonzero(winners == seat)) for seat in range(state.rules.players)]
