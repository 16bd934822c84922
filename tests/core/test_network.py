"""A live table on a network that repeats, loses and reorders messages."""

import json
import random
import re
from collections import Counter
from functools import cache, partial

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from war_engine import (
    GameOverError,
    InvalidStateError,
    Revealed,
    Rules,
    Showdown,
    apply,
    finish,
    new_game,
    play,
    showdown,
    step,
    to_json,
    view,
)
from war_engine.live import LiveGame, MoveError, Snapshot, snapshot_from_json
from war_engine.testing import new_games, rules

from support import GONE, ROOT, after, edited, game, history, schema, sent

START = game("KS 2S 3S", "5H 4H 6H")


def refusal(move, *seat, **battle):
    with pytest.raises(MoveError) as caught:
        move(*seat, **battle)
    return caught.value


def test_a_repeated_tap_is_not_spent_on_the_next_battle():
    live = LiveGame(START).flip(0, battle=1).game.flip(1, battle=1).game
    for error in (refusal(live.flip, 1, battle=1), refusal(live.flip_all, battle=1)):
        assert error.code == "wrong_battle"
        assert str(error) == "the move was meant for battle 1, but this is 2"
    assert live.flip(1, battle=2).game.to_flip == (0,)


@pytest.mark.parametrize("battle", [2, 0, -1, 10**5000], ids=range(4))
def test_any_other_battle_is_the_wrong_one(battle):
    live = LiveGame(START)
    for move, *seat in (
        (live.flip, 0),
        (live.flip_all,),
        (live.resign, 0),
        (live.stop,),
        (live.restart,),
    ):
        assert refusal(move, *seat, battle=battle).code == "wrong_battle"


def played(live, battles):
    for _ in range(battles):
        live = live.flip_all(battle=live.battle).game
    return live


def test_a_resignation_and_a_stop_may_name_any_battle_of_this_game():
    live = played(played(LiveGame(START), 1).restart(START, battle=2), 2)
    for table in (live, LiveGame.loads(live.dumps())):
        for move in (partial(table.resign, 0), table.stop):
            assert move(battle=3) == move(battle=4) == move(battle=5)
            assert [refusal(move, battle=n).code for n in (1, 2, 6)] == ["wrong_battle"] * 3


@pytest.mark.parametrize("state", [None, START])
def test_a_restart_that_was_delayed_throws_no_battle_away(state):
    running = played(LiveGame(new_game(7)), 30)
    for live in (running, running.stop(battle=31).game):
        assert {refusal(live.restart, state, battle=n).code for n in (2, 30, 32)} == {
            "wrong_battle"
        }
        assert live.restart(state, battle=31).battle == 32


@pytest.mark.parametrize("moment", ["fresh", "half flipped", "leaving", "over"])
def test_a_rematch_is_a_new_deal_with_higher_numbers(moment):
    live = LiveGame(new_game(7, rules=Rules(players=3)))
    if moment != "fresh":
        live = played(live, 1).flip(0, battle=2).game
    if moment in ("leaving", "over"):
        live = (live.resign if moment == "leaving" else live.stop)(1, battle=2).game
    again = live.restart(battle=live.battle)
    assert (again.battle, again.snapshot.version) == (live.battle + 1, 100 * live.battle)
    assert (again.last, again.leaving, again.to_flip) == (None, (), (0, 1, 2))
    assert again.state == new_game(again.state.seed, rules=live.state.rules)
    assert again.state.seed != live.restart(battle=live.battle).state.seed
    assert LiveGame.loads(again.dumps()) == again
    assert refusal(again.restart, battle=live.battle).code == "wrong_battle"
    assert refusal(again.flip, 1, battle=live.battle).code == "wrong_battle"


def test_an_undo_or_other_rules_are_a_restart_too():
    live = played(LiveGame(new_game(7)), 6)
    for state in (after(5, new_game(7)), game("9", "2", "3"), finish(START)):
        other = live.restart(state, battle=7)
        assert (other.state, other.view, other.battle) == (state, view(state), 8)
        assert LiveGame.loads(other.dumps()) == other
    assert played(live.restart(after(5, new_game(7)), battle=7), 1).last == live.last
    with pytest.raises(InvalidStateError, match="was edited"):
        live.restart(attrs.evolve(finish(START), rounds=0), battle=7)
    with pytest.raises(TypeError, match="expected a GameState, not 'LiveGame'"):
        live.restart(live, battle=7)


