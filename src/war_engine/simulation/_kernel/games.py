"""Whole games: dealing, playing to the end, and the loops that Python calls."""

from typing import Any

from numpy import uint64

from war_engine._checks import MAX_PLAYERS
from war_engine.simulation._columns import NOBODY
from war_engine.simulation._kernel.battle import end_round, fight, take_checkpoint
from war_engine.simulation._kernel.cards import Word, copy, get, next_word, put, shuffle
from war_engine.simulation._kernel.duel import duel, duel_with_pairs, learn_pairs
from war_engine.simulation._kernel.jit import compiled, entry, inlined
from war_engine.simulation._kernel.orders import next_order
from war_engine.simulation._kernel.seats import rest
from war_engine.simulation._kernel.table import CYCLE, GOING, ROOM, ROUND_LIMIT, Table

_ACE = 14
_DECK = MAX_PLAYERS * ROOM  # Where cards are shuffled before the deal.
_UNWATCHED_ROUNDS = 4096
# Playing one game in this many twice costs about as much as watching them all for loops.
_RARE = 128


@entry
def play_seeds(tables: Any, seed: Word, columns: Any, stop: Any) -> None:
    """Play a game for each place in the columns, from `seed` up, until `stop[0]` is set."""
    _play_games(tables[0], seed, True, False, columns, stop)


@entry
def play_orders(tables: Any, mirrored: bool, columns: Any, stop: Any) -> None:
    """Do the same with no shuffle: for the deck as it lies, and the orders that follow it."""
    _play_games(tables[0], uint64(0), False, mirrored, columns, stop)


@inlined
def _play_games(
    table: Table, seed: Word, shuffled: bool, mirrored: bool, columns: Any, stop: Any
) -> None:
    learn_pairs(table)
    can_loop, max_rounds = table.can_loop, table.max_rounds
    game = long_games = 0  # The rows of `columns` are in the order of `_columns.COLUMNS`.
    again = False
    while game < columns.shape[1] and not stop[0]:
        unwatched = can_loop and not again and long_games * _RARE <= game
        table.can_loop = can_loop and not unwatched
        table.max_rounds = min(max_rounds, _UNWATCHED_ROUNDS) if unwatched else max_rounds
        columns[4, game], columns[5, game] = _deal(table, seed + uint64(game), shuffled)
        _finish(table, stop)
        again = unwatched and table.ending == ROUND_LIMIT
        if again:
            continue
        long_games += table.ending in (CYCLE, ROUND_LIMIT) or table.rounds > _UNWATCHED_ROUNDS
        columns[0, game], columns[1, game] = table.winner, table.ending
        columns[2, game], columns[3, game] = table.rounds, table.wars
        game += 1
        if not shuffled:
            next_order(table.deck, table.size - table.to_shuffle, table.size - 1, mirrored)


@entry
def play_trials(
    tables: Any, starts: Any, keep_order: bool, seed: Word, winners: Any, stop: Any
) -> None:
    """Play on from `starts[0]` for each of `winners`, with shuffles drawn afresh."""
    table, start = tables[0], starts[0]
    learn_pairs(table)
    for trial in range(len(winners)):
        generator = next_word(seed + uint64(trial))[0]
        for seat in range(table.players):
            base, end = start.base[seat], start.end[seat]
            table.base[seat], table.end[seat] = base, end
            table.top[seat], table.split[seat] = start.top[seat], start.split[seat]
            copy(start.cards, base, end - base, table.cards, base)
            if not keep_order:
                generator = shuffle(table, table.top[seat], table.split[seat], generator)
        table.generator, table.playing, table.at_war = generator, start.playing, start.at_war
        table.rounds, table.wars, table.need = start.rounds, start.wars, start.need
        table.checkpoint_size[0] = -1  # No checkpoint yet.
        _finish(table, stop)
        winners[trial] = table.winner


@inlined
def _deal(table: Table, seed: Word, shuffled: bool) -> tuple[int, int]:
    """Start a game, and return seat 0's aces and the sum of its ranks."""
    copy(table.deck, table.size - table.to_shuffle, table.to_shuffle, table.cards, _DECK)
    if shuffled:
        table.generator = shuffle(table, _DECK, _DECK + table.to_shuffle, next_word(seed)[0])
    players = table.players
    least, spare = divmod(table.to_deal, players)
    for seat in range(players):
        each = least + (seat < spare)
        top = table.base[seat] = table.top[seat] = seat * ROOM
        table.split[seat] = table.end[seat] = top + each
        for index in range(each):
            put(table, top + index, get(table, _DECK + seat + index * players))
    table.playing = (1 << players) - 1
    table.at_war = table.rounds = table.wars = 0
    if table.can_loop:
        take_checkpoint(table)
    aces = rank_sum = 0
    for index in range(table.end[0]):
        aces += get(table, index) == _ACE
        rank_sum += get(table, index)
    return aces, rank_sum


@compiled
def _finish(table: Table, stop: Any) -> None:
    table.ending, table.winner = GOING, NOBODY
    while table.ending == GOING and not stop[0]:
        rounds = table.rounds
        if not table.at_war and not rest(rest(table.playing)):  # Two players are left.
            if table.face_up == 1:
                duel(table)
            else:
                duel_with_pairs(table)
        if table.rounds > rounds:
            end_round(table, True)
        else:
            fight(table)
