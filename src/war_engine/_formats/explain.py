"""Rules in plain words."""

from war_engine._formats.describe import count_of
from war_engine._model.cards import JOKER_RANK, Rank
from war_engine._model.options import Pickup, Ranking, ShortWar, WarParty, Winnings
from war_engine._model.rulebook import rulebook_of
from war_engine._model.rules import Rules, check_rules

_RANKING = {
    Ranking.ACE_HIGH: "The highest card takes them all; aces are high.",
    Ranking.ACE_LOW: "The highest card takes them all; aces are low.",
    Ranking.LOWEST_WINS: "The lowest card takes them all; aces count as high.",
}
_WAR_PARTY = {
    WarParty.TIED: "each player who tied",
    WarParty.EVERYONE: "every player in the battle",
}
_SHORT_WAR = {
    ShortWar.MATCH: "everyone lays only as many as that player has. With none, they cannot fight.",
    ShortWar.ALL_IN: "they lay all they have, the last face up. With none, they cannot fight.",
    ShortWar.LAST_CARD_STANDS: "they lay all they have, and their last card fights on.",
    ShortWar.FORFEIT: "they give their cards up. If all are short, the one with most stays in.",
    ShortWar.STALEMATE: "the game ends there.",
}
_WINNINGS = {
    Winnings.RESHUFFLE: "Won cards go to a pile that is shuffled and played when the rest run out.",
    Winnings.UNDER_DECK: "Won cards go straight under the winner's pile.",
    Winnings.KEEP: "Won cards are kept aside and never played again.",
}
_PICKUP = {
    Pickup.WINNER_FIRST: "with the winner's own first",
    Pickup.WINNER_LAST: "with the winner's own last",
    Pickup.SEAT_ORDER: "with Player 1's first, whoever won, which is not fair to the seats",
    Pickup.NEWEST_FIRST: "newest first, starting with the winner's",
    Pickup.HIGH_FIRST: "strongest first",
    Pickup.RANDOM: "in random order",
}


def explain(rules: Rules) -> tuple[str, ...]:
    """Tell a set of rules in plain words, a short paragraph for each point.

    >>> explain(Rules(players=3))[0]
    '3 players share 52 cards (two to ace): 17 each, with 1 set aside.'
    """
    check_rules(rules)
    battle = f"Everyone turns up a card. {_RANKING[rules.ranking]}"
    if rules.upset:
        underdog, favourite = map(_rank, rules.upset)
        battle += f" One upset: {underdog} beats {favourite}."
    down = f"lays {count_of(rules.face_down, 'card')} face down and " if rules.face_down else ""
    return (
        _deal(rules),
        battle,
        f"A tie means war: {_WAR_PARTY[rules.war_party]} {down}turns up one more. "
        "The best new card takes the table, and another tie repeats the war.",
        f"If a player has too few cards for a war, {_SHORT_WAR[rules.short_war]}",
        f"{_WINNINGS[rules.winnings]} They are picked up {_PICKUP[rules.pickup]}.",
        _goal(rules),
    )


def _rank(rank: int) -> str:
    if Rank.TWO <= rank <= Rank.ACE:
        return Rank(rank).name.lower()
    return "joker" if rank == JOKER_RANK else str(rank)


def _deal(rules: Rules) -> str:
    each, aside = divmod(len(rules.deck), rules.players)
    ranks = f"{_rank(rules.deck[0].rank)} to {_rank(rules.deck[-1].rank)}"
    rest = f", with {aside} set aside" if aside else ""
    return f"{rules.players} players share {len(rules.deck):,} cards ({ranks}): {each} each{rest}."


def _goal(rules: Rules) -> str:
    goal = "has won most cards after one pass" if rulebook_of(rules).keep else "collects every card"
    loop = "if the game starts to repeat itself, or " if rulebook_of(rules).can_loop else ""
    limit = count_of(rules.max_rounds, "round")
    return f"Whoever {goal} wins. Nobody wins {loop}if it is still going after {limit}."
