"""Our values as annotations for pydantic 2 fields, and so for FastAPI. Needs the `pydantic` extra.

A field holds the library's own class, its JSON is that of `to_json`, and its JSON Schema comes from
the shipped schemas.

>>> from pydantic import BaseModel
>>> class Table(BaseModel):
...     rules: Rules
>>> Table.model_validate_json('{"rules": {"players": 3}}').rules
Rules(players=3)
"""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Annotated, Any, TypeAlias, get_args

import attrs

import war_engine as war
from war_engine import live

try:
    from pydantic import GetJsonSchemaHandler
    from pydantic_core import PydanticSerializationUnexpectedValue, core_schema
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "war_engine.pydantic needs pydantic 2: install war-engine with its 'pydantic' extra",
        name=error.name,
    ) from error

__all__ = ["Card", "Event", "Outcome", "Rules", "Snapshot", "View"]


@attrs.frozen
class _Json:
    """Tells pydantic how one kind of value is read, written and described."""

    name: str
    kind: Any
    read: Callable[[Any], object]
    schema_file: str

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(
            lambda value: value if isinstance(value, self.kind) else self.read(value),
            core_schema.any_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(
                self._write, when_used="json"
            ),
            ref=f"war_engine.{self.name}",  # So that OpenAPI names it.
        )

    def __get_pydantic_json_schema__(
        self, core: Any, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        path = files("war_engine") / "schemas" / f"{self.schema_file}.schema.json"
        schema = json.loads(path.read_text("utf-8"))
        shared = schema.pop("$defs")
        del schema["$schema"]
        shape = _inline(shared.get(self.name.lower(), schema), shared)
        reference = handler(core)
        handler.resolve_ref_schema(reference).update(shape, title=self.name)
        return reference

    def _write(self, value: Any) -> object:
        if not isinstance(value, self.kind):  # In a union, another member may want it.
            raise PydanticSerializationUnexpectedValue(f"expected {self.name}")
        return _to_json(value)


def _to_json(value: Any) -> object:
    return str(value) if isinstance(value, war.Card) else war.to_json(value)


def _schema_of_class(kind: type, *_: object) -> core_schema.CoreSchema:
    write = core_schema.plain_serializer_function_ser_schema(_to_json, when_used="json")
    return core_schema.is_instance_schema(kind, serialization=write)


# To write a field's default into a JSON Schema, pydantic asks the default's class and not the
# annotation. The hook is set from here, so that the core need not know of pydantic.
for _kind in (war.Card, war.Rules, war.View, live.Snapshot, war.Outcome, *get_args(war.Event)):
    _kind.__get_pydantic_core_schema__ = classmethod(_schema_of_class)  # type: ignore[union-attr]


def _inline(schema: Any, shared: dict[str, Any]) -> Any:
    """Replace references by what they refer to, since pydantic only follows its own."""
    if isinstance(schema, list):
        return [_inline(part, shared) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inline(shared[schema["$ref"].removeprefix("#/$defs/")], shared)
    return {key: _inline(part, shared) for key, part in schema.items()}


def _rules(data: object) -> war.Rules:
    if not isinstance(data, dict):
        raise ValueError("rules must be an object of options")
    if unknown := data.keys() - attrs.fields_dict(war.Rules):
        raise ValueError(f"there is no option {min(map(str, unknown))[:40]!r}")
    return war.Rules(**{name: _whole(value) for name, value in data.items()})


def _whole(value: Any, nested: bool = False) -> Any:
    """Turn 2.0 into 2, also in a list, since JSON Schema calls both an integer."""
    if isinstance(value, list) and not nested:
        return [_whole(item, nested=True) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _event(data: object, path: str = "events[0]", name: str = "event") -> Any:
    try:
        return war.events_from_json([data])[0]
    except war.InvalidStateError as error:
        raise ValueError(name + str(error).removeprefix(path)) from None


def _outcome(data: object) -> Any:
    return _event({"type": "game_over", "outcome": data}, "events[0].", name="").outcome


Card: TypeAlias = Annotated[war.Card, _Json("Card", war.Card, war.Card.parse, "events")]
"""A card, from any of its spellings."""

Rules: TypeAlias = Annotated[war.Rules, _Json("Rules", war.Rules, _rules, "rules")]
"""Rules. An option that is left out takes its default, and an unknown one is refused."""

View: TypeAlias = Annotated[war.View, _Json("View", war.View, war.view_from_json, "view")]
"""A view."""

Snapshot: TypeAlias = Annotated[
    live.Snapshot, _Json("Snapshot", live.Snapshot, live.snapshot_from_json, "snapshot")
]
"""A snapshot of a live table."""

Event: TypeAlias = Annotated[war.Event, _Json("Event", war.Event, _event, "events")]
"""Any one event. For a step's events, write `tuple[Event, ...]` or `list[Event]`."""

Outcome: TypeAlias = Annotated[war.Outcome, _Json("Outcome", war.Outcome, _outcome, "events")]
"""An outcome."""
