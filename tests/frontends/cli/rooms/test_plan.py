"""Plan files and check commands, through `cos` and a real daemon."""

import json
import unicodedata

import pytest

from cosd.frontends.cli.main import main
from cosd.protocol.ops.plans import Control, CreatePlan, GetPlan
from cosd.protocol.plans import StepSpec
from cosd.system.launchers.check_dir import CheckDir
from cosd.system.process import tree
from support.world import WAIT_SECONDS, eventually

TOML = """title = "Café"

[[stages]]
title = "Build"

[[stages.steps]]
id = "crème"
assignee = "zoë"
instruction = '''
Whip it.
Then rest it.'''

[[stages.steps]]
id = "serve"
assignee = "zoë"
instruction = "Serve it."
depends_on = ["crème"]
reviewer = "léa"
"""
STEPS = [
    {"id": "crème", "assignee": "zoë", "instruction": "Whip it.\nThen rest it."},
    {"id": "serve", "assignee": "zoë", "instruction": "Serve it.", "dependsOn": "crème", "Reviewer": "@Léa"},
]
JSON = json.dumps({"title": "Café", "stages": [{"title": "Build", "steps": STEPS}]}, indent=2)


def create(world, capfd, data):
    (world.project / "plan.txt").write_bytes(data if isinstance(data, bytes) else data.encode())
    main(["plan", "create", "plan.txt", "--json"])
    return json.loads(capfd.readouterr().out)


def test_files_as_people_save_them_work_like_a_clean_one(world, capfd):
    zoe = world.join("zoë")
    world.join("léa")
    saved = [
        TOML,
        TOML.replace("\n", "\r\n").encode("utf-8-sig"),
        TOML.replace("\n", "\r\n").encode("utf-16"),
        TOML.replace("zoë", "Zoë").replace("depends_on", "Depends-On").replace("stages", "Stages"),
        TOML.replace("zoë", unicodedata.normalize("NFD", "zoë")).replace('["crème"]', '["cre\u0300me"]'),
        JSON,
        f"```toml\n{TOML}```\n",
        JSON.replace("\n", "\r\n").encode("utf-8-sig"),
    ]
    for data in saved:
        plan, first = create(world, capfd, data), zoe.next_round(WAIT_SECONDS)
        steps = [(step["id"], step["assignee"], step["stage"], step["depends_on"]) for step in plan["steps"]]
        assert steps == [("crème", "zoë", "Build", []), ("serve", "zoë", "Build", ["crème"])]
        assert [step["reviewer"] for step in plan["steps"]] == [None, "léa"]
        assert (plan["title"], first.text) == ("Café", "Whip it.\nThen rest it.")
        world.client.call(Control("cancel"))
        first.stop()


def test_a_wrong_file_names_the_line_or_the_key_and_changes_nothing(world, capfd):
    world.join("zoë")
    world.join("léa")
    before = world.until(bool).cursor
    wrong = [
        (TOML.replace('"Build"', "Build"), "line 4"),
        (TOML.encode("latin-1"), "line 1 is not UTF-8"),
        (
            TOML.replace("depends_on", "depend_on"),
            "stages[1].steps[2].depend_on is not a known key (did you mean",
        ),
        (TOML.replace('["crème"]', '["cream"]'), 'stages[1].steps[2].depends_on names "cream"'),
        (TOML + "[budget]\nparallel = 0", "budget.parallel must be a whole number from 1 to 64"),
        (JSON.replace('"Build",', '"Build"'), "line 6"),
        (JSON.replace('"id": "serve"', '"id": "serve", "id": "x"'), "'id' is given twice"),
        (JSON.replace("Serve it.", "\\ud800"), "UTF-8"),
        ("", "steps is empty"),
        ("#" * 2_000_000, "1 MiB"),
    ]
    for data, words in wrong:
        message = create(world, capfd, data)["error"]["message"]
        assert message.startswith("plan.txt") and words in message
    assert world.until(bool).cursor == before


def start(world, check):
    world.invite("ada", "cat >> heard")
    world.client.call(CreatePlan("Ship", (StepSpec("api", "Write it.", "ada", check=check),)))


def the_check(world):
    (folder,) = world.home.checks.iterdir()
    return CheckDir(world.home, folder.name).started.read().process


def test_a_failed_check_is_a_rework_with_its_output_and_a_check_has_no_rights(world):
    start(world, "test -e seen || { touch seen; env -i COSD_HOME=$COSD_HOME $COSD_HOME/bin/cos resume; }")
    world.cos("answer", world.next_ask().code, "yes")
    assert "you descend from a program that cosd runs" in (world.project / "heard").read_text()
    shown = world.cos("plan").stdout
    assert "Plan: Ship  completed" in shown and "✓ api" in shown and "attempt 2" in shown
    assert "Attempt 1, by ada: rejected" in world.cos("plan", "show", "api").stdout


def test_a_check_outlives_the_daemon_and_runs_once(world):
    gate = world.gate()
    start(world, f"echo ran >> runs; {gate.wait}")
    gate.reached()
    world.kill_daemon()
    world.start()
    gate.open()
    assert (world.next_ask().kind, (world.project / "runs").read_text()) == ("plan-review", "ran\n")


@pytest.mark.parametrize("how", ["its process dies", "daemon stop", "plan cancel"])
def test_a_check_that_is_cut_short_leaves_no_process_and_is_not_run_again(world, how):
    gate = world.gate()
    start(world, f"echo $$ >> pid; {gate.wait}")
    gate.reached()
    shell = tree.identify(int((world.project / "pid").read_text()))
    world.kill(the_check(world)) if how == "its process dies" else world.cos(*how.split())
    eventually(lambda: not tree.is_alive(shell))
    if how == "plan cancel":
        assert world.client.call(GetPlan()).state == "cancelled"
    else:
        assert "has no result from its check" in world.next_ask().text
    assert (world.project / "pid").read_text() == f"{shell.pid}\n"
