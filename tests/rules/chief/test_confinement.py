from cosd.protocol.chief import ROOM
from cosd.protocol.operation import OPERATIONS, Caller, Operation, Role, Spec
from cosd.protocol.ops.catalogue import TOOLS
from cosd.rules.chief import confinement
from support.refusals import refused
from support.simulation import Simulation

CHIEF = Caller(Role.MEMBER, "mem_1", ROOM)


class Novelty(Operation[None], frozen=True):
    """Stands for an operation that a later change opens to members."""

    spec = Spec("room.novelty", "room", (Role.MEMBER,), None, False, False, False, None)


def test_an_operation_that_nobody_listed_is_refused_to_the_chief():
    with refused("forbidden", "may not call room.novelty"):
        Simulation(ROOM).do(Novelty(), CHIEF)


def test_the_chief_changes_nothing_but_through_its_guard_or_by_leaving():
    changing = [op.spec for op in confinement.ALLOWED if not op.spec.read]
    assert [spec.name for spec in changing if spec.actor != "chief"] == ["terminals.leave"]


def test_the_chief_may_call_each_of_its_tools():
    tools = [op for name, op in TOOLS.items() if name.startswith("cos_")]
    assert tools and set(tools) <= set(confinement.ALLOWED) <= set(OPERATIONS.values())


def test_the_empty_reserved_room_points_to_the_chiefs_command_and_not_to_an_invitation(world):
    said = (
        world.cos("status", "--room", ROOM).stdout,
        world.cos("cancel", "ada", "--room", ROOM, status=1).stderr,
    )
    assert all("`cos chief start`" in each and "invite" not in each for each in said)
