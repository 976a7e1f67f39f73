"""A failing test's traceback reaches the console from real agents. One browser serves them all."""

import sys

import pytest
from playwright.sync_api import expect

from support import agents, browser
from support.model import say, shell


@pytest.mark.wrapped
def test_a_failing_tests_traceback_is_open_in_the_console(world, model):
    (world.project / "check.py").write_text("import sys\n\nraise ValueError(sys.argv[1].upper())\n")
    with browser.chromium() as chromium:
        page = browser.enter(chromium, world.json("console")["url"])
        for agent in agents.FIRST_FOUR:
            model.on(f"cue-{agent}", shell(f"{sys.executable} check.py {agent}"), say("It fails."))
            world.invite(agent)
            browser.visit(page, "room", "project")
            task = world.client.say(f"@{agent} cue-{agent}").task
            world.client.answer(world.next_ask().code, "yes")
            assert world.replies(task)[0].text == "It fails."

            call = page.locator(".work", has_text=f"check.py {agent}")
            expect(call.locator(".output")).to_contain_text("Traceback (most recent call last):")
            expect(call.get_by_text(f"ValueError: {agent.upper()}")).to_be_visible()
            world.cos("remove", agent)
        assert page.errors == []
