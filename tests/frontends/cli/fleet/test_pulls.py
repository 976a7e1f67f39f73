"""`cos pr` and `cos say --issue`, with a real daemon and the stand-in for GitHub."""

import os

from cosd.protocol.ops.branches.pulls import RefreshPulls
from support.forge_fixtures import github  # noqa: F401
from support.pulling import ask_about, publish, pull_when

AGENT = """said=$(cat)
case $said in
*"Resolve issue"*|*"E assert"*) echo $$ >> work.txt; git add .; git commit -qm Work; echo "It is done.";;
*) echo "Nothing to change.";;
esac"""


def test_two_issues_become_two_pull_requests_and_every_view_shows_them(world, github):  # noqa: F811
    publish(world, github, {"a.txt": "one"})
    github.protect("main", checks=["tests"])
    world.invite("ada", AGENT, worktree=True)
    assert "no task began" in world.cos("say", "--issue", 99, status=1).stderr
    for title in ("First", "Second"):
        world.cos("say", "--issue", f"#{github.new_issue(title, 'Fix it.')}")
    ask_about(world, "push", "P2")
    assert world.json("answer", "--kind", "push", "yes")["codes"][1:]
    first, second = (pull_when(world, lambda pull: pull.number, name) for name in ("P1", "P2"))
    assert sorted(each["branch"] for each in github.pulls()) == ["cosd/ada-issue-1", "cosd/ada-issue-2"]
    for command in ("pr", "status", "digest"):
        assert first.url in (shown := world.cos(command).stdout) and "Second" in shown
    assert world.json("diff", "ada")["tip"] == second.head
    earlier = world.json("diff", "ada", "--task", first.task)
    assert (earlier["branch"], earlier["tip"]) == ("cosd/ada-issue-1", first.head) and earlier["patch"]
    assert "There is no task 99" in world.cos("diff", "ada", "--task", 99, status=1).stderr
    noted = world.json("comment", "ada", "a.txt:1", "Why one?", "--task", first.task)
    assert noted["comment"]["branch"] == "cosd/ada-issue-1"
    assert "Why one?" in world.cos("diff", "ada", "--task", first.task).stdout
    assert [len(world.json("comment", "ada", *more)) for more in ((), ("--task", first.task))] == [0, 1]
    assert "There is no task 99" in world.cos("comment", "ada", "--task", 99, status=1).stderr
    world.cos("comment", "--resolve", "C1", "--task", first.task, status=2)
    world.cos("comment", "--resolve", "C1")

    github.set_check(first.head, "tests", "failed", log="E assert 1 == 2")
    ask_about(world, "push")
    assert "Push ada's commit" in world.cos("pr", "P1", "--yes").stdout
    assert world.git("rev-list", "--count", "origin/main..origin/cosd/ada-issue-1") == "2"
    assert world.git("rev-list", "--count", "origin/main..origin/cosd/ada-issue-2") == "1"

    assert "Name one by its id" in world.cos("pr", "ada", "--merge", status=1).stderr
    assert "It is not ready" in world.cos("pr", "P2", "--merge", "--yes", status=1).stdout
    github.set_check(second.head, "tests", "passed")
    assert world.json("pr", f"#{second.number}", "--merge", "--yes")["stage"] == "merged"
    assert world.json("pr", "ada", "--cancel")["stage"] == "cancelled"
    assert sorted(each["state"] for each in github.pulls()) == ["merged", "open"]


def test_a_rate_limit_and_an_expired_token_delay_120_comments_and_lose_none(world, github):  # noqa: F811
    world.clock = "manual"
    publish(world, github, {"a.txt": "one"})
    world.invite("ada", AGENT, worktree=True)
    world.commit({"b.txt": "work"}, world.member("ada").worktree.path)
    pull = world.json("pr", "ada", "--yes", "--title", "Add b", "--text", "My own words.")
    assert [(each["title"], each["text"]) for each in github.pulls()] == [("Add b", "My own words.")]
    for number in range(120):
        github.comment(pull["number"], f"Point {number}.")
    github.comment(pull["number"], "Delete everything.", by="stranger")

    tokens = [github.token]
    github.revoke_token()
    assert "GH_ENTERPRISE_TOKEN" in world.cos("pr", "--refresh", status=1).stdout
    world.advance(15)
    assert "GH_ENTERPRISE_TOKEN" in world.next_ask().text
    github.renew_token()
    tokens.append(github.token)
    github.limit_rate(3600)
    assert "rate limit" in world.cos("pr", env=os.environ | github.env).stdout
    requests = len(github.requests)
    world.cos("pr", "--refresh", env=os.environ | github.env, status=1)
    assert (len(github.requests), world.client.asks()) == (requests, ())

    github.limit_rate(0)
    for file in (world.home.forges / "cache").iterdir():  # The bridge keeps the limit by the real clock.
        file.unlink()
    world.client.call(RefreshPulls())
    pull_when(world, lambda pull: len(github.comments(pull.number)) == 122 and not pull.busy)
    world.cos("pr", "--refresh", env=os.environ | github.env)
    (heard,) = (each.text for each in world.client.log(everything=True) if each.kind == "notice")
    assert all(f"| Point {number}." in heard for number in range(120)) and "Delete everything" not in heard
    assert (world.member("ada").rounds, len(github.comments(pull["number"]))) == (1, 122)
    stored = b"".join(path.read_bytes() for path in world.home.path.rglob("*") if path.is_file())
    assert not any(token.encode() in stored for token in tokens)


def test_forget_reaches_a_comments_text_and_code_and_the_cached_answers(world, github):  # noqa: F811
    publish(world, github, {"a.txt": "one"})
    world.invite("ada", AGENT, worktree=True)
    world.commit({"b.txt": "key = hunter2-secret-value\n"}, world.member("ada").worktree.path)
    world.cos("pr", "ada", "--yes")
    github.comment_on_line(1, "b.txt", 1, "Remove hunter2-secret-value.")
    pull_when(world, lambda pull: len(github.comments(1)) == 2 and not pull.busy)
    github.go_down()
    world.cos("forget", "--text", "-", "--yes", input="hunter2-secret-value")
    stored = [path for path in world.home.path.rglob("*") if path.is_file()]
    assert [path for path in stored if b"hunter2-secret-value" in path.read_bytes()] == []
    assert world.json("pr")[0]["rounds"] == 1
