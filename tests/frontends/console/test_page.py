"""Chromium, against a real daemon."""

import json

import pytest
from playwright.sync_api import expect

from cosd.protocol.ops.control import ChangeSettings
from cosd.protocol.ops.helping import AskOwner
from cosd.protocol.ops.messages import SendMessage
from cosd.protocol.ops.plans import CreatePlan
from cosd.protocol.plans import StepSpec
from cosd.protocol.values import Question
from cosd.system.process import tree
from support import browser
from support.browser import visit
from support.world import FAKE_ACP, WAIT_SECONDS, eventually

pytestmark = pytest.mark.heavy


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def said(page, text):
    """The finished message. The same words may also stand in the round's stream."""
    return page.locator(".entry:not(.streaming)").get_by_text(text, exact=True)


def write(page, text):
    page.locator("textarea").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("textarea")).to_have_value("")


def test_waiting_work_and_a_failure_show_and_the_failure_can_be_retried(world, page):
    gate = world.gate()
    world.invite(
        "ada", 'test "$COSD_KIND" = report && cat || { cos say "@bill help" >/dev/null; echo later; }'
    )
    world.invite("bill", f"{gate.wait}; echo helped")
    world.invite("tests", "test -e mended && echo passed || exit 3")
    world.client.say("start")
    visit(page, "room", "project")
    expect(page.get_by_text("waits for bill").first).to_be_visible()
    expect(page.get_by_text("waiting", exact=True).first).to_be_visible()
    gate.open()
    world.replies(1)

    page.get_by_label("File it under").select_option("new")
    write(page, "@tests like task 1")
    expect(page.get_by_role("article")).to_contain_text("exited with status 3")
    (world.project / "mended").touch()
    press(page, "send it to tests again")
    expect(said(page, "passed")).to_be_visible()
    assert world.replies(2)[-1].text == "passed"


def test_invite_message_stream_approve_edit_and_stop(world, page):
    visit(page, "fleet")
    press(page, "Invite")
    page.get_by_role("combobox", name="Agent").select_option("fake")
    page.get_by_role("textbox", name="Name").fill("ada")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="project")).to_be_visible()

    write(page, "ask rm -r build")
    expect(page).to_have_title("(1) cosd")
    expect(page.get_by_role("article")).to_contain_text("wants to run: rm -r build")
    press(page, "Allow this call only")
    expect(page.get_by_text("got id-allow_once").first).to_be_visible()
    expect(page.locator(".entry.own")).to_contain_text("answered")
    expect(page).to_have_title("cosd")

    page.locator("textarea").press_sequentially("@a")
    page.keyboard.press("Enter")
    page.keyboard.type("wait\n")
    expect(page.locator(".streaming")).to_contain_text("so far")
    expect(page.locator("textarea")).to_have_value("")
    page.get_by_label("File it under").select_option("1")
    write(page, "say frist")
    queued = page.locator(".entry.own").last
    expect(queued).to_contain_text("queued")
    queued.get_by_role("button", name="Edit").click()
    expect(page.locator("textarea")).to_have_value("say frist")
    write(page, "say first")
    assert [(e.text, e.task) for e in world.client.log() if e.kind == "message"][-1] == ("say first", 1)

    page.get_by_role("link", name="ada").click()
    for key, stays in (("Enter", True), ("Escape", True), (None, False)):
        page.get_by_role("button", name="Stop", exact=True).click()
        expect(page.get_by_role("dialog").get_by_role("button", name="Leave it running")).to_be_focused()
        page.keyboard.press(key) if key else page.get_by_role("dialog").get_by_role(
            "button", name="Stop anyway"
        ).click()
        eventually(lambda: not world.client.asks())
        assert not stays or world.member("ada").round
    expect(page.get_by_text("Stopped. Its conversation is kept.")).to_be_visible()
    assert world.member("ada").presence == "down"


