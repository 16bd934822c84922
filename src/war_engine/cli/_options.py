"""The flags that choose rules: from flags to `Rules`, and back."""

import argparse
import shlex
from contextlib import suppress
from functools import partial
from typing import Any

import attrs

from war_engine import OPTIONS, PRESETS, InvalidRulesError, Rules
from war_engine.cli._text import number_argument


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    """Add `--rules`, and a flag for each option."""
    group = parser.add_argument_group(
        "rules", "Start from a preset, and change any option.", argument_default=argparse.SUPPRESS
    )
    add = group.add_argument
    add("--rules", type=preset_name, metavar="NAME", help="a preset; see 'war rules'")
    for field, option in OPTIONS.items():
        flag, about = _flag(field), option.description
        if option.choices:
            about += "".join(f" {value}: {text}" for value, text in option.choices.items())
            add(flag, type=_snake_case, metavar="RULE", help=about)
        elif option.minimum is not None:
            about += f" From {option.minimum:,} to {option.maximum:,}."
            add(flag, type=number_argument, metavar="N", help=about)
        else:
            add(flag, type=partial(_from_text, field), help=about)


def given_rule_flags(arguments: argparse.Namespace) -> list[str]:
    """Return the rule flags that the user gave."""
    return [_flag(field) for field in ("rules", *OPTIONS) if field in arguments]


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    """Return the rules that the flags ask for."""
    changes = {field: getattr(arguments, field) for field in OPTIONS if field in arguments}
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
    for field in OPTIONS:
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
    cards = len(rules.deck)
    for packs in (n for n in range(1, cards) if cards % n == 0):
        text = f"{packs}x{cards // packs}".removeprefix("1x")
        with suppress(InvalidRulesError):  # There is no pack of that size.
            if Rules(deck=text).deck == rules.deck:
                return text
    return " ".join(map(str, rules.deck))


def _from_text(field: str, text: Any) -> object:
    try:
        return getattr(Rules(**{field: text}), field)
    except InvalidRulesError as error:
        cause = str(error).removeprefix(f"{field}: ").removeprefix("line 1: ")
        raise argparse.ArgumentTypeError(cause) from None
