"""This module finds a forge's token where the owner already keeps it. It never prompts."""

import base64
import contextlib
import hashlib
import re
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote

from cosd.protocol.forges import (
    ENTERPRISE_VARIABLES,
    GITEA_VARIABLES,
    GITHUB_VARIABLES,
    TOKEN_VARIABLES,
    ForgeTrouble,
)
from cosd.system.process import jobs

from .base import ForgeError
from .remotes import HostedRepository

ForgeKind = Literal["github", "enterprise", "gitea"]
"""`github` is github.com or a host under ghe.com, and `enterprise` is GitHub Enterprise Server."""

_VARIABLES = {"github": GITHUB_VARIABLES, "enterprise": ENTERPRISE_VARIABLES, "gitea": GITEA_VARIABLES}
_LIKE_A_TOKEN = re.compile(r"[0-9a-f]{40}|(gh[a-z]|github_pat)_\w{20,}")
_WITHOUT_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",  # This also overrides core.askPass and SSH_ASKPASS.
    "GCM_INTERACTIVE": "never",
    "GH_PROMPT_DISABLED": "1",
}
_REFRESH = "run `cos pr --refresh`"


@dataclass(frozen=True)
class ForgeToken:
    secret: str = field(repr=False)
    source: str
    """This completes the words "the token from"."""
    renewal: str
    """This sentence says how to replace the token."""
    user: str = field(default="", repr=False)
    """With a user, the secret may be a password, which Gitea accepts only in basic authentication."""

    @property
    def header(self) -> str:
        if self.user:
            return "Basic " + base64.b64encode(f"{self.user}:{self.secret}".encode()).decode()
        return f"Bearer {self.secret}"

    @property
    def fingerprint(self) -> str:
        """This tells tokens apart in the cache. A password could be guessed from its hash, so it has none."""
        return hashlib.sha256((self.user or self.secret).encode()).hexdigest()[:16]


def find_token(kind: ForgeKind, repository: HostedRepository, env: Mapping[str, str]) -> ForgeToken:
    page = f"{repository.web}/{'user/settings/applications' if kind == 'gitea' else 'settings/tokens'}"
    token = next((each for each in _candidates(kind, repository, env, page) if each.secret), None)
    if token is None:
        advice = f"Make one at {page} and export it as {_VARIABLES[kind][0]}"
        if kind != "gitea":
            advice += f", or run `gh auth login --hostname {repository.host}`"
        raise ForgeError(
            ForgeTrouble("token", f"No token for {repository.host} was found. {advice}. Then {_REFRESH}.")
        )
    if not token.user and not re.fullmatch(r"[!-~]+", token.secret):
        text = f"The token from {token.source} has a space or another character that no token has."
        raise ForgeError(ForgeTrouble("token", f"{text} {token.renewal}"))
    return token


def _candidates(
    kind: ForgeKind, repository: HostedRepository, env: Mapping[str, str], page: str
) -> Iterator[ForgeToken]:
    def renewal(place: str) -> str:
        return f"Make a new token at {page}, {place}, and {_REFRESH}."

    def of_git(user: str, secret: str, source: str, place: str) -> ForgeToken:
        if _LIKE_A_TOKEN.fullmatch(user) and secret in ("", "x-oauth-basic"):
            user, secret = "", user
        return ForgeToken(secret, source, renewal(place), user if kind == "gitea" else "")

    for name in _VARIABLES[kind]:
        yield ForgeToken(env.get(name, "").strip(), f"the variable {name}", renewal(f"export it as {name}"))
    # gh, which may also be git's credential helper, would otherwise offer a variable of another forge.
    env = {name: value for name, value in env.items() if name not in TOKEN_VARIABLES} | _WITHOUT_PROMPTS
    if kind != "gitea":
        secret = _output(["gh", "auth", "token", "--hostname", repository.host], env).strip()
        login = f"Run `gh auth login --hostname {repository.host}`, and then {_REFRESH}."
        yield ForgeToken(secret, "`gh auth token`", login)
    yield of_git(
        repository.user, repository.password, "the remote's address", "put it there with `git remote set-url`"
    )
    user = f"{quote(repository.user, safe='')}@" if repository.user else ""
    url = f"{repository.web.replace('://', f'://{user}')}/{repository.owner}/{repository.name}.git"
    filled = _output(
        ["git", "-c", "credential.interactive=false", "credential", "fill"], env, f"url={url}\n\n"
    )
    fields = dict(line.partition("=")[::2] for line in filled.splitlines())
    yield of_git(
        fields.get("username", ""),
        fields.get("password", ""),
        "git's credential helper",
        f"store it there or export it as {_VARIABLES[kind][0]}",
    )


def _output(argv: list[str], env: Mapping[str, str], stdin: str = "") -> str:
    """Return what a program prints, or nothing if it is missing, fails or hangs."""
    with (
        contextlib.suppress(OSError, subprocess.TimeoutExpired),
        jobs.start(argv, 20, env=env, cwd=None, starts_services=True) as job,
    ):
        ran = job.finish(stdin.encode())
        return "" if ran.returncode else ran.stdout.decode(errors="replace")
    return ""
