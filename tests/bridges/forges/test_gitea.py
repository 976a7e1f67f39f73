"""What only Gitea does, against a real server."""

import contextlib
import os

import httpx
import pytest

from cosd.bridges.forges.base import ForgeError
from cosd.bridges.forges.discovery import connect
from support.forge_project import Project, trouble
from support.services.gitea import Gitea
from support.world import eventually

pytestmark = pytest.mark.heavy

WORKFLOW = """
on: pull_request
jobs:
  lint: {runs-on: any, steps: [{run: lint}]}
  tests: {runs-on: any, steps: [{run: pytest}]}
"""


@pytest.fixture
def project(gitea, tmp_path):
    return Project(gitea, tmp_path)


def in_organisation(server):
    organisation = f"org-{os.urandom(4).hex()}"
    server.call("POST", "/orgs", {"username": organisation})
    return Gitea(server, organisation), organisation


def test_patterns_require_the_checks_that_gitea_itself_requires(gitea, project):
    patterns = ["ci/*", "{lint,vet} (?)", "py3.1[0-2]", r"\[x\]*", "os-[!w]*"]
    required = ["ci/unit/fast", "vet (a)", "py3.11", "[x] docs", "os-linux"]
    optional = ["my-ci/unit", "lint (ab)", "py3.13", "x docs", "os-windows"]
    gitea.protect("main", checks=patterns)
    number = project.open()
    assert [(each.name, each.state) for each in project.snapshot(number).checks] == [
        (each, "pending") for each in patterns
    ]
    for name in required + optional:
        gitea.set_check(project.head, name, "passed" if name in required else "failed")
    assert [each.name for each in project.snapshot(number).checks if each.is_required] == required
    project.call("merge", number, project.head, "squash")


@pytest.mark.parametrize("state", ["warning", "skipped", "error"])
def test_a_state_passes_if_gitea_merges_with_it(gitea, project, state):
    gitea.protect("main", checks=["tests"])
    number = project.open()
    gitea.set_check(project.head, "tests", state)
    (check,) = project.snapshot(number).checks
    with contextlib.suppress(ForgeError):
        project.call("merge", number, project.head, "squash")
    assert check.state == ("passed" if gitea.pulls()[0]["state"] == "merged" else "failed")


def fail_both_jobs(gitea, project):
    """Open a pull request, and play the runner of Gitea Actions through the protocol that runners use."""
    (project.folder / ".gitea/workflows").mkdir(parents=True)
    project.push(".gitea/workflows/ci.yml", WORKFLOW)
    number = project.open()
    token = gitea.call("POST", "/actions/runners/registration-token")["token"]
    with httpx.Client(base_url=f"{gitea.url}/api/actions/runner.v1.RunnerService") as runner:

        def tell(method, **body):
            return runner.post(method, json=body).raise_for_status().json()

        known = tell("Register", name="runner", token=token, labels=["any"])["runner"]
        runner.headers.update({"x-runner-uuid": known["uuid"], "x-runner-token": known["token"]})
        for _ in range(2):
            task = eventually(lambda: tell("FetchTask").get("task"), "a job")
            rows = [
                {"time": "2027-01-01T00:00:00Z", "content": f"\x1b[31m{task['context']['job']} broke\x1b[0m"}
            ]
            tell("UpdateLog", taskId=task["id"], index=0, rows=rows, noMore=True)
            ended = {"id": task["id"], "result": "RESULT_FAILURE", "stoppedAt": "2027-01-01T00:00:01Z"}
            tell("UpdateTask", state=ended)
    return number


def test_a_failed_job_of_gitea_actions_has_its_own_log(gitea, project, tmp_path):
    def logs():
        checks = project.snapshot(number).checks
        assert all(each.url.startswith(gitea.url) for each in checks)
        return [each.log.splitlines()[-1] for each in sorted(checks, key=lambda each: each.name)]

    number = fail_both_jobs(gitea, project)
    assert logs() == ["lint broke", "tests broke"]

    # In the server's second repository with a run, the run's number is not its id.
    gitea, organisation = in_organisation(gitea.server)
    project = Project(gitea, tmp_path / "second")
    number = fail_both_jobs(gitea, project)
    assert logs() == ["lint broke", "tests broke"]
    gitea.call("PATCH", "", {"private": True})
    assert logs() == ["[The log could not be fetched.]"] * 2
    (owners,) = gitea.server.call("GET", f"/orgs/{organisation}/teams")
    gitea.server.call("PUT", f"/teams/{owners['id']}/members/owner")
    assert logs() == ["lint broke", "tests broke"]


