"""The variables with which a session would be started may be secret, so they go when the start does."""

import os

from cosd.protocol.ops.chief import Act
from cosd.protocol.ops.messages import Answer
from cosd.rules.chief.confirmations import OPEN_SECONDS
from support.probe import probed
from support.world import eventually

KEPT = "len(services.launcher.environments._of_actions)"
CHIEF = 'text=$(cat); case "$text" in *do:*) sh -c "${text#*do:}" ;; esac; true'


def test_the_variables_of_a_refused_declined_or_expired_start_are_dropped(world):
    world.configure('[agents.echo]\ncommand = "cat"\n[chief]\nagent = "echo"\n[chief.policy]\nstart = "ask"')
    with probed(world) as daemon:
        refusal = world.client.call(Act("start", text="count", cwd="/no/such/folder", env=dict(os.environ)))
        assert (refusal.outcome, daemon(KEPT)) == ("refused", 0)

        world.cos("chief", "start", "--command", f"sh -c '{CHIEF}'")
        for end in (
            lambda code: world.client.call(Answer(code, "no")),
            lambda code: world.advance(OPEN_SECONDS + 1),
        ):
            world.cos("chief", "say", "--wait", f"do: cos act start --cwd {world.project} --text count")
            (ask,) = world.client.asks()
            assert daemon(KEPT) == 1
            end(ask.code)
            eventually(lambda: not world.client.asks())
            assert daemon(KEPT) == 0
