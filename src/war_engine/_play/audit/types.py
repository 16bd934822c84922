"""Refusing what only an edit can put into a state. The readers of a save check their own types."""

from war_engine._checks import MAX_SEED
from war_engine._model.cards import Card
from war_engine._model.rules import Rules
from war_engine._model.state import GameState, Hand, Outcome
from war_engine._play.audit.faults import fault


def audit_types(state: GameState) -> None:
    """Refuse a field of the wrong type."""
    if not isinstance(state.rules, Rules):
        raise fault("rules", "must be a Rules")
    if not isinstance(state.outcome, Outcome | None):
        raise fault("outcome", "must be an Outcome or None")

    _audit_tuples(Hand, hands=state.hands)
    _audit_tuples(Card, aside=state.aside)
    _audit_tuples(int, at_war=state.at_war, resigned=state.resigned)
    if state._checkpoint is not None:
        _audit_tuples(bytes, checkpoint=state._checkpoint)
    for hand in state.hands:
        _audit_tuples(Card, draw=hand.draw, captured=hand.captured, played=hand.played)
        _audit_tuples(int, face_up=hand.face_up)

    _audit_numbers(seed=state.seed, depth=state.depth, rounds=state.rounds, wars=state.wars)
    if state.need is not None:
        _audit_numbers(need=state.need)
    if state.outcome is not None:
        if state.outcome.winner is not None:
            _audit_numbers(winner=state.outcome.winner)
        if state.outcome.period is not None:
            _audit_numbers(period=state.outcome.period)
    _audit_numbers(generator=state._generator)


def _audit_tuples(kind: type, **fields: object) -> None:
    for name, items in fields.items():
        if not (isinstance(items, tuple) and all(type(item) is kind for item in items)):
            raise fault(name, f"must be a tuple of {kind.__name__}")


def _audit_numbers(**fields: object) -> None:
    for name, number in fields.items():
        if not (type(number) is int and 0 <= number <= MAX_SEED):
            raise fault(name, "must be a whole number that fits in 64 bits")
