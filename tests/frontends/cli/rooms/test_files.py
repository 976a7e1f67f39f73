"""Files go from `cos say --file` to a member, through a real daemon."""

import base64
import os
import shutil
from pathlib import Path

import pytest

from cosd.protocol import limits, transfers
from cosd.protocol.ops.messages import PutFile, Say, SendMessage
from cosd.protocol.ops.roster import Recruit
from support import images
from support.refusals import refused
from support.tool_server import tools_of
from support.world import WAIT_SECONDS, eventually

PRINT_FILES = 'printf "%s\\n" "$COSD_FILES" | while read -r path; do cat "$path"; done'
DAY = 86_400


def saved(world, name, content=b"some text\n"):
    path = world.user / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def attached(world):
    return [file for entry in world.client.log() for file in entry.files]


def holders(world, content):
    """The files in the home that hold these bytes."""
    return [path for path in world.home.path.rglob("*") if path.is_file() and content in path.read_bytes()]


def test_a_file_is_on_disk_once_its_message_is_accepted_and_a_retry_happens_once(world):
    gate = world.gate()
    world.invite("ada", f'test -n "$COSD_FILES" || {{ {gate.wait}; exit; }}; cksum < "$COSD_FILES"')
    world.client.say("wait")
    gate.reached()
    large = saved(world, "dump.bin", bytes(range(256)) * 10_000)
    say = ("say", "look", "--file", large, "--id", "once")
    sent = world.json(*say)
    assert world.json(*say)["id"] == sent["id"]
    expected = os.popen(f"cksum < {large}").read()
    large.write_text("changed")
    assert "once" in world.cos(*say, status=1).stderr
    large.unlink()
    world.kill_daemon()
    gate.open()
    assert [reply.text.strip() for reply in world.replies(sent["task"])] == [expected.strip()]
    assert [file.name for file in attached(world)] == ["dump.bin"]
    assert world.git("status", "--porcelain", "--ignored") == ""


def test_odd_names_and_equal_names_just_work_and_need_no_text(world):
    world.invite("ada", PRINT_FILES)
    names = ["a/notes.txt", "b/notes.txt", "two words\nand @more.txt", os.fsdecode(b"caf\xe9.txt"), "-" * 250]
    paths = [saved(world, name, b"%d" % number) for number, name in enumerate(names)]
    assert world.replies(world.client.say("@ada", files=[*paths, paths[0]]).task)[0].text == "01234"
    upload = transfers.upload_bytes(world.client, "../../../secret", b"5", None)
    assert world.replies(world.client.call(Say("", files=(upload.key,))).task)[0].text == "5"
    listed = [file.name for file in attached(world)]
    assert listed[:4] == ["notes.txt", "notes-2.txt", "two words and @more.txt", "caf\ufffd.txt"]
    assert listed[5] == "secret" and "file notes-2.txt · 1 B" in world.cos("log").stdout
    assert "Attached: notes.txt, notes-2.txt" in world.cos("export").stdout


def test_what_cannot_be_attached_is_refused_before_any_daemon_is_asked(world):
    good = saved(world, "good.txt")
    os.mkfifo(world.user / "pipe")
    os.truncate(saved(world, "huge.log"), limits.FILE_BYTES + 1)
    (world.user / "loop").symlink_to("loop")
    for path, said in {
        world.user: "is a folder",
        world.user / "pipe": "is a pipe",
        "/dev/zero": "a device",
        world.user / "missing": "No such file",
        world.user / "loop": "cannot be read",
        saved(world, "empty", b""): "is empty",
        world.user / "huge.log": "25 MiB",
        "nul\0": "cannot be a file's path",
    }.items():
        with pytest.raises(Exception, match=said):
            world.client.say("look", files=[good, path])
    assert "the limit is 10" in world.cos("say", *["--file", good] * 11, status=1).stderr
    assert "--file PATH" in world.cos("say", status=2).stderr
    assert not world.home.journal.exists()


