"""The HTTP example, as a real process on loopback."""

import json
import math
import os
import runpy
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice, product
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from war_engine import PRESETS, finish, loads, play, step, to_json
from war_engine.live import LiveGame

from support import ROOT, serving


def call(address, method, path, body=None):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request(method, path, body)
        response = connection.getresponse()
        return response.status, json.load(response)


def create(address, database, **options):
    """Return a new game's path, and its secret state as read behind the server's back."""
    status, reply = call(address, "POST", "/games", json.dumps(options))
    with closing(sqlite3.connect(database)) as connection:
        (save,) = connection.execute(
            "SELECT save FROM games WHERE id = ?", [reply["id"]]
        ).fetchone()
    assert (status, reply) == (201, {"id": reply["id"], **shown(LiveGame.loads(save))})
    return f"/games/{reply['id']}", loads(save)


def shown(game):
    return to_json(game.snapshot)


def conflict(game, code, error):
    return 409, {"error": error, "code": code, "snapshot": shown(game)}


def told(game, events):
    return {"events": to_json(events), **shown(game)}


def replies(state):
    return (told(LiveGame(now), events) for now, events in play(state))


def move(address, path, seat):
    return call(address, "POST", path, json.dumps({"seat": seat}))


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "games.sqlite"


@pytest.fixture(scope="module")
def address(database):
    with serving("server/server.py", "--database", database) as address:
        yield address


def test_a_game_survives_a_restart_in_mid_war(tmp_path):
    database = tmp_path / "games.sqlite"
    with serving("server/server.py", "--database", database) as address:
        path, state = create(address, database, deck="9S 9H 9D 9C " * 5)
        first, second = islice(replies(state), 2)
        assert call(address, "POST", f"{path}/steps") == (200, first)
    with serving("server/server.py", "--database", database) as address:
        assert call(address, "GET", path) == (200, shown(LiveGame(step(state).state)))
        assert call(address, "POST", f"{path}/steps") == (200, second)
    assert first["view"]["at_war"] == [0, 1]


def test_a_server_that_is_killed_between_two_flips_goes_on_from_there(tmp_path):
    database = tmp_path / "games.sqlite"
    with serving("server/server.py", "--database", database) as address:
        path, state = create(address, database, players=3)
        flipped = LiveGame(state).flip(2)
        assert move(address, f"{path}/flips", 2) == (200, told(*flipped))
        left = flipped.game.resign(0)
        assert move(address, f"{path}/resignations", 0) == (200, told(*left))
    with serving("server/server.py", "--database", database) as address:
        assert call(address, "GET", path) == (200, shown(left.game))
        assert move(address, f"{path}/flips", 1) == (200, told(*left.game.flip(1)))
    assert left.game.to_flip == (1,)


def test_a_step_makes_the_flips_that_a_battle_still_lacks(address, database):
    path, state = create(address, database, players=3)
    move(address, f"{path}/flips", 0)
    now, events = step(state)
    assert call(address, "POST", f"{path}/steps") == (200, told(LiveGame(now), events[1:]))


@pytest.mark.parametrize("name", ["format-1-double-war", "format-2-razboi-at-war"])
def test_a_game_in_an_old_database_goes_on(address, database, name):
    save = (ROOT / f"tests/core/saves/{name}.json").read_text()
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("INSERT INTO games VALUES (?, ?)", [name, save])
    assert move(address, f"/games/{name}/flips", 1) == (200, told(*LiveGame(loads(save)).flip(1)))


def test_a_move_that_is_refused_changes_nothing(address, database):
    path, state = create(address, database)
    move(address, f"{path}/flips", 1)
    assert move(address, f"{path}/flips", 1) == conflict(
        LiveGame(state).flip(1).game,
        "already_flipped",
        "seat 1 has flipped already; to_flip is (0,)",
    )
    for route, battle in product(("flips", "steps"), (True, "1", 1.5, [], math.inf, math.nan)):
        body = json.dumps({"seat": 0, "battle": battle})
        reply = call(address, "POST", f"{path}/{route}", body)
        assert reply == (400, {"error": "battle must be a whole number"})
    assert call(address, "POST", f"{path}/steps", '{"battle": 1')[0] == 400
    for route in ("flips", "resignations"):
        for seat in (2, -1, True, "0", None, 0.5, []):
            reason = "seat must be a whole number from 0 to 1"
            assert move(address, f"{path}/{route}", seat) == (400, {"error": reason})
    assert call(address, "GET", path) == (200, shown(LiveGame(state).flip(1).game))


