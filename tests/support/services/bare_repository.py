"""A real bare repository for the GitHub stand-in, which `git http-backend` serves."""

import re
import shutil
import subprocess

GIT = shutil.which("git")  # found before a test clears PATH
_HOOK = """#!/bin/sh
if test -e "protected/$1"; then echo "error: GH006: Protected branch update failed for $1." >&2; exit 1; fi
"""


class BareRepository:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True)
        self._env = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            self._env |= {f"GIT_{role}_NAME": "GitHub", f"GIT_{role}_EMAIL": "noreply@example.com"}
        self.git("init", "--quiet", "--bare", "--template=", "-b", "main")
        (folder / "hooks").mkdir()
        (folder / "hooks/update").write_text(_HOOK)
        (folder / "hooks/update").chmod(0o755)
        self.branches = {}
        self._merges = {}

    def git(self, *arguments, check=True):
        """Return git's output, or None if it fails and `check` is off."""
        ran = subprocess.run(
            [GIT, *arguments], cwd=self.folder, env=self._env, capture_output=True, text=True
        )
        assert not (check and ran.returncode), ran.stderr
        return None if ran.returncode else ran.stdout.removesuffix("\n")

    def serve(self, call, path, user):
        """Answer one request of git's HTTP protocol."""
        env = {
            "GIT_PROJECT_ROOT": str(self.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": path,
            "QUERY_STRING": call.target.partition("?")[2],
            "REQUEST_METHOD": call.method,
            "REMOTE_USER": user or "",
            "CONTENT_TYPE": call.headers.get("content-type", ""),
            "HTTP_CONTENT_ENCODING": call.headers.get("content-encoding", ""),
            "HTTP_GIT_PROTOCOL": call.headers.get("git-protocol", ""),
        }
        ran = subprocess.run([GIT, "http-backend"], env=self._env | env, input=call.data, capture_output=True)
        head, _, body = ran.stdout.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        if path.endswith("git-receive-pack"):
            self._read_branches()
        return int(headers.pop("Status", "200")[:3]), headers, body

    def protect(self, branch):
        marker = self.folder / "protected/refs/heads" / branch
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()

    def compare(self, base, head):
        """Return the two commits' merge base, and the tree of their merge, or None if they conflict."""
        if (base, head) not in self._merges:
            tree = self.git("merge-tree", "--write-tree", base, head, check=False)
            self._merges[base, head] = self.git("merge-base", base, head), tree
        return self._merges[base, head]

    def merge(self, branch, head, method, message):
        base = self.branches[branch]
        if method == "rebase":
            self.git("worktree", "add", "--quiet", "--detach", "rebasing", head)
            self.git("-C", "rebasing", "rebase", "--quiet", "--force-rebase", base)
            commit = self.git("-C", "rebasing", "rev-parse", "HEAD")
            self.git("worktree", "remove", "rebasing")
        else:
            parents = ["-p", base, "-p", head] if method == "merge" else ["-p", base]
            commit = self.git("commit-tree", self.compare(base, head)[1], *parents, "-m", message)
        self.git("update-ref", f"refs/heads/{branch}", commit, base)
        self._read_branches()
        return commit

    def hunk(self, base, head, path, line, deleted):
        """Return the diff's hunk up to a line, which is what GitHub keeps with a comment."""
        hunk, number = [], 0
        for text in self.git("diff", f"{base}...{head}", "--", path).split("\n"):
            if start := re.match(r"@@ -(\d+)\S* \+(\d+)", text):
                hunk, number = [text], int(start[1 if deleted else 2]) - 1
            elif hunk:
                hunk.append(text)
                number += text[:1] in (" ", "-" if deleted else "+")
                if number == line:
                    return "\n".join(hunk)
        raise AssertionError(f"GitHub takes no comment on {path}:{line}, which is not part of the diff")

    def _read_branches(self):
        listed = self.git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        self.branches = dict(line.split() for line in listed.splitlines())