def test_the_daemon_holds_any_client_to_the_limits(world):
    world.join("ada")
    key = "k" * 16
    with refused("too-large", "25 MiB"):
        world.client.call(PutFile(key, "a", limits.FILE_BYTES + 1, b"x"))
    with refused("conflict", "earlier part"):
        world.client.call(PutFile(key, "a", 4, b"cd", 2))
    assert world.client.call(PutFile(key, "a", 4, b"ab")) is None
    with refused("not-found", "Attach the file again"):
        world.client.call(Say("half", files=(key,)))
    assert world.client.call(PutFile(key, "a", 4, b"cd", 2)) == world.client.call(
        PutFile(key, "a", 4, b"cd", 2)
    )
    with refused("too-large", "limit is 10"):
        world.client.call(Say("many", files=(key,) * 11))
    with refused("invalid", "Chief takes no files"):
        world.new_client(room="chief").call(Say("look", files=(key,)))


def test_a_program_that_reads_only_the_text_is_told_of_the_files(world):
    """A client attaches as a released bridge does, without saying that it takes files."""
    ada = world.join("ada")
    world.client.say("look", files=[saved(world, "notes.txt")])
    round_ = ada.next_round(WAIT_SECONDS)
    assert round_.text.startswith("look\n\n[cosd] These files come with")
    assert Path(round_.text.rpartition(": ")[2]).read_bytes() == b"some text\n"
    assert ada.client.read_file(round_.files[0].id) == b"some text\n"


def test_the_coordinator_passes_files_on_and_nobody_reaches_what_they_were_not_given(world):
    world.configure(f"[agents.reader]\ncommand = ['sh', '-c', '{PRINT_FILES}']")
    ada, bill = world.join("ada"), world.join("bill")
    world.client.say("@bill yours", files=[saved(world, "private.txt")])
    (private,) = bill.next_round(WAIT_SECONDS).files
    world.client.say("have it read", files=[saved(world, "notes.txt", b"the notes")])
    round_ = ada.next_round(WAIT_SECONDS)
    for name in ("private.txt", private.id, private.path, "/etc/passwd", "../secret"):
        with refused("not-found", "Yours: notes.txt"):
            ada.client.call(SendMessage("bill", "read it", files=(name,)))
    with refused("not-found", "No file is stored"):
        ada.client.call(Say("@bill read it", files=(private.id,)))
    with refused("forbidden", "not given"):
        ada.client.read_file(private.id)
    ada.client.call(Recruit("reader", task="read it", files=("notes.txt",)))
    round_.reply("asked")
    assert ada.next_round(WAIT_SECONDS).text == "the notes"


def test_a_file_expires_but_not_while_its_message_waits(world):
    world.clock = "manual"
    ada = world.join("ada")
    world.invite("bill", PRINT_FILES)
    world.replies(world.client.say("@bill read", files=[saved(world, "read.txt", b"\1read")]).task)
    unsent = transfers.upload_bytes(world.client, "unsent.txt", b"\1unsent", None)
    world.client.say("@ada first")
    first = ada.next_round(WAIT_SECONDS)
    world.client.say("@ada second", files=[saved(world, "waiting.txt", b"\1waiting")])
    assert len(holders(world, b"\1read")) == 2
    world.advance(DAY + 1)
    eventually(lambda: not os.path.exists(unsent.file.path))
    assert [file.gone for file in attached(world)] == [False, False]
    world.advance(30 * DAY)
    eventually(lambda: not os.path.exists(Path(attached(world)[0].path).parent))
    assert not holders(world, b"\1read")
    assert "read.txt · gone: it has expired" in world.cos("log").stdout
    first.reply("done")
    assert ada.client.read_file(ada.next_round(WAIT_SECONDS).files[0].id) == b"\1waiting"


