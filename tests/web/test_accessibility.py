"""The page with a screen reader, high contrast or a translator."""

import pytest
from playwright.sync_api import expect

from mindsnake_host.web.server import Server
from tests.web.harness import SteppedPlay, announced, eat_once

# As a browser's translator does, it puts other words in place of each new text.
TRANSLATOR = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) found.push(texts.currentNode);
  const fresh = found.filter(({data, parentElement: it}) =>
    /\\p{L}{3}/u.test(data) && it.translate && !it.closest("font"));
  for (const it of fresh)
    it.replaceWith(Object.assign(document.createElement("font"), {textContent: `de ${it.data}`}));
  return fresh.map((it) => it.data);
}"""


@pytest.mark.slow
def test_a_screen_reader_gets_a_record_and_the_stars_once_and_nothing_stale(play):
    game, page = play()
    page.get_by_label("Screen reader").click()
    game.start(page)
    eat_once(game, page)
    game.key(page, "Backspace")
    game.run(60_000)  # with a reminder
    expect(page.get_by_role("log")).to_contain_text("Game ended. A new record!")
    assert " ".join(announced(page)).count("record") == 1

    game.start(page)
    while len(game.all("end")) < 2:
        game.play_a_move(page)
    announced(page)
    game.run(15_000)
    expect(page.get_by_role("img", name="Three stars")).to_have_text("★★★")
    expect(page.get_by_role("log")).to_contain_text("arrows step")
    assert " ".join(announced(page)).count("stars") == 1

    game.start(page)
    game.run_until("end")
    game.run(1200)
    game.key(page, "Space")
    game.run_until("start")
    expect(page.get_by_role("log")).to_have_text("start")


@pytest.mark.slow
def test_high_contrast_marks_each_choice(play):
    _, page = play(forced_colors="active")
    outlines = """(labels) => labels.map((it) => {
        const {outlineStyle, outlineWidth} = getComputedStyle(it);
        return [it.control.checked, outlineStyle !== "none" && parseFloat(outlineWidth)] })"""
    marks = page.locator("#choices label").evaluate_all(outlines)
    assert {tuple(it) for it in marks} == {(True, 3), (False, False)}


@pytest.mark.slow
def test_a_notice_reaches_a_screen_reader_through_an_open_dialog(visit):
    with Server(SteppedPlay(None), 0) as server:
        page = visit(server.address, is_taught=False)
        expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.get_by_role("dialog").get_by_role("status").first).to_contain_text("has stopped")


@pytest.mark.slow
def test_a_translators_work_stays_until_its_meaning_changes(play):
    game, page = play()
    game.start(page)
    assert "Three levels, by ear alone" in page.evaluate(TRANSLATOR)
    game.key(page, "ArrowUp")
    game.run_until("aim")
    expect(page.locator("#points")).to_have_text("upward")
    assert {"Standard", "Level", "Pause"} & set(page.evaluate(TRANSLATOR)) == set()
    assert page.text_content("#turns kbd") == "S"
