"""The library's pictures, as real programs draw them."""

import io
import re

import pytest
from PIL import Image

from war_engine import Rules, new_game, showdown, step, to_svg, view

from support import ROOT, after, game

NAMES = [
    *(
        "MOMMY WENDY",
        "WWWWWWWWWWWW",
        "山田太郎左衛門之助大輔",
        "Grandma Rosemary",
        "iiiiiiiiiiiiiiiiiiiiii",
    ),
    *("عبد الرحمن بن محمد", "﷽﷽", "ஸ்ரீநிவாஸராகவன்", "ЩУЖЖЖЖМЫЮЮЮ", "👩‍👩‍👧‍👦🎉🎉🎉🎉🎉🎉🎉", "𒐫𒐫𒐫"),
    *("@%@%@%", "OOQQGG", "########", "mmmwww", "W" * 40),
]
OVERFLOWS = """() => [...document.querySelectorAll("svg > g")].flatMap((seat) => {
    const tile = seat.querySelector("rect").getBoundingClientRect();
    const piles = seat.querySelectorAll("rect")[1]?.getBoundingClientRect();
    const [name, ...others] = seat.querySelectorAll("text");
    const right = (text) => (text === name && tile.width > 600 ? piles.left : tile.right);
    return [name, ...others].filter((text) => {
        const box = text.getBoundingClientRect();
        return box.left < tile.left || box.right > right(text);
    }).map((text) => text.textContent);
})"""


@pytest.mark.browser
@pytest.mark.parametrize("narrow", [True, False])
def test_each_name_fits_its_place_in_any_script(browser, narrow):
    page = browser.new_page()
    for players in range(2, 9):
        state = new_game(7, rules=Rules(players=players, contest="place_value", deck="54"))
        battle = showdown(view(state), step(state).events, state.rules)
        pictures = [
            to_svg(battle, NAMES[first:] + NAMES, rules=state.rules, narrow=narrow)
            for first in range(0, len(NAMES), players)
        ]
        page.set_content("<br>".join(pictures))
        assert page.evaluate(OVERFLOWS) == []
    page.close()


@pytest.mark.slow
def test_the_manuals_png_shows_each_suit():
    recipe = re.search(r"import resvg_py\n[^`]*", (ROOT / "docs/embedding.md").read_text("utf-8"))[
        0
    ]
    suits = set()
    for suit in "CDHS":
        names = {"picture": to_svg(view(after(1, game(f"5{suit} 2", "5 2"))))}
        exec(recipe, names)
        lower_half_of_the_card = Image.open(io.BytesIO(names["png"])).crop((600, 156, 664, 208))
        suits.add(lower_half_of_the_card.convert("L").tobytes())
    assert len(suits) == 4  # A missing sign would be the same blank, or the same box, for each.
