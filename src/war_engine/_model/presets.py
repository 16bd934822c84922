"""Rule sets that have names."""

from collections.abc import Mapping
from types import MappingProxyType

from war_engine._model.cards import JOKER, STANDARD_DECK, Rank
from war_engine._model.rules import STANDARD_RULES, Rules

_FROM_SEVEN = tuple(card for card in STANDARD_DECK if card.rank >= Rank.SEVEN)
_FROM_SIX = tuple(card for card in STANDARD_DECK if card.rank >= Rank.SIX)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "standard": STANDARD_RULES,
        "bicycle": Rules(face_down=1, winnings="under_deck", pickup="random", short_war="forfeit"),
        "pagat": Rules(
            face_down=1,
            winnings="under_deck",
            pickup="random",
            short_war="last_card_stands",
            war_party="everyone",
        ),
        "jokers": Rules(deck=(*STANDARD_DECK, JOKER, JOKER)),
        "bataille": Rules(
            deck=_FROM_SEVEN,
            face_down=1,
            winnings="under_deck",
            pickup="random",
            short_war="forfeit",
        ),
        "open_bataille": Rules(
            face_down=0, winnings="under_deck", pickup="newest_first", short_war="forfeit"
        ),
        "drunkard": Rules(
            deck=_FROM_SIX,
            face_down=1,
            winnings="under_deck",
            pickup="random",
            short_war="forfeit",
            upset=(Rank.SIX, Rank.ACE),
        ),
        "life_and_death": Rules(deck=_FROM_SEVEN, face_down=0, winnings="keep"),
        "peace": Rules(ranking="lowest_wins", face_down=4),
        "codingame": Rules(winnings="under_deck", pickup="seat_order", short_war="stalemate"),
        "razboi": Rules(war_length="card_value", winnings="under_deck", pickup="random"),
        "addition": Rules(contest="sum", ranking="ace_low"),
    }
)
"""The named rule sets, read-only."""