def test_the_code_is_the_first_that_applies():
    live = LiveGame(START).flip(0, battle=1).game
    taps = [(2, 9), (0, 9), (0, 1)]
    codes = [refusal(live.flip, seat, battle=battle).code for seat, battle in taps]
    assert codes == ["no_such_seat", "wrong_battle", "already_flipped"]
    with pytest.raises(GameOverError):
        live.stop(battle=1).game.flip(2, battle=9)


def test_a_war_is_a_battle_with_a_number_of_its_own():
    assert [LiveGame(after(steps, new_game(7))).battle for steps in (0, 5, 6)] == [1, 6, 7]


HALF = played(LiveGame(game("5 6 9", "5 6 2", "3 4 7")), 1).flip(1, battle=2).game
HALF = HALF.resign(2, battle=2).game


def test_a_snapshot_is_the_public_facts_and_comes_back_from_json():
    snapshot, data = HALF.snapshot, sent(HALF.snapshot)
    assert snapshot == Snapshot(HALF.state.rules, HALF.view, 2, (0,), (2,), 102, HALF.last)
    assert list(data) == ["rules", "view", "battle", "to_flip", "leaving", "version", "last"]
    assert snapshot_from_json(data) == snapshot
    Draft202012Validator(schema("snapshot")).validate(data)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        snapshot.version = 0


def test_a_snapshot_tells_no_hidden_card_and_no_seed():
    tables = [game("5S 2C", hand, seed=seed) for seed, hand in enumerate(["9H 2H", "2H 9H"])]
    assert len({repr(LiveGame(state).flip(0, battle=1).game.snapshot) for state in tables}) == 1


def test_keys_from_a_later_release_are_passed_over():
    later = {"new": 1, "rules.new": 1, "view.new": 1, "battle": 2.0, "rules.players": 3.0}
    assert snapshot_from_json(edited(sent(HALF.snapshot), later)) == HALF.snapshot


def test_a_snapshot_from_before_there_was_a_last_battle_is_read():
    assert snapshot_from_json(edited(sent(HALF.snapshot), {"last": GONE})).last is None


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"version": GONE}, "snapshot.version is missing"),
        ({"battle": 0}, "snapshot.battle must be a whole number from 1"),
        ({"to_flip": [3]}, "snapshot.to_flip names a seat that does not exist"),
        ({"leaving": [3]}, "snapshot.leaving names a seat that does not exist"),
        ({"view.leader": 3}, "snapshot.view.leader names a seat that does not exist"),
        ({"rules.players": 2}, "snapshot.view.seats must hold 2 seats"),
        ({"last.view.seats.2": GONE}, "snapshot.last.view.seats must hold 3 seats"),
        ({"rules.players": 9}, "snapshot.rules: players must be a whole number"),
    ],
)
def test_a_wrong_snapshot_is_refused_with_its_path(edits, message):
    with pytest.raises(InvalidStateError, match=f"^{message}"):
        snapshot_from_json(edited(sent(HALF.snapshot), edits))


def test_apply_does_not_notice_a_repeated_card_as_the_manual_says():
    first = step(START).events[0]
    seen = apply(apply(view(START), first, Rules()), first, Rules())
    assert seen.seats[0].played == (first.card,) * 2


@cache
def from_the_manual():
    names = {"LiveGame": LiveGame}
    exec("import war_engine as war", names)
    for code in re.findall("```python(.*?)```", (ROOT / "docs/live.md").read_text("utf-8"), re.S):
        exec(code, names)
    return names


def test_the_manuals_client_shows_every_result_once_and_goes_on_into_a_rematch():
    live, drawn, manual = LiveGame(new_game(7)), [], from_the_manual()

    def send(message):
        nonlocal live
        live, reply = manual["answer"](live, message)
        for client in clients:
            client.hear(reply)

    clients = [manual["Client"](0, send, drawn.append), manual["Client"](1, send, repr)]
    while live.to_flip:
        clients[live.to_flip[0]].tap()
    battles = zip(history(new_game(7)), play(new_game(7)), strict=False)
    results = [showdown(view(state), events, state.rules) for state, (_, events) in battles]
    assert [each for each in drawn if isinstance(each, Showdown)] == results
    clients[1].rematch()
    clients[0].tap()
    assert (live.state.rounds, live.to_flip, drawn[-1]) == (0, (1,), live.view)


