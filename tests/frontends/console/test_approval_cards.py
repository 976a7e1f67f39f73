"""Approvals and a shared folder's changes, in Chromium."""

import pytest
from playwright.sync_api import expect

from support.acp_scripts import asks_for
from support.browser import visit
from support.world import FAKE_ACP

pytestmark = pytest.mark.heavy


def test_an_edit_is_a_coloured_diff_a_plan_is_rendered_and_a_shared_folder_has_its_changes(world, page):
    world.commit({"a.sql": "-- one\nselect 1\n"})
    world.invite("ada", acp=FAKE_ACP)
    card = page.get_by_role("article")

    arguments = {"file_path": "a.sql", "old_string": "-- one", "new_string": "<b>two</b>", "mode": "0777"}
    world.client.say(asks_for(title="Edit", kind="edit", rawInput=arguments))
    expect(card.get_by_role("heading")).to_have_text("ada wants to edit a.sql (+1 -1)")
    expect(card.locator(".diff .removed")).to_have_text("--- one")
    expect(card.locator(".diff .added")).to_have_text("+<b>two</b>")
    expect(card).to_contain_text("mode: 0777")
    card.get_by_text("Exact arguments").click()
    expect(card).to_contain_text('"old_string": "-- one"')
    card.get_by_role("button", name="Allow this call only").click()

    world.client.say(asks_for(title="Plan", kind="switch_mode", rawInput={"plan": "Remove **all** of it"}))
    expect(card.locator(".prose strong")).to_have_text("all")

    (world.project / "new.txt").write_text("hello\n")
    visit(page, "room", "project", "changes")
    expect(page.get_by_text("so the folder is shared")).to_be_visible()
    expect(page.locator(".file .diff .added")).to_have_text("+hello")
