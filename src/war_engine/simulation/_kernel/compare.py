"""Which face-up cards win."""

from typing import Any

from numpy import uint64

from war_engine.simulation._kernel.cards import get
from war_engine.simulation._kernel.jit import inlined
from war_engine.simulation._kernel.seats import first, rest
from war_engine.simulation._kernel.table import DIFFERENCE, SUM, Table


@inlined
def compare(table: Table, fighters: int) -> int:
    """Return the seats that show the best card."""
    greatest, best, underdogs, favourites = -(1 << 30), 0, 0, 0
    while fighters:
        seat, bit = first(fighters), fighters & -fighters
        rank = get(table, table.top[seat] - 1)
        strength = table.strength[uint64(rank)]
        if table.face_up == 2 and table.top[seat] - table.base[seat] > 1:
            strength = pair_strength(table, table.top[seat] - 2)
        # Arithmetic, since the processor cannot predict a branch on a card.
        best = best * (strength <= greatest) | bit * (strength >= greatest)
        greatest = max(greatest, strength)
        underdogs |= bit * (rank == table.underdog)
        favourites |= bit * (rank == table.favourite)
        fighters = rest(fighters)
    return underdogs if underdogs and best & favourites else best


@inlined
def pair_strength(table: Table, index: int) -> Any:
    """Return the strength of the two cards from `index` on."""
    a, b = table.strength[uint64(get(table, index))], table.strength[uint64(get(table, index + 1))]
    if table.contest == SUM:
        return a + b
    return table.sign * (abs(a - b) if table.contest == DIFFERENCE else a * b)
