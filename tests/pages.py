"""What the browser example must show, whether it is read off a screen or off a frame."""

from itertools import islice

import attrs

from war_engine import PRESETS, Captured, Revealed, WarDeclared, arithmetic, new_game, play, step


def seed_of_an_early_war(name, players):
    """Return a seed whose first round is won at once, and whose second has a tie."""
    rules = attrs.evolve(PRESETS[name], players=players)

    def ties(seed):
        battles = islice(play(new_game(seed, rules=rules)), 2)
        return [any(isinstance(event, WarDeclared) for event in events) for _, events in battles]

    return next(seed for seed in range(1000) if ties(seed) == [False, True])


def faults_of_a_battle(seen, before):
    """Compare the seats and the story with what the engine says of the battle."""
    (state, events), rules = step(before), before.rules
    taker = next((event.seat for event in events if isinstance(event, Captured)), None)
    fighters = before.at_war or [event.seat for event in events if isinstance(event, Revealed)]
    for seat, hand in enumerate(before.hands):
        shown = seen["seats"].get(f"Player {seat + 1}")
        cards = [hand.played[index] for index in hand.face_up]
        cards += [e.card for e in events if isinstance(e, Revealed) and e.seat == seat]
        cards = cards[-1 if rules.contest == "card" else -2 :] if seat in fighters else []
        wanted = {
            "ranks": [str(card)[:-1] if card.suit else "JKR" for card in cards],
            "score": arithmetic(rules, *cards),
            "dim": seat not in (*fighters, *state.at_war, taker),
        }
        if state.outcome and shown and shown["badge"]:  # It won the game, or tied in it.
            wanted["dim"] = False
        if not (shown and wanted.items() <= shown.items() and (shown["total"] or shown["dim"])):
            yield f"seat {seat} shows {shown}, not {wanted}"
        elif seat == taker and (not shown["badge"] or shown["total"].startswith("0 ")):
            yield f"seat {seat} does not look like the winner: {shown}"
    if not any(reason in seen["story"] for reason in (" wins, ", " tie", " beats ")):
        yield f"no reason is told: {seen['story']}"
