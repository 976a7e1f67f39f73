"""Files in the REPL."""

import shlex

import pytest

from cosd.frontends.repl import dragged_images, paths
from support import images
from support.terminal import Terminal
from support.world import WAIT_SECONDS


def test_tab_completes_a_path_and_the_file_goes_with_the_next_message(world):
    ada = world.join("ada")
    (world.project / "test run.log").write_text("1 failed")
    with Terminal() as repl:
        repl.shows("project>")
        repl.type("/file tes")
        repl.shows("test run.log")
        repl.type("\t")
        repl.shows("/file test\\ run.log")
        repl.type("\r")
        repl.shows("test run.log (8 B) goes with your next message", "project +1 file>")
        repl.type("why?\r")
        round_ = ada.next_round(WAIT_SECONDS)
        assert round_.text.startswith("why?") and ada.client.read_file(round_.files[0].id) == b"1 failed"
        repl.shows("file test run.log · 8 B")
        round_.reply("no idea")
        repl.type("and now?\r")
        assert ada.next_round(WAIT_SECONDS).files == ()


def test_a_dragged_image_is_attached_and_any_other_path_is_text(world):
    ada = world.join("ada")
    shot, notes = world.folder / "my shot.png", world.folder / "notes.txt"
    notes.write_text("private")

    def sent(keys):
        repl.type(f"{keys}\r")
        round_ = ada.next_round(WAIT_SECONDS)
        round_.reply("seen")
        return round_.text.partition("\n")[0].strip(), [file.name for file in round_.files]

    with Terminal() as repl:
        repl.shows("project>")
        shot.write_bytes(images.plain())
        repl.type(f"\x1b[200~{shot}\x1b[201~")
        repl.shows("goes with your next message", "project +1 file>")
        shot.unlink()
        assert sent("why?") == (f"{paths.escaped(str(shot))} why?", ["my shot.png"])
        shot.write_bytes(images.plain())
        assert sent(f"see '{shot}', please")[1] == ["my shot.png"]
        assert sent(f"\x1b[200~{shot}\x1b[201~\x15never mind") == ("never mind", [])
        assert sent(f"\x1b[200~{notes}\x1b[201~ is wrong") == (f"{notes} is wrong", [])
        assert sent("/etc is full") == ("/etc is full", [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/a/it\\'s\\ 1\u202fPM.PNG /b.jpg", ["/a/it's 1\u202fPM.PNG", "/b.jpg"]),
        ("it's '/a/it'\\''s.png' or \"/b c.gif\"", ["/a/it's.png", "/b c.gif"]),
        ("see file:///a%20b.png (/c.png), or /c.png?", ["/a b.png", "/c.png"]),
        ("`/a.png` https://example.com/a.png docs/a.png /etc/hosts /a.png.txt", []),
    ],
)
def test_an_images_path_is_read_as_terminals_write_it(text, expected):
    assert dragged_images.named_in(text) == expected


@pytest.mark.parametrize("typed", ["my", "my\\ s", '"my s', "my\\ shots/", "my\\ shots/it"])
def test_a_completed_path_is_one_word_of_a_command_line(tmp_path, monkeypatch, typed):
    (tmp_path / "my shots").mkdir()
    (tmp_path / "my shots/it's @2x.png").touch()
    (tmp_path / "my shots/.hidden").touch()
    monkeypatch.chdir(tmp_path)
    line = f"/say it's this --file {typed}"
    (completion,) = paths.complete(line)
    word = (line[: len(line) + completion.start_position] + completion.text).partition("--file ")[2]
    assert shlex.split(word) == ["my shots/it's @2x.png" if "/" in typed else "my shots/"]
