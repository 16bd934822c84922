"""The orders in which the table is picked up."""

from numpy import uint64

from war_engine.simulation._kernel.cards import copy, get, put
from war_engine.simulation._kernel.jit import compiled, inlined
from war_engine.simulation._kernel.seats import first, rest
from war_engine.simulation._kernel.table import (
    HIGH_FIRST,
    NEWEST_FIRST,
    SEAT_ORDER,
    WINNER_LAST,
    Table,
)


@inlined
def pick_up(table: Table, taker: int, start: int) -> int:
    """Copy the table's cards to `start`, and return where they end. `RANDOM` is left unshuffled."""
    if table.pickup == NEWEST_FIRST:
        return _newest_first(table, taker, start)
    seat = 0 if table.pickup == SEAT_ORDER else taker + (table.pickup == WINNER_LAST)
    end = start
    seats = _round_the_table(table, seat)
    while seats:
        other, seats = (first(seats) + seat) % 8, rest(seats)
        count = table.top[other] - table.base[other]
        copy(table.cards, table.base[other], count, table.cards, end)
        end += count
    if table.pickup == HIGH_FIRST:
        _sort_by_falling_strength(table, start, end)
    return end


@inlined
def _round_the_table(table: Table, seat: int) -> int:
    """Return the seats in play, renumbered modulo 8 so that `seat` is 0."""
    playing: int = table.playing
    return (playing | playing << 8) >> seat & 0xFF


@compiled
def _newest_first(table: Table, taker: int, end: int) -> int:
    age, start = 0, -1
    while end > start:  # Until a turn round the table adds no card.
        age, start = age + 1, end
        seats = _round_the_table(table, taker)
        while seats:
            seat, seats = (first(seats) + taker) % 8, rest(seats)
            if table.top[seat] - age >= table.base[seat]:
                put(table, end, get(table, table.top[seat] - age))
                end += 1
    return end


@compiled
def _sort_by_falling_strength(table: Table, start: int, end: int) -> None:
    for index in range(start + 1, end):  # An insertion sort, which is stable.
        card = get(table, index)
        strength = table.strength[uint64(card)]
        while index > start and table.strength[uint64(get(table, index - 1))] < strength:
            put(table, index, get(table, index - 1))
            index -= 1
        put(table, index, card)
