"""Deal files: a row, a column or a heading for each player, one deck, or CodinGame's layout.

No list of the ways to misread a file would be complete, so any reading but a plain one is told.
The layouts are frozen: another would change how some file that plays today is read.
"""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import attrs

from war_engine import JOKER, MAX_CARDS, MAX_PLAYERS, Card, InvalidCardError, parse_cards
from war_engine.cli._deal_text import decode, filled_lines, holds_cards, is_name
from war_engine.cli._files import read
from war_engine.cli._text import CommandError, counted, printable, warn

_MAX_NAME = 40
_AROUND_NAME = " \t\u00a0\ufeff,;'\""
_CELL = re.compile(r'(?:[\s,;]|"")*+"?((?<=")[^"]*+|[^,;\t"]*+)')
_WORD = re.compile(r"[\s,;\"]*+([^\s,;]*+)")
_ROWS, _HEADINGS = "a line for each player", "a heading above each hand"
_ADVICE = "To write it plainly, give each player a line such as 'Ada: 5S 2S KS'."

Lines = Iterator[tuple[int, str]]


@attrs.define
class DealtHand:
    """One player's part of a deal file."""

    line: int
    name: str | None  # Empty after a bare colon.
    cards: tuple[Card, ...] = ()
    name_in_cell: bool = False


class Deal(NamedTuple):
    """What a deal file was read as."""

    hands: list[DealtHand]
    layout: str


def read_deal(path: Path, players: int | None) -> list[DealtHand]:
    """Read a deal file, and say how unless that is plain. An error has the line and the word."""
    data = read(path)
    try:
        text, guessed = decode(data)
        deal = _layout(filled_lines(text), players)
        _check(deal.hands, players)
    except (CommandError, InvalidCardError, csv.Error) as error:
        raise CommandError(f"{path}: {error}") from None
    doubts = "".join(f"; but {doubt}" for doubt in _doubts(deal.hands, guessed))
    advice = "" if _is_plain(deal, players or 2) else f" {_ADVICE}"
    if doubts or advice:
        hands = [
            f"{hand.name or f'Player {number}'} has {counted(len(hand.cards), 'card')}, "
            f"{hand.cards[0]} on top"
            for number, hand in enumerate(deal.hands, 1)
        ]
        warn(f"{path}: read as {deal.layout}: {'; '.join(hands)}{doubts}.{advice}")
    return deal.hands


def _is_plain(deal: Deal, players: int) -> bool:
    hands = deal.hands
    if deal.layout not in (_ROWS, _HEADINGS):
        return False
    if all(hand.name is None for hand in hands):
        return len(hands) == players and len({len(hand.cards) for hand in hands}) == 1
    return len({h.name.casefold() for h in hands if h.name and not h.name_in_cell}) == len(hands)


def _doubts(hands: list[DealtHand], guessed: bool) -> Iterator[str]:
    if len({card.suit is None for hand in hands for card in hand.cards if card != JOKER}) > 1:
        line, card = next((h.line, c) for h in hands for c in h.cards if not c.suit and c != JOKER)
        yield f"'{card}' (from line {line}) has no suit as others do, so may be no card"
    if guessed and not all((hand.name or "").isascii() for hand in hands):
        yield "a name is not UTF-8, so it was read as Windows-1252"


def _layout(lines: Lines, players: int | None) -> Deal:
    first = next(lines, (1, ""))
    gap = next((gap for gap in "\t;," if gap in first[1]), None)
    names = list(filter(None, _cells(first[1], gap))) if len(first[1]) < 10_000 else []
    if len(names) > 1 and all(map(is_name, names)):
        return Deal(_columns(first, lines, gap), "a column for each player")
    if (heading := _row(*first)).name and not heading.cards:
        return Deal(_under_headings(heading, lines), _HEADINGS)
    rows = _rows(chain([first], lines))
    if hands := _codingame(rows):
        return Deal(hands, "CodinGame's counts and cards")
    is_deck = len(rows) == 1 or (_a_card_a_line(rows) and (players or len(rows) > MAX_PLAYERS))
    if rows and is_deck and rows[0].name is None and not 1 < len(rows) == players:
        deck, seats = tuple(card for row in rows for card in row.cards), players or 2
        if len(deck) < seats:
            raise CommandError(f"a deck of {counted(len(deck), 'card')} is too few for {seats}")
        hands = [DealtHand(rows[0].line, None, deck[n::seats]) for n in range(seats)]
        return Deal(hands, "one deck, dealt round the table")
    return Deal(rows, "a list for each player" if all(r.name == "" for r in rows) else _ROWS)


def _under_headings(heading: DealtHand, lines: Lines) -> list[DealtHand]:
    hands = [heading]
    for number, line in lines:
        if ":" in line:
            hands.append(_row(number, line))
        else:
            hands[-1].cards += parse_cards(line, first_line=number)
        _check_limits(number, len(hands), sum(len(hand.cards) for hand in hands))
    return hands


