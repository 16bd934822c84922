"""Where the cards are."""

from collections import Counter

from war_engine._model.cards import spell
from war_engine._model.rulebook import rulebook_of
from war_engine._model.state import GameState, Hand
from war_engine._play.audit.faults import fault, is_rising_below


def audit_hands(state: GameState) -> None:
    """Refuse a hand that no seat could hold."""
    players = state.rules.players
    if len(state.hands) != players:
        raise fault("hands", f"must hold {players} hands")

    for seat, hand in enumerate(state.hands):
        # A round opens with a card face up, so every stack on the table begins with one.
        has_a_stack = hand.played or hand.face_up
        if has_a_stack and not (
            0 in hand.face_up and is_rising_below(hand.face_up, len(hand.played))
        ):
            raise fault(
                f"hands[{seat}].face_up",
                "must be rising indexes into played, starting with its first card",
            )
        if hand.captured and rulebook_of(state.rules).under_deck:
            raise fault(f"hands[{seat}].captured", "must be empty when winnings go under the deck")

    # Whoever resigns leaves all their cards aside.
    are_seats = is_rising_below(state.resigned, players)
    if not (are_seats and all(state.hands[seat] == Hand(()) for seat in state.resigned)):
        raise fault("resigned", "must be seats with no cards, in rising order")


def audit_cards(state: GameState) -> None:
    """Refuse cards that are not the deck's, or that are aside for no reason."""
    rules, cards = state.rules, state.aside
    for hand in state.hands:
        cards += hand.draw + hand.captured + hand.played
    if sorted(spell(cards)) != sorted(spell(rules.deck)):
        held, deck = Counter(cards), Counter(rules.deck)
        card = next(card for card in deck + held if held[card] != deck[card])
        raise fault(
            "hands", f"and aside hold {held[card]} of {card}, but the deck holds {deck[card]}"
        )

    # The deal sets its leftovers aside, and `from_hands` has none. After that, only a resignation
    # or a discarded tie adds to them, and neither can take the last card in play.
    book = rulebook_of(rules)
    may_have_grown = state.resigned or (book.discard and state.rounds)
    if not may_have_grown and len(state.aside) not in (0, len(rules.deck) - book.to_deal):
        raise fault("aside", "must hold only what is left over from an even deal")
    if len(state.aside) == len(cards):
        raise fault("aside", "must not hold every card")