def test_whole_floats_are_taken_for_numbers(address, database):
    path, state = create(address, database, players=3.0, max_rounds=1e3)
    assert (state.rules.players, state.rules.max_rounds) == (3, 1000)
    assert move(address, f"{path}/flips", 1.0)[1]["to_flip"] == [0, 2]


def test_a_resignation_can_end_the_game(address, database):
    path, state = create(address, database)
    over = conflict(LiveGame(state).resign(0).game, "game_over", "the game is over")
    reply = move(address, f"{path}/resignations", 0)[1]
    assert (reply["view"]["outcome"]["winner"], reply["to_flip"]) == (1, [])
    for route in ("flips", "resignations"):
        assert move(address, f"{path}/{route}", 1) == over


def test_a_whole_game_with_every_request_sent_twice(address, database):
    path, state = create(address, database, players=3, deck="2 3 4 5 6 " * 3, face_down=1)
    table, codes = call(address, "GET", path)[1], set()
    while table["to_flip"]:
        route = "steps" if table["battle"] % 3 == 0 else "flips"
        body = json.dumps({"seat": table["to_flip"][-1], "battle": table["battle"]})
        (status, first), (again, second) = (
            call(address, "POST", f"{path}/{route}", body) for _ in range(2)
        )
        assert (status, again, first["version"] > table["version"]) == (200, 409, True)
        table = second["snapshot"]
        assert first == table | {"events": first["events"]}
        codes.add(second["code"])
    assert table == shown(LiveGame(finish(state)))
    assert {"already_flipped", "game_over"} <= codes


@pytest.mark.parametrize("body", ["{}", "null", "x=1", '{"battle": null}', '{"battle": 1.0}'])
def test_a_step_takes_any_body_that_names_no_other_battle(address, database, body):
    path, state = create(address, database)
    assert call(address, "POST", f"{path}/steps", body) == (200, next(replies(state)))
    assert call(address, "POST", f"{path}/steps", '{"battle": 1}')[1]["code"] == "wrong_battle"


def test_simultaneous_steps_lose_no_battle(address, database):
    path, state = create(address, database, deck=[str(rank) for rank in range(200)])
    with ThreadPoolExecutor(8) as clients:
        answers = list(clients.map(lambda _: call(address, "POST", f"{path}/steps")[1], range(80)))
    answers.sort(key=lambda reply: reply["view"]["rounds"])
    assert answers == list(islice(replies(state), 80))


def test_replies_hold_views_and_events_and_no_secret(address, database):
    path, state = create(address, database, preset="life_and_death", players=3, face_down=1)
    for (now, events), expected in zip(play(state), replies(state), strict=True):
        assert call(address, "POST", f"{path}/steps") == (200, expected)
        both = [expected, call(address, "GET", path)[1]]
        # The rules list the whole deck, in sorted order.
        assert [reply.pop("rules") for reply in both] == [to_json(state.rules)] * 2
        sent = json.dumps(both)
        hidden = [*now.aside, *(card for hand in now.hands for card in hand.draw)]
        hidden += [c for h in now.hands for i, c in enumerate(h.played) if i not in h.face_up]
        assert not [card for card in hidden if f'"{card}"' in sent], events
        assert str(state.seed) not in sent
    over = conflict(LiveGame(now), "game_over", "the game is over")
    assert call(address, "POST", f"{path}/steps") == over


