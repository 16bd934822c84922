"""The flags that choose rules: from flags to `Rules`, and back."""

import argparse
import shlex

from war_engine import OPTIONS, PRESETS, Rules, rules_from_form, rules_to_form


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
            add(flag, metavar="RULE", help=about)
        elif option.minimum is not None:
            about += f" From {option.minimum:,} to {option.maximum:,}."
            add(flag, metavar="N", help=about)
        else:
            add(flag, help=about)


def given_rule_flags(arguments: argparse.Namespace) -> list[str]:
    """Return the rule flags that the user gave."""
    return [_flag(field) for field in ("rules", *OPTIONS) if field in arguments]


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    """Return the rules that the flags ask for."""
    changes = {field: getattr(arguments, field) for field in OPTIONS if field in arguments}
    return rules_from_form(changes, base=PRESETS[getattr(arguments, "rules", "standard")])


def flags_for(rules: Rules) -> str:
    """Return the fewest flags that ask for these rules, ready for a shell."""
    spellings = []
    for name, preset in PRESETS.items():
        choice = [] if name == "standard" else ["--rules", name]
        spellings.append(choice + changes_from(preset, rules))
    fewest = min(spellings, key=len)
    return shlex.join(fewest)


def changes_from(preset: Rules, rules: Rules) -> list[str]:
    """Return the flags, each followed by its value, that turn `preset` into `rules`."""
    words = []
    for field, text in rules_to_form(rules).items():
        if getattr(rules, field) != getattr(preset, field):
            words += [_flag(field), text]
    return words


def preset_name(text: str) -> str:
    """Read the name of a preset."""
    if (name := text.lower().replace("-", "_")) not in PRESETS:
        raise argparse.ArgumentTypeError(
            f"there is no preset {text[:40]!r}; choose from {', '.join(PRESETS)}"
        )
    return name


def _flag(field: str) -> str:
    return "--" + field.replace("_", "-")
