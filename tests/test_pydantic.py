"""Our values as pydantic fields, alone and under FastAPI."""

import json

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from hypothesis import given
from jsonschema import Draft202012Validator
from pydantic import BaseModel, TypeAdapter, ValidationError

import war_engine as war
from war_engine.pydantic import Card, Event, Outcome, Rules, View
from war_engine.testing import states

from support import schema


class Everything(BaseModel):
    card: Card
    rules: Rules
    view: View
    events: tuple[Event, ...]
    outcome: Outcome | None


def everything(state):
    return Everything(
        card=state.rules.deck[0],
        rules=state.rules,
        view=war.view(state),
        events=() if state.outcome else war.step(state).events,
        outcome=state.outcome,
    )


SCHEMAS = [Everything.model_json_schema(mode=mode) for mode in ("validation", "serialization")]


@given(states())
def test_the_values_are_ours_and_the_json_is_that_of_to_json(state):
    model = everything(state)
    data = json.loads(model.model_dump_json())
    assert model.rules is state.rules
    assert data == model.model_dump(mode="json")
    assert data == {
        "card": str(model.card),
        **{name: war.to_json(getattr(model, name)) for name in ("rules", "view", "events")},
        "outcome": state.outcome and war.to_json(state.outcome),
    }
    assert Everything.model_validate_json(json.dumps(data)) == model
    assert Everything(**model.model_dump()) == model
    assert all(Draft202012Validator(each).is_valid(data) for each in SCHEMAS)


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        (Card, "1S", "'1S' is ambiguous"),
        (Card, 5, "5 is not a card"),
        (Rules, [], "rules must be an object"),
        (Rules, {"seed": 7}, "there is no option 'seed'"),
        (Rules, {"players": 9}, "players must be a whole number from 2 to 8"),
        (Rules, {"deck": [[]]}, r"deck: \[\] is not a card"),
        (View, {"seats": []}, "view.at_war is missing"),
        (View, war.new_game(7), "view must be an object"),
        (Event, {"type": "revealed", "seat": 0}, " event.card is missing"),
        (Outcome, {"ending": "tie"}, " outcome.has_winner is missing"),
    ],
)
def test_bad_input_is_a_validation_error(kind, data, message):
    with pytest.raises(ValidationError, match=message):
        TypeAdapter(kind).validate_python(data)


def test_each_member_of_a_union_is_written_as_itself():
    mixed = TypeAdapter(list[Card | Outcome | int])
    data = ["AS", {"ending": "tie", "winner": None, "period": None, "has_winner": False}, 7]
    assert mixed.dump_python(mixed.validate_python(data), mode="json", warnings="error") == data


def test_fastapi_reads_writes_and_describes_them():
    app = FastAPI()

    @app.post("/deal")
    def deal(body: Everything) -> Everything:
        return everything(war.new_game(7, rules=body.rules))

    @app.get("/view")
    def show() -> View:
        return war.view(war.new_game(7))

    client, body = TestClient(app), everything(war.new_game(7)).model_dump(mode="json")
    assert client.get("/view").json() == body["view"]
    reply = client.post("/deal", json=body | {"rules": {"players": 3}})
    assert len(reply.json()["view"]["seats"]) == 3
    assert client.post("/deal", json=body | {"rules": {"players": 9}}).status_code == 422
    shapes = client.get("/openapi.json").json()["components"]["schemas"]
    assert shapes["Rules"]["properties"].keys() == schema("rules")["properties"].keys()
    assert shapes["View"]["properties"]["seats"]["items"]["required"][0] == "draw"
    assert len(shapes["Event"]["oneOf"]) == 8
    assert {"Card", "Outcome"} <= shapes.keys()
