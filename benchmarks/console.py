"""How soon the console shows an event, and how long a long room takes to open.

.venv/bin/python benchmarks/console.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from bench import TEXT, alternate, daemon
from messages import pump

from cosd.protocol import wire
from cosd.protocol.client import Client
from cosd.system.home import PYTHON

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support import browser

# Resolves with the wall time of the first frame after the text is in the timeline.
SHOWN = """text => { window.shown = new Promise(done => new MutationObserver((_, watcher) => {
    if (!document.querySelector('[role=log]')?.textContent.includes(text)) return;
    watcher.disconnect();
    requestAnimationFrame(() => done(Date.now() / 1000));
}).observe(document.body, {childList: true, subtree: true})) }"""


def main(home, chromium):
    for room, count in (("short", 100), ("long", 100_000)):
        with Client(home.path, room=room) as client:
            client.join("away").close()
            pump(home, [client.frame(wire.new_id(), "room.say", {"text": TEXT}) for _ in range(count)])
    opened = subprocess.check_output(
        [*PYTHON, "console", "--json"], env=os.environ | {"COSD_HOME": str(home.path)}
    )
    page = browser.enter(chromium, json.loads(opened)["url"])

    def until_shown(text, cause):
        page.wait_for_timeout(150)
        page.evaluate(SHOWN, text)
        start = time.time()
        cause()
        return page.evaluate("window.shown") - start

    def opening(room):
        return lambda: (
            browser.visit(page, "chats") or [until_shown(TEXT, lambda: browser.visit(page, "room", room))]
        )

    short, long = alternate(30, opening("short"), opening("long"))
    print(f"opening: 100 messages {short:.0f} ms, 100,000 messages {long:.0f} ms, ratio {long / short:.2f}")
    with Client(home.path, room="long") as client:
        delays = [until_shown(f"<{n}>", lambda n=n: client.say(f"<{n}>")) * 1000 for n in range(100)]
    print(
        f"from a send until it shows: median {median(delays):.0f} ms, 95th percentile "
        f"{quantiles(delays, n=20)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, daemon(folder) as made, browser.chromium() as launched:
        main(made, launched)
