"""Files in the console, in Chromium against a real daemon."""

import base64

import pytest
from playwright.sync_api import expect

from cosd.protocol import limits
from support import browser, images
from support.world import WAIT_SECONDS

pytestmark = pytest.mark.heavy

HAND_OVER = """([kind, name, data]) => {
  const transfer = new DataTransfer();
  const bytes = data === null ? 26 * 2 ** 20 : [...atob(data)].map((each) => each.charCodeAt(0));
  transfer.items.add(new File([new Uint8Array(bytes)], name));
  const options = { bubbles: true, cancelable: true, clipboardData: transfer, dataTransfer: transfer };
  const event = new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options);
  document.querySelector("textarea").dispatchEvent(event);
}"""


def hand_over(page, kind, name, content):
    """Paste or drop a file. With None as its content, the file is past the limit."""
    page.evaluate(HAND_OVER, [kind, name, content if content is None else base64.b64encode(content).decode()])


def test_files_are_pasted_dropped_and_picked_on_a_phone_and_show_in_the_timeline(world, page):
    ada = world.join("ada")
    page.set_viewport_size({"width": 375, "height": 700})
    browser.visit(page, "room", "project")
    tray, sent = page.locator(".files.tray li"), page.locator(".files.sent li")
    script = b"<script>alert(1)</script>" * (limits.FILE_PART_BYTES // 20)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach files").click()
    chooser.value.set_files({"name": "<b>page.html", "mimeType": "text/html", "buffer": script})
    hand_over(page, "paste", "image.png", images.plain((3000, 1500), "teal"))
    hand_over(page, "drop", "cut.png", images.truncated())
    hand_over(page, "drop", "unwanted.txt", b"no")
    page.get_by_role("button", name="Remove unwanted.txt").click()
    for name, content, said in (("huge.log", None, "the limit is 25 MiB"), ("empty", b"", "It is empty")):
        hand_over(page, "drop", name, content)
        expect(page.get_by_text(said)).to_be_visible()
    toasts, composer = (page.locator(each).bounding_box() for each in (".toasts", ".composer"))
    assert toasts["y"] + toasts["height"] <= composer["y"]
    assert page.locator("textarea").bounding_box()["width"] > 340, "the placeholder needs the whole row"
    expect(tray.get_by_text("It is damaged or incomplete")).to_be_visible()
    expect(tray.get_by_text("Uploading")).to_have_count(0)
    page.reload()
    expect(tray).to_have_count(3)
    assert browser.serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    # A message that is sent during an upload waits for it.
    hand_over(page, "paste", "late.png", images.plain())
    page.get_by_role("button", name="Send").click()
    names = [file.name for file in ada.next_round(WAIT_SECONDS).files]
    assert names == ["<b>page.html", "image.png", "cut.png", "late.png"]
    expect(tray).to_have_count(0)
    expect(sent.get_by_role("img", name="image.png")).to_have_js_property("naturalWidth", 2000)
    expect(sent.get_by_text("scaled from 3,000 x 1,500")).to_be_visible()
    with page.expect_download() as download:
        sent.get_by_role("link", name="<b>page.html").click()
    assert download.value.path().read_bytes() == script
    assert browser.serious_violations(page) == []
