"""Reviewing a diff in Chromium, against a real daemon."""

import pytest
from playwright.sync_api import expect

from cosd.protocol.ops.branches.reviews import Comment
from support import browser

pytestmark = pytest.mark.heavy

BEFORE = (
    "def total(items):\n    check(items)\n    cents = sum(item.cents for item in items)\n    return cents\n"
)
AFTER = "def total(items):\n    cents = sum(item.cents for item in items)\n    return cents / 100\n"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def write(page, line, text):
    press(page, f"Comment on {line}")
    page.get_by_label(f"Your comment on {line}").fill(text)
    press(page, "Add comment")


def test_the_owner_comments_on_lines_and_lands_only_the_commit_that_was_shown(world, page):
    world.commit({"cart.py": BEFORE, "shop.py": "print(total(cart), 'cents')\n"})
    world.invite(
        "ada",
        'cat > "$HOME/told"; sed -i "1i import math" cart.py; git commit -qam Mend; echo Mended.',
        worktree=True,
    )
    folder = world.member("ada").cwd
    world.commit({"cart.py": AFTER}, folder)
    browser.visit(page, "room", "project", "changes")
    press(page, "Comment on line 1")
    page.get_by_label("Your comment on line 1").fill("A draft.")
    press(page, "Comment on line 3")
    expect(page.get_by_label("Your comment on line 3")).to_have_value("")
    write(page, "line 3", "<b>Round</b> it.")
    expect(page.get_by_label("Comment C1")).to_contain_text("<b>Round</b> it.")
    expect(page.get_by_role("button", name="Comment on line 3")).to_be_focused()
    expect(page.locator(":has-text('1 open comment') + :has(.file)")).to_have_count(1)
    write(page, "deleted line 2", "Why drop this?")
    expect(page.get_by_label("Comment C2")).to_be_visible()
    world.client.call(Comment("This caller still expects cents.", "ada", "shop.py", 1, send_after=3600))
    expect(page.get_by_label("Comment C3")).to_contain_text("shop.py:1")
    press(page, "Send 3 comments now")
    under_its_line = page.locator("pre:has([data-line='4']) + [aria-label='Comment C1']")
    expect(under_its_line).to_contain_text("Mended.")
    assert (world.user / "told").read_text().startswith("3 review comments")
    press(page, "Land")
    expect(page.get_by_text("L1 blocked")).to_be_visible()
    expect(page.get_by_role("link", name="Answer in Needs you")).to_be_visible()
    press(page, "Comment on line 1")
    expect(page.get_by_label("Your comment on line 1")).to_have_value("A draft.")
    assert browser.serious_violations(page) == []
    press(page, "Cancel")
    press(page, "Resolve")
    expect(page.get_by_text("2 open comments block the landing")).to_be_visible()

    page.route("**/changes", lambda route: None)  # The page keeps what it shows.
    world.commit({"unseen.py": "pass\n"}, folder)
    press(page, "Override and land")
    expect(page.get_by_text("L2 asked")).to_be_visible()
    assert "not the branch's tip" in world.next_ask().text and not (world.project / "unseen.py").exists()
