"""`war rules`."""

import argparse
import shutil
import textwrap

from war_engine import PRESETS, explain
from war_engine.cli._options import changes_from, preset_name

HELP = "list the presets, or explain one"

_ABOUT = {
    "standard": "three cards down in a war; won cards are reshuffled",
    "bicycle": "Bicycle's rules: one card down; won cards go under the pile",
    "pagat": "pagat.com's rules: everyone fights, and a last card stands",
    "jokers": "the standard game, with two jokers above the aces",
    "bataille": "the French game, with 32 cards",
    "open_bataille": "no cards down and no shuffling, after Delahaye and Mathieu",
    "drunkard": "Russian P'yanitsa: 36 cards, and a six beats an ace",
    "life_and_death": "German Tod und Leben: one pass through 32 cards",
    "peace": "the lowest card wins, with four cards down",
    "codingame": "CodinGame's puzzle; meant for given deals, and unfair otherwise",
    "razboi": "Romanian Razboi: the card that ties sets the length of the war",
    "addition": "the classroom game: the higher sum of two cards wins",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command line."""
    parser.add_argument("name", nargs="?", type=preset_name, metavar="NAME", help="a preset")


def run(arguments: argparse.Namespace) -> None:
    """List the presets, or explain the one named."""
    if arguments.name is None:
        for name in PRESETS:
            print(f"{name:<16}{_ABOUT[name]}")
        print("\nRead one with 'war rules NAME'. Play it with 'war play --rules NAME'.")
        return
    rules = PRESETS[arguments.name]
    width = max(20, min(shutil.get_terminal_size().columns - 1, 88))
    print(f"{arguments.name}: {_ABOUT[arguments.name]}\n")
    for number, paragraph in enumerate(explain(rules), 1):
        print(textwrap.fill(f"{number}. {paragraph}", width, subsequent_indent="   "))
    if flags := changes_from(PRESETS["standard"], rules):
        print("\nAs flags:", *flags)
