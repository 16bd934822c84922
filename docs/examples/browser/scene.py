"""What the page shows of a battle: each seat's part in it, and why it went as it did."""

from typing import Any

import war_engine as war

Events = tuple[war.Event, ...]


def seats(rules: war.Rules, before: war.View, events: Events, after: war.View) -> list[Any]:
    """Return the seats with their cards as they lie before anyone takes them."""
    table, taken = before, None
    for event in events:
        if isinstance(event, war.Captured):
            taken = event
            break
        table = war.apply(table, event, rules)
    fighters = before.at_war or [n for n, seat in enumerate(table.seats) if seat.played]
    counts = [s.captured if rules.winnings is war.Winnings.KEEP else s.total for s in after.seats]
    badges = _badges(rules, events, after, counts)
    leading = [*badges] if after.outcome else [taken.seat] if taken else []
    shown = []
    for n, seat in enumerate(table.seats):
        score = war.arithmetic(rules, *seat.played) if n in fighters else ""
        face_up = [i for i, card in enumerate(seat.played) if card and n in fighters]
        deciding = face_up[-2 if score else -1 :]
        # Taking the table shows its face-down cards too.
        cards = taken.stacks[n] if taken else seat.played
        faces = [
            _face(card) | {"down": not up} for card, up in zip(cards, seat.played, strict=True)
        ]
        gain = f"+{sum(map(len, taken.stacks))}" if taken and taken.seat == n else ""
        looks = {
            "winning": n in leading,
            "fighting": n in after.at_war,
            "outside": fighters and n not in (*fighters, *after.at_war, *leading) and not gain,
            "out": not (seat.total or seat.played),
        }
        shown.append(
            {
                "count": counts[n],
                "unit": "won" if rules.winnings is war.Winnings.KEEP else None,
                "draw": seat.draw,
                "captured": seat.captured,
                "older": [face for i, face in enumerate(faces) if i not in deciding],
                "deciding": [faces[i] for i in deciding],
                "score": score,
                "badge": badges.get(n, gain),
                "looks": [look for look, applies in looks.items() if applies],
            }
        )
    return shown


def _badges(rules: war.Rules, events: Events, view: war.View, counts: list[int]) -> dict[int, str]:
    """Mark who won the game, or who tied in it."""
    if view.outcome and view.outcome.winner is not None:
        return {view.outcome.winner: "Wins"}
    if not (view.outcome and view.outcome.ending is war.Ending.TIE):
        return {}
    if rules.winnings is war.Winnings.KEEP:
        return {n: "Tie" for n, count in enumerate(counts) if count == max(counts)}
    return {n: "Tie" for event in events if isinstance(event, war.WarDeclared) for n in event.tied}


def _face(card: war.Card | None) -> dict[str, Any]:
    if card and card.suit:
        return {"rank": str(card)[:-1], "suit": card.suit.symbol, "red": card.suit.is_red}
    return {"rank": "JKR", "suit": "★"} if card == war.JOKER else {"rank": card and card.name}


def why(state: war.GameState, events: Events) -> str:
    """Give the rule that decided the battle, where its events do not tell it in full."""
    rules = state.rules
    result = next(event for event in events if isinstance(event, war.WarDeclared | war.Captured))
    if result.reason == "upset" and rules.upset:
        names = {card.rank: card.name.partition(" of ")[0] for card in rules.deck}
        return "The {} beats the {}.".format(*map(names.get, rules.upset))
    if isinstance(result, war.Captured):
        return war.OPTIONS["ranking"].choices[rules.ranking]
    is_cut_short = state.outcome and any(
        seat.played and seat.draw for seat in war.view(state).seats
    )
    return war.OPTIONS["short_war"].choices[rules.short_war] if is_cut_short else ""
