"""A real repository with one linked worktree, in which commands run as cosd would run them."""

import os
import subprocess
from pathlib import Path

from msgspec.structs import replace

from cosd.protocol.values import Worktree
from cosd.system.isolation.isolating import isolate


def write(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(text, Path):
            path.symlink_to(text)
        else:
            path.write_text(text)
            path.chmod(0o755 if text.startswith("#!") else 0o644)


def commit(world, files, folder=None):
    write(folder or world.project, files)
    write(world.user, {".gitconfig": "[user]\nname = Tester\nemail = tester@example.com\n"})
    world.git("add", "-A", cwd=folder)
    world.git("commit", "-qm", "Change", cwd=folder)
    return world.git("rev-parse", "HEAD", cwd=folder)


class Linked:
    def __init__(self, world, name="ada"):
        self._home = world.home
        self.path = world.project / ".cosd/worktrees" / name
        write(world.project, {".cosd/.gitignore": "*\n"})
        world.git("worktree", "add", "-qb", name, str(self.path))
        self.tree = Worktree(str(world.project), str(self.path), name, "main", 0)

    def isolate(self, env=(), command="", setup=""):
        return isolate(self._home, replace(self.tree, setup=setup), dict(os.environ) | dict(env), command)

    def run(self, command, env=(), setup=""):
        """Return the command's output, with "failed" at its end if it failed."""
        env = self.isolate(env, command, setup).env | {"PYTHONDONTWRITEBYTECODE": "1"}
        line = f"{{ {command}; }} 2>&1 || echo failed"
        ran = subprocess.run(["sh", "-c", line], cwd=self.path, env=env, capture_output=True, text=True)
        return ran.stdout.strip()


def on_path(*folders):
    return {"PATH": os.pathsep.join([*map(str, folders), os.environ["PATH"]])}
