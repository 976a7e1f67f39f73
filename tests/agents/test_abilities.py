"""The table of what works for which agent claims only what a test checks."""

import runpy
from pathlib import Path

import pytest

from agents import abilities
from support.agents import NAMES


@pytest.fixture(scope="module")
def checked():
    """Each row and agent for which some test runs, whatever happens."""
    pairs = set()
    for path in Path(__file__).parent.glob("test_*.py"):
        for name, test in runpy.run_path(str(path)).items():
            marks = getattr(test, "pytestmark", []) if name.startswith("test_") else []
            if {"skip", "skipif", "xfail"} & {mark.name for mark in marks}:
                continue
            rows = [row for mark in marks if mark.name == "checks" for row in mark.kwargs["rows"]]
            pairs |= {(row.title, agent) for row in rows for agent in row.agents if agent in NAMES}
    return pairs


def test_every_yes_has_a_test_that_runs_for_that_agent(checked):
    assert checked == {(row.title, agent) for row in abilities.rows() for agent in row.agents}


def test_every_no_names_an_agent_and_gives_a_reason():
    for row in abilities.rows():
        assert set(row.no) <= set(NAMES), row.title
        assert all(reason.endswith(".") for reason in row.no.values()), row.title
