"""The fast path: ordinary rounds while two players, in seats `a` and `b`, are left.

Who wins a pair of cards comes from a list that the general path fills in. At anything unusual
the round is handed back, unplayed. A branch that depends on a card is mispredicted half of the
time and then costs more than a whole round, so such choices are made by arithmetic.
"""

from typing import Any

from numpy import int64, uint64

from war_engine.simulation._kernel.cards import copy, get, next_word, put, shuffle
from war_engine.simulation._kernel.compare import compare, pair_strength
from war_engine.simulation._kernel.jit import compiled, inlined
from war_engine.simulation._kernel.pickup import pick_up
from war_engine.simulation._kernel.seats import cards_left, first, rest
from war_engine.simulation._kernel.table import (
    CREEP,
    HIGH_FIRST,
    MATCH,
    NEWEST_FIRST,
    RANDOM,
    RANKS,
    SEAT_ORDER,
    WINNER_LAST,
    Table,
)

# An entry of `table.pairs` is a whole round in one number, a byte for each part:
#
#     bits   31..24   23..16                    15..8            7..0
#          |  tie   | cards that `a` gains    | card picked up | card picked up |
#          | 0 or 1 | 2 or 0                  | second         | first          |
#
# A tie has nothing else set. Stored low byte first, the two cards are in pickup order.
_SECOND, _GAIN = 8, 16  # Where those parts begin.
_A_WINS = _GAIN + 1  # The bit that is set in a gain of 2.
_BOTH_CARDS = (1 << _GAIN) - 1
_TIE = 1 << 24


@compiled
def learn_pairs(table: Table) -> None:
    """Fill in `table.pairs`, by playing each pair of the deck's ranks on the general path."""
    table.playing = 0b11
    table.base[0], table.top[0], table.base[1], table.top[1] = 0, 1, 1, 2
    taken = 16  # Any free place.
    for i in range(table.size):
        if i and table.deck[i] == table.deck[i - 1]:
            continue
        for j in range(table.size):
            put(table, 0, table.deck[i])
            put(table, 1, table.deck[j])
            best = compare(table, table.playing)
            pick_up(table, first(best), taken)
            pair = get(table, taken) | get(table, taken + 1) << _SECOND | (best & 1) << _A_WINS
            table.pairs[_tops(table, 0, 1)] = _TIE if rest(best) else pair


@compiled
def duel(table: Table) -> None:
    """Play rounds until one needs the general path, to be played or to be judged."""
    a, b = first(table.playing), first(rest(table.playing))
    start = table.top[a]
    # A round takes at least a card, so a limit on cards is a limit on rounds too.
    stop = start + min(_last_round(table) - table.rounds, CREEP)
    while table.top[a] < stop and cards_left(table, a) and cards_left(table, b):
        if table.under_deck:
            if not (_run(table, a, b, start, stop, True) and _war(table, a, b)):
                return
        else:
            _reshuffle_if_short(table, a, b, 1)
            if _run(table, a, b, start, stop, False) and not _war(table, a, b):
                return


