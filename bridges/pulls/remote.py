"""Runs git against a remote, with the owner's own credentials or else the forge's token."""

import re
import subprocess

from cosd.bridges.forges.base import ForgeError, refusal
from cosd.protocol.errors import CosdError
from cosd.protocol.forges import ForgeTrouble
from cosd.system.git.runner import Git, head, text

_NO_PROMPTS = {"GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never", "LC_ALL": "C"}
_STALLS_END = ("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=120")
_TOKEN = "COSD_FORGE_TOKEN"
_HELPER = f'!f() {{ echo username=x-access-token; echo "password=${_TOKEN}"; }}; f'

_UNREACHABLE = re.compile(
    r"Could not resolve|Connection (refused|reset|closed)|timed out|Failed to connect|Couldn't connect"
    r"|Network is unreachable|No route to host|(error:|HTTP) (5\d\d|429)|early EOF|Empty reply"
    r"|Operation too slow|unexpected disconnect|cannot lock ref|Server error|no such host",
    re.IGNORECASE,
)
_NOT_ADMITTED = re.compile(
    r"Authentication (failed|required)|could not read (Username|Password)|(error:|HTTP) 401"
    r"|Permission denied \(|Bad credentials|credentials for \S+ not found|Authorization error",
    re.IGNORECASE,
)
_CREDENTIALS = re.compile(r"(?<=://)[^/@\s]+@")


class Remote:
    def __init__(self, git: Git, base: str, wanted: str) -> None:
        """Choose the wanted remote, or else the base's own, `origin`, or the only one."""
        self._git = git.at(**_NO_PROMPTS)
        self.token = ""
        names = git("remote").splitlines()
        of_base = text(git.run("config", f"branch.{base}.remote").stdout).strip()
        usual = (name for name in (of_base, "origin", *(names if len(names) == 1 else ())) if name in names)
        self.name = wanted or next(usual, "")
        if not names:
            raise refusal(f"{git.folder} has no git remote. Add one with `git remote add origin ADDRESS`.")
        if self.name not in names:
            problem = f"has no remote called {wanted}" if wanted else "has no remote called origin"
            raise refusal(f"{git.folder} {problem}. Choose with `cos set remote NAME`: {', '.join(names)}.")
        self.url = git("remote", "get-url", "--", self.name)

    def tracking_ref(self, branch: str) -> str:
        return f"refs/remotes/{self.name}/{branch}"

    def tips(self, pattern: str) -> dict[str, str]:
        """Return the commit of each of the remote's branches whose name fits a pattern."""
        lines = text(
            self._passing("ls-remote", "--heads", "--", self.name, head(pattern)).stdout
        ).splitlines()
        return {ref.removeprefix(head("")): commit for commit, ref in map(str.split, lines)}

    def fetch(self, branch: str) -> str:
        """Fetch a branch, and return its commit, or "" if the remote has no such branch."""
        ran = self._fetch(f"+{head(branch)}:{self.tracking_ref(branch)}")
        if b"couldn't find remote ref" in ran.stderr:
            return ""
        self._check(ran, "fetch")
        return self._git.commit_of(self.tracking_ref(branch))

    def fetch_base(self, base: str) -> None:
        if not self.fetch(base):
            raise refusal(
                f"{self.name} has no branch {base} for a pull request to go into. Push that branch, or "
                "choose another base with `cos worktree base NAME BRANCH`."
            )

    def fetch_pull(self, number: int) -> None:
        """Fetch a pull request's commits if the forge still has them. Its branch may be gone."""
        self._fetch(f"refs/pull/{number}/head")

    def push(self, commit: str, branch: str, lease: str) -> None:
        """Upload a commit's LFS objects, as git's hook would, and then the commit itself."""
        if self._git.passes("grep", "--quiet", "filter=lfs", commit, "--", "*.gitattributes"):
            if not self._git.passes("lfs", "version"):
                raise refusal(
                    "The repository uses Git LFS, whose files need git-lfs to be pushed. Install it."
                )
            self._passing("lfs", "push", self.name, commit)
        options = ("--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no")
        leased = f"--force-with-lease={head(branch)}:{lease}"
        self._passing("push", *options, leased, "--", self.name, f"{commit}:{head(branch)}")

    def _fetch(self, refspec: str) -> subprocess.CompletedProcess[bytes]:
        options = ("--quiet", "--no-tags", "--no-prune", "--no-recurse-submodules", "--no-write-fetch-head")
        return self._run("fetch", *options, "--", self.name, refspec)

    def _passing(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        ran = self._run(*arguments)
        self._check(ran, arguments[0])
        return ran

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        try:
            ran = self._git.run(*_STALLS_END, *arguments)
            origin = re.match(r"https?://[^/]+", _CREDENTIALS.sub("", self.url))
            if ran.returncode and self.token and origin and _NOT_ADMITTED.search(text(ran.stderr)):
                # The empty value drops the owner's helpers, which would otherwise store the token.
                helper = ("-c", "credential.helper=", "-c", f"credential.{origin[0]}.helper={_HELPER}")
                ran = self._git.at(**{_TOKEN: self.token}).run(*_STALLS_END, *helper, *arguments)
        except CosdError:
            problem = (
                f"git {arguments[0]} did not finish with {self.name}. Try it by hand in {self._git.folder}."
            )
            raise ForgeError(ForgeTrouble("down", problem)) from None
        return ran

    def _check(self, ran: subprocess.CompletedProcess[bytes], verb: str) -> None:
        if not ran.returncode:
            return
        said = _CREDENTIALS.sub("", text(ran.stderr or ran.stdout).strip()[-1500:])
        problem = f"git {verb} failed with {self.name}:\n{said}\n"
        if _NOT_ADMITTED.search(said):
            advice = (
                "Renew the token or git's credentials, or load your ssh key. Then run `cos pr --refresh`."
            )
            raise ForgeError(ForgeTrouble("token", problem + advice))
        if _UNREACHABLE.search(said):
            raise ForgeError(ForgeTrouble("down", f"{problem}cosd will try again."))
        raise refusal(f"{problem}Mend what that names, and try again.")
