"""Deal files: a line of cards for each player, or CodinGame's layout."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from war_engine import MAX_PLAYERS, Card, InvalidCardError, parse_cards
from war_engine.cli._files import read
from war_engine.cli._text import CommandError, printable

_MAX_NAME = 40
_LINE_END = re.compile(r"\r\n?|\n")
_COMMENT = re.compile(r"#[^\r\n]*")
_AROUND_NAME = " \t\u00a0\ufeff,;'\""


class DealtHand(NamedTuple):
    """One line of a deal file."""

    line: int
    name: str | None
    cards: tuple[Card, ...]


def read_deal(path: Path) -> list[DealtHand]:
    """Return each player's name and cards, or raise an error with the line and the word."""
    data = read(path)
    try:
        text = _COMMENT.sub("", _decode(data))
        lines = [_hand(n, line) for n, line in enumerate(_LINE_END.split(_unnest(text)), 1)]
        hands = [hand for hand in lines if hand.cards or hand.name is not None]
        hands = _codingame(hands) or hands
        _check(hands)
    except (CommandError, InvalidCardError) as error:
        raise CommandError(f"{path}: {error}") from None
    return hands


def _decode(data: bytes) -> str:
    # JSON has the same problem, and the same answer: a byte-order mark, or where the zeros fall.
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise CommandError(f"it is damaged, or no text file: {error}") from None
    return data.decode("cp1252", errors="replace")


def _unnest(text: str) -> str:
    """Turn a pasted list of lists into a line for each inner list."""
    if not (nested := re.fullmatch(r"(\s*+)\[(\s*+\[.*\][\s,]*+)\]\s*+", text, re.DOTALL)):
        return text
    return nested[1] + re.sub(r"\[[^\[\]]*+\][ ,]*+(\r?\n)?", _one_line, nested[2])


def _one_line(inner: re.Match[str]) -> str:
    # The line ends move to after the list, so that later lists keep their line numbers.
    # The colon makes even an empty list a player.
    flat, line_ends = _LINE_END.subn(" ", inner[0])
    return ":" + flat + "\n" * max(line_ends, 1)


def _hand(number: int, line: str) -> DealtHand:
    if ":" not in line:
        return DealtHand(number, None, parse_cards(line, first_line=number))
    name, _, cards = line.partition(":")
    name = printable(name.strip(_AROUND_NAME))
    if len(name) > _MAX_NAME:
        raise CommandError(f"line {number}: a name has {_MAX_NAME} characters at most")
    if _holds_cards(name):
        raise CommandError(
            f"line {number}: {name!r} comes before a colon, so it is a name, yet it reads as cards"
        )
    return DealtHand(number, name, parse_cards(cards, first_line=number))


def _holds_cards(name: str) -> bool:
    """Return whether this is more likely cards and a stray colon than a name, as "JD" is."""
    try:
        cards = parse_cards(name)
    except InvalidCardError:
        return False
    return len(cards) > 1 and any(card.suit for card in cards)


def _codingame(lines: list[DealtHand]) -> list[DealtHand] | None:
    """Read a count and then a card per line, for each of two players, if that is the layout."""
    if len(lines) < 4 or any(len(line.cards) != 1 or line.name for line in lines):
        return None
    cards = [line.cards[0] for line in lines]
    second = cards[0].rank + 1
    if cards[0].suit:
        return None
    if second < len(cards) and cards[second] == Card(min(len(cards) - second - 1, 255)):
        return [
            DealtHand(lines[0].line, None, tuple(cards[1:second])),
            DealtHand(lines[second].line, None, tuple(cards[second + 1 :])),
        ]
    if len(lines) > MAX_PLAYERS or any(card.suit for card in cards):
        raise CommandError(
            f"line {lines[0].line}: '{cards[0]}' looks like a count in CodinGame's layout, "
            "but the two counts do not fit the cards that follow them"
        )
    return None


def _check(hands: list[DealtHand]) -> None:
    for hand in hands:
        if not hand.cards:
            raise CommandError(f"line {hand.line}: {hand.name or 'the player'} has no cards")
    if len(hands) > MAX_PLAYERS:
        raise CommandError(
            f"line {hands[MAX_PLAYERS].line} is over the limit of {MAX_PLAYERS} players; "
            "put all of a player's cards on one line"
        )
    if len(hands) < 2:
        raise CommandError(f"a deal needs a line of cards for each of 2 to {MAX_PLAYERS} players")
