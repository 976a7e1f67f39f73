"""Files in the REPL."""

import shlex

import pytest

from cosd.frontends.repl import paths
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
