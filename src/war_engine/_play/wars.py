"""The size of a war: who can fight it, and with how many cards."""

from typing import assert_never

from war_engine._model.choices import ShortWar
from war_engine._model.rulebook import Rulebook
from war_engine._model.state import sole_most
from war_engine._play.board import Board, Seat


def need_after(book: Rulebook, seat: Seat) -> int:
    """Return the cards that each fighter lays in a full war, if this seat is among the tied."""
    return book.need_by_rank[seat.played[seat.face_up[-1]].rank]


def cards_to_lay(board: Board, fighters: list[Seat]) -> int:
    """Return how many cards each fighter lays, if it has that many."""
    if board.book.short_war is ShortWar.MATCH:
        return min(board.need, *[seat.cards_left for seat in fighters])
    return board.need


def called_to_war(board: Board, fighters: list[Seat], tied: list[Seat]) -> list[Seat]:
    """Return the seats that must fight over a tie, if they are able."""
    if not board.book.everyone:
        return tied
    if board.book.short_war is ShortWar.LAST_CARD_STANDS and not board.depth:
        # A last card that lost the round's opening battle does not stand.
        return [seat for seat in fighters if seat.cards_left or seat in tied]
    return fighters


def able_to_fight(rule: ShortWar, called: list[Seat], need: int) -> list[Seat]:
    """Return those of the called seats that can fight a war of `need` cards."""
    match rule:
        case ShortWar.MATCH | ShortWar.ALL_IN:
            return [seat for seat in called if seat.cards_left]
        case ShortWar.LAST_CARD_STANDS:
            return called if any(seat.cards_left for seat in called) else []
        case ShortWar.FORFEIT:
            return [seat for seat in called if seat.cards_left >= need] or _alone_with_most(called)
        case ShortWar.STALEMATE:
            return called if all(seat.cards_left >= need for seat in called) else []
        case _:
            assert_never(rule)


def _alone_with_most(called: list[Seat]) -> list[Seat]:
    place = sole_most([seat.cards_left for seat in called])
    return [] if place is None else [called[place]]
