"""Addresses, the probe, and where tokens come from."""

import json
import os
import shutil

import httpx
import pytest

from cosd.bridges.forges import discovery
from cosd.bridges.forges.credentials import find_token
from cosd.bridges.forges.remotes import HostedRepository, locate
from cosd.protocol.forges import TOKEN_VARIABLES
from support.forge_project import trouble
from support.services.github_server import loopback

SSH = shutil.which("ssh")
REPOSITORY = HostedRepository("https://git.example.com:8443", "acme", "app")


@pytest.fixture
def tool(tmp_path):
    def write(name, script):
        (tmp_path / "tools" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "tools" / name).chmod(0o755)

    return write


@pytest.mark.parametrize(
    ("remote", "web_url", "web"),
    [
        ("https://github.com/acme/app.git", "", "https://github.com"),
        (" HTTP://WWW.GitHub.com/acme/app/\r\n", "", "https://github.com"),
        ("git@github.com:acme/app.git", "", "https://github.com"),
        ("ssh://git@ssh.github.com:443/acme/app.git", "", "https://github.com"),
        ("corp@corp.ghe.com:acme/app.git", "", "https://corp.ghe.com"),
        ("https://me:p%40ss@example.com:443/git/acme/app.git/", "", "https://example.com/git"),
        ("http://[::1]:3000/acme/app", "", "http://[::1]:3000"),
        ("ssh://git@example.com:2222/acme/app.git", "", "https://example.com"),
        ("example.com:/srv/git/acme/app.git", "", "https://example.com"),
        ("git@example.com:acme/app", "http://example.com:3000/git/", "http://example.com:3000/git"),
        ("git@example.com:acme/app", "code.example.com/Acme/app", "https://code.example.com"),
    ],
)
def test_a_remote_has_a_web_address(remote, web_url, web):
    found = locate(remote, os.environ, web_url)
    assert (found.web, found.owner, found.name) == (web, "acme", "app")


@pytest.mark.parametrize(
    ("remote", "words"),
    [
        ("", "local path"),
        ("/srv/acme/app.git", "local path"),
        ("../acme/a:b", "local path"),
        ("file:///srv/acme/app.git", "local path"),
        ("ext::tunnel acme/app", "local path"),
        ("ssh://-oProxyCommand=x/acme/app", "neither https nor ssh"),
        ("https://me:hunter2@example.com:port/acme/app", "neither https nor ssh"),
        ("https://me:hunter2@example.com/a\nb/acme/app", "neither https nor ssh"),
        ("https://me:hunter2@example.com/app.git", "OWNER/REPOSITORY"),
        ("https://example.com/../app.git", "OWNER/REPOSITORY"),
    ],
)
def test_an_address_that_has_no_forge_is_refused_without_being_repeated(remote, words):
    with trouble("refused", words, "git remote set-url") as caught:
        locate(remote, os.environ)
    assert "hunter2" not in caught.value.trouble.text


def test_a_wrong_forge_url_is_refused():
    with trouble("refused", "forge_url"):
        locate("git@example.com:acme/app", os.environ, "ftp://example.com")


@pytest.mark.skipif(not SSH, reason="ssh is not installed")
def test_an_ssh_alias_stands_for_its_host(tool, tmp_path):
    (tmp_path / "ssh_config").write_text("Host work\n  HostName ssh.github.com\n  Port 443\n")
    tool("ssh", f'exec {SSH} -F {tmp_path / "ssh_config"} "$@"')  # ssh takes no notice of HOME.
    assert locate("work:acme/app.git", os.environ).web == "https://github.com"


def test_credentials_in_the_address_stay_with_its_host():
    remote = "https://me:p%40ss@example.com/acme/app"
    assert locate(remote, os.environ, "https://example.com/git").password == "p@ss"
    assert locate(remote, os.environ, "https://other.example.com").password == ""


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("github", ["GH_TOKEN", "GITHUB_TOKEN"]),
        ("enterprise", ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"]),
        ("gitea", ["GITEA_TOKEN", "FORGEJO_TOKEN", "GITEA_SERVER_TOKEN", "GITEA_ACCESS_TOKEN"]),
    ],
)
def test_each_forge_reads_only_its_own_variables(kind, names, tool):
    tool("gh", 'echo "$GH_TOKEN"')
    env = {**os.environ, **{name: f" {name.lower()}\r\n" for name in TOKEN_VARIABLES}}
    for name in names:
        assert find_token(kind, REPOSITORY, env).secret == name.lower()
        env[name] = ""
    with trouble("token", "No token", names[0], "cos pr --refresh"):
        find_token(kind, REPOSITORY, env)


