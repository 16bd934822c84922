"""The library's exceptions."""


class WarError(Exception):
    """The base of the library's own errors."""


class GameOverError(WarError):
    """A finished game was stepped."""


class InvalidCardError(WarError, ValueError):
    """A card does not exist, or a text does not spell cards."""


class InvalidRulesError(WarError, ValueError):
    """No game can be played by these rules."""


class InvalidStateError(WarError, ValueError):
    """Hands, a seed or a save do not make a game."""
