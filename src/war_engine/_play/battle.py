"""The rules of War: one battle, in five steps."""

from war_engine._model.events import (
    Captured,
    Comparison,
    Eliminated,
    Forfeited,
    GameOver,
    PlacedFaceDown,
    Reason,
    Reshuffled,
    Revealed,
    WarDeclared,
)
from war_engine._model.options import ShortWar
from war_engine._model.state import position_of
from war_engine._play.compare import compare
from war_engine._play.endings import judge, takes_checkpoint
from war_engine._play.pickup import PICK_UP
from war_engine._play.shuffle import shuffle
from war_engine._play.table import Seat, Table
from war_engine._play.wars import able_to_fight, cards_to_lay, need_after


def fight(table: Table) -> None:
    """Play one battle."""
    fighters = _lay_war(table) if table.at_war else _lay_opening(table)
    best, why = compare(table.book, fighters)
    reason: Reason = why
    if len(best) > 1:
        best, reason = _declare_war(table, fighters, best, why), "unopposed"
        if table.at_war:
            return
    if best:
        _take_table(table, best[0], reason)
    _end_round(table, taken=bool(best))


# 1. Lay


def _lay_opening(table: Table) -> list[Seat]:
    table.rounds += 1
    for seat in table.playing:
        _lay(table, seat, table.book.face_up)
    return table.playing


def _lay_war(table: Table) -> list[Seat]:
    table.wars += 1
    fighters = [table.seats[number] for number in table.at_war]
    count = cards_to_lay(table, fighters)
    table.at_war, table.need = (), None
    for seat in fighters:
        if seat.cards_left:  # Otherwise its last card stands.
            _lay(table, seat, count)
    return fighters


def _lay(table: Table, seat: Seat, count: int) -> None:
    if len(seat.draw) < count:
        count = min(count, seat.cards_left)
        if len(seat.draw) < count:
            _reshuffle(table, seat)
    seat.played += seat.draw[:count]
    seat.draw = seat.draw[count:]
    seat.cards_left -= count
    two_up = count > 1 and table.book.face_up == 2
    last = len(seat.played) - 1
    seat.face_up += (last - 1, last) if two_up else (last,)
    if table.events is not None:
        if face_down := count - 1 - two_up:
            table.events.append(PlacedFaceDown(seat.number, face_down))
        if two_up:
            table.events.append(Revealed(seat.number, seat.played[-2]))
        table.events.append(Revealed(seat.number, seat.played[-1]))


def _reshuffle(table: Table, seat: Seat) -> None:
    cards, table.generator = shuffle(seat.captured, table.generator)
    seat.draw += cards
    seat.captured = ()
    if table.events is not None:
        table.events.append(Reshuffled(seat.number, len(cards)))


# 2. Compare: see compare.py


# 3. Declare war


def _declare_war(
    table: Table, fighters: list[Seat], tied: list[Seat], why: Comparison
) -> list[Seat]:
    """Return the seats still in for the table. If there are several, they are now at war."""
    rule = table.book.short_war
    called = fighters if table.book.everyone else tied
    need = need_after(table.book, tied[0])
    able = able_to_fight(rule, called, need)
    short = [seat for seat in called if seat not in able and seat.cards_left]
    forfeits = [_forfeit(table, seat) for seat in short] if rule is ShortWar.FORFEIT else []
    if not able and rule is not ShortWar.STALEMATE:
        able = [seat for seat in table.seats if seat.cards_left]
    if len(able) > 1:
        table.at_war, table.need = _numbers(able), None if table.book.need else need
    table.depth += 1
    if table.events is not None:
        table.events += [WarDeclared(_numbers(tied), table.at_war, table.depth, why), *forfeits]
    return able


def _forfeit(table: Table, seat: Seat) -> Forfeited:
    event = Forfeited(seat.number, len(seat.draw), seat.cards_left - len(seat.draw))
    seat.played += seat.draw
    seat.draw = ()
    if table.book.reshuffle:
        seat.played += seat.captured
        seat.captured = ()
    seat.cards_left = 0
    return event


def _numbers(seats: list[Seat]) -> tuple[int, ...]:
    return tuple([seat.number for seat in seats])


# 4. Take the table


def _take_table(table: Table, taker: Seat, reason: Reason) -> None:
    book = table.book
    cards = PICK_UP[book.pickup](table, taker.number)
    if book.under_deck:
        taker.draw += cards
    else:
        taker.captured += cards
    if not book.keep:
        taker.cards_left += len(cards)
    if table.events is not None:
        stacks = tuple([seat.played for seat in table.seats])
        table.events.append(
            Captured(taker.number, stacks, "draw" if book.under_deck else "captured", reason)
        )
    for seat in table.playing:
        seat.played = seat.face_up = ()


# 5. End the round


def _end_round(table: Table, taken: bool) -> None:
    table.depth = 0
    for seat in table.playing:
        if not seat.cards_left:
            _drop_empty_seats(table, announce=taken and not table.book.keep)
            break
    table.outcome = judge(table, taken, table.checkpoint)
    if table.outcome is None:
        if table.book.can_loop and takes_checkpoint(table.rounds):
            table.checkpoint = position_of(table.seats)
    elif table.events is not None:
        table.events.append(GameOver(table.outcome))


def _drop_empty_seats(table: Table, announce: bool) -> None:
    if announce and table.events is not None:
        table.events += [Eliminated(seat.number) for seat in table.playing if not seat.cards_left]
    table.playing = [seat for seat in table.playing if seat.cards_left]
