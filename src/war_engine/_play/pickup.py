"""The six orders in which the table can be picked up."""

from collections.abc import Callable, Mapping

from war_engine._model.cards import Pile
from war_engine._model.options import Pickup
from war_engine._play.shuffle import shuffle
from war_engine._play.table import Table


def _stacks_from(table: Table, first: int) -> Pile:
    before: Pile = ()
    after: Pile = ()
    for seat in table.playing:
        if seat.number < first:
            before += seat.played
        else:
            after += seat.played
    return after + before


def _winner_last(table: Table, taker: int) -> Pile:
    return _stacks_from(table, taker + 1)


def _seat_order(table: Table, taker: int) -> Pile:
    return _stacks_from(table, 0)


def _newest_first(table: Table, taker: int) -> Pile:
    stacks = [seat.played for seat in table.seats[taker:] + table.seats[:taker]]
    ages = range(max(map(len, stacks)))
    return tuple([stack[-1 - age] for age in ages for stack in stacks if age < len(stack)])


def _high_first(table: Table, taker: int) -> Pile:
    strength = table.book.strength
    return tuple(sorted(_stacks_from(table, taker), key=lambda card: -strength[card.rank]))


def _random(table: Table, taker: int) -> Pile:
    cards, table.generator = shuffle(_stacks_from(table, taker), table.generator)
    return cards


PICK_UP: Mapping[Pickup, Callable[[Table, int], Pile]] = {
    Pickup.WINNER_FIRST: _stacks_from,
    Pickup.WINNER_LAST: _winner_last,
    Pickup.SEAT_ORDER: _seat_order,
    Pickup.NEWEST_FIRST: _newest_first,
    Pickup.HIGH_FIRST: _high_first,
    Pickup.RANDOM: _random,
}
