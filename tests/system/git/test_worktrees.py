"""Making a worktree and keeping it up to date, with real git, git-crypt and Git LFS."""

import os
import shutil
from pathlib import Path

import pytest

from cosd.protocol.fleet import FileChange
from cosd.protocol.ops.branches.reviews import FindLine
from cosd.protocol.reviews import CommentList, CommentView
from cosd.system.git import anchors, changes, ignored_files
from cosd.system.git.repository import room_folder
from cosd.system.git.runner import Git
from cosd.system.git.upkeep import notices, removal
from cosd.system.git.worktrees import Checkout
from support.refusals import refused


def read(checkout, name):
    return Path(checkout.tree.path, name).read_text()


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def test_git_crypt_decrypts_and_encrypts_in_a_worktree(repo):
    need("git-crypt")
    repo.sh("git-crypt init")
    repo.commit({".gitattributes": "secret filter=git-crypt\n", "secret": "first\n"})
    ada = repo.worktree()
    assert read(ada, "secret") == "first\n"
    repo.commit({"secret": "second\n"}, ada)
    assert ada.git.run("cat-file", "blob", "HEAD:secret").stdout.startswith(b"\0GITCRYPT")
    repo.sh("git merge -q cosd/ada")
    removal.remove(ada)
    assert (repo.path / ".git/git-crypt/keys/default").exists()


def test_a_missing_lfs_program_is_named_and_the_worktree_is_made_once_it_is_there(
    repo, monkeypatch, tmp_path
):
    need("git-lfs")
    repo.sh("git lfs install --local; git lfs track '*.bin'")
    repo.commit({"model.bin": "weights\n"})
    (tmp_path / "tools/git").symlink_to(shutil.which("git"))
    with monkeypatch.context() as patched:
        patched.setenv("PATH", str(tmp_path / "tools"))
        ada = repo.place()
    with refused("failed", "not on its PATH"):
        ada.make()
    again = Checkout(ada.tree)
    again.make()
    assert (read(again, "model.bin"), again.uncommitted()) == ("weights\n", ())


