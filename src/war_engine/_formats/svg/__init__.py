"""The table as a picture: `wide.py` and `narrow.py` lay out a `Scene` with `shapes.py`."""

from collections.abc import Sequence

from war_engine._formats.describe import check_names
from war_engine._formats.svg.narrow import draw_narrow
from war_engine._formats.svg.scene import scene_of
from war_engine._formats.svg.wide import draw_wide
from war_engine._model.rules import Rules
from war_engine._model.view import Showdown, View


class Svg(str):
    """A string that Jupyter shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def to_svg(
    view: View | Showdown,
    names: Sequence[str | None] | None = None,
    *,
    rules: Rules | None = None,
    narrow: bool = False,
) -> str:
    """Draw a table or a battle as a self-contained SVG picture, in ASCII. Jupyter shows it.

    `names` is as for `describe`. They are escaped, and shortened so that they fit and still differ.
    A run of face-down cards is drawn as one card with their number, and in a long war the oldest
    cards give way to their count. A gold edge marks the game's winner, or until then the battle's.

    With `rules`, two cards show their `arithmetic`, a seat shows the count that the `standings` go
    by, and a won pile that is never used is left out.

    The picture is 640 pixels wide. A `narrow` one is for a phone: it is 320 wide, at most 168
    high, and has no heading and no piles.
    """
    battle = view if isinstance(view, Showdown) else Showdown(view, ())
    scene = scene_of(battle, check_names(names), rules)
    picture = draw_narrow(scene) if narrow else draw_wide(scene)
    return Svg(picture.encode("ascii", "xmlcharrefreplace").decode())
