"""Fixtures for forges. A conftest.py imports all three: `forge`, `gitea` and `gitea_server`."""

import pytest

from support.services import gitea as real_gitea


@pytest.fixture(scope="session")
def gitea_server(tmp_path_factory):
    with real_gitea.server(tmp_path_factory.mktemp("gitea")) as started:
        yield started


@pytest.fixture
def gitea(gitea_server):
    """An empty repository on a real Gitea. Its tests must be marked `heavy` or `wrapped`."""
    return real_gitea.Gitea(gitea_server)


@pytest.fixture(params=[pytest.param("gitea", marks=pytest.mark.heavy)])
def forge(request):
    """An empty repository on each forge."""
    return request.getfixturevalue(request.param)
