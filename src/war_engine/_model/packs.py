"""The usual packs, and how people ask for them: "52", or "2x54"."""

import re

from war_engine._checks import MAX_CARDS
from war_engine._errors import InvalidCardError
from war_engine._model.cards import JOKER, STANDARD_DECK, Pile, Rank, sort_cards, spell

PACKS: dict[int, Pile] = {
    32: tuple(card for card in STANDARD_DECK if card.rank >= Rank.SEVEN),
    36: tuple(card for card in STANDARD_DECK if card.rank >= Rank.SIX),
    40: tuple(card for card in STANDARD_DECK if not Rank.JACK <= card.rank <= Rank.KING),
    52: STANDARD_DECK,
    54: (*STANDARD_DECK, JOKER, JOKER),
}
PACK_SIZES = f"{', '.join(map(str, list(PACKS)[:-1]))} or {max(PACKS)}"

# One word, and so never a list of cards that is a deck. With a space, "2 x1" is a two and a joker.
_PACKS = re.compile(r"(?:([0-9]{1,30})[xX\u00d7])?([0-9]{1,30})")


def spell_deck(deck: Pile) -> str:
    """Return a sorted deck as a person would type it: as packs, if it is any."""
    for size, pack in PACKS.items():
        if sort_cards(pack * (packs := len(deck) // size)) == deck:
            return f"{packs}x{size}" if packs > 1 else str(size)
    return " ".join(spell(deck))


def read_packs(text: str) -> Pile | None:
    """Return the packs that the text asks for, or None if it may be a list of cards."""
    if not (found := _PACKS.fullmatch(text.strip())):
        return None
    packs, size = int(found[1] or 1), int(found[2])
    if size not in PACKS:
        raise InvalidCardError(f"a pack has {PACK_SIZES} cards, not {size}")
    if packs * size > MAX_CARDS:
        raise InvalidCardError(f"{found[0]} is over the limit of {MAX_CARDS:,} cards")
    return PACKS[size] * packs
