"""Titles: lines above the names that are passed over.

Dropping a hand as a title would lose a player in silence. So a title must pass two tests. By
itself, it must not look like cards. And beside the hands that follow, it must not fit in.
"""

from itertools import pairwise, takewhile

from war_engine.cli._deal.hands import DealtHand
from war_engine.cli._deal.layouts import is_header
from war_engine.cli._deal.lines import Line, cells_of, separator_of
from war_engine.cli._deal.rows import split_off_name
from war_engine.cli._deal.words import as_card, is_like_a_card, trimmed, words_of

_MAX_TITLES = 19
_MAX_TITLE = 1000  # Characters.


def count_titles(lines: list[Line]) -> int:
    """Return how many lines pass the first test, and stand above names."""
    most = len(list(takewhile(_may_be_a_title, lines[:-1][:_MAX_TITLES])))
    # A header of names passes that test too, so look for the names from the bottom up.
    for count in range(most, 0, -1):
        line = lines[count]
        if is_header(line):
            return count
        has_more_hands = count + 1 < len(lines)
        if has_more_hands and (":" in line.text or split_off_name(line)):
            return count
    return 0


def _may_be_a_title(line: Line) -> bool:
    if ":" in line.text or len(line.text) > _MAX_TITLE:
        return False
    words = words_of(line.text)
    cards = [as_card(word) for word in words]
    has_a_suit = any(card and card.suit for card in cards)
    has_two_in_a_row = any(card and after for card, after in pairwise(cards))
    ends_like_a_hand = len(words) > 2 and all(map(is_like_a_card, words[-2:]))
    has_a_cell_like_a_card = any(map(is_like_a_card, _filled_cells(line)))
    return not (has_a_suit or has_two_in_a_row or ends_like_a_hand or has_a_cell_like_a_card)


def could_be_a_hand(title: Line, hands: list[DealtHand], first_hand: Line) -> bool:
    """Return whether a title such as "Ada 5" fits in with these hands, and so fails as one."""
    words = words_of(title.text)
    like_cards = [word for word in words if is_like_a_card(word)]
    if not like_cards or len(_filled_cells(title)) > 1:
        return False
    size = len(words) - words.index(like_cards[0])  # As a hand, all from its first card on.
    if 2 * len(like_cards) <= size:  # It is mostly other words: "Table 3 by the window".
        return False
    if any(card.suit for hand in hands for card in hand.cards):
        if all(map(as_card, like_cards)):  # It has no suits, and no slip that may be one.
            return False
    elif ":" not in first_hand.text and separator_of(first_hand) is None:
        return True  # "Ada 5" is written just as "Ben 3 4 9" is.
    return size + 1 >= min(len(hand.cards) for hand in hands)


def _filled_cells(line: Line) -> list[str]:
    cells = map(trimmed, cells_of(line, separator_of(line) or ","))
    return [cell for cell in cells if cell]