def test_requests_that_wait_are_served_in_the_order_of_their_coming(address, database):
    path, state = create(address, database, deck=[str(rank) for rank in range(200)])
    clients = [HTTPConnection(urlsplit(address).netloc, timeout=60) for _ in range(20)]
    with closing(sqlite3.connect(database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        for client in clients:
            client.request("POST", f"{path}/steps")
            call(address, "GET", "/")  # Once this is answered, the server has read the other.
    answers = [json.load(client.getresponse()) for client in clients]
    for client in clients:
        client.close()
    assert answers == list(islice(replies(state), 20))


def test_a_client_that_hangs_up_in_mid_body_logs_nothing(tmp_path, capfd):
    with serving("server/server.py", "--database", tmp_path / "games.sqlite") as address:
        with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
            connection.request("POST", "/games", "{", {"Content-Length": "100"})
            call(address, "GET", "/")
        assert [call(address, "POST", "/games")[0] for _ in range(2)] == [201, 201]
    assert capfd.readouterr().err == ""


def test_openapi_describes_the_routes_with_the_real_shapes(address):
    _, api = call(address, "GET", "/openapi.json")
    assert list(api["paths"]) == [
        "/games",
        "/games/{game}",
        *(f"/games/{{game}}/{move}" for move in ("steps", "flips", "resignations")),
    ]
    assert {"View", "Event", "Refusal"} <= api["components"]["schemas"].keys()
    body = api["paths"]["/games"]["post"]["requestBody"]["content"]["application/json"]
    assert {"preset", "players", "contest"} <= body["schema"]["properties"].keys()
    assert not [name for name, each in body["schema"]["properties"].items() if "default" in each]


@pytest.mark.slow
def test_a_generated_client_plays_every_preset_to_its_end(address, tmp_path, monkeypatch):
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    generate += ["--url", f"{address}openapi.json", "--meta", "none", "--output-path", "war_client"]
    tools = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # It runs ruff.
    subprocess.run(generate, check=True, cwd=tmp_path, env=os.environ | {"PATH": tools})
    monkeypatch.syspath_prepend(tmp_path)
    from war_client import Client, models
    from war_client.api.default import create_games_post, step_games_game_steps_post

    client, step_body = Client(address), models.StepGamesGameStepsPostBody
    for name, preset in PRESETS.items():
        body = models.CreateGamesPostNewGame.from_dict({"preset": name})
        assert create_games_post.sync(client=client, body=body).rules.to_dict() == to_json(preset)
        body.max_rounds = 20
        table = dealt = create_games_post.sync(client=client, body=body)
        while table.to_flip:
            body = step_body(battle=table.battle)
            table = step_games_game_steps_post.sync(dealt.id, client=client, body=body)
        assert isinstance(table.events[-1], models.GameOver)
        assert table.events[-1].outcome == table.view.outcome
        refusal = step_games_game_steps_post.sync(dealt.id, client=client, body=body)
        assert (refusal.code, refusal.snapshot.version) == ("game_over", table.version)
    assert models.CreateGamesPostNewGame().to_dict() == {}


def test_connections_do_not_wait_for_nagles_algorithm():
    listen = runpy.run_path(ROOT / "docs/examples/server/server.py")["listen"]
    with listen(0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_head_is_answered_as_get_is(address, database):
    with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("HEAD", create(address, database)[0])
        assert connection.getresponse().status == 200


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "reason"),
    [
        ("GET", "/games/nothing", None, 404, "no such game"),
        ("POST", "/games/'%20OR%201=1--/steps", None, 404, "no such game"),
        ("POST", "/games/nothing/flips", '{"seat": 0}', 404, "no such game"),
        ("POST", "/games/nothing/flips", "[0]", 400, "must be a JSON object"),
        ("POST", "/games/nothing/resignations", " " * 10_001, 413, "over 10,000 bytes"),
        ("GET", "/", None, 404, "Not Found"),
        ("GET", "/games", None, 405, "Method Not Allowed"),
        ("POST", "/games", "{", 400, "not JSON"),
        ("POST", "/games", b"\xff", 400, "not JSON"),
        ("POST", "/games", "[" * 9_000, 400, "not JSON"),
        ("POST", "/games", "[]", 400, "must be a JSON object"),
        ("POST", "/games", " " * 10_001, 413, "over 10,000 bytes"),
        ("POST", "/games", '{"preset": []}', 400, "preset must be one of standard, "),
        ("POST", "/games", '{"seed": 7}', 400, "no option 'seed'"),
        ("POST", "/games", '{"\\ud800": 7}', 400, "no option"),
        ("POST", "/games", '{"players": 9}', 400, "players must be a whole number from 2 to 8"),
        ("POST", "/games", '{"deck": [[]]}', 400, "deck: [] is not a card"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_request_gets_its_reason(address, method, path, body, status, reason):
    found, reply = call(address, method, path, body)
    assert found == status
    assert reason in reply["error"]
