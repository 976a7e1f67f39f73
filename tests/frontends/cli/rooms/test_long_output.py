import json

import pytest

from cosd.protocol.ops.control import GetTasks
from cosd.protocol.ops.messages import GetLog
from cosd.rules.room.core.views.status import TASKS_IN_A_PAGE
from support.terminal import ROWS, Terminal

TASKS = 150


@pytest.fixture
def backlog(world):
    """A room whose only member takes no round, so that every task stays open."""
    world.join("ada")
    for number in range(1, TASKS + 1):
        world.client.say(f"job {number}.")
    return world


def on_a_terminal(*argv):
    with Terminal(*argv) as terminal:
        assert terminal.exit_status() == 0
        return terminal.raw.decode()


def test_a_terminal_gets_a_screenful_and_the_way_to_the_rest(backlog):
    for command, kept, cut in (("log", TASKS, 1), ("status", 1, TASKS), ("tasks", 1, TASKS)):
        shown = on_a_terminal(command)
        assert ROWS - 8 < shown.count("\n") < ROWS
        assert f"job {kept}." in shown and f"job {cut}." not in shown and "--whole" in shown
        assert on_a_terminal(command, "--whole").count("job ") == TASKS
        assert backlog.cos(command).stdout.count("job ") == TASKS
    assert on_a_terminal("log", "--json").count("job ") == TASKS
    assert len(json.loads(on_a_terminal("status", "--json"))["tasks"]) == TASKS


def test_a_screenful_of_the_log_is_read_from_its_end(backlog, monkeypatch, capsys):
    from cosd.frontends.cli.rooms.log import log
    from cosd.protocol.client import Client

    fetched, call = [], Client.call

    def counted(client, op, **options):
        result = call(client, op, **options)
        fetched.extend(result.entries if isinstance(op, GetLog) else ())
        return result

    monkeypatch.setattr(Client, "call", counted)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("LINES", "24")
    log.main([], standalone_mode=False)
    assert f"job {TASKS}." in capsys.readouterr().out
    assert len(fetched) < TASKS / 3


def test_following_goes_on_from_the_screenful(backlog):
    with Terminal("log", "-f") as terminal:
        terminal.shows(f"job {TASKS}.")
        backlog.client.say("one more")
        terminal.shows("one more")
        assert terminal.raw.count(f"job {TASKS}.".encode()) == 1 and b"job 1." not in terminal.raw


def test_a_short_log_and_status_are_shown_whole_and_waiting_prints_only_new_replies(world):
    world.invite("ada", "tail -n 1")
    assert "apples" in world.cos("say", "--wait", "apples").stdout
    again = world.cos("say", "--wait", "--task", "1", "pears").stdout
    assert "pears" in again and "apples" not in again
    assert len(world.json("wait", "1")["replies"]) == 2
    for command in ("log", "status"):
        shown = on_a_terminal(command)
        assert "apples" in shown and "--whole" not in shown


def test_every_task_is_listed_however_old_and_the_count_of_the_rest_is_true(world):
    world.client.join("away").close()  # Each task fails at once, and the oldest go to the archive.
    total = TASKS_IN_A_PAGE + 10
    for number in range(1, total + 1):
        world.client.say(f"job {number}.")
    world.until(lambda room: all(task.status == "failed" for task in room.tasks))
    assert len(world.client.call(GetTasks()).tasks) < total
    assert len(world.client.call(GetTasks(after=0)).tasks) == TASKS_IN_A_PAGE
    assert [task["number"] for task in world.json("tasks")["tasks"]] == list(range(1, total + 1))
    assert world.cos("tasks").stdout.count("job ") == total
    for shown in (on_a_terminal("tasks"), world.cos("status").stdout):
        assert f"and {total - shown.count('job ')} more tasks. `cos tasks --whole` shows the rest" in shown