class Network:
    """The manual's clients, and a host that reloads from its save for every message.

    The test alone knows in which game, and at which state of it, each message was sent.
    """

    def __init__(self, start, chance):
        self.chance, self.host, self.in_flight = chance, LiveGame(start), []
        self.clients = [
            from_the_manual()["Client"](seat, partial(self.send, seat), draw=repr)
            for seat in range(start.rules.players)
        ]
        self.starts, self.revealed, self.is_resigned = [start], Counter(), False
        self.moments = {0: (1, start.rounds + start.wars)}  # By version: the game and its step.

    def post(self, receiver, *message):
        self.in_flight += [(receiver, json.dumps(message))] * self.chance.choice([0, 1, 1, 2, 3])

    def deliver(self):
        receiver, text = self.in_flight.pop(self.chance.randrange(len(self.in_flight)))
        receiver(*json.loads(text))

    def send(self, seat, message):
        table = self.clients[seat].table
        self.post(self.serve, seat, message, table and self.moments[table.version])

    def moment(self):
        return len(self.starts), self.host.state.rounds + self.host.state.wars

    def serve(self, seat, message, moment):
        before = self.host = LiveGame.loads(self.host.dumps())
        if message:
            kind = "flip" if "seat" in message else message.get("kind", "rematch")
            is_same_game, is_same_battle = moment[0] == len(self.starts), moment == [*self.moment()]
            seen = before.view.seats[seat]
            can_resign = (
                before.to_flip and (seen.total or seen.played) and seat not in before.leaving
            )
            is_good = {
                "flip": is_same_battle and seat in before.to_flip,
                "timer": is_same_battle and before.to_flip,
                "resign": is_same_game and can_resign,
            }.get(kind, is_same_battle)
            try:
                self.move(kind, seat, message["battle"])
            except (MoveError, GameOverError):
                assert not is_good, f"a good {kind} was refused"
            else:
                assert is_good, f"a {kind} landed in another battle or another game"
        snapshot = self.host.snapshot
        assert (snapshot.version > before.snapshot.version) == (self.host != before)
        if snapshot.last:
            shown = Counter(card for stack in snapshot.last.stacks for card in stack if card)
            assert shown <= self.revealed
        self.moments[snapshot.version] = self.moment()
        self.post(self.clients[seat].hear, to_json(snapshot))

    def move(self, kind, seat, battle):
        host = self.host
        if kind in ("rematch", "undo"):
            rematch = new_game(len(self.starts), rules=host.state.rules)
            state = rematch if kind == "rematch" else self.starts[-1]
            self.host = host.restart(state, battle=battle)
            self.starts, self.revealed, self.is_resigned = [*self.starts, state], Counter(), False
            return
        moves = {"flip": partial(host.flip, seat), "resign": partial(host.resign, seat)}
        self.host, events = moves.get(kind, host.flip_all)(battle=battle)
        self.revealed.update(event.card for event in events if isinstance(event, Revealed))
        self.is_resigned |= kind == "resign"


short_rules = rules().map(lambda found: attrs.evolve(found, max_rounds=min(found.max_rounds, 6)))


@given(new_games(short_rules), st.integers(0, 2**32), st.booleans())
def test_no_network_can_upset_a_game(start, seed, some_resign):
    network = Network(start, chance := random.Random(seed))
    clients = network.clients
    for _ in range(200_000):
        behind = [client for client in clients if client.table != network.host.snapshot]
        wants_more = len(network.starts) < 3
        acting = clients if network.host.to_flip or wants_more else behind
        if not (acting or network.in_flight):
            break
        if acting and chance.random() * (1 + len(network.in_flight)) < 1.5:
            client, luck = chance.choice(acting), chance.random()
            wanted = {"timer": True, "resign": some_resign, "undo": wants_more}
            kinds = [kind for kind in wanted if wanted[kind]]
            if client.table and luck < 0.08:
                client.send({"kind": chance.choice(kinds), "battle": client.table.battle})
            elif client.table and not client.table.to_flip and wants_more and luck < 0.5:
                client.rematch()
            else:
                client.tap()
        else:
            network.deliver()
    assert all(client.table == network.host.snapshot for client in clients)
    assert network.host.state.outcome
    assert len(network.starts) >= 3
    assert network.is_resigned or network.host.state == finish(network.starts[-1])