def test_beside_a_team_that_only_reads_write_access_needs_proof(gitea_server, tmp_path):
    """Gitea lists such a team's members as assignees, and tells only an administrator their permission."""
    gitea, organisation = in_organisation(gitea_server)
    project = Project(gitea, tmp_path)
    number = project.open()
    for user in ("stranger", "reviewer", "owner"):
        gitea.comment(number, "Rename it.", by=user)

    def add_team(permission, *members):
        units = dict.fromkeys(["repo.code", "repo.issues", "repo.pulls"], permission)
        wanted = {
            "name": permission,
            "permission": permission,
            "units_map": units,
            "includes_all_repositories": True,
        }
        team = gitea_server.call("POST", f"/orgs/{organisation}/teams", wanted)
        for user in members:
            gitea_server.call("PUT", f"/teams/{team['id']}/members/{user}")

    def writers():
        return [each.author for each in project.snapshot(number).comments if each.can_write]

    assert writers() == ["reviewer", "owner"]
    add_team("read", "stranger")
    assert writers() == ["owner"]
    gitea.grant("owner", "admin")
    assert writers() == ["reviewer", "owner"]
    gitea.grant("owner", "write")
    for user in ("stranger", "reviewer"):
        gitea.review(number, "approve", by=user)
    assert writers() == ["reviewer", "owner"]
    add_team("write", "stranger", "owner")
    gitea.renew_token("read:organization")
    assert writers() == ["stranger", "reviewer", "owner"]


def test_an_administrator_sees_at_once_that_a_branch_is_behind(gitea, project):
    gitea.grant("owner", "admin")
    project.push("other.txt", "harmless\n", branch="main")
    number = project.open()
    gitea.protect("main", up_to_date=True)
    assert eventually(lambda: project.snapshot(number).is_behind, "Gitea's check")


def test_a_merge_is_put_off_while_gitea_may_only_be_checking(project):
    project.push("notes.txt", "other notes\n", branch="main")
    number = project.open()
    with trouble("down", "still checking"):
        project.call("merge", number, project.head, "squash")


def test_a_comment_outside_the_diff_has_its_code_and_may_be_resolved(gitea, project):
    number = project.open()
    gitea.comment_on_line(number, "app.txt", 30, "This too.")
    (comment,) = project.snapshot(number).comments
    assert comment.excerpt.endswith(" line 30\n line 31") and not comment.is_resolved
    form = {"origin": "timeline", "action": "Resolve", "comment_id": comment.id.removeprefix("line-")}
    gitea.submit("/issues/resolve_conversation", form)
    assert project.snapshot(number).comments[0].is_resolved


def test_an_answer_that_was_cut_off_is_posted_whole(gitea, project):
    number = project.open()
    gitea.comment_on_line(number, "app.txt", 8, "Why?")
    gitea.submit(
        f"/pulls/{number}/files/reviews/comments",
        {
            "origin": "diff",
            "content": "Because.\n\n<!-- cosd:key -->",
            "side": "proposed",
            "line": 8,
            "path": "app.txt",
        },
        by="owner",
    )
    (question,) = project.snapshot(number).comments
    id_ = project.call("post", number, "key", "Because.", question.thread)
    answers = [(each.id, each.answers) for each in project.snapshot(number).comments[1:]]
    assert answers == [(id_, question.id)] and len(gitea.comments(number)) == 2


def test_an_old_review_is_read_again_when_it_gets_an_answer(gitea, project):
    number = project.open()
    for index in range(11):
        gitea.comment_on_line(number, "app.txt", 5, f"Remark {index}", deleted=True)
    first = project.snapshot(number).comments
    assert len(first) == 11 and project.snapshot(number).comments == first
    gitea.answer(number, "Still open.")
    assert project.snapshot(number).comments[-1].answers == first[0].id


def test_a_password_from_the_address_works_too(gitea, tmp_path):
    number = gitea.new_issue("Title", "Text")
    with connect(gitea.push_url("owner"), os.environ, tmp_path / "cache") as forge:
        assert forge.issue(number).title == "Title"
