"""The game at a terminal: keys in, frames out."""

import os
import shutil
import sys
from collections import deque

from war_engine import GameState, Showdown, showdown, step, view
from war_engine.cli._game import Game
from war_engine.cli._paint import Painter
from war_engine.cli._screen import Scene, Screen
from war_engine.cli._text import has_unicode

_UNDO_STEPS = 10_000
_BATTLE_SECONDS, _WAR_SECONDS = 0.35, 1.0  # When running on.
_REDRAW_SECONDS = 0.25  # When waiting, in case the window was resized.


def is_interactive() -> bool:
    """Return whether a person is at a terminal that can show the table."""
    return (
        sys.platform != "win32"
        and sys.stdin.isatty()
        and sys.stdout.isatty()
        and os.environ.get("TERM") != "dumb"
    )


def play(game: Game) -> None:
    """Let the user step, run and undo until they quit."""
    from war_engine.cli._console import Console, next_key

    painter = Painter(colour=not os.environ.get("NO_COLOR"), unicode=has_unicode())
    screen = Screen(game, painter)
    past: deque[GameState] = deque(maxlen=_UNDO_STEPS)
    scene, running = _scene(game, past), False

    def advance(to_the_end: bool = False) -> Scene:
        while game.goes_on:
            past.append(game.state)
            game.step()
            if not to_the_end:
                break
        return _scene(game, past)

    with Console() as console:
        while True:
            running = running and game.goes_on
            console.show(screen.draw(scene, running, shutil.get_terminal_size()))
            is_war = scene.view.at_war or scene.battle.view.at_war  # Declared, or just decided.
            pause = _WAR_SECONDS if is_war else _BATTLE_SECONDS
            match next_key(pause if running else _REDRAW_SECONDS):
                case "q" | "\x04" | "":  # The last two are Ctrl-D and a closed terminal.
                    return
                case None if running:
                    scene = advance()
                case "\n" | "\r" | " " | "r" if running:
                    running = False
                case "\n" | "\r" | " " if game.goes_on:
                    scene = advance()
                case "r":
                    running = True
                case "f":
                    scene = advance(to_the_end=True)
                case "u" if past:
                    running = False
                    game.state = past.pop()
                    scene = _scene(game, past)


def _scene(game: Game, past: deque[GameState]) -> Scene:
    """Play the last battle again to lay it out, since a scene costs several times a step."""
    now = view(game.state)
    if not past:
        return Scene(now, Showdown(now, ()))
    events = step(past[-1]).events
    return Scene(now, showdown(view(past[-1]), events, game.state.rules), events)
