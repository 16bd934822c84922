"""Lists of cards, as people type and paste them."""

import re
from collections.abc import Iterable
from itertools import islice

from war_engine._checks import MAX_CARDS, check_size, quote
from war_engine._errors import InvalidCardError
from war_engine._model.cards import Card, Pile

_GAP = r"\s,;\ufeff\u200b"  # The last two are invisible: a byte-order mark, a zero-width space.
_WORD = rf"[^{_GAP}]++"
_SPACE = r"[^\S\r\n]++"
# A card in brackets, or one of Unicode's, needs no gap around it.
_WHOLE = r"\[[^\[\],;\r\n]{1,16}\]|[\U0001f0a0-\U0001f0ff][\ufe0e\ufe0f]?"
_CARD = re.compile(rf"{_WHOLE}|{_WORD}(?:{_SPACE}of{_SPACE}{_WORD})?", re.IGNORECASE)
_LIST = re.compile(rf"[{_GAP}]*+(\[[^\[\]]*+\]|\([^()]*+\))[{_GAP}]*+")
_SPACED = re.compile(r"\[ ?\w+ [♣♦♥♠❤]\ufe0f? ?\]")  # One card, as in [ A ♠ ].
_LINE_END = re.compile(r"\r\n?|\n")
_QUOTES = "'\"\u2018\u2019\u201c\u201d"


def parse_cards(text: str, *, first_line: int = 1) -> tuple[Card, ...]:
    """Read cards separated by white space, commas or semicolons, or a pasted Python or JSON list.

    Anything else raises `InvalidCardError` with the line and the word. If the text is part of a
    file, `first_line` is its line number there.

    >>> print(*parse_cards("A♠, ten of hearts; 2c K"))
    AS 10H 2C 13
    """
    if not isinstance(text, str):
        raise InvalidCardError(f"expected a string of cards, not {quote(text)}")
    check_size(text, "the text of cards", InvalidCardError)
    start, end = 0, len(text)
    if (pasted := _LIST.fullmatch(text)) and not _SPACED.fullmatch(pasted[1]):
        start, end = pasted.start(1) + 1, pasted.end(1) - 1
    cards: list[Card] = []
    for found in _CARD.finditer(text, start, end):
        if word := found[0].strip(_QUOTES):
            try:
                if len(cards) == MAX_CARDS:
                    raise InvalidCardError(
                        f"{quote(word)} is past the limit of {MAX_CARDS:,} cards"
                    )
                cards.append(Card.parse(word))
            except InvalidCardError as error:
                line = first_line + len(_LINE_END.findall(text, 0, found.start()))
                raise InvalidCardError(f"line {line}: {error}") from None
    return tuple(cards)


def read_pile(cards: str | Iterable[Card | str]) -> Pile:
    """Read a string of cards, or cards one by one.

    It stops one card past the limit, so that an endless iterable is refused like a long one.
    """
    if isinstance(cards, str):
        return parse_cards(cards)
    return tuple(
        card if isinstance(card, Card) else Card.parse(card)
        for card in islice(cards, MAX_CARDS + 1)
    )
