"""This module is how an operation is declared.

Validation, tool schemas and the reference all derive from the declaration.
"""

from collections.abc import Callable
from enum import Flag, StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from . import limits, wire
from .errors import Code, CosdError

R = TypeVar("R")

Count = Annotated[int, Meta(ge=0, le=limits.LARGEST_NUMBER)]
Number = Annotated[int, Meta(ge=1, le=limits.LARGEST_NUMBER)]
Seconds = Annotated[float, Meta(ge=0, le=limits.LARGEST_NUMBER)]


class Audience(Flag):
    """An audience is offered a tool, or one of its arguments. The rules still decide what a caller may do."""

    MEMBERS = auto()
    """This is every member of an ordinary room."""
    WORKTREE = auto()
    """These are the members that have a worktree."""
    COORDINATOR = auto()
    CHIEF = auto()


def doc(description: str, *, offered: Audience | None = None, **constraints: Any) -> Meta:
    """Describe a field, for the reference and for tool schemas.

    With `offered`, only that audience finds the field in its tool's schema.
    """
    return Meta(description=description, extra={"offered": offered} if offered else None, **constraints)


class Role(StrEnum):
    """A role says who is calling. The daemon works it out; it is never a field of the request."""

    OWNER = "owner"
    MEMBER = "member"
    SESSION = "session"
    """The caller is a hooked session that is in no room."""
    HOOK = "hook"
    BRIDGE = "bridge"
    CHANNEL = "channel"
    ACTOR = "actor"
    NOBODY = "nobody"
    """cosd runs the caller on a room's behalf, as it does a check command. It may call nothing."""


class Caller(Struct, frozen=True):
    role: Role
    id: str = ""
    """For a member or its bridge, this is the member's id. For an actor, it is the address."""
    room: str = ""
    epoch: int = 0
    pid: int = 0
    evidence: str = ""
    """This clause says why the daemon gave the caller its role. Refusals quote it."""
    session: str = ""
    """The caller belongs to this hooked session, which may or may not be a member."""
    is_remote: bool = False

    @property
    def is_console(self) -> bool:
        return self.role is Role.OWNER and bool(self.id)


class Spec(NamedTuple):
    """A spec holds what the `operation` decorator declared."""

    name: str
    actor: str
    """This kind of actor serves the operation."""
    callers: tuple[Role, ...]
    result: Any
    read: bool
    """The operation stores nothing, so it has no idempotency record and creates no room."""
    essential: bool
    """The operation ends or stops something, so it may use the disk's reserve."""
    consent: bool
    """The operation carries the owner's yes or no, for which strict mode demands a terminal."""
    tool: str | None
    """This is the operation's name as an MCP tool."""
    offered: Audience = Audience.MEMBERS
    """This audience finds the tool in its list."""


class Operation(Struct, Generic[R], frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An operation is a request whose result is an `R`.

    A field called `env` is a secret: it is never journaled, hashed or traced.
    """

    spec: ClassVar[Spec]

    if TYPE_CHECKING:

        def _types(self) -> tuple[Self, R]:
            """This exists only so that mypy can check a handler's result in `cosd.rules.dispatch`."""


OPERATIONS: dict[str, type[Operation[Any]]] = {}
"""This holds every declared operation by name. `cosd.protocol.ops.catalogue` imports them all."""

T = TypeVar("T", bound=type[Operation[Any]])


def operation(
    name: str,
    *callers: Role,
    actor: str | None = None,
    read: bool = False,
    essential: bool = False,
    consent: bool = False,
    tool: str | None = None,
    offered: Audience = Audience.MEMBERS,
) -> Callable[[T], T]:
    """Declare an operation. By default, the first part of its name says which actor serves it."""

    def declare(declared: T) -> T:
        (result,) = get_args(vars(declared)["__orig_bases__"][0])
        served_by = actor or name.partition(".")[0]
        declared.spec = Spec(name, served_by, callers, result, read, essential, consent, tool, offered)
        OPERATIONS[name] = declared
        return declared

    return declare


def arguments(op: Operation[Any]) -> wire.Json:
    args: wire.Json = msgspec.to_builtins(op)
    return args


def unknown_argument(op: Operation[Any], error: CosdError) -> str | None:
    """Return the argument that a daemon of an earlier release has refused as unknown, if there is one."""
    names = op.__struct_fields__ if error.code == Code.INVALID else ()
    return next((name for name in names if f"unknown field `{name}`. " in error.message), None)


def parse(name: str, args: Any) -> Operation[Any]:
    """Return the operation that a request names, with its arguments validated."""
    declared = OPERATIONS.get(name)
    if declared is None:
        raise CosdError(
            Code.UNKNOWN_OP,
            f'No operation is called "{name[:80]}". `cos call` lists them; '
            "after an upgrade, run `cos daemon restart`.",
        )
    try:
        op: Operation[Any] = msgspec.convert(args, declared)
    except msgspec.ValidationError as error:
        fields = ", ".join(declared.__struct_encode_fields__) or "none"
        raise CosdError(
            Code.INVALID,
            f"Bad arguments for {name}: {str(error)[:300]}. Its arguments are: {fields}.",
        ) from None
    return op
