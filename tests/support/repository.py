"""A real repository with members' worktrees, for tests that call the git code without a daemon."""

import os
import subprocess
from pathlib import Path

from msgspec.structs import replace

from cosd.protocol.ops.internal import PlaceWorktree
from cosd.system.git import placement
from cosd.system.git.worktrees import Checkout
from cosd.system.home import Home


class OwnersRepository:
    def __init__(self, folder):
        settings = "[user]\nname = Tester\nemail = tester@example.com\n"
        Path(os.environ["HOME"], ".gitconfig").write_text(settings)
        self.path = folder
        folder.mkdir()
        self.sh("git init -qb main")
        self.commit({"a.txt": "one\n"})

    def sh(self, script, where=None):
        """`where` is a folder or a member's checkout. The default is the owner's checkout."""
        ran = subprocess.run(["sh", "-ec", script], cwd=self._folder(where), capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout.strip()

    def write(self, files, where=None):
        for name, text in files.items():
            path = self._folder(where) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def commit(self, files, where=None):
        self.write(files, where)
        return self.sh(f"git add -A; git commit -qm 'Change {' '.join(files)}'; git rev-parse HEAD", where)

    def place(self, name="ada", cwd=None, **fields):
        home = Home.find()
        home.prepare()
        return Checkout(replace(placement.choose(home, PlaceWorktree(str(cwd or self.path), name)), **fields))

    def worktree(self, name="ada", cwd=None, **fields):
        checkout = self.place(name, cwd, **fields)
        checkout.make()
        checkout.fill_submodules()
        checkout.ready.touch()
        return checkout

    def _folder(self, where):
        return Path(where.tree.path) if isinstance(where, Checkout) else where or self.path
