"""An agent's own commands, a reset and a lower bound, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import visit
from support.world import CONVERSING_ACP

pytestmark = pytest.mark.heavy


def test_a_command_is_completed_a_member_is_reset_and_a_lower_bound_is_marked(world, page):
    world.invite("ada", acp=CONVERSING_ACP)
    answer = {"result": {"stopReason": "end_turn", "usage": {"inputTokens": 100, "outputTokens": 10}}}
    before = json.loads(world.ask(json.dumps({"answer": answer})).text)["session"]
    visit(page, "room", "project")
    box = page.locator("textarea")
    box.press_sequentially("@ada /co")
    expect(page.get_by_role("option", name="/compact")).to_contain_text("Summarise the conversation")
    box.press("Tab")
    expect(box).to_have_value("@ada /compact ")
    box.press("Enter")
    expect(page.get_by_text("The conversation is compacted.").first).to_be_visible()
    box.fill("/ecoh hi")
    box.press("Enter")
    expect(page.get_by_text("Did you mean /echo?")).to_be_visible()
    world.replies(3)

    page.get_by_role("button", name="Reset the conversation of ada").click()
    page.get_by_role("button", name="Reset it").click()
    expect(page.get_by_text("ada starts a fresh conversation.")).to_be_visible()
    assert json.loads(world.ask("hello").text)["session"] != before

    visit(page, "room", "project", "usage")
    expect(page.get_by_role("cell", name="≥ 110").first).to_be_visible()
