"""Every forge keeps this contract: a real Gitea, and the stand-in for GitHub."""

import os

import pytest

from cosd.bridges.forges.discovery import connect
from support.forge_project import BRANCH, LINES, Project, trouble
from support.world import eventually


@pytest.fixture
def project(forge, tmp_path):
    return Project(forge, tmp_path)


def states(snapshot):
    return {check.name: (check.state, check.is_required) for check in snapshot.checks}


def test_an_issue_comes_with_its_comments_and_who_may_write(forge, project):
    number = forge.new_issue("Größe", "One.\r\nTwo.", by="stranger")
    forge.comment(number, "Me too.", by="stranger")
    forge.comment(number, "Do it.")
    issue = project.call("issue", number)
    assert (issue.title, issue.text, issue.author, issue.is_open) == ("Größe", "One.\nTwo.", "stranger", True)
    assert issue.url.endswith(f"/issues/{number}")
    assert [(each.text, each.can_write) for each in issue.comments] == [("Me too.", False), ("Do it.", True)]
    with trouble("refused", "is a pull request"):
        project.call("issue", project.open())
    with trouble("refused", "#99", "Check that it exists"):
        project.call("issue", 99)


def test_a_branch_has_one_open_pull_request_which_can_be_changed(forge, project):
    number = project.open()
    again = project.call("open_pull", BRANCH, "main", "Another title", "")
    assert again.number == number and again.url.endswith(f"/{number}")
    project.call("update_pull", number, "", "New text.")
    assert [(each["title"], each["text"]) for each in forge.pulls()] == [("Spell nine", "New text.")]
    project.call("update_pull", number, "A long\ntitle " * 40, "")
    (pull,) = forge.pulls()
    assert 250 < len(pull["title"]) <= 255 and pull["text"] == "New text."

    forge.close(number)
    assert project.snapshot(number).state == "closed"
    with trouble("refused", "is closed"):
        project.call("merge", number, project.head, "squash")
    assert project.open() != number
    with trouble("refused", "from gone into main"):
        project.call("open_pull", "gone", "main", "Title", "")


def test_the_base_says_which_checks_are_required(forge, project):
    forge.protect("main", checks=["tests", "lint", "docs"])
    number = project.open()
    forge.set_check(project.first, "docs", "failed")
    forge.set_check(project.head, "tests", "pending")
    forge.set_check(project.head, "tests", "failed", "\x1b[31m3 failed\x1b[0m")
    forge.set_check(project.head, "lint", "skipped")
    forge.set_check(project.head, "coverage", "failed")
    snapshot = project.snapshot(number)
    assert (snapshot.state, snapshot.head, snapshot.base) == ("open", project.head, "main")
    assert states(snapshot) == {
        "tests": ("failed", True),
        "lint": ("passed", True),
        "docs": ("pending", True),
        "coverage": ("failed", False),
    }
    checks = {check.name: check for check in snapshot.checks}
    assert (checks["tests"].log, checks["docs"].id) == ("3 failed", "")


def test_a_check_that_fails_again_has_a_new_id(forge, project):
    number, ids = project.open(), []
    for head in (lambda: project.head, lambda: project.head, lambda: project.push("notes.txt", "more\n")):
        forge.set_check(head(), "tests", "failed")
        (check,) = project.snapshot(number).checks
        assert project.snapshot(number).checks == (check,)
        ids.append(check.id)
    assert len(set(ids)) == 3


def test_a_line_comment_keeps_the_head_the_line_and_the_code_that_its_author_saw(forge, project):
    number = project.open()
    forge.comment_on_line(number, "app.txt", 8, "Why a word?")
    forge.comment_on_line(number, "app.txt", 5, "Keep this.", deleted=True)
    newer = project.push("app.txt", "".join(["new\n", *LINES[:4], *LINES[5:8], "nine\n", *LINES[9:]]))
    forge.comment_on_line(number, "app.txt", 1, "Spam.", by="stranger")
    snapshot = project.snapshot(number)
    assert snapshot.head == newer
    assert [
        (
            each.commit,
            each.path,
            each.line,
            each.is_deleted_line,
            each.excerpt.splitlines()[-1],
            each.can_write,
        )
        for each in snapshot.comments
    ] == [
        (project.head, "app.txt", 8, False, "+nine", True),
        (project.head, "app.txt", 5, True, "-line 5", True),
        (newer, "app.txt", 1, False, "+new", False),
    ]


