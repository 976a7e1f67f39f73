"""A round with every kind of work, for `fake_acp.py` to play."""

import base64
import io
import json

from PIL import Image

from .acp_scripts import ends, runs, says, starts, text, thinks, update
from .world import FAKE_ACP

TRACEBACK = (
    "".join(f"tests/test_cart.py::test_case_{number} \x1b[32mPASSED\x1b[0m\n" for number in range(1200))
    + "Traceback (most recent call last):\n"
    + '  File "cart.py", line 2, in total\n'
    + "\x1b[1m\x1b[31mZeroDivisionError: division by zero\x1b[0m\n"
)
HOSTILE = (
    "\x1b]0;owned\x07\x1b[2Jfetching  10%\rfetching 100%\r\n"
    "[bold red]markup[/] <img src=x onerror=alert(1)> \u202eevil\x00\x9b\n"
)
HOSTILE_AS_SHOWN = ("fetching 100%", r"[bold red]markup[/] <img src=x onerror=alert(1)> \u202eevil\x00\x9b")
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>document.title = "owned"</script></svg>'


def png():
    encoded = io.BytesIO()
    Image.linear_gradient("L").resize((320, 120)).save(encoded, "PNG")
    return encoded.getvalue()


def image(data, media_type):
    return {"type": "image", "mimeType": media_type, "data": base64.b64encode(data).decode()}


def todos(**states):
    entries = [{"content": name.replace("_", " "), "status": state} for name, state in states.items()]
    return update("plan", entries=entries)


def mending():
    """The items w1 to w7 are thinking, a to-do list, two outputs, a diff, a subagent and an image."""
    diff = {"type": "diff", "path": "cart.py", "oldText": "def total():\n    return 1 / 0\n"}
    return (
        thinks("I should **run the tests** first.\n\nThen I will read the cart."),
        todos(Run_the_tests="completed", Fix_the_total="in_progress", Commit="pending"),
        *runs("list", "cart.py\ntests\n", title="ls"),
        *runs("test", TRACEBACK, 1, title="pytest -v"),
        starts("edit", "Edit", rawInput={"file_path": "/shop/cart.py"}),
        ends("edit", diff | {"newText": "def total():\n    return 0\n"}),
        starts("ask", "Find the callers", rawInput={"subagent_type": "Explore"}),
        ends("ask", text("Only `checkout.py` calls it.")),
        update("agent_message_chunk", content=image(png(), "image/png")),
        says("It is mended."),
    )


class ScriptedMember:
    """A member that plays a script from a file, so that the script is not in the owner's message too."""

    def __init__(self, world, name="ada"):
        self._world, self._name = world, name
        self._script = world.folder / f"{name}.json"
        world.invite(name, acp=(*FAKE_ACP, f"vendor={self._script}"))

    def will(self, *updates, **script):
        self._script.write_text(json.dumps({"updates": updates, **script}))

    def starts(self, *updates, **script):
        self.will(*updates, **script)
        return self._world.client.say(f"@{self._name} go on").task

    def plays(self, *updates):
        return self._world.replies(self.starts(*updates))
