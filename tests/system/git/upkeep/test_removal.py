"""Listing and removing worktrees, with real git."""

import re
import shutil
from pathlib import Path

import pytest

from cosd.protocol.errors import CosdError
from cosd.protocol.fleet import BranchWork
from cosd.system.git.upkeep import removal, survey
from support.refusals import refused


def branches(repo):
    return repo.sh("git branch --format='%(refname:short)'").split()


def test_work_on_any_of_a_members_branches_is_listed_and_keeps_the_worktree(repo):
    ada = repo.worktree()
    first, second = ada.for_branch("cosd/ada-issue-1"), ada.for_branch("cosd/ada-issue-2")
    repo.write({"draft": "set aside\n"}, ada)
    first.enter()
    repo.commit({"b.txt": "two\n"}, ada)
    second.enter()
    work = survey.work_in(second)
    assert work.checked_out == "cosd/ada-issue-2"
    assert set(work.branches) == {
        BranchWork("cosd/ada", 0, 1, 0),
        BranchWork("cosd/ada-issue-1", 1, 0, 0),
        BranchWork("cosd/ada-issue-2", 0, 0, 0),
    }
    with refused("conflict", "refs/cosd-uncommitted/cosd/ada"):
        removal.remove(second)
    repo.sh("git update-ref -d refs/cosd-uncommitted/cosd/ada")
    with refused("conflict", "cosd/ada-issue-1 has commits"):
        removal.remove(second)
    repo.sh("git merge -q --squash cosd/ada-issue-1; git commit -qm Squashed")
    assert removal.remove(second) == []
    assert repo.sh("git for-each-ref --format='%(refname)'") == "refs/heads/main"


def test_files_that_git_does_not_track_are_kept_unless_they_are_copies_or_caches(repo):
    repo.commit({".gitignore": ".env\n*.pem\ndata/\nnode_modules/\n__pycache__/\n"})
    ada = repo.worktree()
    repo.write({".env": "the owner's", "key.pem": "same"})
    only_copies = {".env": "edited", "data/db": "rows", "a.txt": "overlooked"}
    repo.write(only_copies | {"key.pem": "same", "node_modules/x/i.js": "", "__pycache__/a.pyc": ""}, ada)
    repo.sh("git update-index --assume-unchanged a.txt", ada)
    deleted, moved = removal.remove(ada)
    assert deleted.split("\n  ")[1:] == ["__pycache__/", "key.pem", "node_modules/"]
    repo.sh("git clean -xdffq")
    (kept,) = (repo.path / ".git/cosd-kept").iterdir()
    assert str(kept) in moved and {name: (kept / name).read_text() for name in only_copies} == only_copies


@pytest.mark.parametrize(
    "added", ["git add -A", "git -C web rm -q --cached app.js; mv web/.git g; git add web; mv g web/.git"]
)
def test_a_nested_repository_keeps_the_worktree_even_after_a_merge_by_hand(repo, added):
    ada = repo.worktree()
    repo.sh("git init -q web; cd web; echo 1 > app.js; git add .; git commit -qm Scaffold", ada)
    repo.sh(f"{added}; git commit -qm Web", ada)
    repo.sh("git merge -q cosd/ada")
    with refused("conflict", "a git repository of its own"):
        removal.remove(ada)


def test_without_a_base_only_commits_that_another_branch_has_are_deleted(repo):
    repo.sh("git checkout -qb feature")
    repo.commit({"feature.txt": "one\n"})
    ada = repo.worktree()
    repo.sh("git checkout -q main; git branch -D feature")
    assert "cosd/ada stays" in removal.remove(ada)[0]

    repo.sh("git checkout -qb second")
    bill = repo.worktree("bill")
    repo.commit({"b.txt": "two\n"}, bill)
    repo.sh("git checkout -q main; git branch -d second")
    with refused("conflict", "no other branch has"):
        removal.remove(bill)
    repo.sh("git merge -q cosd/bill")
    removal.remove(bill)
    assert branches(repo) == ["cosd/ada", "main"]


def test_a_removal_that_stops_half_way_is_finished_by_the_next(repo):
    repo.commit({".gitignore": "*.db\n"})
    ada = repo.worktree()
    repo.write({"test.db": "rows"}, ada)
    lock = repo.path / ".git/refs/heads/cosd/ada.lock"
    lock.touch()
    with refused("failed", "delete that lock file"):
        removal.remove(ada)
    assert not Path(ada.tree.path).exists() and survey.is_left(ada)
    lock.unlink()
    (said,) = removal.remove(ada)
    assert ".git/cosd-kept/ada-" in said and said.endswith("test.db")
    assert branches(repo) == ["main"] and not survey.is_left(ada)


def test_a_folder_that_was_deleted_by_hand_takes_no_commit_and_no_later_members_branch_with_it(repo):
    ada = repo.worktree()
    repo.commit({"b.txt": "two\n"}, ada)
    shutil.rmtree(ada.tree.path)
    assert survey.work_in(ada).problem == "Its folder is gone."
    with refused("conflict", "commits that main lacks"):
        removal.remove(ada)
    repo.sh("git worktree prune; git branch -D cosd/ada")
    later = repo.worktree()
    removal.remove(ada)
    assert later.inspect().state == "empty" and branches(repo) == ["cosd/ada", "main"]


@pytest.mark.parametrize(
    ("before", "after", "can_land"),
    [
        ("true", "true", True),
        ("true", 'rm -rf "$PWD"', True),
        ("true", "git checkout -q --detach main", False),
        ("git checkout -q --detach", "true", False),
        ("git checkout -q --detach", 'rm -rf "$PWD"', False),
        ("git checkout -qb other", "true", False),
        ("true", "git reset -q HEAD^; echo new > c.txt; git add c.txt", False),
    ],
)
def test_a_refusal_names_a_command_after_which_the_removal_works(repo, before, after, can_land):
    ada = repo.worktree()
    repo.sh(f"{before}; echo two > b.txt; git add b.txt; git commit -qm Work; {after}", ada)
    with pytest.raises(CosdError) as refusal:
        removal.remove(ada, "ada")
    commands = re.findall("`(.*?)`", refusal.value.message)
    assert ("cos land ada" in commands) == can_land == (ada.inspect().state == "queued")
    repo.sh(commands[-1])
    removal.remove(ada)
    assert not survey.is_left(ada)
