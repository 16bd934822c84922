"""Why a battle went as it did, and why a game ended."""

import re
from pathlib import Path

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from war_engine import (
    JOKER,
    OPTIONS,
    PRESETS,
    Card,
    Eliminated,
    Forfeited,
    InvalidRulesError,
    Rules,
    Showdown,
    WarDeclared,
    arithmetic,
    explain_battle,
    explain_result,
    finish,
    new_game,
    resign,
    showdown,
    standings,
    step,
    stop,
    view,
)
from war_engine.live import LiveGame, snapshot_from_json
from war_engine.testing import states

from support import after, game, hosted_states, sent

NAMES = ["Ada", "Ben", "Cy", "Di", "Eve", "Flo", "Gus", "Hal"]
KEEP = {"winnings": "keep"}


def battle(state):
    return showdown(view(state), step(state).events, state.rules)


def reasons(state):
    return " ".join(explain_battle(battle(state), state.rules, NAMES))


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (game("KS 2", "8D 2"), "The highest card wins: a king beats an eight."),
        (game("9 2", "7 2", "3 2"), "The highest card wins: 9 beats 7, the next best."),
        (
            game("AS 2", "2D 2", ranking="ace_low"),
            "The highest card wins: a two beats an ace. An ace counts as 1.",
        ),
        (
            game("14 2", "2 2", ranking="ace_low"),
            "The highest card wins: 2 beats 14. Number 14 counts as 1.",
        ),
        (
            game("AS 2", "2D 2", ranking="lowest_wins"),
            "The lowest card wins: a two beats an ace. An ace counts as 14.",
        ),
        (
            game("JOKER 2", "AS 2"),
            "The highest card wins: a joker beats an ace. A joker beats every other card.",
        ),
        (
            game("JOKER 2", "9 2", ranking="lowest_wins"),
            "The lowest card wins: 9 beats a joker. A joker loses to every other card.",
        ),
        (game("JOKER 2", "9 2", upset="2,JOKER"), "The highest card wins: a joker beats 9."),
        (game("6S 2", "AS 2", "KS 2", upset="6,A"), "By the upset rule, a six beats an ace."),
        (
            game("6 2", "AS 2", "6 2", upset="6,A"),
            "By the upset rule, 6 beats an ace, but 2 players have one.",
        ),
        (game("7 8 1", "9 2 1", contest="sum"), "The highest sum wins: 15 beats 11."),
        (
            game("2 7 1", "6 6 1", contest="sum", ranking="lowest_wins"),
            "The lowest sum wins: 9 beats 12.",
        ),
        (game("2 7 1", "6 6 1", contest="place_value"), "The highest number wins: 72 beats 66."),
        (game("3 6 1", "8 4 1", contest="fraction"), "The highest fractions tie: 3/6 equals 4/8."),
        (
            game("JOKER 1 1", "AS 2 1", contest="product"),
            "The highest product wins: 255 beats 28. An ace counts as 14. A joker counts as 255.",
        ),
        (
            game("9", "2 3 1", contest="sum"),
            "Ada had only one card left, which counts alone. The highest sum wins: 9 beats 5.",
        ),
        (
            game("5 2", "5 3", ties="discard"),
            "The highest cards tie: 5 equals 5. "
            "These rules have no war, so the 2 cards on the table leave the game.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_battle_gives_the_scores_that_were_compared(state, words):
    assert reasons(state) == words


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (
            game("9", "2 3", contest="fraction"),
            "makes no fraction. The highest fraction wins: 2/3 beats 0.",
        ),
        (
            after(1, game("5 2 9", "5 3 4 6 7")),
            "The war was cut to 2 cards each, since Ada had no more.",
        ),
        (
            after(1, game("5 5 2 3 4 9", "5 5 1 1 1 1 1 1", contest="sum")),
            "The war was cut to 4 cards each",
        ),
        (
            after(1, game("5 2", "5 3 4 6 7", short_war="all_in")),
            "Ada had only 1 card left for a war of 4.",
        ),
        (
            after(1, game("5", "5", "5 3 4 6 7", short_war="last_card_stands")),
            "Ada and Ben had nothing left to lay, so their last card stands.",
        ),
        (
            after(1, game("2 3 9", "4 1 5 5 5 5 5", contest="sum")),
            "A single new card is scored with the card before it.",
        ),
        (
            game("2 1 9", "2 1 8", war_length="card_value"),
            "sets the length of the war: 2 cards each.",
        ),
        (
            after(1, game("2 1 9", "2 1 8", war_length="card_value")),
            "called for a war of 2 cards each. The highest",
        ),
        (
            after(1, game("9", "9", "3 1 7", "4 1 8", war_length="card_value")),
            "a war of 9 cards each. The war was cut to 2 cards each, since Cy and Di had no more.",
        ),
        (
            game("5", "5", "3 1", "4 1"),
            "Ada and Ben have no card left for the war. "
            "Cy and Di still have cards, and so fight the war instead.",
        ),
        (
            game("5", "5", "2 3"),
            "Only Cy can still fight, and so takes the table. Ada and Ben are out of cards.",
        ),
        (game("5", "5 2", "5 3"), "Ada has no card left for the war."),
        (game("5", "5"), "Nobody has a card left to break the tie."),
        (
            game("5", "5", ties="discard", short_war="stalemate"),
            "5 equals 5. Nobody has a card left",
        ),
        (
            game("5 1 1", "5 1 1", "5 2 2 2 2", short_war="forfeit"),
            "Ada and Ben each have only 2 cards left for a war of 4, and must give them up.",
        ),
        (
            game("5 1", "5 1 1", short_war="forfeit"),
            "give it up. Ben is short too, but has the most cards, and so takes the table.",
        ),
        (
            game("5 1", "5 1 1 1 1", short_war="stalemate"),
            "Ada has only 1 card left for a war of 4. That is a stalemate, which ends the game.",
        ),
        (
            game("5 1", "5 1", "2 1", war_party="everyone"),
            "Those who did not tie are called to the war too.",
        ),
        (
            game("5 1", "5 1", "2", war_party="everyone", short_war="last_card_stands"),
            "Cy lost with their last card, and so stays out of the war.",
        ),
        (game("2", "3", "9"), "Ada and Ben are out of cards."),
        (game("9", "2 3", "4 5", **KEEP), "Ada is out of cards to play."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_battle_says_who_was_short_and_what_it_cost(state, words):
    assert words in reasons(state)


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (new_game(7), "Ada and Ben share the lead with 26 cards each."),
        (after(1, new_game(7)), "Ben leads with 27 cards."),
        (after(1, game("9 1", "2 1 1 1", **KEEP)), "Ada leads with 2 cards won."),
        (finish(game("9", "2")), "Ada wins with 2 cards. Nobody else has a card left."),
        (
            finish(game("5 9", "5 2", ties="discard")),
            "Ada wins with 2 cards. Nobody else has a card left. "
            "The 2 cards set aside count for nobody.",
        ),
        (
            finish(game("9 1", "2 8 3", **KEEP)),
            "Ada and Ben tie with 2 cards won each. "
            "The one pass through the cards is over, since only Ben can play on. "
            "The 1 card still to draw counts for nobody.",
        ),
        (
            finish(game("9 5", "2 5", **KEEP)),
            "Ada wins with 2 cards won. Ben is next with 0 cards won. "
            "The one pass through the cards is over, since nobody can play on. "
            "The 2 cards on the table count for nobody.",
        ),
        (
            finish(game("9 5 1", "2 5 1", short_war="stalemate", **KEEP)),
            "Ada wins with 2 cards won. Ben is next with 0 cards won. "
            "Ada and Ben had too few cards for a war, so the game ends, and the cards are counted. "
            "The 2 cards on the table count for nobody. "
            "The 2 cards still to draw count for nobody.",
        ),
        (
            finish(game("5", "5 9 9 9 9", "5 1 1 1", "2", short_war="stalemate")),
            "Ada, Ben, Cy and Di tie. "
            "Ada and Cy had too few cards for a war, so the game ends, and the cards are not "
            "counted.",
        ),
        (
            finish(game("5", "5 9 9 9 9 9", short_war="stalemate", war_length="card_value")),
            "Ada and Ben tie. Ada had too few cards for a war, so the game ends, and the cards are "
            "not counted.",
        ),
        (
            finish(game("5", "5", "2")),
            "Ada, Ben and Cy tie. "
            "Nobody has a card left for a war, so the game ends, and the cards are not counted.",
        ),
        (
            finish(game("1 3", "2", winnings="under_deck", pickup="winner_last")),
            "Nobody wins. The game repeats itself every 2 rounds and would never end, so the cards "
            "are not counted.",
        ),
        (
            finish(game("9 1", "2 2", "3", max_rounds=1)),
            "Nobody wins. The game has reached its limit of 1 round, and under these rules the "
            "cards are not counted.",
        ),
        (
            finish(game("9 1", "2 2", max_rounds=1, at_limit="most_cards")),
            "Ada wins with 3 cards. Ben is next with 1 card. "
            "The game has reached its limit of 1 round, so the cards are counted.",
        ),
        (
            stop(new_game(7)).state,
            "Ada and Ben tie with 26 cards each. The game was stopped, so the cards are counted.",
        ),
        (
            stop(game("9", "2 3"), winner=0).state,
            "Ada wins. The game was stopped, and its winner was chosen without a count.",
        ),
        (resign(new_game(7), 0).state, "Ben wins. Ada resigned. Nobody else is left in the game."),
        (
            stop(resign(game("9 9 9", "2 3", "4"), 0).state).state,
            "Ben wins with 2 cards. Cy is next with 1 card. Ada resigned. "
            "The game was stopped, so the cards are counted. "
            "The 3 cards set aside count for nobody.",
        ),
    ],
    ids=range(18),
)
def test_each_kind_of_result_says_who_and_why(state, words):
    assert " ".join(explain_result(view(state), state.rules, NAMES)) == words


