"""`war census`."""

import argparse
import json

from war_engine.cli._options import add_rule_flags, chosen_rules
from war_engine.cli._progress import add_workers_flag, prepare_to_report

HELP = "play every deal of a small deck, and print exact counts"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add_workers_flag(parser)
    add("--json", action="store_true", help="print the counts as JSON")
    add_rule_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    """Count, and report."""
    from war_engine.simulation import census  # Late, so that the other commands start quickly.

    rules = chosen_rules(arguments)
    found = census(rules, workers=arguments.workers, progress=prepare_to_report())
    print(json.dumps(found.as_dict()) if arguments.json else found)
