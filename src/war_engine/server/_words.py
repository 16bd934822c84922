"""What the page says of a game. All that is about the rules comes from the library."""

import war_engine as war
from war_engine.server._game import Game


def introduction(rules: war.Rules) -> str:
    """Say what wins a battle, and what wins the game."""
    _deal, battle, *_, goal = war.explain(rules)
    return f"{battle} {goal}"


def progress(game: Game) -> str:
    """Say how far the game is: "Round 12 of 100"."""
    view, rules = game.live.view, game.live.state.rules
    is_between_rounds = not view.outcome and not any(seat.played for seat in view.seats)
    now = f"Round {view.rounds + 1 if is_between_rounds else view.rounds:,}"
    if rules.max_rounds == war.OPTIONS["max_rounds"].default:
        return f"{now}, to the last card"
    if rules.winnings is war.Winnings.KEEP:  # One pass is mostly over far sooner.
        return f"{now} of at most {rules.max_rounds:,}"
    return f"{now} of {rules.max_rounds:,}"


def last_battle(game: Game) -> str:
    """Say what came of the last battle, and why."""
    last, names = game.live.last, game.seat_names()
    if last is None:
        return ""
    verdict = war.describe(last.events[0], names)
    return " ".join([verdict, *war.explain_battle(last, game.live.state.rules, names)])


def departures(game: Game) -> str:
    """Say who has left, and whether the host has ended the game."""
    view, sentences = game.live.view, []
    for seat, name in enumerate(game.seat_names()):
        if seat in game.removed:
            sentences.append(f"The host removed {name}.")
        elif not view.outcome and (view.seats[seat].resigned or seat in game.live.leaving):
            sentences.append(f"{name} resigned.")  # At the end, the result says so.
    if game.is_ended_by_host:
        sentences.append("The host ended the game.")
    return " ".join(sentences)


def previous_result(game: Game) -> str | None:
    """Say who won the game before a rematch, if there was one."""
    names = game.seat_names()
    if game.previous_view:
        headline, *_ = war.explain_result(game.previous_view, game.live.state.rules, names)
        return headline
    if game.previous:
        return war.describe(game.previous, names)
    return None
