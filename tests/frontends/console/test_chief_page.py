"""The Chief's page in Chromium."""

import pytest
from playwright.sync_api import expect

from support.browser import visit
from support.world import FAKE_ACP

pytestmark = pytest.mark.heavy


def test_the_ask_that_the_chief_shows_is_the_daemons_and_one_press_answers_it(world, page):
    for name, line in (("bill", "rm -r build"), ("ada", "pytest -q")):
        world.invite(name, acp=FAKE_ACP, role="tester")
        task = world.client.say(f"@{name} ask {line}").task
    world.until(lambda room: len(room.asks) == 2)
    visit(page, "session", world.member("ada").id)
    expect(page.get_by_text("tester · task 2: ask pytest -q")).to_be_visible()
    expect(page.locator(".entry").get_by_text("to ada", exact=True)).to_be_visible()

    world.cos("chief", "start", "--command", "sh -c 'cos act show ada >/dev/null 2>&1; echo It is harmless.'")
    visit(page, "chief")
    page.locator("textarea").fill("Approve the pytest one")
    page.keyboard.press("Enter")
    card = page.get_by_role("log").locator(".card.ask")
    expect(card).to_contain_text("wants to run: pytest -q")
    card.locator('[data-key="y"]').click()
    assert world.replies(task)[0].text == "got id-allow_once"
    assert [ask.member for ask in world.client.asks()] == ["bill"]
    expect(card).to_have_count(0)