def test_a_card_a_held_message_and_a_plan_review(world, page):
    ada, bill = world.join("ada"), world.join("bill")
    card = (Question("Which?", options=("Postgres", "SQLite"), multi_select=True), Question("Why?"))
    ada.client.call(AskOwner(card))
    for label in ("Postgres", "SQLite"):
        page.get_by_label(label).check()
    page.get_by_label("Your own answer to: Why?").fill("we need both")
    press(page, "Answer")
    answer = ada.next_round(WAIT_SECONDS)
    assert answer.text == "q1: Postgres, SQLite\nq2: we need both"
    answer.reply("Thanks.")

    world.client.call(ChangeSettings({"member_messages": "confirm"}))
    bill.client.call(SendMessage("ada", "a held one", "notify"))
    expect(page.get_by_role("article")).to_contain_text("a held one")
    page.locator("h1").focus()
    eventually(lambda: page.keyboard.press("y") or not world.client.asks())
    ada.next_round(WAIT_SECONDS).reply("Seen.")

    steps = (
        StepSpec("a", "First", assignee="ada", instruction="do"),
        StepSpec("b", "Second", assignee="ada", instruction="do", depends_on=("a",)),
    )
    world.client.call(CreatePlan("Two steps", steps))
    ada.next_round(WAIT_SECONDS).reply("The first try.")
    visit(page, "room", "project", "plan")
    expect(page.locator(".graph path")).to_have_count(1)
    expect(page.get_by_label("Step a")).to_contain_text("The first try.")
    page.get_by_label("What to change").fill("add a test")
    press(page, "Send back")
    again = ada.next_round(WAIT_SECONDS)
    assert "add a test" in again.text
    again.reply("The second try.")
    expect(page.get_by_label("Step a")).to_contain_text("The second try.")
    page.get_by_role("button", name="Accept", exact=True).click()
    assert "a, by ada: The second try." in ada.next_round(WAIT_SECONDS).text

    visit(page, "room", "project", "settings")
    page.get_by_label("hop limit").fill("7")
    press(page, "Save")
    press(page, "Pause")
    eventually(lambda: (world.json("set")["hop_limit"], world.json("set")["paused"]) == (7, True))


def test_the_chiefs_buttons_answer_by_the_code(world, page):
    world.invite("ada", acp=FAKE_ACP)
    world.client.say("wait")
    visit(page, "chief")
    expect(page.get_by_role("button", name="Start the Chief")).to_be_visible()
    world.cos("chief", "start", "--command", "sh -c 'cos stop ada >&2; echo Busy. [[confirm: Go \\| Stay]]'")
    write(page, "stop ada")
    expect(said(page, "Busy.")).to_be_visible()
    expect(page.get_by_role("log")).not_to_contain_text("Stay")
    press(page, "Stop anyway")
    world.until(lambda room: room.members[0].presence == "down")
    visit(page, "chief", "audit")
    expect(page.get_by_text("a press yes")).to_be_visible()


def test_a_worktrees_changes_are_shown_and_landed_and_a_cap_is_set(world, page):
    world.commit({"a.txt": "one\n"})
    world.invite("ada", "cat", worktree=True)
    world.ask("hello")
    world.commit({"<b>.txt": "<i>two\n"}, world.member("ada").cwd)
    visit(page, "room", "project", "changes")
    expect(page.locator(".file")).to_contain_text("<b>.txt")
    expect(page.locator("pre .added")).to_have_text("+<i>two")
    press(page, "Land")
    expect(page.get_by_text("L1 landed")).to_be_visible()
    visit(page, "room", "project", "usage")
    expect(page.locator(".chart .unknown")).to_have_count(1)
    page.get_by_label("Dollars").fill("5")
    press(page, "Save")
    expect(page.get_by_text("It cannot measure the cost of ada.")).to_be_visible()


