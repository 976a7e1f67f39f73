import os

import pytest

from cosd.system.isolation import warnings
from support.checkouts import commit, write

REFUSED, WARNED = "cosd runs no check with it", "may run the code in"


@pytest.fixture(autouse=True)
def project(world):
    commit(world, {"test.sh": "", ".gitignore": ".venv\n.env\nnode_modules\n"})
    venv = {"pyvenv.cfg": "", "bin/pytest": "#!", "lib/python3/site-packages/a.pth": str(world.project)}
    write(world.project / ".venv", venv)
    write(world.project, {".env": "", "node_modules/.bin/jest": "#!"})
    write(world.user, {"project": world.project})


def test_a_command_is_judged_by_the_paths_that_it_names(world):
    expected = {
        '. "$COSD_REPOSITORY/.venv/bin/activate" && prog': REFUSED,
        '"${COSD_REPOSITORY}"/.venv/bin/pytest': REFUSED,
        "PATH=$COSD_REPOSITORY/.venv/bin:$PATH pytest": REFUSED,
        f"bash -c 'true; {world.project}/.venv/bin/pytest -q'": REFUSED,
        "~/project/.venv/bin/pytest": REFUSED,
        "ln -s $COSD_REPOSITORY/.venv .venv": REFUSED,
        "cd $COSD_REPOSITORY && .venv/bin/pytest": REFUSED,
        "cd $COSD_REPOSITORY && make": WARNED,
        "sh $HOME/project/test.sh": WARNED,
        "$COSD_REPOSITORY/node_modules/.bin/jest 'open": WARNED,
        'cp "$COSD_REPOSITORY/test.sh" . && . $COSD_REPOSITORY/.env': "",
        ". .venv/bin/activate && /usr/bin/env pytest > $COSD_REPOSITORY/check.log": "",
    }
    for command, words in expected.items():
        said = " ".join(warnings.for_command(str(world.project), os.environ, command))
        assert words in said and bool(said) == bool(words), command


def test_cos_set_warns_at_once(world):
    assert REFUSED in world.cos("set", "check_command", "$COSD_REPOSITORY/.venv/bin/pytest").stderr
    assert WARNED in world.cos("set", "setup_command", "sh $COSD_REPOSITORY/test.sh").stderr
