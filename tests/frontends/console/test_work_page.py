"""The members' work in the console, in Chromium."""

import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from support import browser
from support.acp_scripts import prints, runs, says, starts, update
from support.browser import visit
from support.work_samples import HOSTILE, HOSTILE_AS_SHOWN, SVG, ScriptedMember, image, mending, png, todos

pytestmark = pytest.mark.heavy

PHONE = {"width": 390, "height": 844}


def fold(page, words):
    return page.locator(".work details", has=page.locator("summary", has_text=words)).first


def unfold(page, words):
    fold(page, words).locator("summary").first.click()
    return fold(page, words)


def test_work_appears_as_it_happens_and_each_item_opens_in_place(world, page):
    ada = ScriptedMember(world)
    visit(page, "room", "project")
    expect(page.get_by_text("Nothing has been said yet")).to_be_visible()
    ada.plays(*mending())
    failed = fold(page, "failed at pytest -v")
    expect(failed).to_contain_text("exit status 1")
    expect(failed.locator(".output")).to_contain_text("in total\nZeroDivisionError: division by zero")
    expect(page.locator("summary", has_text="pytest -v")).to_have_count(1)
    expect(page.locator(".diff .added")).to_have_text("+    return 0")
    expect(page.get_by_alt_text("Image w7 from ada")).to_have_js_property("naturalWidth", 320)
    expect(page.locator(".entry:not(.streaming)", has_text="It is mended.")).to_be_in_viewport()

    expect(fold(page, "calls ls")).to_have_text("ada calls ls2 lines")
    expect(unfold(page, "calls ls").locator(".output")).to_have_text("cart.py tests")
    expect(unfold(page, "ada thinks").locator("strong")).to_have_text("run the tests")
    expect(unfold(page, "asked a subagent").locator("code")).to_have_text("checkout.py")
    expect(unfold(page, "calls Edit")).to_contain_text("file_path: /shop/cart.py")

    page.set_viewport_size(PHONE)
    failed.get_by_role("button", name="Show all").click()
    expect(failed).to_contain_text("Page 3 of 3")
    failed.get_by_role("button", name="First").click()
    expect(failed.locator(".output")).to_contain_text("test_case_0 PASSED")
    expect(failed.locator(".output")).not_to_contain_text("test_case_500 ")
    failed.get_by_role("button", name="Next").click()
    expect(failed.locator(".output")).to_contain_text("test_case_500 PASSED")

    present = page.get_by_role("region", name="To-do lists")
    present.get_by_text("1 of 3 done, now: Fix the total").click()
    ticked = todos(Run_the_tests="completed", Fix_the_total="completed", Commit="in_progress")
    ada.starts(ticked, starts("slow", "make"), prints("slow", "step 1\nstep 2\n"), wait=True)
    expect(present.locator(".now")).to_contain_text("Commit")
    expect(page.locator(".work .latest")).to_have_text("step 2")
    expect(failed).to_contain_text("Page 2 of 3")
    assert page.get_by_role("log").evaluate("log => log.scrollWidth <= log.clientWidth")
    assert browser.serious_violations(page) == []

    visit(page, "session", world.member("ada").id)
    expect(page.get_by_role("log", name="Transcript")).to_contain_text("ZeroDivisionError: division by zero")
    expect(page.get_by_role("region", name="To-do lists")).to_contain_text("2 of 3 done")


def test_hostile_output_stays_text_and_an_image_cannot_run_a_script(world, page):
    world.clock = "manual"
    shown = [
        image(png(), "image/png"),
        image(SVG, "image/svg+xml"),
        image(b"<script>1</script>", "image/png"),
    ]
    ScriptedMember(world).plays(
        *runs("bad", "x" * 1_500_000 + "\n" + HOSTILE, 2),
        *(update("agent_message_chunk", content=each) for each in shown),
        says("Odd."),
    )
    page.set_viewport_size(PHONE)
    visit(page, "room", "project")
    failed = fold(page, "failed at Shell")
    expect(failed).to_contain_text("cut in the middle")
    expect(failed.locator(".output")).to_have_text(" ".join(HOSTILE_AS_SHOWN))
    failed.get_by_role("button", name="Show all").click()
    expect(failed).to_contain_text(re.compile(r"Page (\d\d) of \1"))
    failed.get_by_role("button", name="Previous").click()
    expect(failed.locator(".output")).to_contain_text("x" * 1000)
    assert page.get_by_role("log").evaluate("log => log.scrollWidth <= log.clientWidth")
    expect(page.get_by_text("cannot be shown here")).to_have_count(2)
    expect(page.get_by_role("log").locator("img")).to_have_count(1)

    address = page.url.partition("#")[0] + "image?room=project&id="
    answers = [page.request.get(f"{address}w{number}") for number in (1, 2, 3)]
    assert [(each.status, each.headers["content-type"].partition(";")[0]) for each in answers] == [
        (404, "text/plain"),
        (200, "image/png"),
        (200, "application/octet-stream"),
    ]
    assert answers[1].body() == png() and answers[1].headers["cache-control"] == "no-store"
    with pytest.raises(urllib.error.HTTPError, match="401") as without_cookie:
        urllib.request.urlopen(f"{address}w2")
    without_cookie.value.close()

    world.cos("forget", "--yes", "--text", "-", input="fetching 100%")
    expect(page.get_by_role("log")).not_to_contain_text("fetching 100%")


def test_a_scroll_event_that_arrives_after_the_timeline_has_gone_is_ignored(world, page):
    """The browser sends a scroll event with the next frame, by when the reader may be in another view."""
    world.invite("ada", "cat")
    visit(page, "room", "project")
    timeline = page.get_by_role("log").element_handle()
    visit(page, "room", "project", "usage")
    expect(page.get_by_role("log")).to_have_count(0)
    timeline.dispatch_event("scroll")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.errors == []