def test_markup_stays_text(world, page):
    attack = "<img/src=x/onerror=window.owned=1><script>window.owned=1</script>"
    world.invite(attack[:34], "cat")
    world.desktop_session("local_1", title=attack + "\u202e")
    links = "[a](javascript:window.owned=1) <javascript:window.owned=1> [b](vbscript:x) ![c](http://127.0.0.1:1/c.png)"
    world.ask(f"{attack}\n\n{links} [fine](https://example.org)")
    world.cos("sessions")
    for view in (("fleet",), ("session", "local_1"), ("room", "project")):
        visit(page, *view)
        expect(page.locator("main")).to_contain_text("</script>")
        assert "\u202e" not in page.locator("main").inner_text()
        assert page.locator("main :is(img, script, [href^=javascript i], [href^=vbscript i])").count() == 0
    expect(page.get_by_role("link", name="fine")).to_have_attribute("href", "https://example.org")
    assert page.evaluate("window.owned") is None


def test_an_approval_spells_out_invisible_characters_and_a_message_keeps_its_emoji(world, page):
    world.invite("ada", acp=FAKE_ACP)
    world.client.say("ask rm\u200b\U000e0041 👩\u200d💻")
    visit(page, "room", "project")
    expect(page.get_by_role("article")).to_contain_text("wants to run: rm\\u200b\\U000e0041")
    expect(page.locator(".entry.own")).to_contain_text("👩\u200d💻")


@pytest.mark.parametrize("trouble", ["crash", "offline"])
def test_after_an_outage_it_says_so_catches_up_and_keeps_the_draft(world, page, trouble):
    world.invite("ada", "cat")
    world.ask("number 0")
    visit(page, "room", "project")
    page.locator("textarea").fill("half a thought")
    expect(page.locator(".entry:visible")).to_have_count(2)
    world.kill_daemon() if trouble == "crash" else page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("is away" if trouble == "crash" else "is lost")
    for number in range(1, 4):
        world.ask(f"number {number}")
    page.context.set_offline(False)
    expect(page.locator(".entry:visible .prose")).to_have_text([f"number {n // 2}" for n in range(8)])
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(page.locator("textarea")).to_have_value("half a thought")
    expect(page.locator(".entry:visible")).to_have_count(8)
    world.cos("daemon", "stop")
    expect(page.get_by_role("alert")).to_contain_text("was stopped")


def test_a_long_room_opens_at_its_end_and_pages_back(world, page):
    world.join("ada").close()
    for number in range(70):
        world.client.say(f"number {number}")
    visit(page, "room", "project")
    expect(page.locator(".entry.own").last).to_be_in_viewport()
    for count in (40, 60, 70):  # a page is 60 entries, and each message has its failure and its ask
        press(page, "Show earlier")
        expect(page.locator(".entry.own")).to_have_count(count)
    expect(page.locator(".entry.own .prose")).to_have_text([f"number {n}" for n in range(70)])


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_every_view_fits_and_axe_finds_nothing_serious(world, width, scheme):
    views = browser.fill(world, others=12)
    with browser.chromium() as chromium:
        page = browser.enter(
            chromium,
            world.json("console")["url"],
            viewport={"width": width, "height": 800},
            color_scheme=scheme,
        )
        for view in views:
            visit(page, *view)
            page.reload()
            expect(page.locator("main :is(.card, .entry:not([hidden]), .empty)").first).to_be_visible()
            assert browser.serious_violations(page) == [], view
            assert page.evaluate(
                "[...document.querySelectorAll('body, .page, .scroller')].every(e => e.scrollWidth "
                "<= e.clientWidth)"
            ), view
        assert page.errors == []


def test_the_demo_serves_a_console_until_it_is_ended(world):
    demo = world.spawn("demo", "--console", "--json")
    opened = json.loads(demo.stdout.readline())
    console = tree.identify(opened["pid"])
    with browser.chromium() as chromium:
        expect(browser.enter(chromium, opened["url"]).get_by_text("Edit greet.py")).to_be_visible()
    demo.terminate()
    demo.wait()
    eventually(lambda: not tree.is_alive(console))
