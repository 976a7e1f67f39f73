"""The jobs of a forge's bridge, run in this process against real repositories."""

import os

import pytest
from msgspec.structs import replace

from cosd.bridges.pulls import main, template
from cosd.protocol.pulls import FinishJob, ForgeSite, PollJob, PrepareJob, PushJob
from cosd.protocol.values import Worktree
from cosd.system.git.runner import Git
from cosd.system.git.worktrees import Checkout
from cosd.system.runners.forge import ForgeRequest
from support.pulling import colleagues_commit, publish


class Author:
    """A member's worktree, and the jobs for its pull request."""

    def __init__(self, world, forge):
        self.world, self.forge = world, forge
        publish(world, forge, {"a.txt": "".join(f"line {n}\n" for n in range(1, 21))})
        self.tree = Worktree(
            str(world.project), str(world.project / ".cosd/worktrees/ada"), "cosd/ada", "main", 1
        )
        Checkout(self.tree).make()
        self.address, self.branch, self.head = None, "", ""

    def run(self, job, **site):
        cache = str(self.world.folder / "cache")
        return main.run(ForgeRequest(ForgeSite(self.tree, **site), job, cache, dict(os.environ)))

    def git(self, *argv):
        return self.world.git(*argv, cwd=self.tree.path)

    def commits(self, **files):
        self.world.commit({f"{name}.txt": text for name, text in files.items()}, self.tree.path)
        return self.git("rev-parse", "HEAD")

    def prepares(self):
        result = self.run(PrepareJob(self.branch))
        assert not result.trouble, result.trouble
        self.tree = replace(self.tree, remote=result.remote)
        return result

    def pushes(self, plan=None):
        plan = plan or self.prepares().plan
        result = self.run(PushJob(plan, self.address))
        assert not result.trouble, result.trouble
        if result.address:
            self.address, self.branch, self.head = result.address, plan.branch, plan.commit
        return result.address

    def polls(self):
        return self.run(PollJob(self.address.number, self.branch, self.head))

    def remote_tip(self, branch=None):
        return self.world.git("ls-remote", self.forge.push_url(), f"refs/heads/{branch or self.branch}")[:40]

    def finishes(self, is_idle=True):
        self.forge.merge(self.address.number)
        result = self.run(FinishJob(self.address.number, self.branch, self.head, is_idle))
        self.address, self.branch = None, ""
        return result.remark


@pytest.fixture
def ada(world, github):
    return Author(world, github)


def test_only_the_commit_that_was_shown_is_pushed_and_a_repeat_opens_nothing_more(ada, github):
    shown = ada.commits(b="one")
    plan = ada.prepares().plan
    ada.commits(b="two")
    ada.git("tag", "-am", "A tag", "v1", shown)
    ada.git("config", "push.followTags", "true")
    assert ada.run(PushJob(plan)).address == ada.pushes(plan)
    assert [(pull["head"], pull["title"]) for pull in github.pulls()] == [(shown, "Change b.txt")]
    assert ada.world.git("ls-remote", "--tags", github.push_url()) == ""


def test_a_rewritten_branch_replaces_cosds_own_commits_but_not_after_the_remote_has_moved(ada, github):
    ada.commits(b="one")
    ada.pushes()
    ada.git("commit", "-q", "--amend", "-m", "Reworded")
    plan = ada.prepares().plan
    assert "It replaces these commits" in plan.summary
    ada.pushes(plan)
    assert ada.remote_tip() == ada.git("rev-parse", "HEAD")

    ada.git("commit", "-q", "--amend", "-m", "Reworded again")
    plan = ada.prepares().plan
    theirs = colleagues_commit(ada.world, github, "cosd/ada", {"c.txt": "theirs"})
    assert (ada.pushes(plan), ada.remote_tip()) == (None, theirs)


def test_a_colleagues_commits_are_kept_even_if_the_author_later_drops_them(ada, github):
    first = ada.commits(b="one")
    ada.pushes()
    theirs = colleagues_commit(ada.world, github, "cosd/ada", {"c.txt": "theirs"})
    assert ada.polls().snapshot.head == theirs
    Checkout(ada.tree).catch_up()
    assert ada.git("rev-parse", "HEAD") == theirs
    ada.commits(b="two")
    ada.pushes()

    ada.git("reset", "-q", "--hard", first)
    ours = ada.commits(d="new")
    ada.pushes()
    for commit in (theirs, ours):
        ada.git("merge-base", "--is-ancestor", commit, ada.remote_tip())


def test_a_colleagues_conflicting_commit_goes_back_to_the_author(ada, github):
    ada.commits(b="one")
    ada.pushes()
    theirs = colleagues_commit(ada.world, github, "cosd/ada", {"b.txt": "theirs"})
    ada.commits(b="ours")
    returned = ada.prepares().returned
    assert "b.txt" in returned and "git merge origin/cosd/ada" in returned
    assert ada.git("rev-parse", "origin/cosd/ada") == ada.remote_tip() == theirs


def test_somebody_elses_branch_of_the_same_name_is_never_moved(ada, github):
    github.push(ada.world.project, "main:refs/heads/cosd/ada")
    ada.commits(b="one")
    ada.pushes()
    assert (ada.branch, ada.remote_tip("cosd/ada")) == ("cosd/ada-2", ada.remote_tip("main"))


def test_the_owners_unpushed_commits_are_warned_of(ada):
    ada.world.commit({"private.txt": "not yet"})
    Checkout(ada.tree).catch_up()
    ada.commits(b="one")
    assert "Change private.txt" in ada.prepares().plan.warning