LAYOUTS = {
    "bare": ("git clone -q --bare shop p.git; git -C p.git worktree add -q ../work main", "work", "p.git"),
    "dot bare": (
        "git clone -q --bare shop p/.bare; echo 'gitdir: .bare' > p/.git; git -C p worktree add -q work main",
        "p/work",
        "p",
    ),
    "linked": ("git -C shop checkout -qb other; git -C shop worktree add -q ../work main", "work", "shop"),
    "separate": ("git clone -q --separate-git-dir apart shop work", "work", "work"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_worktree_is_made_and_removed_in_any_layout(repo, tmp_path, layout):
    script, checkout, repository = LAYOUTS[layout]
    repo.commit({".gitignore": ".env\n"})
    repo.sh(script, tmp_path)
    work = tmp_path / checkout
    (work / ".env").write_text("KEY=1\n")
    ada = repo.worktree(cwd=work)
    tree = ada.tree
    assert (tree.repository, tree.base) == (str(tmp_path / repository), "main")
    assert room_folder(tree.path) == room_folder(str(work)) == tree.repository
    assert ada.main.checkout_of("main") == str(work)
    assert ignored_files.copy_in(tree.repository, tree.path, ".env", origin=tree.origin) == (".env",)
    assert repo.place("bill", tree.repository).tree.repository == tree.repository
    latest = repo.commit({"b.txt": "two\n"}, work)
    ada.catch_up()
    assert ada.git.commit_of("HEAD") == latest
    assert removal.remove(ada) == ["Deleted these ignored files, which are copies or caches:\n  .env"]


def test_only_listed_files_that_git_ignores_are_copied(repo):
    repo.commit({".gitignore": ".env\ncerts/\n*.log\n"})
    ada = repo.worktree()
    repo.write({".env": "1", "app/.env": "2", "certs/old/a b.pem": "3", "x.log": "4", "notes": "5"})
    tree = ada.tree
    copied = ignored_files.copy_in(tree.repository, tree.path, "**/.env certs/ notes a.txt absent")
    assert copied == (".env", "app/.env", "certs/old/a b.pem") and ada.uncommitted() == ()
    for patterns in ("../x", "/etc/x", "'open"):
        with refused("invalid", "worktree_files"):
            ignored_files.copy_in(tree.repository, tree.path, patterns)


@pytest.mark.parametrize(
    ("cleaning", "afterwards"), [("clean -xdfq", "true"), ("stash -aq", "git stash pop")]
)
def test_the_owners_cleaning_does_not_expose_the_worktrees(repo, cleaning, afterwards):
    ada = repo.worktree()
    assert repo.sh(f"git {cleaning}; git status --porcelain") == ""
    ada.catch_up()
    repo.sh(afterwards)


def test_a_deleted_folder_comes_back_with_what_was_committed_or_staged(repo):
    ada = repo.worktree()
    repo.sh("git checkout -q --detach", ada)
    repo.commit({"b.txt": "committed\n"}, ada)
    repo.sh("echo staged > c.txt; git add c.txt", ada)
    repo.sh("git clean -xdffq")
    with refused("not-found", "makes it again"):
        ada.changes()
    assert not ada.make() and not ada.ready.exists()
    assert (read(ada, "b.txt"), read(ada, "c.txt"), ada.uncommitted()) == (
        "committed\n",
        "staged\n",
        ("c.txt",),
    )


def test_what_the_set_up_command_changed_is_not_work_until_the_member_edits_it(repo):
    repo.commit({"deps.lock": "1\n", "config": "default\n", "old": "x\n"})
    ada = repo.worktree()
    with changes.noting_setup(ada.git):
        repo.sh("echo 2 > deps.lock; echo port > config; echo new > generated; rm old", ada)
    repo.commit({"deps.lock": "3\n", "generated": "tracked\n"})
    ada.catch_up()
    assert [read(ada, name) for name in ("deps.lock", "generated", "config")] == [
        "3\n",
        "tracked\n",
        "port\n",
    ]
    ada.for_branch("cosd/ada-issue-1").enter()
    assert ada.inspect().state == "empty"
    ada.enter()
    shown = ada.changes()
    assert shown.uncommitted == () and "The set-up command changed config, old." in shown.note
    repo.write({"config": "ada's\n"}, ada)
    assert ada.inspect().files == ("config",)


def test_a_renamed_branch_keeps_its_work_across_a_task_on_another_branch(repo):
    ada = repo.worktree()
    tip = repo.commit({"b.txt": "two\n"}, ada)
    repo.sh("git branch -m first; git branch -m second", ada)
    ada.for_branch("cosd/ada-issue-1").enter()
    assert (ada.changes().branch, ada.inspect().commit) == ("second", tip)
    ada.enter()
    assert (ada.git.branch(), ada.inspect().commit) == ("second", tip)
    repo.sh("git merge -q second")
    removal.remove(ada)
    assert repo.sh("git branch --format='%(refname:short)'") == "main"


def test_a_nested_repository_is_returned_until_its_files_are_committed(repo):
    ada = repo.worktree()
    repo.sh("git init -q web; cd web; echo 1 > app.js; git add .; git commit -qm Scaffold", ada)
    repo.commit({"b.txt": "two\n"}, ada)
    finding = ada.inspect()
    assert (finding.state, finding.files) == ("returned", ("web",))
    repo.sh('mv web/.git "$HOME/web.git"; git rm -q --cached web; git add web; git commit -qm Files', ada)
    assert ada.inspect().state == "queued"


def test_a_submodule_is_filled_from_the_owners_copy_and_its_commits_land_once_they_are_pushed(repo, tmp_path):
    origin = tmp_path / "library.git"
    repo.sh(
        f"git clone -q --bare . {origin}; git -c protocol.file.allow=always submodule add -q {origin} lib"
    )
    repo.commit({"b.txt": "two\n"})
    ada = repo.worktree()
    inner = Path(ada.tree.path, "lib")
    assert (
        repo.sh("git remote get-url origin", inner) == repo.sh("git config submodule.lib.url") == str(origin)
    )
    repo.commit({"a.txt": "the owner's, not pushed\n"}, repo.path / "lib")
    repo.commit({"b.txt": "three\n"})
    ada.catch_up()
    assert read(ada, "lib/a.txt") == "the owner's, not pushed\n"
    repo.commit({"a.txt": "ada's\n"}, inner)
    repo.commit({"b.txt": "four\n"}, ada)
    assert ada.inspect().files == ("lib",)
    repo.sh("git push -q origin HEAD:refs/heads/ada", inner)
    assert ada.inspect().state == "queued"


@pytest.mark.parametrize(
    ("damage", "code", "words"),
    [
        ("echo '[broken' >> .git/config", "failed", "Correct that setting"),
        ("echo nonsense > .git/refs/heads/main", "failed", "git fsck"),
        ("rm -rf .git/objects/??", "failed", "git fsck"),
        ("git checkout -q --orphan new", "conflict", "has no commit yet"),
    ],
)
def test_an_invitation_shows_gits_real_error_with_a_next_step(repo, damage, code, words):
    repo.sh(damage)
    with refused(code, words):
        repo.place()


def test_a_repository_of_another_user_is_refused_with_gits_advice(repo, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with refused("failed", "safe.directory"):
        repo.place()


def test_no_hook_runs_whether_it_is_a_file_or_a_setting(repo):
    """Before git 2.54 such a setting starts nothing, so the test also asks git whether the hook is off."""
    ran = Path(os.environ["HOME"], "ran")
    repo.write({".git/hooks/post-checkout": f"#!/bin/sh\ntouch {ran}\n"})
    repo.sh(
        f"chmod +x .git/hooks/post-checkout; git config hook.a=b.command 'touch {ran}; true'; "
        "git config hook.a=b.event post-checkout; git config --add hook.a=b.event pre-commit; "
        "git config alias.is-on 'config hook.a=b.enabled'"
    )
    git = Git(str(repo.path))
    git("checkout", "-qb", "other")
    git("commit", "--allow-empty", "-m", "Empty")
    assert git("is-on") == "false" and not ran.exists()


@pytest.mark.parametrize("renaming", ["mv old/f z", "git mv old/f z; git commit -qam Rename"])
def test_a_renamed_file_shows_only_its_edit_and_its_deleted_lines_take_comments(repo, renaming):
    lines = [f"line {number}\n" for number in range(1, 101)]
    repo.commit({"old/f": "".join(lines)})
    ada = repo.worktree()
    repo.write({"old/f": "".join(lines[:49] + lines[50:]), "a.txt": "two\n"}, ada)
    repo.sh(renaming, ada)
    shown = ada.changes()
    assert shown.files == (FileChange("a.txt", 1, 1), FileChange("z", 0, 1, "old/f"))
    headers = [line for line in shown.patch.split("\n") if line.startswith("diff --git")]
    assert headers == ["diff --git a/a.txt b/a.txt", "diff --git a/old/f b/z"]
    assert (
        ada.changes(path="z").patch
        == ada.changes(path="old").patch
        == shown.patch[shown.patch.index(headers[1]) :]
    )
    anchor = anchors.find_line(FindLine("ada", ada.tree, None, "z", -50, "line 50"))
    comment = CommentView("C1", "ada", "cosd/ada", "owner", anchor, (), "sent")
    (placed,) = anchors.place(CommentList("ada", (comment,), ada.tree))
    assert (placed.file, placed.line, placed.deleted, placed.outdated) == ("z", 50, True, False)
    with refused("invalid", "z:59"):
        anchors.find_line(FindLine("ada", ada.tree, None, "old/f", 60, None))


def test_a_renamed_base_blocks_a_landing_and_its_new_name_is_given(repo):
    ada = repo.worktree()
    repo.sh("git branch -m main interim; git branch -m interim release/2")
    finding = ada.inspect()
    assert finding.state == "blocked" and "`cos worktree base NAME release/2`" in finding.text


def test_an_invitation_suggests_a_setting_for_a_file_that_is_really_missing(repo):
    repo.commit({".gitignore": "*.cfg\n.venv/\n"})
    ada = repo.worktree(files="certs/*")
    repo.write({"local.cfg": "", ".venv/pyvenv.cfg": ""})
    (said,) = notices.for_invitation(ada, ada.tree.path, {(repo.path / ".venv").resolve()})
    assert said.endswith(
        "local.cfg. For new members, `cos set worktree_files 'certs/* local.cfg'` copies local.cfg in."
    )
    assert ".venv" not in said and "setup_command" in notices.for_invitation(ada, ada.tree.path)[0]