def _cells(line: str, gap: str | None) -> list[str]:
    cells = next(csv.reader([line], delimiter=gap, skipinitialspace=True)) if gap else line.split()
    return [cell.strip(_AROUND_NAME) for cell in cells]


def _columns(header: tuple[int, str], lines: Lines, gap: str | None) -> list[DealtHand]:
    names = _cells(header[1], gap)
    hands = {
        n: DealtHand(header[0], _name(header[0], name)) for n, name in enumerate(names) if name
    }
    _check_limits(header[0], len(hands), 0)
    for number, line in lines:
        cells = _cells(line, gap)
        if not gap and len(cells) != len(names):
            raise CommandError(
                f"line {number} does not have a card under each name of line {header[0]}; "
                "separate columns by commas, or begin a title with #"
            )
        for column, cell in enumerate(cells):
            if column in hands:
                hands[column].cards += parse_cards(cell, first_line=number)
            elif cell:
                raise CommandError(f"line {number}: {cell[:20]!r} has no name above it")
        _check_limits(number, len(hands), sum(len(hand.cards) for hand in hands.values()))
    return [*hands.values()]


def _rows(lines: Lines) -> list[DealtHand]:
    rows: list[DealtHand] = []
    cards = 0
    for number, line in lines:
        row = _row(number, line)
        if row.cards or row.name is not None:
            rows.append(row)
            cards += len(row.cards)
            # A card on each line may yet be a deck, or have CodinGame's two counts among them.
            may_be_deck = cards == len(rows) and _a_card_a_line([*rows[:MAX_PLAYERS], row])
            _check_limits(number, 0 if may_be_deck else len(rows), cards - 2 * may_be_deck)
    names = [row.name for row in rows]
    for row in rows:  # Where every player has a name of their own, a slip can hardly be one.
        if row.name_in_cell and (None in names or names.count(row.name) > 1 or len(rows) < 2):
            raise CommandError(
                f"line {row.line}: {row.name!r} is not a card; if it is a name, put a colon "
                "after it, or give each line a different name"
            )
    return rows


def _row(number: int, line: str) -> DealtHand:
    if ":" in line:
        name, _, cards = line.partition(":")
        if holds_cards(name := _name(number, name)):
            raise CommandError(
                f"line {number}: {name!r} comes before a colon, so it is a name, "
                "yet it reads as cards"
            )
        return DealtHand(number, name, parse_cards(cards, first_line=number))
    for start in filter(None, (_CELL.match(line), _WORD.match(line))):
        rest = line[start.end() :]
        if len(start[1]) <= _MAX_NAME and rest.strip(_AROUND_NAME) and is_name(start[1].strip()):
            return DealtHand(
                number, _name(number, start[1]), parse_cards(rest, first_line=number), True
            )
    return DealtHand(number, None, parse_cards(line, first_line=number))


def _name(number: int, text: str) -> str:
    if len(name := text.strip(_AROUND_NAME)) > _MAX_NAME:
        raise CommandError(f"line {number}: a name has {_MAX_NAME} characters at most")
    return printable(name)


def _a_card_a_line(rows: list[DealtHand]) -> bool:
    return all(len(row.cards) == 1 and not row.name for row in rows)


def _codingame(rows: list[DealtHand]) -> list[DealtHand] | None:
    """Read a count and then a card per line, for each of two players, if that is the layout."""
    if len(rows) < 4 or not _a_card_a_line(rows) or rows[0].cards[0].suit:
        return None
    cards = [row.cards[0] for row in rows]
    second = cards[0].rank + 1
    if second < len(cards) and cards[second] == Card(min(len(cards) - second - 1, JOKER.rank)):
        return [
            DealtHand(rows[0].line, None, tuple(cards[1:second])),
            DealtHand(rows[second].line, None, tuple(cards[second + 1 :])),
        ]
    if cards[0] != JOKER and any(card.suit for card in cards):
        raise CommandError(
            f"line {rows[0].line}: '{cards[0]}' looks like a count in CodinGame's layout, "
            "but the two counts do not fit the cards that follow them"
        )
    return None


def _check_limits(line: int, players: int, cards: int) -> None:
    if players > MAX_PLAYERS:
        raise CommandError(
            f"line {line} is over the limit of {MAX_PLAYERS} players; "
            "put all of a player's cards on one line, or names above the columns"
        )
    if cards > MAX_CARDS:
        raise CommandError(f"line {line} is over the limit of {MAX_CARDS:,} cards")


def _check(hands: list[DealtHand], players: int | None) -> None:
    for hand in hands:
        if not hand.cards:
            raise CommandError(f"line {hand.line}: {hand.name or 'the player'} has no cards")
    if len(hands) < 2:
        raise CommandError(f"a deal needs a line of cards for each of 2 to {MAX_PLAYERS} players")
    _check_limits(hands[-1].line, len(hands), 0)
    if players and players != len(hands):
        raise CommandError(f"it holds {len(hands)} hands, but --players is {players}")