def seats_in(text):
    return [NAMES.index(name) for name in re.findall("|".join(NAMES), text)]


def numbers_in(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", text)]


def cards_left(hand, rules):
    return len(hand.draw) + (len(hand.captured) if rules.winnings == "reshuffle" else 0)


def full_war(rules, tied_card):
    if rules.war_length == "fixed":
        return rules.face_down + (1 if rules.contest == "card" else 2)
    value = rules.score(tied_card)
    return 11 if value == 14 else min(max(value, 1), 10)


def score_in_words(rules, cards):
    if rules.contest != "card":
        return arithmetic(rules, *cards).split()[-1]
    return cards[-1].name.split()[0]


def check_a_battle(before):
    """Hold every name and number against the secret states, which the sentences never saw."""
    rules, (state, events), shown = before.rules, step(before), battle(before)
    verdict, fighters = shown.events[0], shown.fighters
    best = verdict.tied if isinstance(verdict, WarDeclared) else (verdict.seat,)
    up = {seat: [card for card in shown.stacks[seat] if card] for seat in fighters}
    laid = {n: len(shown.view.seats[n].played) - len(before.hands[n].played) for n in fighters}
    left = {seat: cards_left(before.hands[seat], rules) - laid[seat] for seat in fighters}
    owed = before.need or full_war(attrs.evolve(rules, war_length="fixed"), None)
    need = full_war(rules, up[best[0]][-1])
    out = [event.seat for event in events if isinstance(event, Eliminated)]
    forfeits = {e.seat: e.from_draw + e.from_captured for e in events if isinstance(e, Forfeited)}
    sentences = explain_battle(shown, rules, NAMES)
    told_short, told_forfeits, told_out, comparisons = set(), {}, [], 0

    for sentence in sentences:
        assert re.fullmatch(r"[A-Z][^.]*\.", sentence)
        seats, numbers = seats_in(sentence), numbers_in(sentence)
        if found := re.search(
            r"(?::|rule,) (?:an? )?(\S+) (beats|equals) (?:an? )?([^\s,.]+)", sentence
        ):
            comparisons += 1
            others = [
                n for n in fighters if (n in best[1:] if found[2] == "equals" else n not in best)
            ]
            assert found[1] == score_in_words(rules, up[best[0]])
            rivals = [n for n in others if score_in_words(rules, up[n]) == found[3]]
            assert rivals
            assert ("upset" in sentence) == (verdict.reason == "upset")
            if "upset" in sentence:
                assert (up[best[0]][-1].rank, up[rivals[0]][-1].rank) == rules.upset
            else:
                pick = min if rules.ranking == "lowest_wins" else max
                assert rules.score(*up[rivals[0]]) == pick(rules.score(*up[n]) for n in others)
                assert ("lowest" in sentence) == (rules.ranking == "lowest_wins")
        elif "was cut" in sentence:
            assert {*laid.values()} == {*numbers}
            assert numbers[0] < owed
            assert seats == [seat for seat in fighters if not left[seat]]
            told_short |= {*fighters}
        elif "had only one card" in sentence or "had nothing left" in sentence:
            assert {(laid[n], left[n]) for n in seats} == {(int("one card" in sentence), 0)}
            told_short |= {*seats}
        elif "had only" in sentence:
            assert {(laid[seat], owed, left[seat]) for seat in seats} == {(*numbers, 0)}
            told_short |= {*seats}
        elif "called for a war" in sentence:
            assert numbers == [before.need]
        elif "sets the length" in sentence:
            assert numbers == [state.need]
        elif "left for a war of" in sentence:
            assert {(left[seat], need) for seat in seats} == {tuple(numbers)}
            assert not {*seats} & {*state.at_war}
            told_forfeits |= dict.fromkeys(seats, numbers[0]) if "give" in sentence else {}
        elif "no card left for" in sentence or "lost with their last" in sentence:
            assert not any(left[seat] or seat in state.at_war for seat in seats)
        elif "takes the table" in sentence:
            assert (seats, shown.capture.reason) == ([shown.capture.seat], "unopposed")
        elif "instead" in sentence:
            assert tuple(seats) == state.at_war
        elif "leave the game" in sentence:
            assert numbers == [len(state.aside) - len(before.aside)]
        elif "out of cards to play" in sentence:
            assert seats == [
                n for n, hand in enumerate(state.hands) if shown.stacks[n] and not hand.draw
            ]
        elif "out of cards" in sentence:
            told_out = seats
        elif "counts as" in sentence:
            card = JOKER if "joker" in sentence else Card(14)
            assert numbers[-1] == attrs.evolve(rules, contest="card").score(card)
        else:
            assert (seats, numbers) == ([], [])

    assert (comparisons, told_forfeits, told_out) == (1, forfeits, out)
    full = owed if before.at_war else (1 if rules.contest == "card" else 2)
    assert told_short == {seat for seat in fighters if laid[seat] < full}


def check_a_result(state):
    seen, rules = view(state), state.rules
    ranked = standings(seen, rules)
    cards = {each.seat: each.cards for each in ranked}
    headline, *others = explain_result(seen, rules, NAMES)
    is_void = state.outcome and state.outcome.ending in ("cycle", "round_limit")
    assert seats_in(headline) == [each.seat for each in ranked if each.place == 1 and not is_void]
    assert numbers_in(headline) in ([], [ranked[0].cards])
    assert bool(others) == bool(state.outcome)
    if state.outcome:
        assert (" tie" in headline) == (not is_void and state.outcome.winner is None)
        assert state.outcome.winner in (None, *seats_in(headline))
    nobodys = 0
    for sentence in others:
        seats, numbers = seats_in(sentence), numbers_in(sentence)
        if " next with " in sentence:
            assert {cards[seat] for seat in seats} == {*numbers}
            assert numbers[0] == max(n for n in cards.values() if n < ranked[0].cards)
        elif "resigned" in sentence:
            assert tuple(seats) == state.resigned
        elif "for nobody" in sentence:
            nobodys += numbers[0]
        elif "too few" in sentence:
            assert (rules.short_war, bool(seats)) == ("stalemate", True)
        elif "can play on" in sentence:
            assert seats == [seat for seat, hand in enumerate(state.hands) if hand.draw]
        elif "limit" in sentence:
            assert numbers == [rules.max_rounds]
        else:
            assert (seats, numbers) == ([], [state.outcome.period] if state.outcome.period else [])
    if state.outcome and numbers_in(headline):
        assert nobodys + sum(cards.values()) == len(rules.deck)


@given(states() | hosted_states())
def test_every_name_and_number_is_the_games(state):
    check_a_result(state)
    for _ in range(30):
        if state.outcome is None:
            check_a_battle(state)
            state = step(state).state
    check_a_result(finish(state))


@pytest.mark.search
@pytest.mark.parametrize("players", range(2, 9))
def test_so_it_is_with_every_choice_of_every_option(players):
    bases = [Rules(), PRESETS["pagat"], Rules(upset="6,A", short_war="forfeit", face_down=1)]
    choices = [{name: choice} for name, option in OPTIONS.items() for choice in option.choices]
    for seed, changes in enumerate(choices):
        for base in bases[:2] if "contest" in changes else bases:
            deck = "6S 6H AS AH 2C JOKER 9D " * 4
            rules = attrs.evolve(base, players=players, deck=deck, max_rounds=12, **changes)
            state = new_game(seed, rules=rules)
            while state.outcome is None:
                check_a_battle(state)
                state = step(state).state
            check_a_result(state)


@given(states().filter(lambda state: state.outcome is None), st.integers(1, 4))
def test_a_client_and_a_table_that_was_saved_say_the_same_as_the_host(state, battles):
    live = LiveGame(state)
    for _ in range(battles):
        if live.to_flip:
            state, live = live.state, live.flip_all(battle=live.battle).game
    expected = explain_battle(battle(state), state.rules), explain_result(live.view, state.rules)
    for table in (snapshot_from_json(sent(live.snapshot)), LiveGame.loads(live.dumps()).snapshot):
        said = explain_battle(table.last, table.rules), explain_result(table.view, table.rules)
        assert said == expected


# Each file was written by release 0.5.0. Never write them again.
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("razboi-short-war", "The war was cut to"),
        ("stalemate", "That is a stalemate"),
        ("fractions-tied", "fractions tie"),
    ],
)
def test_a_live_save_of_an_earlier_release_gives_all_its_reasons(name, words):
    table = LiveGame.loads((Path(__file__).with_name("saves") / f"live-2-{name}.json").read_bytes())
    assert words in " ".join(explain_battle(table.last, table.state.rules))