def test_only_a_writers_latest_verdict_counts(forge, project):
    forge.protect("main", approvals=1)
    number = project.open()
    forge.review(number, "approve", by="stranger")
    assert project.snapshot(number).approval == "missing"
    forge.review(number, "request-changes", "Add a test.")
    forge.review(number, "comment", "Any test.")
    assert project.snapshot(number).approval == "changes-requested"
    forge.review(number, "approve", "Good.")
    forge.review(number, "request-changes", "No.", by="stranger")
    snapshot = project.snapshot(number)
    assert snapshot.approval == "given"
    assert [(each.text, each.commit, each.can_write) for each in snapshot.comments] == [
        ("Add a test.", project.head, True),
        ("Any test.", project.head, True),
        ("Good.", project.head, True),
        ("No.", project.head, False),
    ]
    assert [each.text for each in snapshot.comments if each.is_approval] == ["Good."]


def test_a_dismissed_review_and_a_draft_are_left_out(forge, project):
    number = project.open()
    forge.dismiss(number, forge.review(number, "request-changes", "Start again."))
    forge.draft_review(number, "app.txt", 8, "Not sent yet.", by="owner")
    snapshot = project.snapshot(number)
    assert (snapshot.approval, snapshot.comments) == ("not-required", ())


def test_write_access_is_the_present_permission(forge, project):
    number = project.open()
    forge.comment(number, "Rename it.")
    assert project.snapshot(number).comments[0].can_write
    forge.grant("reviewer", "read")
    assert not project.snapshot(number).comments[0].can_write


def test_120_comments_all_arrive_in_order(forge, project):
    number, texts = project.open(), [f"Comment {index}" for index in range(120)]
    for text in texts:
        forge.comment(number, text)
    comments = project.snapshot(number).comments
    assert [each.text for each in comments] == texts and len({each.id for each in comments}) == 120


def test_reviews_and_checks_are_read_past_their_first_page(forge, project):
    number, names = project.open(), [f"Number {index}" for index in range(forge.PAGE + 1)]
    for name in names:
        forge.review(number, "comment", name)
        forge.set_check(project.head, name, "passed")
    snapshot = project.snapshot(number)
    assert [each.text for each in snapshot.comments] == [each.name for each in snapshot.checks] == names


def test_a_post_happens_once_even_if_a_stranger_copies_its_mark(forge, project):
    number = project.open()
    first = project.call("post", number, "round --> 1", "Done.")
    (posted,) = forge.comments(number)
    assert posted["text"].count("-->") == 1
    forge.comment(number, posted["text"].replace("%201", "%202"), by="stranger")
    assert project.call("post", number, "round --> 1", "Done again.") == first
    second = project.call("post", number, "round --> 2", "More. " * 20_000)
    comments = project.snapshot(number).comments
    assert [each.id for each in comments if each.author == "owner"] == [first, second]
    assert comments[0].text == "Done." and "left out" in comments[2].text


@pytest.mark.parametrize(("line", "deleted"), [(8, False), (5, True)])
def test_an_answer_shows_in_its_thread_after_the_line_has_changed(forge, project, line, deleted):
    number = project.open()
    forge.comment_on_line(number, "app.txt", line, "Why?", deleted=deleted)
    (question,) = project.snapshot(number).comments
    project.push("app.txt", "all new\n")
    id_ = project.call("post", number, "key", "Mended.", question.thread)
    assert project.call("post", number, "key", "Mended.", question.thread) == id_
    assert [(each["path"], each["line"]) for each in forge.comments(number)] == [("app.txt", line)] * 2
    _, answer = project.snapshot(number).comments
    assert (answer.id, answer.text, answer.answers, answer.commit) == (id_, "Mended.", question.id, "")
    assert (answer.path, answer.excerpt, answer.thread) == (question.path, question.excerpt, question.thread)


def test_a_reviewers_answer_belongs_to_its_thread_but_to_no_commit(forge, project):
    number = project.open()
    forge.comment_on_line(number, "app.txt", 8, "Why?")
    project.push("notes.txt", "more\n")
    forge.answer(number, "This is still open.")
    question, answer = project.snapshot(number).comments
    assert (answer.text, answer.answers, answer.commit) == ("This is still open.", question.id, "")
    assert (answer.path, answer.excerpt, answer.can_write) == ("app.txt", question.excerpt, True)


def test_an_answer_does_not_publish_the_review_that_the_owner_is_writing(forge, project):
    number = project.open()
    forge.comment_on_line(number, "app.txt", 8, "Why?")
    forge.draft_review(number, "app.txt", 7, "Not sent yet.", by="owner")
    (question,) = project.snapshot(number).comments
    id_ = project.call("post", number, "key", "Because.", question.thread)
    assert project.call("post", number, "key", "Because.", question.thread) == id_
    comments = project.snapshot(number).comments
    assert [(each.id, each.path) for each in comments] == [(question.id, "app.txt"), (id_, "")]


