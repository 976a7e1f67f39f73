"""How attached files reach an ACP program."""

import base64
import json

import pytest

from cosd.bridges.acp.conversation.attachments import NOT_TAKEN
from support import images
from support.world import FAKE_ACP


def shown(world, files):
    """Send these files, and return the image blocks that the program got."""
    for name, content in files.items():
        (world.user / name).write_bytes(content)
    (reply,) = world.replies(world.client.say("images", files=[world.user / name for name in files]).task)
    return json.loads(reply.text)


def test_only_checked_copies_reach_the_agent_as_images(world):
    world.invite("ada", acp=(*FAKE_ACP, "images"))
    files = {"wide.txt": images.plain((4000, 100)), "phone.png": images.HEIC, "cut.png": images.truncated()}
    blocks = shown(world, files | {"bomb.png": images.bomb()})
    sizes = [(each["mimeType"], images.decoded(base64.b64decode(each["data"])).size) for each in blocks]
    assert sizes == [("image/png", (2000, 50)), ("image/jpeg", (64, 48))]
    assert world.ask("images").text == "[]"


@pytest.mark.parametrize("quirks", [(), ("images", "blind")])
def test_an_agent_that_takes_no_images_gets_the_path_and_the_owner_is_told(world, quirks):
    world.invite("ada", acp=(*FAKE_ACP, *quirks))
    assert shown(world, {"shot.png": images.plain()}) == []
    assert [entry.text for entry in world.client.log("ada") if entry.kind == "text"] == [NOT_TAKEN]
