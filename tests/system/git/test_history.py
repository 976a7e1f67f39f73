"""Which of a branch's commits its base lacks, with real git."""

import pytest
from msgspec.structs import replace

from cosd.system.git.worktrees import Checkout, fork_point, unlanded

SQUASH = "git merge -q --squash cosd/ada; git commit -qm Squashed"


def lines(**changed):
    return "".join(f"{changed.get(name, name)}\n" for name in "abcdefghijkl")


def subjects(checkout):
    return [line.partition(" ")[2] for line in unlanded(checkout.git, checkout.tree, "HEAD")]


@pytest.mark.parametrize(
    "merge",
    [
        SQUASH,
        "git cherry-pick main..cosd/ada",
        "git merge -q --squash cosd/ada; echo news > NEWS; git add NEWS; git commit -qm Squashed",
    ],
)
def test_a_merge_under_other_ids_is_seen_though_the_base_changed_the_file_before_and_after(repo, merge):
    repo.commit({"f": lines()})
    ada = repo.worktree()
    repo.commit({"f": lines(b="draft"), "debug": "x\n"}, ada)
    repo.sh("git rm -q debug", ada)
    repo.commit({"f": lines(b="ada's")}, ada)
    repo.commit({"f": lines(k="the owner's")})
    assert len(subjects(ada)) == 2
    repo.sh(merge)
    latest = repo.commit({"f": lines(b="rewritten", k="the owner's")})
    assert ada.inspect().state == "empty"
    ada.catch_up()
    assert repo.sh("git rev-parse HEAD", ada) == latest


def test_work_after_a_squash_merge_begins_at_the_last_merged_commit_even_if_it_takes_a_change_back(repo):
    ada = repo.worktree()
    repo.commit({"x": "1\n"}, ada)
    merged = repo.commit({"x": "2\n", "y": "1\n"}, ada)
    repo.sh(SQUASH)
    repo.sh("git rm -q y; git commit -qm 'Drop y'", ada)
    assert (fork_point(ada.git, ada.tree, "HEAD"), subjects(ada)) == (merged, ["Drop y"])
    assert [file.path for file in ada.changes().files] == ["y"]
    repo.sh("git rm -q y; git commit -qm 'Squashed again'")
    assert subjects(ada) == []


def test_a_member_that_merged_the_base_after_its_squash_merge_has_no_work(repo):
    ada = repo.worktree()
    repo.commit({"x": "1\n"}, ada)
    repo.sh(SQUASH)
    repo.sh("git merge -q --no-edit main", ada)
    assert subjects(ada) == []


@pytest.mark.parametrize(
    "on_main",
    [
        {"f": lines(b="b\nnew")},
        {"f": lines(j="j\nnew"), "g": "1\n"},
        {"f": lines(b="b\n new"), "g": "1\n"},
    ],
    ids=["a part", "at another place", "with other spaces"],
)
def test_a_change_that_only_looks_like_the_members_is_no_merge(repo, on_main):
    repo.commit({"f": lines()})
    ada = repo.worktree()
    repo.commit({"f": lines(b="b\nnew"), "g": "1\n"}, ada)
    repo.commit(on_main)
    assert subjects(ada) == ["Change f g"]


def test_the_commits_of_a_rewritten_base_are_not_the_members_work(repo):
    repo.commit({"secret": "oops\n"})
    ada, bill = repo.worktree(), repo.worktree("bill")
    repo.commit({"b.txt": "two\n"}, bill)
    repo.sh("git reset -q --hard HEAD^")
    latest = repo.commit({"c.txt": "three\n"})
    ada.catch_up()
    assert repo.sh("git rev-parse HEAD", ada) == latest
    assert subjects(bill) == ["Change b.txt"]


@pytest.mark.parametrize("is_from_the_release", [False, True])
def test_without_its_base_a_worktree_still_shows_its_own_changes(repo, is_from_the_release):
    repo.sh("git checkout -qb feature")
    repo.commit({"feature.txt": "one\n"})
    ada = repo.worktree()
    repo.commit({"b.txt": "two\n"}, ada)
    repo.sh("git checkout -q main; git merge -q feature; git branch -d feature")
    if is_from_the_release:
        repo.sh("git for-each-ref --format='delete %(refname)' refs/cosd | git update-ref --stdin")
    changes = ada.changes()
    assert [file.path for file in changes.files] == ["b.txt"] and "cos worktree base" in changes.note
    assert "feature is gone" in ada.inspect().text
    assert Checkout(replace(ada.tree, base="main")).inspect().state == "queued"
