"""These operations change and read who is in a room, and list the rooms."""

from typing import Annotated, ClassVar

from cosd.protocol.offers import CommandList
from cosd.protocol.operation import Audience, Operation, Role, doc, operation
from cosd.protocol.views import Invited, Joined, MemberView, Place, RoomStatus

from .messages import FileKeys, PassedFiles

MemberName = Annotated[str, doc("A member's exact name, or its id.")]
NewName = Annotated[str, doc("A name has up to 64 characters, without white space or @.")]
RoleText = Annotated[str, doc("Its job in up to 30 characters, which everyone sees.")]
Instructions = Annotated[str, doc("Standing instructions, which only this member sees.")]
Preset = Annotated[str | None, doc("A bundle of instructions, mode and tools that the owner set up.")]
OwnWorktree = Annotated[
    bool | None, doc("Give it its own git worktree and branch. By default, as the room is set.")
]
Environment = Annotated[
    dict[str, str] | None, doc("The member's environment. Kept in memory, never in the journal.")
]


@operation("room.invite", Role.OWNER, Role.MEMBER)
class Invite(Operation[Invited], frozen=True):
    """Add a member and start it. The first one invited becomes the coordinator.

    Give at most one of `agent`, `acp` and `command`; with none, the name is the agent.
    """

    name: NewName
    agent: Annotated[str | None, doc("Run this built-in or configured agent.")] = None
    acp: Annotated[tuple[str, ...] | None, doc("Run the ACP program with this command line.")] = None
    command: Annotated[tuple[str, ...] | None, doc("Run this command line once in each round.")] = None
    role: RoleText = ""
    instructions: Instructions = ""
    cwd: Annotated[
        str | None, doc("Run the member in this absolute folder. The default is the room's folder.")
    ] = None
    model: str | None = None
    effort: str | None = None
    mode: Annotated[str | None, doc("Choose a permission mode, by the agent's own name for it.")] = None
    task: Annotated[str | None, doc("Send the member this first message at once.")] = None
    guest: Annotated[
        bool, doc("A guest never becomes the coordinator, and leaves when its work is done.")
    ] = False
    env: Environment = None
    preset: Preset = None
    worktree: OwnWorktree = None
    branch: Annotated[str | None, doc("Name the worktree's new branch. The default is cosd/NAME.")] = None
    setup: Annotated[
        str | None, doc("Run this command once in the worktree. The default is the room's `setup_command`.")
    ] = None
    on: Annotated[
        str | None, doc("Run the member on ssh://HOST or ray://ADDRESS. `cwd` is then a folder there.")
    ] = None
    cpus: (
        Annotated[
            float, doc("Have Ray reserve this many CPUs for the member. The default is 1.", ge=0, le=10_000)
        ]
        | None
    ) = None
    memory: (
        Annotated[int, doc("Have Ray reserve this many bytes of memory for the member.", ge=1, le=2**50)]
        | None
    ) = None
    labels: Annotated[
        dict[str, str], doc("Run the member on a Ray node that matches this label selector.", max_length=64)
    ] = {}
    files: FileKeys = ()


@operation("room.recruit", Role.MEMBER, tool="room_invite", offered=Audience.COORDINATOR)
class Recruit(Operation[Invited], frozen=True):
    """Bring another agent into this room as a new member. Only the coordinator may.

    It works in your folder and starts with no knowledge of your conversation. Give it a `task`
    to put it to work at once: its reply comes back to you as a report, so end your turn.
    """

    agent: Annotated[
        str, doc("claude, codex, gemini, opencode, copilot, qwen, kilo, vibe, or one the owner set up.")
    ]
    name: Annotated[str | None, doc("A unique name without spaces. By default, the agent's.")] = None
    role: RoleText = ""
    instructions: Instructions = ""
    model: Annotated[str | None, doc("Leave it out unless the owner named one.")] = None
    effort: Annotated[str | None, doc("Leave it out unless the owner named one.")] = None
    task: Annotated[str | None, doc("Its first task, complete enough to act on.")] = None
    preset: Preset = None
    worktree: OwnWorktree = None
    files: PassedFiles = ()


@operation("room.join", Role.OWNER)
class Join(Operation[Joined], frozen=True):
    """Act as a `client` member, and add that member if necessary. `Client.join` sends this operation."""

    name: NewName
    role: RoleText = ""


@operation("room.update", Role.OWNER)
class Update(Operation[MemberView], frozen=True):
    """Change a member. An omitted field keeps its value, and an empty string clears the field.

    A model, effort or mode is checked against what the agent offers. The result's `settings_due` says when
    the change is in force, and `refusal` later says if the agent has refused it.
    """

    member: MemberName
    name: str | None = None
    role: str | None = None
    instructions: str | None = None
    model: str | None = None
    effort: str | None = None
    mode: str | None = None
    cwd: Annotated[str | None, doc("The folder can be changed only before the member's first round.")] = None
    env: Environment = None
    revoke: Annotated[
        tuple[str, ...], doc("Take back the grants with these ids, or `all`.", max_length=200)
    ] = ()


@operation(
    "room.remove", Role.OWNER, Role.MEMBER, essential=True, tool="room_remove", offered=Audience.COORDINATOR
)
class Remove(Operation[MemberView], frozen=True):
    """Cancel a member's work and end its processes. It is `removed` once they are gone.

    The coordinator may remove only members that it invited. A worktree and its branch are kept.
    """

    ALIASES: ClassVar = {"name": "member"}

    member: MemberName


@operation("room.restore", Role.OWNER)
class Restore(Operation[MemberView], frozen=True):
    """Bring a removed member back, with the same id and agent conversation."""

    member: MemberName
    env: Environment = None


@operation("room.reset", Role.OWNER)
class Reset(Operation[MemberView], frozen=True):
    """Give a member a fresh conversation from its next round on. It keeps its settings and its open work."""

    member: MemberName
    now: Annotated[bool, doc("Interrupt a running round, and begin it again in the fresh conversation.")] = (
        False
    )


@operation("room.commands", Role.OWNER, read=True)
class ListCommands(Operation[CommandList], frozen=True):
    """List the commands that a member's agent last announced, with `clear`, in order of their names."""

    member: Annotated[
        str | None, doc("A member's exact name, or its id. The default is the coordinator.")
    ] = None


@operation("room.member", Role.OWNER, Role.MEMBER, read=True)
class GetMember(Operation[MemberView], frozen=True):
    """Return one member. A removed member can be found by its id."""

    member: MemberName


@operation("room.status", Role.OWNER, Role.MEMBER, read=True)
class GetStatus(Operation[RoomStatus], frozen=True):
    """Return the room's status: who works on what, and what waits for the owner."""


@operation("rooms.list", Role.OWNER, read=True)
class ListRooms(Operation[tuple[Place, ...]], frozen=True):
    """List the rooms that have been written to."""

    closed: Annotated[bool, doc("Include closed rooms.")] = False


@operation("rooms.open", Role.OWNER)
class OpenRoom(Operation[Place], frozen=True):
    """Return the room with this name, or this absolute folder's default room, creating it if necessary."""

    room: str
