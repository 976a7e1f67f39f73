"""No file lands without its filter, with real git-crypt and Git LFS."""

import re
import shutil

import pytest

from cosd.system.git.upkeep import notices, removal


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


def follow_advice(repo, checkout):
    (command,) = re.findall(r"in the worktree, run `(.*?)`", checkout.inspect().text)
    repo.sh(f"{command}; git commit -qm Again", checkout)
    assert checkout.inspect().state == "queued"


@pytest.fixture
def encrypted(repo):
    need("git-crypt")
    repo.sh("git-crypt init; git-crypt export-key ../key")
    repo.commit({".gitattributes": "*.key filter=git-crypt\n", "a.key": "first\n"})
    return repo


def test_once_the_owner_locks_the_repository_a_decrypted_file_cannot_be_committed(encrypted):
    repo = encrypted
    ada = repo.worktree()
    repo.sh("git-crypt lock")
    repo.write({"a.key": "second\n"}, ada)
    assert "Unable to open key file" in repo.sh("! git commit -am Leak 2>&1", ada)
    finding = ada.inspect()
    assert finding.state == "blocked" and "git-crypt unlock" in finding.text
    repo.sh("git-crypt unlock ../key")
    repo.commit({"large.key": "x" * 100_000}, ada)
    assert ada.inspect().state == "queued"
    repo.sh("git merge -q cosd/ada")
    removal.remove(ada)
    assert "includeif" not in repo.sh("git config --local --list")


def test_plain_text_in_any_commit_returns_the_branch_until_it_is_out_of_the_history(encrypted):
    repo = encrypted
    repo.sh("git-crypt lock")
    ada = repo.worktree()
    assert "git-crypt is locked" in notices.for_invitation(ada, ada.tree.path)[0]
    repo.commit({"b.txt": "two\n"}, ada)
    assert ada.inspect().state == "queued"
    repo.commit({"gone.key": "x" * 100_000, "my b.key": "plain\n"}, ada)
    repo.sh("git rm -q gone.key; git commit -qm Hide", ada)
    finding = ada.inspect()
    assert (finding.state, finding.files) == ("returned", ("gone.key", "my b.key"))
    repo.sh("git-crypt unlock ../key")
    ada.catch_up()
    assert repo.sh("cat a.key", ada) == "first"
    follow_advice(repo, ada)
    assert ada.git.run("cat-file", "blob", "HEAD:my b.key").stdout.startswith(b"\0GITCRYPT")


def test_a_merge_commit_and_a_filter_that_the_base_has_added_are_seen_too(encrypted):
    repo = encrypted
    ada = repo.worktree()
    repo.commit({"token": "plain\n"}, ada)
    repo.commit({"b.txt": "two\n"})
    repo.sh("git merge -q --no-commit main; echo plain > m.key", ada)
    repo.sh("git -c filter.git-crypt.clean=cat add m.key", ada)
    repo.sh("git -c filter.git-crypt.clean=cat commit -qm Merge; git rm -qf m.key; git commit -qm Hide", ada)
    assert ada.inspect().files == ("m.key",)
    follow_advice(repo, ada)
    repo.commit({".gitattributes": "*.key filter=git-crypt\ntoken filter=git-crypt\n"})
    assert ada.inspect().files == ("token",)
    follow_advice(repo, ada)


def test_a_whole_file_in_place_of_an_lfs_pointer_returns_the_branch(repo, monkeypatch):
    need("git-lfs")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    repo.commit({".gitattributes": "*.bin filter=lfs\n", "empty.bin": ""})
    ada = repo.worktree()
    assert "Git LFS is not set up" in notices.for_invitation(ada, ada.tree.path)[0]
    repo.commit({"model.bin": "weights\n", "also-empty.bin": ""}, ada)
    finding = ada.inspect()
    assert finding.files == ("model.bin",) and "`git lfs install --local`" in finding.text
    repo.sh("git lfs install --local", ada)
    follow_advice(repo, ada)