def test_gh_is_asked_for_the_forges_own_host(tool):
    tool("gh", 'test "$*" = "auth token --hostname git.example.com:8443" && echo gho_secret')
    token = find_token("enterprise", REPOSITORY, os.environ)
    assert token.secret == "gho_secret" and "gh auth login --hostname git.example.com:8443" in token.renewal
    assert "gho_secret" not in repr(token)


def test_nobody_is_prompted_for_a_token(tool, tmp_path):
    tool("ask", f"touch {tmp_path / 'asked'}; echo typed")
    ask = str(tmp_path / "tools/ask")
    (tmp_path / "user/.gitconfig").write_text(f"[core]\naskPass = {ask}\n")
    with trouble("token", "No token"):
        find_token("gitea", REPOSITORY, {**os.environ, "GIT_ASKPASS": ask, "SSH_ASKPASS": ask})
    assert not (tmp_path / "asked").exists()


@pytest.mark.parametrize("secret", ["hunter2\nsecond line", "hunter2é"])
def test_a_mangled_token_is_named_but_not_shown(secret):
    with trouble("token", "the variable GH_TOKEN") as caught:
        find_token("github", REPOSITORY, {"GH_TOKEN": secret})
    assert "hunter2" not in caught.value.trouble.text


@pytest.mark.parametrize("host", ["github.com", "corp.ghe.com"])
def test_githubs_own_hosts_are_not_probed(github, host, tmp_path, monkeypatch):
    """No request leaves the machine: the client's transport hands each to the stand-in."""
    origins = set()

    def forward(request):
        origins.add(f"{request.url.scheme}://{request.url.host}")
        return httpx.get(f"{github.url}/api/v3{request.url.raw_path.decode()}", headers=request.headers)

    monkeypatch.setattr(discovery, "new_client", lambda: httpx.Client(transport=httpx.MockTransport(forward)))
    number = github.new_issue("Title", "Text")
    with discovery.connect(
        f"git@{host}:{github.name}", {"GH_TOKEN": github.token}, tmp_path / "cache"
    ) as forge:
        assert forge.issue(number).title == "Title"
    assert origins == {f"https://api.{host}"} and len(github.requests) == 2


@pytest.mark.parametrize(
    ("path", "status", "body", "outcome"),
    [
        ("/git/api/v3/meta", 200, {"installed_version": "3.19.0"}, "GitHub"),
        ("/git/api/v1/version", 200, {"version": "11.0.1+gitea-1.22.0"}, "Gitea"),
        ("/git/api/v1/version", 403, {"message": "Only signed in user is allowed to call APIs."}, "Gitea"),
        ("/git/api/v3/meta", 410, {"error": "API V3 is no longer supported. Use API V4 instead."}, "refused"),
        ("/git/api/v1/version", 200, "<html>", "refused"),
        ("/git/api/v1/version", 503, "<html>", "down"),
    ],
)
def test_another_host_is_probed_without_a_token_until_it_is_known(path, status, body, outcome, tmp_path):
    requests, env = [], dict.fromkeys(TOKEN_VARIABLES, "secret")

    def answer(request):
        return (status, {}, json.dumps(body).encode()) if request.path == path else (404, {}, b"")

    def connect():
        remote = f"{url.replace('://', '://me:secret@')}/git/acme/app.git"
        with discovery.connect(remote, env, tmp_path / "cache") as forge:
            return type(forge).__name__

    with loopback(answer, requests) as url:
        if outcome in ("refused", "down"):
            with trouble(outcome):
                connect()
        else:
            assert connect() == outcome
    assert requests and not [each for each in requests if "authorization" in each.headers]
    if outcome in ("GitHub", "Gitea"):
        assert connect() == outcome


def test_gitlab_is_refused_without_a_request(tmp_path, monkeypatch):
    transport = httpx.MockTransport(lambda request: pytest.fail(f"{request.url} was called"))
    monkeypatch.setattr(discovery, "new_client", lambda: httpx.Client(transport=transport))
    with trouble("refused", "GitHub, Gitea or Forgejo", "open the pull request yourself"):
        discovery.connect("git@gitlab.com:acme/group/app.git", os.environ, tmp_path / "cache")
