"""The two ways to start a game."""

from collections.abc import Iterable, Mapping, Set
from itertools import chain, islice
from typing import SupportsIndex

import attrs

from war_engine._checks import MAX_CARDS, MAX_PLAYERS, MAX_SEED, check_number, quote
from war_engine._errors import InvalidCardError, InvalidStateError
from war_engine._model.cards import Card, Pile
from war_engine._model.notation import read_pile
from war_engine._model.rulebook import rulebook_of
from war_engine._model.rules import STANDARD_RULES, Rules, check_rules
from war_engine._model.state import GameState, Hand, position_of, vouch_for
from war_engine._play.shuffle import seeded, shuffle


def new_game(seed: SupportsIndex | None = None, *, rules: Rules = STANDARD_RULES) -> GameState:
    """Shuffle and deal. The same seed and rules give the same game, in every release.

    A seed is an integer from 0 to 2**64 - 1. With `None`, an unguessable one is drawn.

    >>> [len(hand.draw) for hand in new_game(7).hands]
    [26, 26]
    """
    check_rules(rules)
    seed = _check_seed(seed)
    deck, generator = shuffle(rules.deck, seeded(seed))
    dealt = len(deck) - len(deck) % rules.players
    piles = [deck[seat : dealt : rules.players] for seat in range(rules.players)]
    return _start(rules, seed, piles, deck[dealt:], generator)


def from_hands(
    hands: Iterable[str | Iterable[Card | str]],
    *,
    seed: SupportsIndex | None = 0,
    rules: Rules = STANDARD_RULES,
) -> GameState:
    """Start from chosen draw piles, top card first, each a text or a sequence of cards.

    The hands replace `rules.players` and `rules.deck`. The seed drives later shuffles, so with
    the default of 0 **a spectator can predict them**. With `None`, an unguessable seed is drawn.

    >>> from_hands(["AS 2C", "KH"]).leader
    0
    """
    check_rules(rules)
    seed = _check_seed(seed)
    if isinstance(hands, str) or not _is_ordered(hands):
        raise InvalidStateError(
            f"hands must be a list with a hand per player, like ['AS 2C', 'KH'], not {quote(hands)}"
        )
    piles = [_pile(hand, seat) for seat, hand in enumerate(islice(hands, MAX_PLAYERS + 1))]
    if len(piles) > MAX_PLAYERS:
        raise InvalidStateError(f"the hands are over the limit of {MAX_PLAYERS} players")
    if len(piles) < 2:
        raise InvalidStateError(f"a game needs at least 2 hands, not {len(piles)}")
    if sum(map(len, piles)) > MAX_CARDS:
        raise InvalidStateError(f"the hands are over the limit of {MAX_CARDS:,} cards")
    rules = attrs.evolve(rules, players=len(piles), deck=chain(*piles))
    return _start(rules, seed, piles, (), seeded(seed))


def _check_seed(seed: object) -> int:
    if seed is None:
        import secrets  # Slow to import, and most callers bring a seed.

        return secrets.randbits(64)
    return check_number(seed, "seed", 0, MAX_SEED, InvalidStateError, secret=True)


def _is_ordered(value: object) -> bool:
    # A set's order changes from run to run, and with it the game would.
    return isinstance(value, Iterable) and not isinstance(value, Set | Mapping | bytes)


def _pile(hand: str | Iterable[Card | str], seat: int) -> Pile:
    if not _is_ordered(hand):
        raise InvalidStateError(
            f"hands[{seat}] must be a text or a sequence of cards, not {quote(hand)}"
        )
    try:
        pile = read_pile(hand)
    except InvalidCardError as error:
        raise InvalidCardError(f"hands[{seat}]: {error}") from None
    if not pile:
        raise InvalidStateError(f"hands[{seat}] is empty, but every player needs a card")
    return pile


def _start(rules: Rules, seed: int, piles: list[Pile], aside: Pile, generator: int) -> GameState:
    hands = tuple(map(Hand, piles))
    state = GameState(
        rules=rules,
        seed=seed,
        hands=hands,
        aside=aside,
        at_war=(),
        depth=0,
        rounds=0,
        wars=0,
        outcome=None,
        generator=generator,
        checkpoint=position_of(hands) if rulebook_of(rules).can_loop else None,
    )
    return vouch_for(state)