def test_a_member_is_told_when_a_file_is_gone(world):
    world.invite("ada", "cat")
    sent = world.client.say("look", files=[saved(world, "notes.txt")])
    world.replies(sent.task)
    shutil.rmtree(Path(attached(world)[0].path).parent)
    assert "notes.txt is gone" in world.replies(world.json("edit", sent.id, "again")["task"])[-1].text


def test_a_copy_that_cannot_be_made_raises_an_ask_and_the_retry_has_the_file(world):
    copies = world.home.members / world.invite("ada", PRINT_FILES).id / "files"
    copies.rmdir()
    copies.touch()
    sent = world.client.say("look", files=[saved(world, "notes.txt", b"the notes")])
    ask = world.next_ask()
    assert "files could not be copied" in ask.text
    copies.unlink()
    world.client.answer(ask.code, "retry")
    assert world.replies(sent.task)[-1].text == "the notes"


def test_forget_and_prune_delete_files_with_their_copies_and_names(world):
    world.invite("ada", "true")
    contents = {
        "holiday.png": images.plain(),
        "app.env": "KEY=hunter2-hunter2".encode("utf-16"),
        "old.txt": b"\1old",
    }
    sent = [world.client.say("", files=[saved(world, *each)]) for each in contents.items()]
    world.replies(sent[-1].task)
    world.cos("forget", sent[0].id, "--yes")
    assert not holders(world, b"\x89PNG") and not holders(world, b"holiday")
    said = world.cos("forget", "--text", "-", "--yes", input="hunter2-hunter2").stdout
    assert said.splitlines()[:2] == [
        "Removed 1 match, in 1 attached file.",
        f"app.env, attached to {sent[1].id} of project, was deleted whole, with its copies.",
    ]
    assert "attached images" in said
    assert not holders(world, contents["app.env"])
    assert [(file.name, file.gone) for file in attached(world)] == [
        ("[forgotten]", True),
        ("app.env", True),
        ("old.txt", False),
    ]
    world.cos("prune", "--older-than", "0s", "--yes")
    assert not holders(world, b"\1old") and not holders(world, b"old.txt")


def test_cos_run_takes_files_and_says_what_was_done_to_an_image(world):
    world.configure("[agents.names]\ncommand = ['sh', '-c', 'for f in $COSD_FILES; do basename $f; done']")
    files = {
        "phone.png": images.HEIC,
        "cut.png": images.truncated(),
        "logo.png": b"<svg >",
        "page.jpg": b"<html>",
    }
    ran = world.cos("run", "names", *[f"--file={saved(world, *each)}" for each in files.items()])
    assert ran.stdout.split()[-4:] == ["phone.png.heic", "cut.png.bin", "logo.png.svg", "page.jpg.bin"]
    assert "phone.png was converted from HEIF for the model." in ran.stderr
    assert "cut.png is damaged or incomplete, so it goes as a file and not as an image." in ran.stderr


def test_a_terminal_gets_paths_and_reads_images_and_texts_through_its_room_tool(world):
    claude = world.terminal()
    log = saved(world, "run.log", ("a" + "é" * 9_000).encode())
    world.client.say("@claude look", files=[saved(world, "shot.png", images.HEIC), log])
    told, (shot, log) = claude.receives(), attached(world)
    assert all(each in told for each in (shot.image_path, log.path, f'room_read(message="{log.id}")'))
    tools = tools_of(world, "claude")
    (block,) = tools.request("tools/call", name="room_read", arguments={"message": shot.id})["content"]
    assert (block["mimeType"], images.decoded(base64.b64decode(block["data"])).size) == (
        "image/jpeg",
        (64, 48),
    )
    first = tools.call("room_read", message=log.id)
    assert "offset=15999" in first
    assert (first + tools.call("room_read", message=log.id, offset=15_999)).count("é") == 9_000
    assert "not given" in tools.refusal("room_read", message="f" + "0" * 16)
