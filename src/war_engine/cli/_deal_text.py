"""The text of a deal file: its lines without comments, and how names differ from cards."""

import json
import re
from collections.abc import Iterator

from war_engine import Card, InvalidCardError, parse_cards
from war_engine.cli._text import CommandError

_COMMENT = re.compile("#.*")
_ERROR_CELL = re.compile(
    r"#(N/A|N/D|NV|NAME\?|(REF|VALUE|DIV/0|NULL|NUM|SPILL|CALC|ERROR)!)(?![^\s,;\"])"
    r"|(?<=[,;\"])#[¡¿]?[A-Z/0]+[!?]"  # The same in other languages.
)
_FILLED_LINE = re.compile(r"^(?:[^\S\n]|[,;\"\ufeff])*+[^\n].*", re.MULTILINE)
_NESTED = re.compile(r"(\s*+)\[(\s*+\[.*\][\s,]*+)\]\s*+", re.DOTALL)
_FLAT = re.compile(r"(\s*+)(\[[^\[\]]*+\])\s*+")

_NAME = re.compile(r"[^\W\d_][^;:/\[\]()♣♦♥♠♧♢♡♤❤]*")
_NEARLY_A_CARD = re.compile(
    r"(?i:[akqjt]-?.|.-?[cdhs]|[cdhsxakqjt]-?\d.*|.*\d[cdhs]|j\w{0,2}k\w{0,2}r+s?|jo?ke)"
    r"|[AKQJT]([CDHS]+[AKQJT])*[CDHS]+"
)
_SHORT_NAMES = ("Al", "Ed", "Jo", "Ty")


def decode(data: bytes) -> tuple[str, bool]:
    """Return the text, and whether it had to be taken as Windows-1252."""
    # JSON has the same problem, and the same answer: a byte-order mark, or where the zeros fall.
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding), False
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise CommandError(f"it is damaged, or no text file: {error}") from None
    return data.decode("cp1252", errors="replace"), True


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold more than comments and empty cells, each with its number."""
    text = _unnest(_COMMENT.sub(_drop_comment, re.sub("\r\n?", "\n", text)))
    number, start = 1, 0
    for line in _FILLED_LINE.finditer(text):
        number, start = number + text.count("\n", start, line.start()), line.start()
        yield number, line[0]


def _drop_comment(comment: re.Match[str]) -> str:
    if cell := _ERROR_CELL.match(comment.string, comment.start()):
        line = comment.string.count("\n", 0, comment.start()) + 1
        raise CommandError(f"line {line}: {cell[0][:20]!r} is a spreadsheet's error, not a card")
    return ""


def _unnest(text: str) -> str:
    """Put each pasted list on a line of its own."""
    if flat := _FLAT.fullmatch(text):
        return flat[1] + flat[2].replace("\n", " ")
    if nested := _NESTED.fullmatch(text):
        return nested[1] + re.sub(r"\[[^\[\]]*+\][ ,]*+\n?", _one_line, nested[2])
    return text


def _one_line(inner: re.Match[str]) -> str:
    # The line ends move to after the list, so that later lists keep their line numbers.
    # The colon makes even an empty list a player.
    return ":" + inner[0].replace("\n", " ") + "\n" * max(inner[0].count("\n"), 1)


def is_name(cell: str) -> bool:
    """Return whether a cell with no colon is a name. If it may be a card with a slip, it is not."""
    if not _NAME.fullmatch(cell) or _is_card(cell):
        return False
    first, *others = cell.replace(",", " ").split()
    if _is_card(first) or (_NEARLY_A_CARD.fullmatch(first) and first not in _SHORT_NAMES):
        return False
    # "Player 2" and "Player A" are names. "Ada 5S" and "tne of hearts" are not.
    return not any(re.fullmatch(r"(?i)of|\d+\D.*|[akqjt][cdhs]|[cdhs]-?\d+", w) for w in others)


def holds_cards(name: str) -> bool:
    """Return whether this is more likely cards and a stray colon than a name, as "JD" is."""
    try:
        cards = parse_cards(name)
    except InvalidCardError:
        return False
    # With the suit first, too many initials would be cards: "DJ K".
    suit_last = re.search(r"(?i)\w[cdhs♣♦♥♠♧♢♡♤❤]", name)
    return len(cards) > 1 and any(card.suit for card in cards) and bool(suit_last)


def _is_card(word: str) -> bool:
    try:
        Card.parse(word)
    except InvalidCardError:
        return False
    return True
