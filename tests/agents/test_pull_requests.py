"""From an issue to a merged pull request, with a real Gitea and real agent programs."""

import contextlib

import pytest

from cosd.protocol.ops.fleet import GetWorktrees
from support.forge_fixtures import gitea, gitea_server  # noqa: F401
from support.model import say, shell, tool
from support.pulling import TEMPLATE, Proxy, ask_about, publish, pull_when

pytestmark = pytest.mark.wrapped


def commit(text, message):
    return f"echo '{text}' > total.py && git commit -qam '{message}'"


def test_an_issue_is_mended_reviewed_and_merged_though_the_daemon_is_killed_at_each_step(world, model, gitea):  # noqa: F811
    with contextlib.closing(Proxy(gitea.url)) as proxy:
        files = {"total.py": "total = 0\n", "pull_request_template.md": TEMPLATE}
        publish(world, gitea, files, gitea.clone_url.replace(gitea.url, proxy.url))
        gitea.protect("main", checks=["tests"], approvals=1)
        issue = gitea.new_issue("The total is wrong", "It must be 2. cue-issue")
        mending = world.gate()
        model.on("cue-issue", shell(commit("total = 1", "Fix the total")), say("The total is fixed."))
        model.on("cue-ci", shell(f"{mending.wait}; {commit('total = 2', 'Make it 2')}"), say("Mended."))
        answer = tool("room_comment", id="P1.1", text="It has a type now.")
        model.on("cue-review", shell(commit("total: int = 2", "Add a type")), answer, say("Done."))
        model.on(
            "cue-next",
            shell("git log -1 --format=%s > seen; git add .; git commit -qm Next"),
            tool("room_pr"),
            say("Next."),
        )
        world.invite("ada", agent="claude", worktree=True)

        world.cos("say", "--issue", issue)
        ask = ask_about(world, "push")
        assert "Fix the total" in ask.text and gitea.pulls() == []
        world.kill_daemon()
        pushed, opened = proxy.trap("git-receive-pack"), proxy.trap("/pulls")
        world.client.answer(ask.code, "yes")
        pushed.kill_daemon(world)
        world.start()
        opened.kill_daemon(world)
        first = pull_when(world, lambda pull: pull.number)
        world.cos("set", "pushes", "free")

        gitea.set_check(first.head, "tests", "failed", "total is 1, cue-ci")
        pull_when(world, lambda pull: mending.is_reached())
        world.kill_daemon()
        mending.open()
        second = pull_when(world, lambda pull: pull.head != first.head)

        posted = proxy.trap("/reviews")
        gitea.set_check(second.head, "tests", "passed")
        gitea.comment_on_line(first.number, "total.py", 1, "Give it a type. cue-review")
        pull_when(world, lambda pull: posted.reached.is_set())
        posted.kill_daemon(world)
        third = pull_when(world, lambda pull: pull.head != second.head)
        assert model.heard("+total = 2")

        gitea.set_check(third.head, "tests", "passed")
        pull_when(world, lambda pull: pull.status == "waiting for approval")
        gitea.review(first.number, "approve", "Thanks.")
        ask = ask_about(world, "merge")
        world.kill_daemon()
        merged = proxy.trap("/merge")
        world.client.answer(ask.code, "yes")
        merged.kill_daemon(world)
        assert pull_when(world, lambda pull: not pull.open).stage == "merged"

        (pull,) = gitea.pulls()
        assert (pull["state"], pull["title"], gitea.is_issue_open(issue)) == (
            "merged",
            "The total is wrong",
            False,
        )
        assert pull["text"].splitlines() == [
            "## Summary",
            "<!-- Say what and why. -->",
            "",
            "The agent ada reports:",
            "",
            "> The total is fixed.",
            "",
            f"Closes #{issue}",
            "",
            "## Checklist",
            "- [ ] Tests",
        ]
        said = [(each["author"], each["line"], each["text"]) for each in gitea.comments(first.number)]
        assert [each[:2] for each in said] == [
            ("reviewer", 1),
            ("owner", 1),
        ] and "It has a type now." in said[1][2]
        assert world.member("ada").rounds == 3
        assert world.until(lambda room: True).tasks[0].status == "done"
        assert world.git("rev-list", "--count", "origin/main") == "2"  # It was squashed.
        assert world.git("branch", "--list", "*issue*") == ""

        # Another agent program, invited only now, starts from the new main too, and opens its own by tool.
        world.invite("bill", agent="codex", worktree=True)
        for number, name in enumerate(("ada", "bill"), 2):
            world.client.say(f"@{name} cue-next")
            pull_when(world, lambda pull: pull.number, f"P{number}")
        for tree in world.client.call(GetWorktrees()):
            assert world.git("rev-parse", f"{tree.worktree.branch}^") == world.git("rev-parse", "origin/main")
        assert [each["branch"] for each in gitea.pulls()[1:]] == ["cosd/ada", "cosd/bill"]
