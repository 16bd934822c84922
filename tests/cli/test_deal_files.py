"""Deal files as people, Windows and spreadsheets write them."""

import json
from pathlib import Path

import pytest

from war_engine import from_hands, loads

CLEAN = from_hands(["AS 10H 2C", "KD 3S"])
NAMED = "Zoë: AS 10H 2C\nRené: KD 3S\n"


@pytest.fixture
def deal(war):
    def run(content, *flags):
        Path("deal.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        status, out, err = war("play", "--deal=deal.txt", "--save=game.json", *flags)
        assert (status, err) == (0, "")
        return loads(Path("game.json").read_bytes()), out

    return run


@pytest.mark.parametrize(
    "content",
    [
        "AS 10H 2C\nKD 3S",
        "# A deal: short\n\nas th 2c  # good\n \n\nkd 3s\n\n",
        "A♠\ufe0f 10♡ two of clubs\r\nKing of Diamonds,\u00a03♠\r\n",
        "AS\t10H\t2C\rKD\t3S\t\r",
        "AS,10H,2C\n,,\nKD,3S,\n",
        '"Ada:";"AS";"10H";"2C"\n"Ben: KD";"";"3S"\n',
        ": AS 10H 2C\nBen : KD 3S",
        "['AS', '10H', '2C']\n['KD', '3S']",
        "['AS', '10H', '2C'],\nBen: ('KD', '3S')",
        "[['AS', '10H', '2C'], ['KD', '3S']]",
        json.dumps([["AS", "10H", "2C"], ["KD", "3S"]], indent=2),
        "# Pasted\n[['AS', '10H', '2C'],  # Ada\n ['KD', '3S']]",
        "3\nAS\n10H\n2C\n2\nKD\n3S\n",
        "\ufeff3\r\nAS\r\n10H\r\n2C\r\n\r\n2\r\nKD\r\n3S",
    ],
)
def test_every_form_gives_the_clean_game(deal, content):
    assert deal(content, "--steps=0")[0] == CLEAN


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_names_with_accents_survive_every_encoding(deal, encoding):
    assert deal(NAMED.encode(encoding), "--steps=0")[0] == CLEAN
    told = deal(NAMED.encode(encoding), "--steps=1")[1]
    assert "Zoë turns up the ace of spades. René turns up the king of diamonds." in told


def test_the_seed_and_the_rules_apply_to_a_deal(deal):
    state, _ = deal(NAMED, "--seed=5", "--rules=peace", "--steps=0")
    assert (state.seed, state.rules.ranking, state.hands) == (5, "lowest_wins", CLEAN.hands)


def test_single_cards_are_hands_unless_the_counts_fit(deal):
    assert deal("5\n4\n3\n2", "--steps=0")[0] == from_hands(["5", "4", "3", "2"])
    assert deal("1\n4\n1\n2", "--steps=0")[0] == from_hands(["4", "2"])


def test_a_name_cannot_steer_the_terminal(deal):
    _, told = deal("A\x1b[2J\x07\x9b\u202e\x85da: AS\n\x08: KD")
    assert told.replace("\n", "").isprintable()
    assert "A?[2J????da wins" in told


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "a deal needs a line of cards for each of 2 to 8 players"),
        (b"AS KD\n# 2C\n", "a deal needs a line of cards"),
        (b"# Ours\n\nAS\nBen: KD 1S\n", "line 4: '1S' is ambiguous"),
        (b"AS\nBen,KD\n", "line 2: 'Ben' is not a card"),
        (b"JD: 2C\nKD 3S: 4S\n", "line 2: 'KD 3S' comes before a colon, so it is a name, yet"),
        (b'[\n ["AS",\n  "2C"],\n ["KX"]\n]', "line 4: 'KX' is not a card"),
        (b'[["AS"], [], ["2C"]]', "has no cards"),
        (b"AS\nBen:\nKD\n", "line 2: Ben has no cards"),
        (b"AS\n" * 9, "line 9 is over the limit of 8 players"),
        (b"3\nAS\n10H\n2\nKD\n3S\n", "line 1: '3' looks like a count in CodinGame's layout"),
        (b"x" * 41 + b": AS\nKD", "line 1: a name has 40 characters at most"),
        ("AS\nKD".encode("utf-16")[:-1], "it is damaged, or no text file"),
        (b"PK\x03\x04\x14\x81", "line 1: 'PK"),
        (b"\n" * (2**20 + 1), "over the limit of 1 MiB"),
        (b"2 " * 600 + b"\n" + b"3 " * 600, "over the limit of 1,024 cards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_with_its_place(refused, content, message):
    Path("deal.txt").write_bytes(content)
    assert message in refused("play", "--deal", "deal.txt")


def test_a_save_cannot_overwrite_the_deal(refused):
    Path("deal.txt").write_text("AS\nKD")
    assert "name the same file" in refused("play", "--deal", "deal.txt", "--save", "./deal.txt")
