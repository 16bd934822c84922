"""Cards, and cards as people type them."""

import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_engine import (
    JOKER,
    MAX_TEXT_BYTES,
    STANDARD_DECK,
    Card,
    InvalidCardError,
    Rank,
    Suit,
    parse_cards,
)
from war_engine.testing import cards

from support import text

TEN_OF_HEARTS = Card(Rank.TEN, Suit.HEARTS)


def test_the_standard_deck_is_sorted_by_rank_then_suit():
    assert len(set(STANDARD_DECK)) == 52
    assert text(STANDARD_DECK[:5]) == "2C 2D 2H 2S 3C"
    assert text(STANDARD_DECK[32::4]) == "10C JC QC KC AC"


def test_only_a_card_with_a_suit_has_a_named_rank():
    assert Card(14, "spades").rank is Rank.ACE
    assert Card(2, "clubs").suit is Suit.CLUBS
    assert type(Card(Rank.ACE).rank) is int
    assert text([Card(0), Card(11), Card(254), Card(255)]) == "0 11 254 JOKER"
    assert Card(255) == Card.parse("255") == JOKER


def test_cards_cannot_be_ordered():
    with pytest.raises(TypeError):
        sorted(STANDARD_DECK)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((256,), "a card's rank must be a whole number from 0 to 255, not 256"),
        ((-1,), "not -1"),
        ((2.0,), "not 2.0"),
        ((True,), "not True"),
        (("A",), "not 'A'"),
        ((10**5000,), "not (a huge number|<int instance)"),
        ((1, Suit.SPADES), "only ranks 2 to 14 take a suit, not rank 1"),
        ((15, Suit.SPADES), "not rank 15"),
        ((5, "S"), "one of clubs, diamonds, hearts, spades, not 'S'"),
        ((5, 0), "not 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_card_is_refused(arguments, message):
    with pytest.raises(InvalidCardError, match=message):
        Card(*arguments)


@given(cards())
def test_a_card_reads_back_from_its_str_and_its_repr(card):
    assert Card.parse(str(card)) == eval(repr(card)) == card


@pytest.mark.parametrize(
    "spelling",
    [
        *("10H", "10h", "Th", "TH", "10♥", "10♥\ufe0f", "10♥\ufe0e", "10♡", "T❤\ufe0f", " 10H\n"),
        *("ten of hearts", "10 of Hearts", "TEN OF HEARTS", "ten\u00a0of  hearts", "10 of ♥"),
        *("0H", "0h", "H10", "h-10", "HT", "♥10", "♥\ufe0fT", "[T♥]", "[ 10 ♥ ]", "(10H)", "🂺"),
    ],
)
def test_every_spelling_of_a_card_is_that_card(spelling):
    assert Card.parse(spelling) == TEN_OF_HEARTS
    assert parse_cards(f"AS {spelling} joker") == (Card(14, "spades"), TEN_OF_HEARTS, JOKER)


def test_every_suit_symbol_and_rank_word():
    assert text(parse_cards("2♣ 2♧ 2♦ 2♢ 2♠ 2♤")) == "2C 2C 2D 2D 2S 2S"
    assert (
        parse_cards(", ".join(f"{c.rank.name} of {c.suit}" for c in STANDARD_DECK)) == STANDARD_DECK
    )


def test_jokers_as_card_libraries_write_them():
    assert parse_cards("X1 x2 JKR 🂿 🃏\ufe0f 🃟 [JOKER]") == (JOKER,) * 7


def test_every_card_as_unicode_names_it():
    names = [f"PLAYING CARD {card.rank.name} OF {card.suit.name}" for card in STANDARD_DECK]
    assert parse_cards("".join(map(unicodedata.lookup, names))) == STANDARD_DECK


def test_every_card_with_its_suit_first():
    for gap in ("", "-"):
        words = [str(card)[-1] + gap + str(card)[:-1] for card in STANDARD_DECK]
        assert parse_cards(" ".join(words)) == STANDARD_DECK


def test_a_card_in_brackets_is_read_alone_too():
    assert parse_cards("[ A ♠ ]") == parse_cards("[A♠]") == parse_cards("AS")


def test_letters_without_suits_are_cards_without_suits():
    assert parse_cards("A K 5") == (Card(14), Card(13), Card(5))


@pytest.mark.parametrize(
    "form",
    [
        *("AS 10H 2C", "AS\u00a010H\u202f2C", "AS\t10H\t2C", "AS,10H, 2C,", "AS;10H ; 2C"),
        *("['AS', '10H', '2C']", '["AS","10H","2C"]', "('AS', '10H', '2C',)", "[AS 10H 2C]"),
        *(" [\n  'AS',\n  '10H',\n  'two of clubs'\n]\n", "“AS”, ‘10H’, 2C", '"AS","","10H","2C"'),
        *(",,AS,,10H,2C,,\n,,,\n", "\nAS\n\n10H\n2C\n", "AS\r\n10H\r\n2C\r\n", "\ufeffAS 10H 2C"),
        *("[A♠],[T♥],[2♣]", " [ A ♠ ] , [ T ♥ ] , [ 2 ♣ ] ", "[AS][10H][2C]"),
    ],
)
def test_every_way_to_list_cards_gives_the_same_cards(form):
    assert text(parse_cards(form)) == "AS 10H 2C"


@given(st.lists(cards()))
def test_a_pasted_list_reads_back(pile):
    words = [str(card) for card in pile]
    assert parse_cards(repr(words)) == parse_cards(json.dumps(words, indent=1)) == tuple(pile)


@pytest.mark.parametrize(
    "word",
    [
        "11S",
        "010",
        "256",
        "-3",
        "2.5",
        "AX",
        "H",
        "10HH",
        "٣",
        "AS/KD",
        "X-AS",
        "[AS",
        "AS]",
        "S11",
        "S0",
        "00H",
        "X3",
        "🂬",
        "🂠",
        "[1 0]",
        "Sten",
    ],
)
def test_anything_else_is_refused_with_its_line_and_word(word):
    with pytest.raises(InvalidCardError) as caught:
        parse_cards(f"AS\r\nKD\r2C\n3C {word} 4C")
    assert str(caught.value).startswith(f"line 4: {word!r} is not a card: write one like AS")


@pytest.mark.parametrize(
    "form",
    [
        "10 H",
        "of",
        "3C of 4C",
        "ten hearts",
        "ten of",
        "ten of\nhearts",
        "ten of cups",
        "[['AS'], ['KD']]",
    ],
)
def test_nothing_is_guessed(form):
    with pytest.raises(InvalidCardError, match="line 1"):
        parse_cards(form)


@pytest.mark.parametrize("form", ["", "ten hearts", "ten de hearts", "AS KD", None, 5])
def test_parse_takes_exactly_one_card(form):
    with pytest.raises(InvalidCardError, match=f"{form!r} is not a card"):
        Card.parse(form)


def test_a_one_with_a_suit_is_ambiguous():
    with pytest.raises(InvalidCardError, match="'1s' is ambiguous: write AS or 10S"):
        parse_cards("1s")
    with pytest.raises(InvalidCardError, match="'H1' is ambiguous: write AH or 10H"):
        parse_cards("H1")


def test_lines_can_be_counted_from_elsewhere_in_a_file():
    with pytest.raises(InvalidCardError, match="line 8: 'x'"):
        parse_cards("\nx", first_line=7)


def test_a_text_of_cards_has_limits():
    assert len(parse_cards("2 " * 1024)) == 1024
    assert parse_cards(" " * MAX_TEXT_BYTES) == ()
    with pytest.raises(InvalidCardError, match="'3' is past the limit of 1,024 cards"):
        parse_cards("2 " * 1024 + "3")
    for large in (" " * (2**20 + 1), "\u00a0" * (2**19 + 1)):
        with pytest.raises(InvalidCardError, match="text of cards is over the limit of 1 MiB"):
            parse_cards(large)
    with pytest.raises(InvalidCardError, match="expected a string of cards, not b'AS'"):
        parse_cards(b"AS")


@given(st.text() | st.text("AKT1049 SH♥,;[]()'\"of\n\ud800"))
def test_any_text_gives_cards_or_a_short_printable_error(form):
    try:
        found = parse_cards(form)
    except InvalidCardError as error:
        message = str(error)
    else:
        message = text(found[:20])
        assert parse_cards(text(found)) == found
    assert message.isprintable()
    assert len(message) < 200
