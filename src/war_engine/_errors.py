"""The library's exceptions.

Each names the package as its module, so that a traceback teaches nobody to import this one.
"""


class WarError(Exception):
    """The base of the library's own errors."""

    __module__ = "war_engine"


class GameOverError(WarError):
    """A finished game was asked to go on."""

    __module__ = "war_engine"


class InvalidCardError(WarError, ValueError):
    """A card does not exist, or a string does not spell cards."""

    __module__ = "war_engine"


class InvalidRulesError(WarError, ValueError):
    """No game can be played by these rules."""

    __module__ = "war_engine"

    field: str | None
    """The option of `Rules` that is at fault, if one is."""

    def __init__(self, *args: object, field: str | None = None) -> None:
        super().__init__(*args)
        self.field = field


class InvalidStateError(WarError, ValueError):
    """Hands, a seed, a seat, a save or JSON data do not fit a game."""

    __module__ = "war_engine"
