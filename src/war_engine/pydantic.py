"""Our values as annotations for pydantic 2 fields, and so for FastAPI. Needs the `pydantic` extra.

A field holds the library's own class, its JSON is that of `to_json`, and its JSON Schema comes from
the shipped schemas. Once this module is imported, the plain classes serve as well as its names.

>>> from pydantic import BaseModel
>>> class Table(BaseModel):
...     rules: Rules
>>> Table.model_validate_json('{"rules": {"players": 3}}').rules
Rules(players=3)
"""

import json
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Annotated, Any, TypeAlias

import attrs

import war_engine as war
from war_engine import live
from war_engine._extras import needing
from war_engine._formats import decode
from war_engine._formats.encode import EVENT_TYPES, encode, snake_case
from war_engine._formats.readers import read_at

with needing("pydantic", "war_engine.pydantic"):
    from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, GetPydanticSchema
    from pydantic_core import PydanticSerializationUnexpectedValue, core_schema

__all__ = ["Card", "Event", "Outcome", "Rules", "Showdown", "Snapshot", "Standing", "View"]


@attrs.frozen
class _Json:
    """Tells pydantic how one kind of value is read, written and described."""

    name: str
    kind: Any
    read: Callable[[Any], object]
    schema_file: str
    parts: tuple[type, ...] = ()  # What its schema refers to by name.

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        # The inner schema neither reads nor writes. It is there so that pydantic names the parts.
        parts = [handler.generate_schema(part) for part in self.parts]
        as_it_is = core_schema.plain_serializer_function_ser_schema(lambda value: value)
        return core_schema.no_info_wrap_validator_function(
            lambda value, _: value if isinstance(value, self.kind) else self.read(value),
            core_schema.tuple_schema(parts, serialization=as_it_is),
            serialization=core_schema.wrap_serializer_function_ser_schema(
                self._write, schema=core_schema.any_schema(), info_arg=True
            ),
            ref=f"war_engine.{self.name}",  # So that OpenAPI names it.
        )

    def __get_pydantic_json_schema__(
        self, core: Any, handler: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        path = files("war_engine") / "schemas" / f"{self.schema_file}.schema.json"
        narrow = _as_written if handler.mode == "serialization" else None
        schema = json.loads(path.read_text("utf-8"), object_hook=narrow)
        del schema["$schema"]
        shared = schema.pop("$defs")
        reference = handler(core)
        found = handler.resolve_ref_schema(reference)
        keys = [snake_case(part.__name__) for part in self.parts]
        named = dict(zip(keys, found.get("prefixItems", ()), strict=True))
        found.clear()
        found.update(_inline(shared.get(snake_case(self.name), schema), shared, named))
        found["title"] = self.name
        return reference

    def _write(self, value: Any, trim: Callable[[Any], object], info: Any) -> object:
        if not isinstance(value, self.kind):  # In a union, another member may want it.
            raise PydanticSerializationUnexpectedValue(f"expected {self.name}")
        if info.include is not None or info.exclude is not None:
            return trim(encode(value))
        return encode(value) if info.mode_is_json() else value


def _as_written(schema: dict[str, Any]) -> dict[str, Any]:
    """Narrow a part of a schema to what we write: every key, and no text in place of a list."""
    if "properties" in schema:
        schema["required"] = [*schema["properties"]]
    if forms := [form for form in schema.pop("anyOf", ()) if "pattern" not in form]:
        schema |= {"anyOf": forms} if forms[1:] else forms[0]
    return schema


def _inline(schema: Any, shared: dict[str, Any], named: dict[str, Any]) -> Any:
    """Replace each reference by pydantic's own, the only kind that it follows, or by its target."""
    if isinstance(schema, list):
        return [_inline(part, shared, named) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if key := schema.get("$ref", "").removeprefix("#/$defs/"):
        return named.get(key) or _inline(shared[key], shared, named)
    return {key: _inline(part, shared, named) for key, part in schema.items()}


# Carries the union's hooks. In an annotation, they might run before the schema exists.
_AnyEvent = type("Event", (), {})


def _register(kind: Any, read: Callable[[Any], object], schema_file: str, *parts: type) -> None:
    """Set pydantic's hooks on a class. It is done from here, so that the core need not know."""
    accepted = war.Event if kind is _AnyEvent else kind
    hooks = _Json(kind.__name__, accepted, read, schema_file, parts)
    kind.__get_pydantic_core_schema__ = hooks.__get_pydantic_core_schema__
    kind.__get_pydantic_json_schema__ = hooks.__get_pydantic_json_schema__


def _event(kind: Any, data: object) -> object:
    if not isinstance(event := read_at("event", decode.read_event, data), kind):
        raise ValueError(f"event.type must be {EVENT_TYPES[kind]}")
    return event


_showdown = partial(read_at, "showdown", decode.read_showdown)
_register(war.Card, war.Card.parse, "events")
_register(war.Rules, war.rules_from_json, "rules")
_register(war.Outcome, partial(read_at, "outcome", decode.read_outcome), "events")
_register(war.View, war.view_from_json, "view", war.Outcome)
_register(war.Standing, partial(read_at, "standing", decode.read_standing), "standings")
_register(war.Showdown, _showdown, "snapshot", war.View, _AnyEvent)
_register(live.Snapshot, live.snapshot_from_json, "snapshot", war.Rules, war.View, war.Showdown)
for _kind in EVENT_TYPES:
    _parts = [war.Outcome] if _kind is war.GameOver else []
    _register(_kind, partial(_event, _kind), "events", *_parts)
_register(_AnyEvent, partial(_event, war.Event), "events", *EVENT_TYPES)

Card: TypeAlias = war.Card
"""A card, from any of its spellings."""

Rules: TypeAlias = war.Rules
"""Rules. An option that is left out takes its default, and an unknown one is refused."""

View: TypeAlias = war.View
"""A view."""

Snapshot: TypeAlias = live.Snapshot
"""A snapshot of a live table."""

Showdown: TypeAlias = war.Showdown
"""One battle, with its cards on the table."""

Standing: TypeAlias = war.Standing
"""Where one seat stands."""

Outcome: TypeAlias = war.Outcome
"""An outcome."""

Event: TypeAlias = Annotated[
    war.Event, GetPydanticSchema(lambda _, handler: handler.generate_schema(_AnyEvent))
]
"""Any one event. For a step's events, write `tuple[Event, ...]` or `list[Event]`."""
