"""The flags that choose rules: from flags to `Rules`, and back."""

import argparse
import re
import shlex
from enum import EnumType
from typing import Any

import attrs

from war_engine import (
    MAX_CARDS,
    MAX_PLAYERS,
    PRESETS,
    STANDARD_DECK,
    Card,
    InvalidCardError,
    Rank,
    Rules,
    parse_cards,
)
from war_engine.cli._text import number_argument

_FIELDS = tuple(attrs.fields_dict(Rules))
_PACKS = {
    len(PRESETS[name].deck): PRESETS[name].deck
    for name in ("bataille", "drunkard", "standard", "jokers")
} | {40: tuple(card for card in STANDARD_DECK if not Rank.JACK <= card.rank <= Rank.KING)}
_SIZES = f"{', '.join(map(str, sorted(_PACKS)[:-1]))} or {max(_PACKS)}"
_CHOICES: dict[str, Any] = {
    field.name: field.type for field in attrs.fields(Rules) if isinstance(field.type, EnumType)
}


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """Add `--rules`, and a flag for each option."""
    group = parser.add_argument_group(
        "rules", "Start from a preset, and change any option.", argument_default=argparse.SUPPRESS
    )
    add = group.add_argument
    add("--rules", type=preset_name, metavar="NAME", help="a preset; see 'war rules'")
    add("--players", type=number_argument, metavar="N", help=f"from 2 to {MAX_PLAYERS}")
    add("--deck", type=_deck, help=f"{_SIZES}; several packs, as in 2x52; or the cards")
    add("--face-down", type=number_argument, metavar="N", help="cards laid face down in a war")
    for field, choices in _CHOICES.items():
        about = f"{choices.__doc__} One of {', '.join(choices)}."
        add(_flag(field), type=_snake_case, metavar="RULE", help=about)
    add("--upset", type=_upset, metavar="RANKS", help="6,A lets a six beat an ace; or none")
    add("--max-rounds", type=number_argument, metavar="N", help="end the game after N rounds")


def given_rule_flags(arguments: argparse.Namespace) -> list[str]:
    """Return the rule flags that the user gave."""
    return [_flag(field) for field in ("rules", *_FIELDS) if field in arguments]


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    """Return the rules that the flags ask for."""
    changes = {field: getattr(arguments, field) for field in _FIELDS if field in arguments}
    return attrs.evolve(PRESETS[getattr(arguments, "rules", "standard")], **changes)


def flags_for(rules: Rules) -> str:
    """Return the fewest flags that ask for these rules, ready for a shell."""
    spellings = (
        ([] if name == "standard" else ["--rules", name]) + changes_from(preset, rules)
        for name, preset in PRESETS.items()
    )
    fewest = min(spellings, key=len)
    return shlex.join(fewest)


def changes_from(preset: Rules, rules: Rules) -> list[str]:
    """Return the flags, each followed by its value, that turn `preset` into `rules`."""
    words = []
    for field in _FIELDS:
        if getattr(rules, field) != getattr(preset, field):
            words += [_flag(field), _spell(rules, field)]
    return words


def preset_name(text: str) -> str:
    """Read the name of a preset."""
    if _snake_case(text) not in PRESETS:
        raise argparse.ArgumentTypeError(
            f"there is no preset {text[:40]!r}; choose from {', '.join(PRESETS)}"
        )
    return _snake_case(text)


def _flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def _snake_case(text: str) -> str:
    return text.lower().replace("-", "_")


def _spell(rules: Rules, field: str) -> str:
    if field == "upset":
        return ",".join(map(str, rules.upset or ["none"]))
    if field != "deck":
        return str(getattr(rules, field))
    for size, pack in _PACKS.items():
        packs = len(rules.deck) // size
        if rules.deck == tuple(card for card in pack for _ in range(packs)):
            return f"{packs}x{size}" if packs > 1 else str(size)
    return " ".join(map(str, rules.deck))


def _cards(text: str) -> tuple[Card, ...]:
    try:
        return parse_cards(text)
    except InvalidCardError as error:
        raise argparse.ArgumentTypeError(str(error).removeprefix("line 1: ")) from None


def _deck(text: str) -> tuple[Card, ...]:
    if not (found := re.fullmatch(r"(?:([0-9]{1,9})x)?([0-9]{1,9})", text.lower())):
        return _cards(text)
    packs, size = int(found[1] or 1), int(found[2])
    if size not in _PACKS:
        raise argparse.ArgumentTypeError(f"a pack has {_SIZES} cards, not {size}")
    if packs * size > MAX_CARDS:
        raise argparse.ArgumentTypeError(f"{text} is over the limit of {MAX_CARDS:,} cards")
    return _PACKS[size] * packs


def _upset(text: str) -> tuple[int, ...] | None:
    if _snake_case(text) == "none":
        return None
    cards = _cards(text)
    if len(cards) != 2 or any(card.suit for card in cards):
        raise argparse.ArgumentTypeError(f"expected two ranks such as 6,A, not {text[:40]!r}")
    return tuple(card.rank for card in cards)
