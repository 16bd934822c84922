"""Helpers for the tests of the server's page.

With WAR_SCREENSHOTS set to a folder, they leave a picture there of all that they look at.
"""

import os
from pathlib import Path

from war_engine.live import LiveGame

NAMES = ["Ada", "Ben", "Zoë", "Grandpa", "Maximiliane", "Li", "Aunt Josephine", "Christopher"]
AT_BATTLE = "battle => document.querySelector('#table').dataset.battle == battle"


def dealt(server, state, names=NAMES, address=None):
    """Put a chosen game on the server, and return its id, and the links of its seats and host."""
    reply = server.call("POST", "/games", {"names": names[: state.rules.players]})[1]
    server.rig(reply["id"], LiveGame(state))
    link = f"{address or server.address}#game={reply['id']}"
    return reply["id"], [f"{link}&key={key}" for key in (*reply["keys"], reply["host_key"])]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shoot(page, name):
    if folder := os.environ.get("WAR_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"phone-{name}.png"))
