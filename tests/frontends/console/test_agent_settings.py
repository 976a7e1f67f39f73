"""A member's settings and grants in the console."""

import pytest
from playwright.sync_api import expect

from support import browser
from support.world import settable_acp

pytestmark = pytest.mark.heavy


def test_the_settings_show_and_can_be_changed_and_a_grant_taken_back(world, page):
    world.invite("ada", acp=settable_acp(world))
    task = world.client.say("run <b>make</b>").task
    world.client.answer(world.next_ask().code, "always")
    world.replies(task)
    browser.visit(page, "room", "project")
    expect(page.get_by_text("model small · effort low · mode default · 1 grant")).to_be_visible()

    page.get_by_role("button", name="Change the settings of ada").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Model").fill("larg")
    dialog.get_by_role("button", name="Apply").click()
    expect(dialog.get_by_role("alert")).to_contain_text('no model "larg". Choose from: small, large')
    expect(dialog.get_by_role("list", name="Grants")).to_contain_text("<b>make</b>")
    assert browser.serious_violations(page) == []
    dialog.get_by_role("button", name="Take back g1").click()
    expect(dialog.get_by_role("status")).to_have_text("In force: model small · effort low · mode default.")

    dialog.get_by_label("Model").fill("large")
    dialog.get_by_label("Mode", exact=False).last.select_option("acceptEdits")
    dialog.get_by_role("button", name="Apply").click()
    expect(dialog.get_by_role("status")).to_have_text(
        "In force: model large · effort low · mode acceptEdits."
    )
    dialog.get_by_role("button", name="Close").click()

    empty = world.folder / "empty"
    empty.touch()
    assert world.ask(f"hold {empty}").text == "large low acceptEdits"
    expect(page.get_by_text("2,000 of 8,000 tokens of context")).to_be_visible()
