"""The rounds, the wars and the ties that a game has counted."""

from war_engine._model.rulebook import rulebook_of
from war_engine._model.state import GameState
from war_engine._play.audit.faults import fault, is_stopped


def audit_counts(state: GameState) -> None:
    """Refuse a count that play could not have reached."""
    book = rulebook_of(state.rules)

    # A round counts from its first card, and the one that reaches the limit ends the game.
    if state.outcome is None and not state.at_war:
        _audit_range("rounds", state.rounds, 0, book.max_rounds - 1)
    elif state.outcome and (state.resigned or is_stopped(state)):  # That needs no round.
        _audit_range("rounds", state.rounds, 0, book.max_rounds)
    else:
        _audit_range("rounds", state.rounds, 1, book.max_rounds)

    # Ties count only while a war is pending, and each has put a card on the table.
    if state.at_war:
        _audit_range("depth", state.depth, 1, sum(len(hand.played) for hand in state.hands))
    else:
        _audit_range("depth", state.depth, 0, 0)

    # A state holds a war's length only where the rules alone do not give it.
    if state.need is not None and not (state.at_war and book.card_sets_need):
        raise fault("need", "must be null here")
    if book.discard and (state.wars or state.at_war):
        raise fault("rules.ties", "allows no war")

    # Each tie of this round but the last has been fought over. Every war lays a card, so no
    # earlier round had more wars than the deck has cards.
    wars_of_this_round = max(state.depth - 1, 0)
    rounds_over = state.rounds - 1 if state.at_war else state.rounds
    most_wars = wars_of_this_round + rounds_over * len(state.rules.deck)
    _audit_range("wars", state.wars, wars_of_this_round, most_wars)


def _audit_range(field: str, count: int, low: int, high: int) -> None:
    if not low <= count <= high:
        raise fault(field, f"must be from {low} to {high:,} here")
