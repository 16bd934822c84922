"""The rules as the engine and the kernel read them."""

import attrs

from war_engine._model.cards import JOKER_RANK
from war_engine._model.options import Pickup, Ranking, ShortWar, WarParty, Winnings
from war_engine._model.rules import Rules
from war_engine._model.scoring import value_of


@attrs.frozen(kw_only=True)
class Rulebook:
    """The answer to every question that a battle asks of the rules, worked out once."""

    strength: tuple[int, ...]  # By rank. The greatest wins.
    upset: tuple[int, int] | None
    need: int  # The cards that each fighter lays in a full war.
    everyone: bool  # All who were in a battle fight its war.
    short_war: ShortWar
    pickup: Pickup
    reshuffle: bool
    under_deck: bool
    keep: bool
    shuffles: bool  # Something is shuffled after the deal.
    can_loop: bool  # Won cards come back unshuffled, so the engine watches for a repeat.
    max_rounds: int


def rulebook_of(rules: Rules) -> Rulebook:
    """Return the rulebook of these rules."""
    try:
        book: Rulebook = rules._rulebook
    except AttributeError:
        book = _derive(rules)
        object.__setattr__(rules, "_rulebook", book)
    return book


def _derive(rules: Rules) -> Rulebook:
    under_deck = rules.winnings is Winnings.UNDER_DECK
    shuffles = rules.winnings is Winnings.RESHUFFLE or rules.pickup is Pickup.RANDOM
    return Rulebook(
        strength=_strengths(rules.ranking),
        upset=rules.upset,
        need=rules.face_down + 1,
        everyone=rules.war_party is WarParty.EVERYONE,
        short_war=rules.short_war,
        pickup=rules.pickup,
        reshuffle=rules.winnings is Winnings.RESHUFFLE,
        under_deck=under_deck,
        keep=rules.winnings is Winnings.KEEP,
        shuffles=shuffles,
        can_loop=under_deck and not shuffles,
        max_rounds=rules.max_rounds,
    )


def _strengths(ranking: Ranking) -> tuple[int, ...]:
    sign = -1 if ranking is Ranking.LOWEST_WINS else 1
    return tuple(sign * value_of(rank, ranking) for rank in range(JOKER_RANK + 1))
