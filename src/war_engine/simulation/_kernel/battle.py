"""The general path: one battle under any rules. It follows the engine's `battle.py`."""

from numpy import uint64

from war_engine.simulation._columns import NOBODY
from war_engine.simulation._kernel.cards import copy, get, shuffle
from war_engine.simulation._kernel.compare import compare
from war_engine.simulation._kernel.jit import compiled, inlined
from war_engine.simulation._kernel.pickup import pick_up
from war_engine.simulation._kernel.seats import cards_left, first, rest
from war_engine.simulation._kernel.table import (
    ALL_CARDS,
    CREEP,
    CYCLE,
    FORFEIT,
    LAST_CARD_STANDS,
    MATCH,
    MOST_CARDS,
    RANDOM,
    ROOM,
    ROUND_LIMIT,
    STALEMATE,
    TIE,
    Table,
)


@compiled
def fight(table: Table) -> None:
    """Play one battle."""
    fighters = table.at_war or table.playing
    if table.at_war:
        _lay_war(table, fighters)
    else:
        table.rounds += 1
        _lay(table, fighters, table.face_up)
    best = compare(table, fighters)
    if rest(best):
        table.need = table.war_length[uint64(get(table, table.top[first(best)] - 1))]
        best = _declare_war(table, fighters if table.everyone else best)
        if rest(best):
            table.at_war = best
            return
    if best:
        _take_table(table, first(best))
    end_round(table, best != 0)


# 1. Lay


@inlined
def _lay_war(table: Table, fighters: int) -> None:
    table.wars += 1
    table.at_war = 0
    cards, seats = table.need, fighters
    while seats and table.short_war == MATCH:
        cards, seats = min(cards, cards_left(table, first(seats))), rest(seats)
    _lay(table, fighters, cards)


@inlined
def _lay(table: Table, seats: int, cards: int) -> None:
    while seats:
        seat, seats = first(seats), rest(seats)
        table.top[seat] += min(cards, cards_left(table, seat))
        if table.top[seat] > table.split[seat]:
            table.generator = shuffle(table, table.split[seat], table.end[seat], table.generator)
            table.split[seat] = table.end[seat]


# 2. Compare: see compare.py


# 3. Declare war


@compiled
def _declare_war(table: Table, called: int) -> int:
    if table.short_war == STALEMATE:
        return called if _holding(table, called, table.need) == called else 0
    able = _holding(table, called, 1)
    if table.short_war == LAST_CARD_STANDS and able:
        able = called
    elif table.short_war == FORFEIT:
        able = _holding(table, called, table.need) or _alone_with_most(table, able)
        _forfeit(table, called & ~able)
    return able or _holding(table, table.playing, 1)


@inlined
def _holding(table: Table, seats: int, least: int) -> int:
    found = 0
    while seats:
        found |= (seats & -seats) * (cards_left(table, first(seats)) >= least)
        seats = rest(seats)
    return found


@inlined
def _alone_with_most(table: Table, seats: int) -> int:
    most, others = 0, seats
    while others:
        most, others = max(most, cards_left(table, first(others))), rest(others)
    longest = _holding(table, seats, most)
    return 0 if rest(longest) else longest


@inlined
def _forfeit(table: Table, seats: int) -> None:
    while seats:
        seat, seats = first(seats), rest(seats)
        table.top[seat] = table.split[seat] = table.top[seat] + cards_left(table, seat)


# 4. Take the table


@inlined
def _take_table(table: Table, taker: int) -> None:
    start = table.end[taker]
    table.end[taker] = pick_up(table, taker, start)
    if table.pickup == RANDOM:
        table.generator = shuffle(table, start, table.end[taker], table.generator)
    if table.under_deck:
        table.split[taker] = table.end[taker]


# 5. End the round


@compiled
def end_round(table: Table, taken: bool) -> None:
    """Clear the table, and see whether the round just played ends the game."""
    seats = table.playing
    while seats:
        seat, seats = first(seats), rest(seats)
        table.base[seat] = table.top[seat]
        if table.base[seat] > seat * ROOM + CREEP:
            _move_back(table, seat)
    table.playing = _holding(table, table.playing, 1)
    if not rest(table.playing) or not taken:
        if table.keep:
            _end_by_the_leader(table)
        elif taken:
            table.ending, table.winner = ALL_CARDS, first(table.playing)
        else:
            table.ending = TIE
    elif table.can_loop and _is_at_checkpoint(table):
        table.ending = CYCLE
    elif table.rounds >= table.max_rounds:
        table.ending = ROUND_LIMIT
        if table.timed:
            _end_by_the_leader(table)
    elif table.can_loop and table.rounds & (table.rounds - 1) == 0:
        take_checkpoint(table)


@compiled
def _move_back(table: Table, seat: int) -> None:
    start, top = seat * ROOM, table.top[seat]
    copy(table.cards, top, table.end[seat] - top, table.cards, start)
    table.base[seat] = table.top[seat] = start
    table.split[seat] -= top - start
    table.end[seat] -= top - start


@compiled
def _end_by_the_leader(table: Table) -> None:
    most, leader = -1, NOBODY
    for seat in range(table.players):
        held = table.end[seat] - (table.split[seat] if table.keep else table.top[seat])
        leader = seat if held > most else NOBODY if held == most else leader
        most = max(most, held)
    table.ending, table.winner = TIE if leader == NOBODY else MOST_CARDS, leader


@compiled
def take_checkpoint(table: Table) -> None:
    """Remember the position."""
    for seat in range(table.players):
        size = table.checkpoint_size[seat] = table.end[seat] - table.top[seat]
        copy(table.cards, table.top[seat], size, table.checkpoint[seat], 0)


@inlined
def _is_at_checkpoint(table: Table) -> bool:
    for seat in range(table.players):
        if table.end[seat] - table.top[seat] != table.checkpoint_size[seat]:
            return False
    for seat in range(table.players):
        for index in range(table.checkpoint_size[seat]):
            if get(table, table.top[seat] + index) != table.checkpoint[seat, index]:
                return False
    return True
