import pytest

from cosd.protocol.ops.bridges import LoseAgent
from cosd.protocol.ops.control import StopTask
from cosd.protocol.ops.fleet import ReleaseClaim, TakeClaim
from cosd.protocol.ops.roster import Remove
from cosd.rules.room.features.claims import globs
from support.refusals import refused


@pytest.fixture
def waiting(room):
    """cleo holds src/auth, and bill has ended his round to wait for a file in it."""
    room.member("cleo").does(TakeClaim("the login", ("src/auth",), minutes=10))
    room.say("@bill mend the token")
    room.member("bill").does(TakeClaim("the token", ("src/**/token.py",), wait=True))
    room.member("bill").finishes("I wait.")
    assert room.tasks == {1: "running"}
    return room


def test_a_rival_learns_who_holds_it_and_why(room):
    room.member("cleo").does(TakeClaim("flaky test", resource="the Integration suite"))
    with refused("conflict", "flaky test"):
        room.member("bill").does(TakeClaim("mine", resource="integration-suite"))
    assert [claim.holder for claim in room.status.claims] == ["cleo"]


def test_the_owner_learns_the_command_that_frees_a_claim(room):
    room.member("cleo").does(TakeClaim("the login", ("src/auth",)))
    with refused("conflict", "`cos claims --release ID` frees it."):
        room.do(TakeClaim("mine", ("src",)))


@pytest.mark.parametrize(
    "ending",
    [
        lambda room: room.member("cleo").does(ReleaseClaim()),
        lambda room: room.do(ReleaseClaim("CLEO")),
        lambda room: room.advance(600, asleep=True),
        lambda room: room.member("cleo").crashes(),
        lambda room: room.member("cleo").bridge_says(LoseAgent()),
        lambda room: room.do(Remove("cleo")),
    ],
)
def test_the_waiter_is_woken_however_the_claim_ends(waiting, ending):
    ending(waiting)
    assert "is granted" in waiting.member("bill").texts[0]
    assert [(claim.holder, claim.waits_for) for claim in waiting.status.claims] == [("bill", ())]


def test_waiters_get_it_one_after_another(waiting):
    waiting.member("ada").does(TakeClaim("me too", ("src/auth/token.py",), wait=True))
    waiting.do(ReleaseClaim("c1"))
    assert (len(waiting.member("bill").texts), waiting.member("ada").texts) == (1, [])
    waiting.member("bill").does(ReleaseClaim())
    assert "is granted" in waiting.member("ada").texts[0]


def test_claiming_again_extends_it_and_only_its_holder_or_the_owner_releases_it(waiting):
    waiting.advance(500)
    waiting.member("cleo").does(TakeClaim("the login", ("./src/auth/",), minutes=10))
    waiting.advance(500)
    with refused("forbidden"):
        waiting.member("bill").does(ReleaseClaim("c1"))
    assert [claim.id for claim in waiting.status.claims if claim.expires_at] == ["c1"]


def test_stopping_the_task_ends_its_wait(waiting):
    waiting.do(StopTask(1))
    assert ([claim.holder for claim in waiting.status.claims], waiting.tasks) == (["cleo"], {1: "stopped"})


@pytest.mark.parametrize(
    ("one", "other", "meet"),
    [
        ("src", "src/a/b.py", True),
        ("src/*.py", "src/a*", True),
        ("**/*.py", "docs/conf.py", True),
        ("src/{a,b}.py", "src/b.py", True),
        (".", "-rf 'x y'", True),
        ("src/*.py", "src/*.js", False),
        ("src/a", "src/ab", False),
        ("src/{a,b}.py", "src/c.py", False),
        ("文档/**", "文件", False),
    ],
)
def test_whether_two_globs_could_name_one_file(one, other, meet):
    assert (globs.Globs([one]).overlap([other]), globs.Globs([other]).overlap([one])) == (meet, meet)


@pytest.mark.parametrize("path", ["../x", "/etc/passwd", "", "a\nb"])
def test_a_path_outside_the_repository_is_refused(room, path):
    with refused("invalid", "no path in the repository"):
        room.do(TakeClaim("why", (path,)))
