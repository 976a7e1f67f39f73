"""This module names the addresses of the daemon's actors.

An address is `KIND` for an actor of which there is one, and `KIND/NAME` for a room or a member. The
journal stores addresses, as the names of streams and in outbox messages, so these strings never change.
"""

from typing import NewType

Address = NewType("Address", str)

ACTIVATOR = Address("activator")
CHAT_FOLDERS = Address("folders")
CHAT_STORE = Address("chats")
CHIEF_GUARD = Address("chief")
DAEMON = Address("daemon")
EFFECTS = Address("effects")
ERASER = Address("eraser")
ESCALATOR = Address("escalator")
HELP_BROKER = Address("help")
INBOX = Address("inbox")
INCIDENTS = Address("incidents")
KEEPER = Address("work")
ROOM_DISPATCHER = Address("rooms")
SEARCHER = Address("search")
SESSIONS = Address("sessions")
TERMINALS = Address("terminals")
TIMEOUT_WATCHER = Address("timeouts")

ROOM_KIND = "room"
MEMBER_KIND = "member"


def room(name: str) -> Address:
    return Address(f"{ROOM_KIND}/{name}")


def member(member_id: str) -> Address:
    return Address(f"{MEMBER_KIND}/{member_id}")


def kind_of(address: str) -> str:
    """Return the part of an address that says which class of actor has it."""
    return address.partition("/")[0]


def name_of(address: str) -> str:
    """Return the room's name or the member's id in an address. Other addresses give an empty string."""
    return address.partition("/")[2]
