"""This module finds the forge behind a git remote, and connects to it."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import get_args

import httpx
import msgspec
from msgspec.structs import replace

from .api import ForgeApi, new_client
from .base import Forge, ForgeError, refusal
from .cache import ForgeCache
from .credentials import ForgeKind, find_token
from .failures import outage, seconds_to_wait
from .gitea import Gitea
from .github import GitHub
from .remotes import HostedRepository, locate

_OTHER_FORGES = ("gitlab.com", "bitbucket.org", "dev.azure.com", "ssh.dev.azure.com", "git.sr.ht")


def connect(remote_url: str, env: Mapping[str, str], cache: Path, web_url: str = "") -> Forge:
    """Return the remote's repository on its forge, for use in a `with` block, or raise `ForgeError`.

    `web_url` replaces the web address that the remote's address implies.
    """
    repository, shared = locate(remote_url, env, web_url), ForgeCache(cache)
    with contextlib.ExitStack() as on_failure:
        client = on_failure.enter_context(new_client())
        kind = _kind_of(repository, client, shared)
        token = find_token(kind, repository, env)
        forge: type[Gitea | GitHub] = Gitea if kind == "gitea" else GitHub
        api = ForgeApi(client, api_root(kind, repository), token, shared, forge.HEADERS, forge.PAGE_SIZE)
        on_failure.pop_all()
    return forge(api, repository, shared, token.secret)


def api_root(kind: ForgeKind, repository: HostedRepository) -> str:
    if kind == "github":
        return f"https://api.{repository.host}"
    return f"{repository.web}/api/{'v1' if kind == 'gitea' else 'v3'}"


def _kind_of(repository: HostedRepository, client: httpx.Client, cache: ForgeCache) -> ForgeKind:
    if repository.host == "github.com" or repository.host.endswith(".ghe.com"):
        return "github"
    key = f"kind {repository.web}"
    known = cache.read(key, str)
    kinds: tuple[ForgeKind, ...] = get_args(ForgeKind)
    if kind := next((each for each in kinds if each == known), None):
        return kind
    if repository.host not in _OTHER_FORGES and (kind := _probe(repository, client)):
        cache.write(key, kind)
        return kind
    raise refusal(
        f"{repository.web} does not answer as GitHub, Gitea or Forgejo, and cosd opens pull requests only on "
        "those. If the forge has another web address, give it in the room's setting `forge_url`. Otherwise "
        "push the branch with git, and open the pull request yourself."
    )


def _probe(repository: HostedRepository, client: httpx.Client) -> ForgeKind | None:
    """Ask without a token. A server that wants a login for everything still shows what it is."""
    answers = []
    try:
        answers.append(client.get(f"{api_root('enterprise', repository)}/meta"))
        if "x-github-enterprise-version" in answers[-1].headers or "installed_version" in _fields(
            answers[-1]
        ):
            return "enterprise"
        answers.append(client.get(f"{api_root('gitea', repository)}/version"))
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        trouble = outage(repository.host, error)
        advice = " If the forge has another web address, give it in the room's setting `forge_url`."
        raise ForgeError(replace(trouble, text=trouble.text + advice)) from None
    fields = _fields(answers[-1])
    if (answers[-1].is_success and "version" in fields) or "Only signed in user" in str(
        fields.get("message")
    ):
        return "gitea"
    for answer in answers:
        if answer.is_server_error or answer.status_code == 429:
            cause = f"it answered {answer.status_code}"
            raise ForgeError(outage(repository.host, cause, seconds_to_wait(answer)))
    return None


def _fields(answer: httpx.Response) -> dict[str, object]:
    with contextlib.suppress(msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(answer.content, type=dict[str, object])
    return {}
