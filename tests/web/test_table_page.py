"""A class's results on the projector."""

import pytest
from playwright.sync_api import expect

from mindsnake_host import voices
from mindsnake_host.page.standings import Tables
from mindsnake_host.results.players import Player, in_history
from mindsnake_host.results.ranking import Choice, Gathered
from tests.support.racing import log_of, race
from tests.web.test_every_state import VIOLATIONS, add_axe

# The smallest letters of a name or a number, and whether every row is whole and in the window.
MEASURE = """() => {
    const texts = [...document.querySelectorAll("#table-grid b")];
    const box = document.getElementById("table-rows").getBoundingClientRect();
    const fits = (it) => it.getBoundingClientRect().bottom <= Math.min(box.bottom, innerHeight) + 1;
    return [
        Math.min(...texts.map((it) => parseFloat(getComputedStyle(it).fontSize))),
        texts.every((it) => fits(it) && it.scrollWidth <= it.clientWidth),
    ];
}"""


def robot(name, state, *races):
    games = [game for it in races for game in in_history(log_of(it).encode())]
    return Player(name, "10.0.0.11", games, state=state)


@pytest.fixture
def wall(serve, visit):
    def show(players, voice="en", **options):
        source = Tables(voices.load(voice), lambda: Gathered([*players], []), Choice())
        return visit(serve(source), waits_for="#table", **options)

    return show


def test_the_table_follows_the_class_and_a_row_replays_its_game(wall):
    players = [robot("<i>Red", "racing", race(length=3, ends=False)), robot("Blue", "off")]
    page = wall(players)
    names = page.locator("#table-grid .name")
    expect(names).to_have_text(["<i>Red racing 10.0.0.11"])
    expect(page.locator("#table-absent")).to_have_text("Blue off")
    page.focus("#table-grid button")
    players[1] = robot("Blue", "waiting", race(length=2), race(attempt=2), race(7, length=2))
    expect(names).to_contain_text(["Blue waiting", "<i>Red"])
    expect(page.locator("#table-grid .effort").first).to_contain_text("try 2 of 2")
    add_axe(page)
    assert page.evaluate(VIOLATIONS) == []

    page.keyboard.press("Enter")  # the focus has stayed with its row
    expect(page.locator("#tagline")).to_have_text("Replay of <i>Red")
    page.keyboard.press("End")
    expect(page.locator("#length")).to_have_text("3")
    page.go_back()
    page.click("#table-first")
    expect(names).to_contain_text(["<i>Red", "Blue"])
    page.click("#table-games button")
    expect(page.locator("#table-title")).to_have_text("Contest 7")
    expect(page.locator("#table-absent")).to_have_text("<i>Red racing")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "width", "least_px"), [(3, 1280, 40), (30, 1280, 24), (30, 1024, 19)]
)
def test_every_robot_can_be_read_from_the_back(wall, count, width, least_px):
    players = [robot(f"Group {it}", "waiting", race(think_s=3.0)) for it in range(count)]
    for voice in ("en", "ru"):
        page = wall(players, voice, viewport={"width": width, "height": 720})
        expect(page.locator("#table-grid button")).to_have_count(count)
        smallest_px, is_all_in_view = page.evaluate(MEASURE)
        assert is_all_in_view
        assert smallest_px >= least_px
