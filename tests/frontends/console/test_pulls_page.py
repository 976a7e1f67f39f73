"""Pull requests in Chromium, with a real daemon and the stand-in for GitHub."""

import os
import re

import pytest
from playwright.sync_api import expect

from support import browser
from support.forge_fixtures import github  # noqa: F401
from support.pulling import ask_about, publish

pytestmark = pytest.mark.heavy

AGENT = 'cat > "$HOME/told"; echo $$ >> work.txt; git add .; git commit -qm Work; echo "It is <i>done</i>."'
TITLE = "<img src=x> The total ignores discounts"


def press(card, name):
    """The page ignores a click that comes just after its cards have moved, so a second passes first."""
    button = card.get_by_role("button", name=name)
    expect(button).to_be_visible()
    card.page.clock.fast_forward(1000)
    button.click()


def test_the_owner_takes_an_issue_to_a_merged_pull_request(world, github, request):  # noqa: F811
    publish(world, github, {"a.txt": "one"})
    github.protect("main", checks=["tests"])
    page = request.getfixturevalue("page")  # The console starts now, with the token.
    page.clock.install()
    for name in github.env:  # Only the console has the token.
        del os.environ[name]
    world.invite("ada", AGENT, worktree=True)
    browser.visit(page, "room", "project", "pulls")
    page.get_by_label("Issue number").fill("99")
    page.get_by_label("Text (optional)").fill("Keep it small.")
    page.get_by_role("button", name="Start the task").click()
    expect(page.get_by_role("alert")).to_contain_text("Issue #99 cannot be read")
    page.get_by_label("Issue number").fill(str(github.new_issue(TITLE, "Fix it.")))
    page.get_by_role("button", name="Start the task").click()
    card = page.get_by_label("Pull request P1")
    expect(card.get_by_label("Push a")).to_contain_text("It is <i>done</i>.")
    expect(card.get_by_role("heading").first).to_have_text(f"P1 {TITLE}")
    assert "Keep it small." in (world.user / "told").read_text()
    assert browser.serious_violations(page) == []

    card.get_by_label("A reason, if you say no").fill("Add a test.")
    press(card, "do not push")
    expect(card.get_by_label("Push a")).to_contain_text(re.compile(r"Work\s+\w+ Work"))
    assert "Add a test." in (world.user / "told").read_text()
    press(card, "push this commit")
    expect(card.get_by_role("button", name="Ask for the merge")).to_be_visible()
    (pull,) = world.until(lambda room: room.pulls).pulls
    expect(card.get_by_role("link", name=pull.url)).to_have_attribute("href", pull.url)
    browser.visit(page, "room", "project")
    expect(page.get_by_role("complementary")).to_contain_text(f"P1 {TITLE}")

    world.commit({"more.txt": "more"}, world.member("ada").cwd)
    browser.visit(page, "room", "project", "changes")
    expect(page.locator(".page")).to_contain_text("cosd/ada-issue-1 → main")
    page.get_by_role("button", name="Update the pull request").click()
    press(card, "push this commit")
    head = world.git("rev-parse", "cosd/ada-issue-1")
    world.until(lambda room: room.pulls[0].head == head and not room.pulls[0].busy)
    press(card, "Ask for the merge")
    expect(card.get_by_label("Merge a")).to_contain_text("It is not ready")
    github.set_check(head, "tests", "passed")
    press(card, "merge it by squash")
    expect(card.locator(".badge").first).to_have_text("merged")
    assert [each["state"] for each in github.pulls()] == ["merged"]

    def with_a_script_for_an_address(route):
        answer = route.fetch(headers=route.request.all_headers())
        route.fulfill(response=answer, body=answer.text().replace(pull.url, "javascript:alert(1)"))

    page.route("**/call", with_a_script_for_an_address)
    page.set_viewport_size({"width": 390, "height": 800})
    page.reload()
    expect(page.get_by_role("link", name="Pull requests")).to_be_in_viewport(ratio=0.99)
    expect(card).to_contain_text("javascript:alert(1)")
    expect(card.get_by_role("link")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")


def test_a_diff_and_its_comments_stay_on_their_branch_when_the_member_goes_on(world, github, page):  # noqa: F811
    publish(world, github, {"a.txt": "one"})
    world.invite("ada", "echo same > work.txt; git add .; git commit -qm Work; echo Done.", worktree=True)
    world.cos("say", "--issue", github.new_issue("First", "Fix it."))
    ask_about(world, "push")
    browser.visit(page, "room", "project", "changes")
    page.get_by_role("button", name="Comment on line 1").click()
    page.get_by_label("Your comment on line 1").fill("Why?")
    world.cos("say", "--issue", github.new_issue("Second", "Fix it."))
    ask_about(world, "push", "P2")
    expect(page.get_by_role("button", name="cosd/ada-issue-2 (checked out)")).to_be_visible()
    expect(page.get_by_role("button", name="cosd/ada-issue-1")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("button", name="Land", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Add comment").click()
    expect(page.get_by_label("Comment C1")).to_be_visible()
    assert [each["comment"]["branch"] for each in world.json("comment")] == ["cosd/ada-issue-1"]

    page.get_by_role("button", name="cosd/ada-issue-2").click()
    expect(page.locator(".page")).to_contain_text("cosd/ada-issue-2 → main")
    expect(page.get_by_label("Comment C1")).to_have_count(0)
    browser.visit(page, "room", "project", "pulls")
    page.get_by_label("Pull request P1").get_by_role("link", name="Read the changes").click()
    expect(page.get_by_label("Comment C1")).to_be_visible()

    browser.visit(page, "room", "project", "pulls")
    card = page.get_by_label("Pull request P2")
    card.get_by_role("button", name="Stop following").click()
    card.get_by_role("button", name="Keep following").click()
    assert [each["open"] for each in world.json("pr")] == [True, True]
    card.get_by_role("button", name="Stop following").click()
    card.get_by_role("button", name="Stop and end the task").click()
    expect(card.locator(".badge").first).to_have_text("cancelled")
