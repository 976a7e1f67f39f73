"""A real Gitea on loopback, and one test's repository on it."""

import contextlib
import os
import shutil
import socket
import subprocess
from dataclasses import dataclass

import httpx

from support.install_gitea import PROGRAM
from support.world import eventually

USERS = ("owner", "reviewer", "stranger")
PASSWORD = "test-only-password"
OWNERS_SCOPES = ("write:repository", "write:issue", "read:user")
"""These are the scopes that the docs ask for."""

_GIT = shutil.which("git")  # found before a test clears PATH
_SETTINGS = """
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
LFS_START_SERVER = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$32
[oauth2]
ENABLED = false
[api]
MAX_RESPONSE_ITEMS = 10
[git]
PATH = {git}
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
REPO_INDEXER_ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""
_VERDICTS = {"approve": "APPROVED", "request-changes": "REQUEST_CHANGES", "comment": "COMMENT"}
_STATES = {"passed": "success", "failed": "failure"}


@dataclass
class Server:
    url: str
    client: httpx.Client

    def call(self, method, path, body=None, by="admin", **query):
        answer = self.client.request(method, path, json=body, params=query, auth=(by, PASSWORD))
        assert answer.is_success, f"{method} {path}: {answer.status_code} {answer.text}"
        return answer.json() if answer.content else None


@contextlib.contextmanager
def server(folder):
    """Start Gitea with its data in `folder`. It has the `USERS`, and `admin`, who owns the repositories."""
    assert PROGRAM.exists(), f"{PROGRAM} is missing. Run `bin/test --all`."
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (folder / "custom/conf").mkdir(parents=True)
    (folder / "custom/conf/app.ini").write_text(_SETTINGS.format(port=port, git=_GIT))
    url = f"http://127.0.0.1:{port}"
    env = {
        "HOME": str(folder),
        "GITEA_WORK_DIR": str(folder),
        "PATH": os.defpath,
        "USER": "git",
        "GOGC": "400",
    }
    with (
        (folder / "output").open("w") as log,
        subprocess.Popen([PROGRAM.resolve(), "web"], cwd=folder, env=env, stdout=log, stderr=log) as process,
        httpx.Client(base_url=f"{url}/api/v1", timeout=120, trust_env=False) as client,
    ):

        def is_up():
            assert process.poll() is None, (folder / "output").read_text()
            with contextlib.suppress(httpx.TransportError):
                return client.get("/version").is_success

        try:
            eventually(is_up, "Gitea", timeout=180)
            account = ["--username=admin", f"--password={PASSWORD}", "--email=admin@example.com", "--admin"]
            create = [PROGRAM.resolve(), "admin", "user", "create", *account, "--must-change-password=false"]
            subprocess.run(create, cwd=folder, env=env, check=True, capture_output=True)
            started = Server(url, client)
            for name in USERS:
                user = {"username": name, "email": f"{name}@example.com", "password": PASSWORD}
                started.call("POST", "/admin/users", user | {"must_change_password": False})
            yield started
        finally:
            process.kill()


class Gitea:
    """An empty public repository. `owner` and `reviewer` may write to it, but not administer it."""

    kind = "gitea"
    PAGE = 10
    """The server allows fewer entries a page than cosd asks for, as an administrator may decide."""

    def __init__(self, server, account="admin"):
        self.server, self.url = server, server.url
        name = f"project-{os.urandom(4).hex()}"
        self.name = f"{account}/{name}"
        self.clone_url = f"{self.url}/{self.name}.git"
        place = "/user/repos" if account == "admin" else f"/orgs/{account}/repos"
        server.call("POST", place, {"name": name, "default_branch": "main"})
        for user in ("owner", "reviewer"):
            self.grant(user, "write")
        self.env = {}
        self.renew_token()

    def call(self, method, path, body=None, by="admin", **query):
        return self.server.call(method, f"/repos/{self.name}{path}", body, by, **query)

    def _list(self, path, **query):
        items, page = [], 1
        while more := self.call("GET", path, limit=50, page=page, **query):
            items, page = items + more, page + 1
        return items

    def push_url(self, by="reviewer"):
        """Return the address with a user's credentials in it."""
        return self.clone_url.replace("://", f"://{by}:{PASSWORD}@")

    def push(self, folder, *refspecs, by="reviewer"):
        """Push from a clone, and wait until Gitea, which works through a queue, has taken the push in."""
        command = [_GIT, "push", "--quiet", self.push_url(by), *refspecs]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        eventually(lambda: not self.call("GET", "")["empty"], "Gitea to see the first push")
        for pull in self.pulls():
            self._settle(pull["number"])

    def _settle(self, number):
        """Wait until the pull request's own ref, which reviews use, has followed its branch."""

        def has_followed():
            pull = self.call("GET", f"/pulls/{number}")
            (ref,) = self.call("GET", f"/git/refs/pull/{number}/head")
            return pull["state"] != "open" or ref["object"]["sha"] == pull["head"]["sha"]

        eventually(has_followed, "Gitea to see the push")

    def grant(self, user, permission):
        self.call("PUT", f"/collaborators/{user}", {"permission": permission})

    def renew_token(self, *more_scopes):
        wanted = {"name": os.urandom(8).hex(), "scopes": OWNERS_SCOPES + more_scopes}
        made = self.server.call("POST", "/users/owner/tokens", wanted, "owner")
        self._token_id, self.token = made["id"], made["sha1"]
        self.env["GITEA_TOKEN"] = self.token

    def revoke_token(self):
        self.server.call("DELETE", f"/users/owner/tokens/{self._token_id}", by="owner")

    def protect(self, branch, checks=(), approvals=0, up_to_date=False):
        rule = {
            "rule_name": branch,
            "enable_status_check": bool(checks),
            "status_check_contexts": list(checks),
            "required_approvals": approvals,
            "block_on_outdated_branch": up_to_date,
        }
        self.call("POST", "/branch_protections", rule)

    def new_issue(self, title, text, by="reviewer"):
        """Return the issue's number."""
        return self.call("POST", "/issues", {"title": title, "body": text}, by)["number"]

    def pulls(self):
        """Return every pull request, oldest first. A `state` is open, merged or closed."""
        return [
            {
                "number": pull["number"],
                "title": pull["title"],
                "text": pull["body"],
                "branch": pull["head"]["label"],
                "head": pull["head"]["sha"],
                "base": pull["base"]["ref"],
                "state": "merged" if pull["merged"] else pull["state"],
            }
            for pull in sorted(self._list("/pulls", state="all"), key=lambda pull: pull["number"])
        ]

    def is_issue_open(self, number):
        return self.call("GET", f"/issues/{number}")["state"] == "open"

    def set_check(self, sha, name, state, description="", log=""):
        """Report pending, passed, failed, or a state of the forge's own. A status has no `log`."""
        status = {"context": name, "state": _STATES.get(state, state), "description": description}
        self.call("POST", f"/statuses/{sha}", status)

    def comment(self, number, text, by="reviewer"):
        self.call("POST", f"/issues/{number}/comments", {"body": text}, by)

    def comment_on_line(self, number, path, line, text, by="reviewer", deleted=False, commit=None):
        self._settle(number)
        comment = {"path": path, "body": text, "old_position" if deleted else "new_position": line}
        review = {"event": "COMMENT", "comments": [comment], "commit_id": commit or ""}
        self.call("POST", f"/pulls/{number}/reviews", review, by)

    def review(self, number, verdict, text="", by="reviewer"):
        """The verdict is approve, request-changes or comment."""
        self._settle(number)
        review = {"event": _VERDICTS[verdict], "body": text}
        return self.call("POST", f"/pulls/{number}/reviews", review, by)["id"]

    def draft_review(self, number, path, line, text, by="reviewer"):
        comments = [{"path": path, "body": text, "new_position": line}]
        self.call(
            "POST", f"/pulls/{number}/reviews", {"event": "PENDING", "body": text, "comments": comments}, by
        )

    def answer(self, number, text, by="reviewer"):
        """Answer in the first thread. The API cannot, so this fills in the web page's form."""
        review = next(each for each in self._list(f"/pulls/{number}/reviews") if each["comments_count"])
        lines = self.call("GET", f"/pulls/{number}/reviews/{review['id']}/comments")
        first = min(lines, key=lambda each: each["id"])
        form = {
            "origin": "timeline",
            "content": text,
            "side": "proposed" if first["position"] else "previous",
            "line": first["position"] or first["original_position"],
            "path": first["path"],
            "reply": review["id"],
            "single_review": "true",
        }
        self.submit(f"/pulls/{number}/files/reviews/comments", form, by)

    def submit(self, path, form, by="reviewer"):
        with httpx.Client(base_url=self.url, timeout=120, trust_env=False) as browser:
            browser.post("/user/login", data={"user_name": by, "password": PASSWORD})
            browser.get("/user/settings")
            answer = browser.post(f"/{self.name}{path}", data=form | {"_csrf": browser.cookies["_csrf"]})
            assert answer.is_success, answer.text

    def make_draft(self, number):
        self.call("PATCH", f"/pulls/{number}", {"title": "WIP: not ready"}, "owner")

    def dismiss(self, number, review):
        self.call("POST", f"/pulls/{number}/reviews/{review}/dismissals", {"message": "Outdated."})

    def comments(self, number):
        """Return the general comments and those on lines, oldest first."""
        found = self.call("GET", f"/issues/{number}/comments")
        for review in self._list(f"/pulls/{number}/reviews"):
            found += self.call("GET", f"/pulls/{number}/reviews/{review['id']}/comments")
        return [
            {
                "author": each["user"]["login"],
                "text": each["body"],
                "path": each.get("path", ""),
                "line": each.get("position") or each.get("original_position", 0),
            }
            for each in sorted(found, key=lambda each: each["id"])
        ]

    def merge(self, number):
        """Squash the pull request as an administrator, whatever its checks and reviews say."""
        eventually(lambda: self.call("GET", f"/pulls/{number}")["mergeable"], "Gitea's check for conflicts")
        self.call("POST", f"/pulls/{number}/merge", {"Do": "squash", "force_merge": True})

    def close(self, number):
        self.call("PATCH", f"/pulls/{number}", {"state": "closed"}, "reviewer")
