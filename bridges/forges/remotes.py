"""This module finds a repository's place on the web from the address of a git remote."""

import contextlib
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import SplitResult, unquote, urlsplit

from cosd.system.process import jobs

from .base import refusal

_SCP_LIKE = re.compile(r"(?P<user>[^@/]+@)?(?P<host>\[[0-9a-fA-F:]+\]|[^@/:]+):(?!:|//)(?P<path>.+)")
_HOST = re.compile(r"\w[\w.-]*|[0-9a-f:]+")
_NAME = re.compile(r"(?!\.\.?$)[\w.-]+")
_WEB_PORTS = {"http": 80, "https": 443}
_SSH_SCHEMES = ("ssh", "git+ssh", "ssh+git")
_SAME_AS_GITHUB = ("www.github.com", "ssh.github.com")


@dataclass(frozen=True)
class HostedRepository:
    web: str
    """This is the address of the forge's front page, without a final slash."""
    owner: str
    name: str
    user: str = field(default="", repr=False)
    """The remote's address holds these credentials for the forge's own host."""
    password: str = field(default="", repr=False)

    @property
    def host(self) -> str:
        """Return the host, with its port unless that is the usual port."""
        return urlsplit(self.web).netloc


def locate(remote_url: str, env: Mapping[str, str], web_url: str = "") -> HostedRepository:
    """Parse a remote's address. No refusal repeats the address, since it may hold a token."""
    remote_url, web_url = remote_url.strip(), web_url.strip()
    if scp := _SCP_LIKE.fullmatch(remote_url):
        remote_url = f"ssh://{scp['host']}/{scp['path']}"
    remote = _split(remote_url, (*_WEB_PORTS, *_SSH_SCHEMES, "git"))
    if remote is None:
        raise refusal(
            "The remote is a local path, or has an address that is neither https nor ssh, so it has no pull "
            "requests. Point it at GitHub, Gitea or Forgejo with `git remote set-url`."
        )
    parts = [part for part in remote.path.rstrip("/").removesuffix(".git").split("/") if part]
    if len(parts) < 2 or not all(_NAME.fullmatch(part) for part in parts[-2:]):
        raise refusal(
            "The remote's address does not end in OWNER/REPOSITORY. Correct it with `git remote set-url`."
        )
    *folders, owner, name = parts
    is_web = remote.scheme in _WEB_PORTS
    if web_url:
        web = _front_page(web_url, f"/{owner}/{name}")
    elif is_web:
        web = "/".join([_origin(remote), *folders])
    else:
        web = _origin(urlsplit(f"https://{_bracketed(_behind_alias(remote.hostname or '', env))}"))
    if is_web and urlsplit(_origin(remote)).hostname == urlsplit(web).hostname:
        return HostedRepository(
            web, owner, name, unquote(remote.username or ""), unquote(remote.password or "")
        )
    return HostedRepository(web, owner, name)


def _split(url: str, schemes: tuple[str, ...]) -> SplitResult | None:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url)
        if url.isprintable() and parts.scheme in schemes and parts.port != 0:
            return parts if _HOST.fullmatch(parts.hostname or "") else None
    return None


def _front_page(web_url: str, repository_path: str) -> str:
    """The setting may be the address of the forge, or of the repository's page."""
    parts = _split(web_url if "://" in web_url else f"https://{web_url}", tuple(_WEB_PORTS))
    if parts is None:
        raise refusal("The room's `forge_url` is no web address. Set it to one like https://git.example.com.")
    path = parts.path.rstrip("/").removesuffix(".git")
    if path.lower().endswith(repository_path.lower()):
        path = path[: -len(repository_path)]
    return _origin(parts) + path


def _origin(url: SplitResult) -> str:
    host = url.hostname or ""
    if host == "github.com" or host in _SAME_AS_GITHUB:
        return "https://github.com"
    port = "" if url.port in (None, _WEB_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{_bracketed(host)}{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _behind_alias(host: str, env: Mapping[str, str]) -> str:
    """Return the host that the owner's ssh configuration means by this name. `ssh -G` connects to nothing."""
    if host == "github.com":
        return host
    with contextlib.suppress(OSError, subprocess.TimeoutExpired):
        settings = jobs.run(["ssh", "-G", host], 10, env=env).stdout.decode(errors="replace")
        if (found := re.search(r"^hostname (\S+)$", settings, re.MULTILINE)) and _HOST.fullmatch(found[1]):
            return found[1]
    return host
