"""A clone of a forge's repository, from which the tests of the forges push."""

import contextlib
import os
import subprocess

import pytest

from cosd.bridges.forges.base import ForgeError
from cosd.bridges.forges.discovery import connect

BRANCH = "cosd/ada"
LINES = [f"line {number}\n" for number in range(1, 41)]


class Project:
    """`main` has a file of 40 lines. The branch deletes line 5 and changes line 9, and then adds a file."""

    def __init__(self, forge, folder, with_commits=True):
        self.forge, self.folder, self.cache = forge, folder / "clone", folder / "cache"
        if not with_commits:
            return
        self.folder.mkdir(parents=True)
        self.git("init", "-qb", "main")
        self.commit("app.txt", "".join(LINES))
        self.git("checkout", "-qb", BRANCH)
        self.first = self.commit("app.txt", "".join([*LINES[:4], *LINES[5:8], "nine\n", *LINES[9:]]))
        self.head = self.commit("notes.txt", "notes\n")
        forge.push(self.folder, "main", BRANCH)

    def git(self, *arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *arguments]
        return subprocess.run(
            command, cwd=self.folder, check=True, capture_output=True, text=True
        ).stdout.strip()

    def commit(self, path, text):
        (self.folder / path).write_text(text)
        self.git("add", ".")
        self.git("commit", "-qm", f"Change {path}")
        return self.git("rev-parse", "HEAD")

    def push(self, path, text, branch=BRANCH):
        self.git("checkout", "-q", branch)
        commit = self.commit(path, text)
        self.forge.push(self.folder, branch)
        return commit

    def connect(self):
        return connect(self.forge.clone_url, {**os.environ, **self.forge.env}, self.cache)

    def call(self, method, *arguments):
        """Each call has a connection of its own, as each of cosd's jobs has a process of its own."""
        with self.connect() as forge:
            return getattr(forge, method)(*arguments)

    def open(self):
        return self.call("open_pull", BRANCH, "main", "Spell nine", "It reads better.").number

    def snapshot(self, number, known=()):
        return self.call("snapshot", number, known)


@contextlib.contextmanager
def trouble(kind, *words):
    with pytest.raises(ForgeError) as caught:
        yield caught
    assert caught.value.trouble.kind == kind, caught.value.trouble
    for each in words:
        assert each in caught.value.trouble.text
