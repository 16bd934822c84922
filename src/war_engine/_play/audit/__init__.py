"""Is a state from outside a finished game, or one that can go on?

The engine checks nothing while it plays, and the kernel checks no bounds. So a state that comes
from a save or an edit is held once against all that play leaves true, in this order:

    types.py    each field is of its type
    cards.py    the hands are well formed, and hold the deck's cards
    counts.py   the rounds, wars and ties are numbers that play could reach
    loops.py    the checkpoint is one that the search for a loop could have taken
    table.py    a pending war can be fought, or else the outcome fits the position

Each check may rely on those before it. Messages name places and counts, never the order of cards.
"""

from war_engine._errors import InvalidStateError
from war_engine._model.state import GameState, check_state, vouch_for
from war_engine._play.audit.cards import audit_cards, audit_hands
from war_engine._play.audit.counts import audit_counts
from war_engine._play.audit.loops import CheckpointError, audit_checkpoint
from war_engine._play.audit.table import audit_table
from war_engine._play.audit.types import audit_types


def check_valid(state: GameState) -> None:
    """Refuse anything but a valid game. A state that was edited or unpickled is audited, once."""
    if hasattr(state, "_sound"):  # It is vouched for.
        return
    check_state(state)
    try:
        audit_types(state)
        audit(state)
    except CheckpointError:  # A save shows its checkpoint, but whoever edits a state never saw one.
        raise _edited(
            "some rules remember where the cards lay, to notice a loop, "
            "and that memory does not fit these hands and rules"
        ) from None
    except InvalidStateError as error:
        raise _edited(f"state{error}") from None
    vouch_for(state, True)


def audit(state: GameState) -> None:
    """Raise `InvalidStateError` about the first field that play could not have left."""
    audit_hands(state)
    audit_cards(state)
    audit_counts(state)
    audit_checkpoint(state)
    audit_table(state)


def _edited(cause: str) -> InvalidStateError:
    return InvalidStateError(
        f"this state was edited, and is no valid game: {cause}. To play by other rules, "
        "deal again with new_game(seed, rules=...); to set up a position, use from_hands"
    )
