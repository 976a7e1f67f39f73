"""What only GitHub does, and the failures that a real Gitea cannot be made to have."""

import json
import shutil
import subprocess
import time

import pytest

from cosd.bridges.forges.cache import RATE_LIMIT_FILE
from support.forge_project import BRANCH, Project, trouble


@pytest.fixture
def project(github, tmp_path):
    return Project(github, tmp_path)


def statuses_during(github, action):
    before = len(github.requests)
    action()
    return [each.status for each in github.requests[before:]]


def test_a_poll_without_news_costs_none_of_the_rate_limit(github, project):
    github.protect("main", checks=["tests"])
    number = project.open()
    github.comment(number, "One.")
    github.comment_on_line(number, "app.txt", 8, "Two.")
    github.set_check(project.head, "tests", "passed")
    first = project.snapshot(number)
    assert statuses_during(github, lambda: project.snapshot(number)) == [304] * 9
    assert project.snapshot(number) == first
    assert not [path for path in project.cache.iterdir() if "temp_clone_token" in path.read_text()]


def test_the_cache_may_be_damaged_or_deleted(github, project):
    number = project.open()
    first = project.snapshot(number)
    for path in project.cache.iterdir():
        path.write_text('{"body": ')
    assert project.snapshot(number) == first
    with project.connect() as forge:
        shutil.rmtree(project.cache)
        project.cache.touch()
        assert forge.snapshot(number) == first


def test_a_comment_behind_a_full_page_is_found_and_no_link_is_followed(github, project):
    number = project.open()
    github.comment_on_line(number, "app.txt", 8, "First.")
    for index in range(99):
        github.answer(number, f"Answer {index}")
    assert len(project.snapshot(number).comments) == 100
    for index in range(99, 119):
        github.answer(number, f"Answer {index}")
    assert [each.text for each in project.snapshot(number).comments[1:]] == [
        f"Answer {n}" for n in range(119)
    ]
    assert github.other_requests == []


@pytest.mark.parametrize(
    ("kind", "status", "seconds"),
    [
        ("primary", 403, 900),
        ("primary", 429, 900),
        ("secondary", 403, 900),
        ("bare", 403, 60),
        ("bare", 429, 60),
    ],
)
def test_a_rate_limit_stops_every_process_until_it_ends(github, tmp_path, kind, status, seconds):
    project, number = Project(github, tmp_path, with_commits=False), github.new_issue("Title", "Text")
    github.limit_rate(900, kind, status)
    with trouble("limited", "rate limit") as caught:
        project.call("issue", number)
    assert caught.value.trouble.seconds == pytest.approx(seconds, abs=20)
    github.come_up()
    before = len(github.requests)
    with trouble("limited"):
        project.call("post", number, "key", "Hello.")
    assert len(github.requests) == before
    limits = project.cache / RATE_LIMIT_FILE
    limits.write_text(json.dumps(dict.fromkeys(json.loads(limits.read_text()), time.time())))
    assert project.call("issue", number).title == "Title"


def test_no_request_follows_the_last_that_the_limit_allows(github, project):
    github.remaining = 3  # The probe, the list of pull requests and the new pull request take one each.
    number, before = project.open(), len(github.requests)
    with trouble("limited"):
        project.snapshot(number)
    assert len(github.requests) == before
    github.come_up()
    (project.cache / RATE_LIMIT_FILE).unlink()
    assert project.snapshot(number).state == "open"


def test_a_403_for_permissions_is_a_refusal_and_stops_nothing_else(github, project):
    number = project.open()
    github.fail("/merge", 403, f"Resource not accessible by personal access token {github.token}")
    with trouble("refused", "not accessible", "GH_ENTERPRISE_TOKEN", "scopes") as caught:
        project.call("merge", number, project.head, "squash")
    assert github.token not in caught.value.trouble.text
    assert project.snapshot(number).state == "open"


@pytest.mark.parametrize("status", [0, 200, 502])
def test_a_forge_that_is_down_is_a_passing_trouble(github, project, status):
    number = project.open()
    github.go_down(status)
    with trouble("down", "tries again"):
        project.call("post", number, "key", "Hello.")
    github.come_up()
    project.call("post", number, "key", "Hello.")
    assert len(github.comments(number)) == 1


def test_a_lost_answer_makes_nothing_happen_twice(github, project):
    def twice(method, *call):
        github.lose_answer(method)
        with trouble("down"):
            project.call(*call)
        return project.call(*call)

    number = twice("POST", "open_pull", BRANCH, "main", "Title", "Text").number
    github.comment_on_line(number, "app.txt", 8, "Why?")
    twice("POST", "post", number, "general", "Hello.")
    twice("POST", "post", number, "answer", "Because.", project.snapshot(number).comments[0].thread)
    twice("PUT", "merge", number, project.head, "squash")
    assert len(github.comments(number)) == 3 and [each["state"] for each in github.pulls()] == ["merged"]


