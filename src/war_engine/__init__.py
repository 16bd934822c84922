"""An exact rules engine for the card game War: immutable states and a pure `step`.

>>> state = new_game(seed=7)
>>> while state.outcome is None:
...     state, events = step(state)
>>> describe(events[-1])
'Player 1 wins with all the cards.'
"""

from war_engine._cards import JOKER, STANDARD_DECK, Card, Rank, Suit
from war_engine._deal import from_hands, new_game
from war_engine._describe import describe
from war_engine._engine import Transition, finish, play, step
from war_engine._errors import (
    MAX_CARDS,
    MAX_PLAYERS,
    MAX_SEED,
    MAX_TEXT_BYTES,
    GameOverError,
    InvalidCardError,
    InvalidRulesError,
    InvalidStateError,
    WarError,
)
from war_engine._events import (
    Captured,
    Eliminated,
    Event,
    Forfeited,
    GameOver,
    PlacedFaceDown,
    Reshuffled,
    Revealed,
    WarDeclared,
)
from war_engine._explain import explain
from war_engine._json import to_json
from war_engine._notation import parse_cards
from war_engine._options import Pickup, Ranking, ShortWar, WarParty, Winnings
from war_engine._presets import PRESETS
from war_engine._rules import Rules
from war_engine._saves import dumps, loads
from war_engine._state import Ending, GameState, Hand, Outcome
from war_engine._view import SeatView, View, view

__version__ = "0.1.0"

__all__ = [
    "JOKER",
    "MAX_CARDS",
    "MAX_PLAYERS",
    "MAX_SEED",
    "MAX_TEXT_BYTES",
    "PRESETS",
    "STANDARD_DECK",
    "Captured",
    "Card",
    "Eliminated",
    "Ending",
    "Event",
    "Forfeited",
    "GameOver",
    "GameOverError",
    "GameState",
    "Hand",
    "InvalidCardError",
    "InvalidRulesError",
    "InvalidStateError",
    "Outcome",
    "Pickup",
    "PlacedFaceDown",
    "Rank",
    "Ranking",
    "Reshuffled",
    "Revealed",
    "Rules",
    "SeatView",
    "ShortWar",
    "Suit",
    "Transition",
    "View",
    "WarDeclared",
    "WarError",
    "WarParty",
    "Winnings",
    "describe",
    "dumps",
    "explain",
    "finish",
    "from_hands",
    "loads",
    "new_game",
    "parse_cards",
    "play",
    "step",
    "to_json",
    "view",
]