@compiled
def duel_with_pairs(table: Table) -> None:
    """Do as `duel` does under a contest of two cards, but leave ties to the general path."""
    a, b = first(table.playing), first(rest(table.playing))
    if table.can_loop or table.pickup == HIGH_FIRST:
        return
    for _ in range(min(table.max_rounds - table.rounds, CREEP // 2)):
        if min(cards_left(table, a), cards_left(table, b)) < 2:
            return
        _reshuffle_if_short(table, a, b, 2)
        lead = pair_strength(table, table.top[a]) - pair_strength(table, table.top[b])
        if lead == 0:
            return
        _take_stacks(table, a, b, 2, int64(lead > 0))
        table.rounds += 1


@inlined
def _last_round(table: Table) -> Any:
    """Return the round that reaches the limit or, if that is sooner, takes a checkpoint."""
    last = 1 if table.can_loop else table.max_rounds
    while last <= table.rounds:
        last *= 2
    return min(last, table.max_rounds)


@inlined
def _run(table: Table, a: int, b: int, start: int, stop: int, under_deck: bool) -> bool:
    """Play rounds with the piles in registers. Return whether a tie, unplayed, stopped them.

    Each caller passes a constant `under_deck`, and so gets a loop with only its own tests in it.
    """
    a_top, a_end, b_top, b_end = table.top[a], table.end[a], table.top[b], table.end[b]
    generator, random = table.generator, table.pickup == RANDOM
    # Unless the checkpoint's top cards are up, the game has not looped.
    watched = table.checkpoint[a, 0] * RANKS + table.checkpoint[b, 0] if table.can_loop else -1
    if not under_deck:
        stop = min(stop, table.split[a], a_top + table.split[b] - b_top)
    while True:
        tops = _tops(table, a_top, b_top)
        pair: Any = int64(table.pairs[uint64(tops)])
        looks_familiar = under_deck and tops == watched and a_top > start
        if looks_familiar and a_end - a_top == table.checkpoint_size[a]:
            pair = 0  # Tie or not, the general path must first compare the whole position.
            break
        if pair == _TIE:
            break
        gain = pair >> _GAIN
        if random:  # To shuffle two cards is to swap them if a word's top bit is 0.
            word, generator = next_word(generator)
            # With the two cards written twice over, dropping a byte leaves them swapped.
            twice = (pair & _BOTH_CARDS) * (1 | 1 << _GAIN)
            pair = twice >> _SECOND * int64(~word >> uint64(63))
        _put_both(table, a_end, pair)  # After both piles, but only the winner's grows.
        _put_both(table, b_end, pair)
        a_top, a_end, b_top, b_end = a_top + 1, a_end + gain, b_top + 1, b_end + 2 - gain
        if a_top == stop or (under_deck and (a_top == a_end or b_top == b_end)):
            break
    table.rounds += a_top - table.top[a]
    table.generator = generator
    table.top[a], table.end[a], table.top[b], table.end[b] = a_top, a_end, b_top, b_end
    if under_deck:
        table.split[a], table.split[b] = a_end, b_end
    return bool(pair == _TIE)


@inlined
def _war(table: Table, a: int, b: int) -> bool:
    """Play a round that opens with a tie, or return False.

    Its reshuffles stand either way: the general path would make the same ones in the same order.
    """
    most = min(cards_left(table, a), cards_left(table, b))
    laid, wars, pair = 1, 0, _TIE
    while pair == _TIE:
        need = table.war_length[uint64(get(table, table.top[a] + laid - 1))]
        if most - laid < (1 if table.short_war == MATCH else need) or table.pickup == HIGH_FIRST:
            return False
        laid, wars = min(laid + need, most), wars + 1
        _reshuffle_if_short(table, a, b, laid)
        tops = _tops(table, table.top[a] + laid - 1, table.top[b] + laid - 1)
        pair = table.pairs[uint64(tops)]
    _take_stacks(table, a, b, laid, pair >> _A_WINS)
    table.rounds += 1
    table.wars += wars
    return True


@inlined
def _take_stacks(table: Table, a: int, b: int, laid: int, a_wins: Any) -> None:
    a_top, b_top, taker = table.top[a], table.top[b], _choose(a_wins, a, b)
    a_first = 1 if table.pickup == SEAT_ORDER else a_wins ^ (table.pickup == WINNER_LAST)
    one, two = _choose(a_first, a_top, b_top), _choose(a_first, b_top, a_top)
    end = table.end[taker]
    if table.pickup == NEWEST_FIRST:
        for age in range(laid):
            put(table, end + 2 * age, get(table, one + laid - 1 - age))
            put(table, end + 2 * age + 1, get(table, two + laid - 1 - age))
    else:
        copy(table.cards, one, laid, table.cards, end)
        copy(table.cards, two, laid, table.cards, end + laid)
    if table.pickup == RANDOM:
        table.generator = shuffle(table, end, end + 2 * laid, table.generator)
    table.top[a], table.top[b], table.end[taker] = a_top + laid, b_top + laid, end + 2 * laid
    if table.under_deck:
        table.split[taker] = table.end[taker]


@inlined
def _reshuffle_if_short(table: Table, a: int, b: int, cards: int) -> None:
    while True:
        a_draw, b_draw = table.split[a] - table.top[a], table.split[b] - table.top[b]
        if min(a_draw, b_draw) >= cards:
            return
        seat = uint64(_choose(a_draw < cards, a, b))
        table.generator = shuffle(table, table.split[seat], table.end[seat], table.generator)
        table.split[seat] = table.end[seat]


@inlined
def _tops(table: Table, a_index: int, b_index: int) -> Any:
    """Return the place of two cards in `table.pairs`."""
    return get(table, a_index) * RANKS + get(table, b_index)


@inlined
def _put_both(table: Table, index: int, pair: int) -> None:
    put(table, index, pair)
    put(table, index + 1, pair >> _SECOND)


@inlined
def _choose(condition: int, yes: int, no: int) -> int:
    return no + (yes - no) * condition
