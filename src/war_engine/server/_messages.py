"""What clients send and get. FastAPI reads the bodies by these, and writes the OpenAPI."""

from typing import Annotated, Any, Literal

import attrs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    TypeAdapter,
    WithJsonSchema,
    create_model,
)

import war_engine as war
from war_engine.live import MoveErrorCode
from war_engine.pydantic import Event, Outcome, Rules, Showdown, Standing, View
from war_engine.server._game import Game
from war_engine.server._names import check_different, check_name

Code = Literal[MoveErrorCode, "game_over", "game_not_over"]
Name = Annotated[str, Field(max_length=40), AfterValidator(check_name)]
Names = Annotated[
    list[Name], Field(min_length=2, max_length=war.MAX_PLAYERS), AfterValidator(check_different)
]


def _unless_text_or_bool(value: object) -> object:
    # A strict int would refuse 1.0 too, which is all that some languages can write.
    return None if isinstance(value, str | bool) else value


Number = Annotated[int, BeforeValidator(_unless_text_or_bool)]


def _option_fields() -> dict[str, Any]:
    """Return a field for each option of the rules, which `rules_from_json` will check."""
    fields = {}
    for name, shape in TypeAdapter(Rules).json_schema()["properties"].items():
        # A generated client would send a default, and so overrule the preset.
        without_default = {key: part for key, part in shape.items() if key != "default"}
        fields[name] = (Annotated[Any, WithJsonSchema(without_default)], None)
    return fields


_Options = create_model("Options", **_option_fields())


# There is no field for the seed: whoever chose it would know every card.
class NewGame(_Options, extra="forbid"):  # type: ignore[misc, valid-type, call-arg]
    """A preset, any options to change in it, and the players' names."""

    preset: Literal[*war.PRESETS] = "standard"  # type: ignore[valid-type]
    names: Names | None = None

    def rules(self) -> Rules:
        """Return the rules that are asked for, or raise `InvalidRulesError`."""
        options = self.model_dump(include={*war.OPTIONS}, exclude_unset=True)
        if self.names:
            options.setdefault("players", len(self.names))
            if options["players"] != len(self.names):
                raise war.InvalidRulesError(f"players must agree with the {len(self.names)} names")
        return war.rules_from_json(options, base=war.PRESETS[self.preset])


class Move(BaseModel, extra="forbid"):
    """A move names the battle that its sender saw, so it is safe to send twice."""

    battle: Number


class SeatMove(Move):
    """A move for one seat."""

    seat: Number


class Table(BaseModel):
    """All that may be shown of a game. A client keeps the one with the highest version."""

    rules: Rules
    view: View
    battle: int
    to_flip: tuple[int, ...]
    leaving: tuple[int, ...]
    version: int
    last: Showdown | None
    names: list[str]
    standings: tuple[Standing, ...]
    previous: Outcome | None


class Dealt(Table):
    """A new game, with its keys."""

    id: str
    keys: list[str]
    host_key: str


class Moved(Table):
    """The table after a move, and what the move revealed."""

    events: tuple[Event, ...]


class Keys(BaseModel):
    """The key of each seat."""

    keys: list[str]


class Refusal(BaseModel):
    """Why a request was refused."""

    error: str


class Conflict(Refusal):
    """Why a move does not fit the table, and the table as it is."""

    code: Code
    snapshot: Table


class ConflictError(Exception):
    """A move does not fit the table."""

    def __init__(self, message: str, code: Code, game: Game) -> None:
        super().__init__(message)
        self.reply = Conflict(error=message, code=code, snapshot=Table(**fields_of(game)))


def fields_of(game: Game) -> dict[str, Any]:
    """Return the fields of a game's `Table`."""
    snapshot = game.live.snapshot
    return {
        **attrs.asdict(snapshot, recurse=False),
        "names": game.seat_names(),
        "standings": war.standings(snapshot.view, snapshot.rules),
        "previous": game.previous,
    }