def test_a_war_that_these_rules_would_not_have_laid_says_what_its_cards_show():
    start = game("5 1 1 1 9", "5 1 1 1 2 2")
    for rules in (
        Rules(face_down=1),
        Rules(ties="discard"),
        Rules(short_war="stalemate", face_down=9),
    ):
        assert explain_battle(battle(after(1, start)), rules) == (
            "The highest card wins: 9 beats 2.",
        )
    assert explain_battle(battle(game("5", "5 1")), Rules(ties="discard"), NAMES)[1:] == (
        "Only Ben can still fight, and so takes the table.",
        "Ada is out of cards.",
    )
    stalled = finish(game("5 1", "5 1", short_war="stalemate"))
    assert explain_result(view(stalled), Rules(contest="sum"))[1].startswith("Someone had too few")


def test_a_verdict_on_no_cards_has_no_scores():
    data = sent(LiveGame(new_game(7)).flip_all(battle=1).game.snapshot)
    for seat in data["last"]["view"]["seats"]:
        seat.update(played=[], draw=0, total=0)
    data["last"]["events"][0]["stacks"] = [[], []]
    assert explain_battle(snapshot_from_json(data).last, Rules()) == ()


def test_nor_has_a_tie_of_one_seat():
    data = sent(LiveGame(game("5 1 1 1 9", "5 1 1 1 2")).flip_all(battle=1).game.snapshot)
    data["last"]["events"][0]["tied"] = [0]
    assert explain_battle(snapshot_from_json(data).last, Rules()) == ()


def test_a_table_at_rest_has_nothing_to_explain():
    assert explain_battle(Showdown(view(new_game(7)), ()), Rules()) == ()


def test_the_usual_slips_are_refused():
    state = new_game(7)
    with pytest.raises(TypeError, match="expected a Showdown"):
        explain_battle(view(state), state.rules)
    with pytest.raises(TypeError, match="expected a View"):
        explain_result(state, state.rules)
    for explain, value in ((explain_battle, battle(state)), (explain_result, view(state))):
        with pytest.raises(InvalidRulesError, match="must be a Rules"):
            explain(value, "pagat")
        with pytest.raises(TypeError, match="names must be a list"):
            explain(value, state.rules, "Ada")


def test_in_one_pass_nobody_is_out_while_all_have_cards_to_play():
    assert reasons(game("9 1", "2 1", **KEEP)) == "The highest card wins: 9 beats 2."
