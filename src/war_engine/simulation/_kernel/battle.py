"""The general path: one battle under any rules. It follows the engine's `battle.py`."""

from numpy import uint64

from war_engine.simulation._columns import NOBODY
from war_engine.simulation._kernel.arena import (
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
    Arena,
)
from war_engine.simulation._kernel.cards import copy, get, shuffle
from war_engine.simulation._kernel.compare import compare
from war_engine.simulation._kernel.jit import inlined
from war_engine.simulation._kernel.pickup import pick_up
from war_engine.simulation._kernel.seats import cards_left, first, rest


@inlined
def fight(arena: Arena) -> None:
    """Play one battle."""
    fighters, is_war = arena.at_war or arena.playing, arena.at_war != 0
    if is_war:
        _lay_war(arena, fighters)
    else:
        arena.rounds += 1
        _lay(arena, fighters, arena.face_up)
    best = compare(arena, fighters)
    if rest(best):
        if arena.discard:  # Cards below `top` are gone once the round ends.
            end_round(arena, _holding(arena, fighters, 1) != 0)
            return
        arena.need = arena.need_by_rank[uint64(get(arena, arena.top[first(best)] - 1))]
        if arena.short_war == LAST_CARD_STANDS and not is_war:
            fighters = best | _holding(arena, fighters, 1)
        best = _declare_war(arena, fighters if arena.everyone else best)
        if rest(best):
            arena.at_war = best
            return
    if best:
        _take_table(arena, first(best))
    end_round(arena, best != 0)


# 1. Lay


@inlined
def _lay_war(arena: Arena, fighters: int) -> None:
    arena.wars += 1
    arena.at_war = 0
    cards, seats = arena.need, fighters
    while seats and arena.short_war == MATCH:
        cards, seats = min(cards, cards_left(arena, first(seats))), rest(seats)
    _lay(arena, fighters, cards)


@inlined
def _lay(arena: Arena, seats: int, cards: int) -> None:
    while seats:
        seat, seats = first(seats), rest(seats)
        arena.top[seat] += min(cards, cards_left(arena, seat))
        if arena.top[seat] > arena.split[seat]:
            arena.generator = shuffle(arena, arena.split[seat], arena.end[seat], arena.generator)
            arena.split[seat] = arena.end[seat]


# 2. Compare: see compare.py


# 3. Declare war


@inlined
def _declare_war(arena: Arena, called: int) -> int:
    if arena.short_war == STALEMATE:
        return called if _holding(arena, called, arena.need) == called else 0
    able = _holding(arena, called, 1)
    if arena.short_war == LAST_CARD_STANDS and able:
        able = called
    elif arena.short_war == FORFEIT:
        able = _holding(arena, called, arena.need) or _alone_with_most(arena, able)
        _forfeit(arena, called & ~able)
    return able or _holding(arena, arena.playing, 1)


@inlined
def _holding(arena: Arena, seats: int, least: int) -> int:
    found = 0
    while seats:
        found |= (seats & -seats) * (cards_left(arena, first(seats)) >= least)
        seats = rest(seats)
    return found


@inlined
def _alone_with_most(arena: Arena, seats: int) -> int:
    most, others = 0, seats
    while others:
        most, others = max(most, cards_left(arena, first(others))), rest(others)
    longest = _holding(arena, seats, most)
    return 0 if rest(longest) else longest


@inlined
def _forfeit(arena: Arena, seats: int) -> None:
    while seats:
        seat, seats = first(seats), rest(seats)
        arena.top[seat] = arena.split[seat] = arena.top[seat] + cards_left(arena, seat)


# 4. Take the table


@inlined
def _take_table(arena: Arena, taker: int) -> None:
    start = arena.end[taker]
    arena.end[taker] = pick_up(arena, taker, start)
    if arena.pickup == RANDOM:
        arena.generator = shuffle(arena, start, arena.end[taker], arena.generator)
    if arena.under_deck:
        arena.split[taker] = arena.end[taker]


# 5. End the round


@inlined
def end_round(arena: Arena, cleared: bool) -> None:
    """Clear the table, and see whether the round just played ends the game."""
    seats = arena.playing
    while seats:
        seat, seats = first(seats), rest(seats)
        arena.base[seat] = arena.top[seat]
        if arena.base[seat] > seat * ROOM + CREEP:
            _move_back(arena, seat)
    arena.playing = _holding(arena, arena.playing, 1)
    if not rest(arena.playing) or not cleared:
        if arena.keep:
            _end_by_the_leader(arena)
        elif cleared:
            arena.ending, arena.winner = ALL_CARDS, first(arena.playing)
        else:
            arena.ending = TIE
    elif arena.can_loop and _is_at_checkpoint(arena):
        arena.ending = CYCLE
    elif arena.rounds >= arena.max_rounds:
        arena.ending = ROUND_LIMIT
        if arena.leader_wins_at_limit:
            _end_by_the_leader(arena)
    elif arena.can_loop and arena.rounds & (arena.rounds - 1) == 0:
        take_checkpoint(arena)


@inlined
def _move_back(arena: Arena, seat: int) -> None:
    start, top = seat * ROOM, arena.top[seat]
    copy(arena.cards, top, arena.end[seat] - top, arena.cards, start)
    arena.base[seat] = arena.top[seat] = start
    arena.split[seat] -= top - start
    arena.end[seat] -= top - start


@inlined
def _end_by_the_leader(arena: Arena) -> None:
    most, leader = -1, NOBODY
    for seat in range(arena.players):
        held = arena.end[seat] - (arena.split[seat] if arena.keep else arena.top[seat])
        leader = seat if held > most else NOBODY if held == most else leader
        most = max(most, held)
    arena.ending, arena.winner = TIE if leader == NOBODY else MOST_CARDS, leader


@inlined
def take_checkpoint(arena: Arena) -> None:
    """Remember the position."""
    for seat in range(arena.players):
        size = arena.checkpoint_size[seat] = arena.end[seat] - arena.top[seat]
        copy(arena.cards, arena.top[seat], size, arena.checkpoint[seat], 0)


@inlined
def _is_at_checkpoint(arena: Arena) -> bool:
    for seat in range(arena.players):
        if arena.end[seat] - arena.top[seat] != arena.checkpoint_size[seat]:
            return False
    for seat in range(arena.players):
        for index in range(arena.checkpoint_size[seat]):
            if get(arena, arena.top[seat] + index) != arena.checkpoint[seat, index]:
                return False
    return True
