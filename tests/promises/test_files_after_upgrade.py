"""A bridge of the last release, which knows nothing of files, still tells its program where they are."""

from promises.test_upgrade import installation, invite_command  # noqa: F401 (a fixture)


def test_a_released_bridge_does_not_drop_a_messages_files(installation, world):  # noqa: F811
    invite_command(world, "ada", 'cat "$(sed -n "s/^> notes.txt .*: //p")"')
    bridge = world.bridge("ada")
    installation.upgrade()
    world.cos("daemon", "restart")
    (world.user / "notes.txt").write_text("the notes")
    sent = world.client.say("read it", files=[world.user / "notes.txt"])
    assert world.replies(sent.task)[0].text == "the notes"
    assert world.bridge("ada") == bridge