def test_uncommitted_files_go_back_to_the_author_and_no_commit_is_nothing_to_push(ada):
    assert ada.prepares().plan is None
    ada.commits(b="one")
    (ada.world.project / ".cosd/worktrees/ada/notes").write_text("x")
    assert "notes" in ada.prepares().returned


def test_a_comment_on_an_older_commit_counts_only_if_its_line_is_unchanged(ada, github):
    old = ada.commits(b="kept\nchanged\n")
    ada.pushes()
    ada.commits(b="new\nkept\nother\n")
    ada.pushes()
    for line in (1, 2):
        github.comment_on_line(1, "b.txt", line, f"On line {line}.", commit=old)
    github.review(1, "comment", "All of it.", commit=old)
    github.comment(1, "A secret plan.", by="stranger")
    result = ada.polls()
    texts = {each.id: each.text for each in result.snapshot.comments}
    assert sorted(texts[each] for each in result.outdated) == ["All of it.", "On line 2."]
    assert sorted(texts.values()) == ["", "All of it.", "On line 1.", "On line 2."]


def test_a_conflict_names_its_files_and_the_base_is_fetched_for_the_author(ada, github):
    ada.commits(b="ours")
    ada.pushes()
    theirs = colleagues_commit(ada.world, github, "main", {"b.txt": "theirs"})
    result = ada.polls()
    assert (result.snapshot.has_conflict, result.conflicts) == (True, ("b.txt",))
    assert ada.git("rev-parse", "origin/main") == theirs


def test_after_a_merge_the_worktree_starts_afresh_and_its_branch_serves_again(ada, github):
    ada.commits(b="one")
    ada.commits(b="two")
    ada.pushes()
    before = ada.world.git("rev-parse", "main")
    assert ada.finishes() == ""
    assert (
        ada.git("rev-parse", "HEAD") == ada.remote_tip("main") != before == ada.world.git("rev-parse", "main")
    )
    ada.commits(c="next")
    ada.pushes()
    assert [(pull["branch"], pull["state"]) for pull in github.pulls()] == [
        ("cosd/ada", "merged"),
        ("cosd/ada", "open"),
    ]


def test_later_commits_and_uncommitted_work_outlast_a_merge(ada):
    merged = ada.commits(b="one")
    ada.pushes()
    later = ada.commits(c="later")
    assert "later commits" in ada.finishes()
    assert ada.git("rev-parse", "HEAD") == later
    assert f"git rebase --onto origin/main {merged[:12]}" in ada.prepares().returned

    ada.git("rebase", "-q", "--onto", "origin/main", merged)
    ada.pushes()
    draft = ada.world.project / ".cosd/worktrees/ada/draft"
    draft.write_text("mine")
    assert ("uncommitted work" in ada.finishes(), draft.read_text()) == (True, "mine")


def test_each_kind_of_trouble_is_told_apart_and_shows_no_token(ada, github):
    ada.commits(b="one")
    plan = ada.prepares().plan
    assert "cos set remote NAME" in ada.run(PrepareJob(), remote="fork").trouble.text
    github.go_down()
    assert ada.run(PushJob(plan)).trouble.kind == "down"
    github.come_up()
    github.revoke_token()
    trouble = ada.run(PushJob(plan)).trouble
    assert (trouble.kind, github.token in trouble.text) == ("token", False)
    github.renew_token()
    os.environ.update(github.env)
    ada.tree = replace(ada.tree, base="gone")
    assert "cos worktree base" in ada.run(PrepareJob()).trouble.text


def test_the_token_is_not_left_in_the_owners_credential_store(ada):
    ada.git("config", "credential.helper", "store")
    ada.commits(b="one")
    ada.pushes()
    assert not (ada.world.user / ".git-credentials").exists()


@pytest.mark.heavy
def test_lfs_objects_are_uploaded_although_no_hook_runs(world, gitea):
    ada = Author(world, gitea)
    ada.git("lfs", "install", "--local")
    ada.git("lfs", "track", "big.txt")
    ada.git("add", ".gitattributes")
    ada.commits(big="large " * 1000)
    ada.pushes()
    clone = world.folder / "clone"
    world.git("clone", "-q", "-b", "cosd/ada", gitea.push_url(), clone)
    assert world.git("show", "HEAD:big.txt", cwd=clone).startswith("version https://git-lfs")
    world.git("lfs", "install", "--local", cwd=clone)
    world.git("lfs", "pull", cwd=clone)
    assert (clone / "big.txt").read_text() == "large " * 1000


@pytest.mark.parametrize(
    ("path", "content", "expected"),
    [
        (".github/PULL_REQUEST_TEMPLATE.md", "- [ ] Tests\n", "Text\n\n- [ ] Tests"),
        (
            "docs/Pull_Request_Template.md",
            "\ufeff# Why\r\n\r\n# What changed\r\n",
            "# Why\n\n# What changed\n\nText",
        ),
        (
            ".gitea/pull_request_template.md",
            "---\nname: x\n---\n**Description**\n<!-- One\nTwo -->\n## Risks\n<!-- Any? -->",
            "**Description**\n<!-- One\nTwo -->\n\nText\n\n## Risks\n<!-- Any? -->",
        ),
        ("other.md", "# Summary", "Text"),
    ],
)
def test_the_text_goes_into_the_repositorys_template(world, path, content, expected):
    (world.project / path).parent.mkdir(exist_ok=True)
    world.commit({path: content})
    assert template.filled(template.read(Git(str(world.project)), "main"), "Text") == expected