def test_a_conflict_is_reported_only_while_there_is_one(forge, project):
    number = project.open()

    def settled():
        """The first poll comes while the forge may still be checking."""
        assert not project.snapshot(number).has_conflict
        return eventually(lambda: project.snapshot(number).has_conflict is False, "the forge's check")

    project.push("other.txt", "harmless\n", branch="main")
    assert settled()
    assert not project.snapshot(number).is_behind
    project.push("notes.txt", "other notes\n", branch="main")
    eventually(lambda: project.snapshot(number).has_conflict, "the conflict")
    with trouble("refused", "merge"):
        project.call("merge", number, project.head, "squash")
    project.push("notes.txt", "other notes\n")
    assert settled()


def test_a_draft_has_no_conflict(forge, project):
    number = project.open()
    forge.make_draft(number)
    project.push("other.txt", "harmless\n", branch="main")
    for _ in range(2):
        snapshot = project.snapshot(number)
        assert snapshot.is_draft and not snapshot.has_conflict


def test_a_branch_is_behind_if_the_base_wants_it_up_to_date(forge, project):
    project.push("other.txt", "harmless\n", branch="main")
    number = project.open()
    forge.protect("main", checks=["tests"], up_to_date=True)
    forge.set_check(project.head, "tests", "passed")
    eventually(lambda: project.snapshot(number).has_conflict is False, "the forge's check")
    with trouble("refused"):
        project.call("merge", number, project.head, "squash")
    assert project.snapshot(number).is_behind


@pytest.mark.parametrize(("method", "commits"), [("squash", 2), ("merge", 4), ("rebase", 3)])
def test_a_merge_needs_the_right_head_and_happens_once(forge, project, method, commits):
    forge.protect("main", checks=["tests"])
    issue = forge.new_issue("Spell nine", "")
    number = project.call("open_pull", BRANCH, "main", "Spell nine", f"Closes #{issue}").number
    with trouble("refused", "status check"):
        project.call("merge", number, project.head, method)
    forge.set_check(project.head, "tests", "passed")
    with trouble("refused", project.head[:12]):
        project.call("merge", number, project.first, method)
    for _ in range(2):
        project.call("merge", number, project.head, method)
    project.push("notes.txt", "after the merge\n")
    project.git("fetch", "-q", forge.clone_url, "main")
    snapshot = project.snapshot(number)
    assert (snapshot.state, snapshot.head) == ("merged", project.head)
    assert snapshot.merge_commit == project.git("rev-parse", "FETCH_HEAD")
    assert project.git("rev-list", "--count", "FETCH_HEAD") == str(commits)
    assert not forge.is_issue_open(issue)


def test_an_expired_token_names_its_source_and_a_new_token_works(forge, project):
    number, (variable,), old = project.open(), forge.env, forge.token
    forge.comment(number, f"Is {old} yours?")
    assert project.snapshot(number).comments[0].text == "Is *** yours?"
    forge.revoke_token()
    with trouble("token", f"the variable {variable}", "cos pr --refresh") as caught:
        project.snapshot(number)
    assert old not in caught.value.trouble.text
    assert not [path for path in project.cache.iterdir() if old in path.read_text()]
    assert project.cache.stat().st_mode & 0o777 == 0o700
    forge.renew_token()
    assert project.snapshot(number).state == "open"


def test_the_token_may_be_in_the_address_or_with_gits_credential_helper(forge, project, tmp_path):
    number = project.open()

    def state(url):
        with connect(url, os.environ, project.cache) as connected:
            assert connected.token == forge.token
            return connected.snapshot(number).state

    with trouble("token", "No token", *forge.env):
        state(forge.clone_url)
    for credentials in (forge.token, f"owner:{forge.token}", f"{forge.token}:x-oauth-basic"):
        assert state(forge.clone_url.replace("://", f"://{credentials}@")) == "open"
    (tmp_path / "stored").write_text(forge.url.replace("://", f"://owner:{forge.token}@") + "\n")
    project.git("config", "--global", "credential.helper", f"store --file {tmp_path / 'stored'}")
    assert state(forge.clone_url) == state(forge.clone_url.replace("://", "://owner@")) == "open"


def test_an_ssh_remote_reaches_the_forge_at_the_rooms_address(forge, project):
    number, env = project.open(), {**os.environ, **forge.env}
    with connect(f"git@ssh.invalid:{forge.name}.git", env, project.cache, forge.url) as connected:
        assert connected.snapshot(number).head == project.head
