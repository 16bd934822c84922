"""The rules of War: one battle, in five steps."""

from typing import assert_never

from war_engine._events import (
    Captured,
    Eliminated,
    Forfeited,
    GameOver,
    PlacedFaceDown,
    Reshuffled,
    Revealed,
    WarDeclared,
)
from war_engine._options import ShortWar, WarParty
from war_engine._pickup import PICK_UP
from war_engine._random import shuffle
from war_engine._state import Ending, Outcome, leader_of, position_of
from war_engine._table import Seat, Table


def fight(table: Table) -> None:
    """Play one battle."""
    fighters = _lay_war(table) if table.at_war else _lay_opening(table)
    best = _compare(table, fighters)
    if len(best) > 1:
        best = _declare_war(table, fighters, best)
        if table.at_war:
            return
    if best:
        _take_table(table, best[0])
    _end_round(table, taken=bool(best))


# 1. Lay


def _lay_opening(table: Table) -> list[Seat]:
    table.rounds += 1
    for seat in table.playing:
        _lay(table, seat, 1)
    return table.playing


def _lay_war(table: Table) -> list[Seat]:
    table.wars += 1
    fighters = [table.seats[number] for number in table.at_war]
    table.at_war = ()
    count = table.flags.need
    if table.rules.short_war is ShortWar.MATCH:
        count = min(count, *[seat.left for seat in fighters])
    for seat in fighters:
        if seat.left:  # Otherwise its last card stands.
            _lay(table, seat, min(count, seat.left))
    return fighters


def _lay(table: Table, seat: Seat, count: int) -> None:
    if len(seat.draw) < count:
        _reshuffle(table, seat)
    seat.played += seat.draw[:count]
    seat.draw = seat.draw[count:]
    seat.face_up += (len(seat.played) - 1,)
    seat.left -= count
    if table.events is not None:
        if count > 1:
            table.events.append(PlacedFaceDown(seat.number, count - 1))
        table.events.append(Revealed(seat.number, seat.played[-1]))


def _reshuffle(table: Table, seat: Seat) -> None:
    cards, table.generator = shuffle(seat.captured, table.generator)
    seat.draw += cards
    seat.captured = ()
    if table.events is not None:
        table.events.append(Reshuffled(seat.number, len(cards)))


# 2. Compare


def _compare(table: Table, fighters: list[Seat]) -> list[Seat]:
    strengths = table.flags.strength
    best: list[Seat] = []
    greatest = 0
    for seat in fighters:
        strength = strengths[seat.played[-1].rank]
        if not best or strength > greatest:
            best, greatest = [seat], strength
        elif strength == greatest:
            best.append(seat)
    if table.flags.upset:
        underdog, favourite = table.flags.upset
        if _showing(favourite, best):
            return _showing(underdog, fighters) or best
    return best


def _showing(rank: int, seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.played[-1].rank == rank]


# 3. Declare war


def _declare_war(table: Table, fighters: list[Seat], tied: list[Seat]) -> list[Seat]:
    """Return the seats still in for the table. If there are several, they are now at war."""
    rule = table.rules.short_war
    called = fighters if table.rules.war_party is WarParty.EVERYONE else tied
    able = _able(called, rule, table.flags.need)
    short = [seat for seat in called if seat not in able and seat.left]
    forfeits = [_forfeit(table, seat) for seat in short] if rule is ShortWar.FORFEIT else []
    if not able and rule is not ShortWar.STALEMATE:
        able = [seat for seat in table.seats if seat.left]
    if len(able) > 1:
        table.at_war = _numbers(able)
    table.depth += 1
    if table.events is not None:
        table.events += [WarDeclared(_numbers(tied), table.at_war, table.depth), *forfeits]
    return able


def _able(called: list[Seat], rule: ShortWar, need: int) -> list[Seat]:
    match rule:
        case ShortWar.MATCH | ShortWar.ALL_IN:
            return [seat for seat in called if seat.left]
        case ShortWar.LAST_CARD_STANDS:
            return called if any(seat.left for seat in called) else []
        case ShortWar.FORFEIT:
            return [seat for seat in called if seat.left >= need] or _alone_with_most(called)
        case ShortWar.STALEMATE:
            return called if all(seat.left >= need for seat in called) else []
        case _:
            assert_never(rule)


def _alone_with_most(called: list[Seat]) -> list[Seat]:
    most = max(seat.left for seat in called)
    longest = [seat for seat in called if seat.left == most]
    return longest if len(longest) == 1 else []


def _forfeit(table: Table, seat: Seat) -> Forfeited:
    event = Forfeited(seat.number, len(seat.draw), seat.left - len(seat.draw))
    seat.played += seat.draw
    seat.draw = ()
    if table.flags.reshuffle:
        seat.played += seat.captured
        seat.captured = ()
    seat.left = 0
    return event


def _numbers(seats: list[Seat]) -> tuple[int, ...]:
    return tuple([seat.number for seat in seats])


# 4. Take the table


def _take_table(table: Table, taker: Seat) -> None:
    flags = table.flags
    cards = PICK_UP[flags.pickup](table, taker.number)
    if flags.under_deck:
        taker.draw += cards
    else:
        taker.captured += cards
    if not flags.keep:
        taker.left += len(cards)
    if table.events is not None:
        stacks = tuple([seat.played for seat in table.seats])
        table.events.append(
            Captured(taker.number, stacks, "draw" if flags.under_deck else "captured")
        )
    for seat in table.playing:
        seat.played = seat.face_up = ()


# 5. End the round


def _end_round(table: Table, taken: bool) -> None:
    table.depth = 0
    for seat in table.playing:
        if not seat.left:
            _drop_empty_seats(table, announce=taken and not table.flags.keep)
            break
    table.outcome = judge(table, taken)
    if table.outcome is None:
        if table.flags.fixed and table.rounds.bit_count() == 1:
            table.checkpoint = position_of(table.seats)
    elif table.events is not None:
        table.events.append(GameOver(table.outcome))


def _drop_empty_seats(table: Table, announce: bool) -> None:
    if announce and table.events is not None:
        table.events += [Eliminated(seat.number) for seat in table.playing if not seat.left]
    table.playing = [seat for seat in table.playing if seat.left]


def judge(table: Table, taken: bool) -> Outcome | None:
    """Return how the round just played ends the game, if it does.

    A table that nobody took means a stalemate, or that no seat has a card left.
    """
    if len(table.playing) < 2 or not taken:
        if table.flags.keep:
            leader = leader_of(table.seats, keep=True)
            return Outcome(Ending.TIE if leader is None else Ending.MOST_CARDS, leader)
        return Outcome(Ending.ALL_CARDS, table.playing[0].number) if taken else Outcome(Ending.TIE)
    if table.checkpoint and _is_at(table, table.checkpoint):
        # Brent's method: the checkpoint dates from the last power of two before this round.
        checkpoint_round = 1 << (table.rounds - 1).bit_length() >> 1
        return Outcome(Ending.CYCLE, period=table.rounds - checkpoint_round)
    if table.rounds >= table.flags.max_rounds:
        return Outcome(Ending.ROUND_LIMIT)
    return None


def _is_at(table: Table, position: tuple[bytes, ...]) -> bool:
    # One pile's size rules out most rounds, and costs far less than reading every rank.
    seat = table.playing[0]
    return len(seat.draw) == len(position[seat.number]) and position_of(table.seats) == position
