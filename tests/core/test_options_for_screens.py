"""Options that describe themselves, for a settings screen."""

import copy
import json
import pickle
from enum import EnumType

import attrs
import pytest

from war_engine import (
    OPTIONS,
    PRESET_DESCRIPTIONS,
    PRESETS,
    InvalidRulesError,
    Rules,
    to_json,
)

from support import schema


def test_options_has_each_field_in_order_with_its_default_and_its_choices():
    assert list(OPTIONS) == list(attrs.fields_dict(Rules))
    for field, option in zip(attrs.fields(Rules), OPTIONS.values(), strict=True):
        assert repr(option.default) == repr(getattr(Rules(), field.name))
        assert list(option.choices) == list(field.type if isinstance(field.type, EnumType) else [])
        assert (option.minimum is not None) == (option.maximum is not None) == (field.type is int)


@pytest.mark.parametrize(
    ("name", "low", "high"), [("players", 2, 8), ("face_down", 0, 100), ("max_rounds", 1, 10**9)]
)
def test_the_range_of_an_option_is_the_one_that_rules_checks(name, low, high):
    assert (OPTIONS[name].minimum, OPTIONS[name].maximum) == (low, high)
    assert [getattr(Rules(**{name: value}), name) for value in (low, high)] == [low, high]
    for value in (low - 1, high + 1):
        with pytest.raises(InvalidRulesError, match=f"{name} must be a whole number"):
            Rules(**{name: value})


def test_nothing_of_it_can_be_changed():
    for mapping in (OPTIONS, PRESET_DESCRIPTIONS, *(o.choices for o in OPTIONS.values())):
        with pytest.raises(TypeError):
            mapping["new"] = None
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        OPTIONS["players"].maximum = 26
    assert len({*OPTIONS.values()}) == len(OPTIONS)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_all_of_it_can_be_pickled_and_copied(clone):
    for value in (OPTIONS, PRESETS, PRESET_DESCRIPTIONS, *OPTIONS.values()):
        assert clone(value) == value
    with pytest.raises(TypeError, match="read-only"):
        clone(OPTIONS["pickup"]).choices.clear()
    assert list(PRESETS | {"mine": Rules()})[-1] == "mine"


def test_an_option_is_plain_json_and_agrees_with_the_schema():
    assert to_json(OPTIONS["war_party"]) == {
        "title": "Who goes to war",
        "description": "Who fights a war among three or more players.",
        "default": "tied",
        "choices": {"tied": "Only those who tied.", "everyone": "Everyone who was in the battle."},
        "minimum": None,
        "maximum": None,
    }
    for name, entry in schema("rules")["properties"].items():
        data = to_json(OPTIONS[name])
        assert repr(json.loads(json.dumps(data))) == repr(data)
        assert data["default"] == entry["default"] == to_json(Rules())[name]
        assert list(data["choices"]) == entry.get("enum", [])


def test_each_preset_has_its_line():
    assert list(PRESET_DESCRIPTIONS) == list(PRESETS)