def test_a_failed_lookup_of_a_permission_does_not_make_a_writer_a_stranger(github, project):
    number = project.open()
    github.comment(number, "Rename it.")
    github.comment(number, "Beep.", by="robot[bot]")
    github.comment(number, "Gone.", by=None)
    github.fail("/permission", 500, "Server Error")
    with trouble("down"):
        project.snapshot(number)
    github.come_up()
    assert [each.can_write for each in project.snapshot(number).comments] == [True, False, False]


def test_a_redirect_is_followed_on_the_forge_but_not_to_another_host(github, project):
    number = project.open()
    github.fail("/issues/7", 301, "Moved Permanently", {"Location": f"/api/v3/repos/{github.name}/issues/2"})
    github.fail("/issues/8", 301, "Moved Permanently", {"Location": f"{github.link_url}/2"})
    assert github.new_issue("Moved", "Text") == number + 1
    with trouble("refused", "#7 has moved to", "/issues/2"):
        project.call("issue", 7)
    with trouble("refused", "redirects", "forge_url"):
        project.call("issue", 8)
    assert github.other_requests == []


def test_a_failed_job_has_the_end_of_its_log_from_a_host_that_gets_no_token(github, project):
    number = project.open()
    noise, clean_up = (
        "".join(f"step {n}\n" for n in range(3000)),
        "Post job cleanup.\n" + "git config\n" * 900,
    )
    log = f"{noise}\x1b[1;31mFAILED\x1b[0m with {github.token}\n##[error]Exit code 1.\n{clean_up}"
    github.set_check(project.head, "tests", "failed", "1 failed", log)
    (check,) = project.snapshot(number).checks
    assert check.log.startswith("1 failed\n\n[The start is left out.]") and 5900 < len(check.log) <= 6000
    assert check.log.endswith("step 2999\nFAILED with ***\n##[error]Exit code 1.")
    project.snapshot(number, {check.id})
    (download,) = github.other_requests
    assert "authorization" not in download.headers
    github.logs.clear()
    assert project.snapshot(number).checks[0].log == "1 failed\n\n[The log could not be fetched.]"


def test_a_ruleset_and_classic_protection_both_count(github, project):
    github.protect("main", checks=["jenkins", "lint"])
    github.protect("main", checks=["tests", "docs"], approvals=1, ruleset=True, app=15368)
    number = project.open()
    github.set_check(project.head, "jenkins", "error", "No agent", app=None)
    github.set_check(project.head, "lint", "neutral")
    github.set_check(project.head, "tests", "timed_out")
    github.set_check(project.head, "docs", "passed", app={"id": 7, "slug": "another"})
    snapshot = project.snapshot(number)
    assert sorted((each.name, each.state, each.is_required, each.log) for each in snapshot.checks) == [
        ("docs", "passed", False, ""),
        ("docs", "pending", True, ""),
        ("jenkins", "failed", True, "No agent"),
        ("lint", "passed", True, ""),
        ("tests", "failed", True, "The check ended as timed_out."),
    ]
    assert snapshot.approval == "missing"
    github.fail("/rules/branches/main", 403, "Upgrade to GitHub Pro or make this repository public.")
    assert {each.name for each in project.snapshot(number).checks if each.is_required} == {"jenkins", "lint"}


def test_approvals_that_a_writer_cannot_count_are_missing_until_github_allows_the_merge(github, project):
    github.protect("main", approvals=2)
    number = project.open()
    github.review(number, "approve")
    assert project.snapshot(number).approval == "missing"
    github.is_working_out_merges = True
    snapshot = project.snapshot(number)
    assert (snapshot.approval, snapshot.has_conflict) == ("missing", None)
    github.is_working_out_merges = False
    github.grant("stranger", "write")
    github.review(number, "approve", by="stranger")
    assert project.snapshot(number).approval == "given"


def test_a_comment_keeps_its_place_when_github_moves_it_and_may_be_on_a_whole_file(github, project):
    number = project.open()
    newer = project.push("notes.txt", "more\n")
    github.comment_on_line(number, "app.txt", 8, "Moved.", commit=project.head, commit_id=newer)
    github.comment_on_line(number, "app.txt", 8, "On an earlier commit.", original_commit_id=project.first)
    github.comment_on_line(number, "notes.txt", 1, "Delete the file.", subject_type="file")
    places = [(each.commit, each.line) for each in project.snapshot(number).comments]
    assert places == [(project.head, 8), (newer, 8), (newer, 0)]


def test_a_base_that_moves_during_a_merge_is_a_passing_trouble(github, project):
    github.fail("/merge", 405, "Base branch was modified. Review and try the merge again.")
    with trouble("down", "main moved"):
        project.call("merge", project.open(), project.head, "squash")


def test_the_stand_in_takes_a_push_only_with_a_token_and_not_to_a_protected_branch(github, project):
    github.protect("main")
    with_token = github.clone_url.replace("://", f"://x-access-token:{github.token}@")
    project.git("config", "core.askPass", "true")
    for url, branch in [
        (github.clone_url, "new"),
        (github.push_url("stranger"), "new"),
        (with_token, "main"),
    ]:
        with pytest.raises(subprocess.CalledProcessError):
            project.git("push", url, f"HEAD:refs/heads/{branch}")
    project.git("push", with_token, "HEAD:refs/heads/new")
    assert github.repository.branches["new"] == project.head
