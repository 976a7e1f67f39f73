"""Outside sessions that stay on a room's member list, as a shortcut for asking them."""

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.ops.sessions import LinkFound
from cosd.protocol.sessions import ExternalSession
from cosd.protocol.values import COSD, Ask, AskKind
from cosd.protocol.views import RoomStatus, Time
from cosd.rules.asks import Choice
from cosd.rules.decisions import Context, Decision
from cosd.rules.names import is_called, title_as_data
from cosd.rules.room.core.model import asking
from cosd.rules.room.core.model.feature import RoomCommands, RoomEvents, nobody
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.core.views import status

from . import targets
from .events import LinkHintsEnded, SessionLinked
from .state import HelpState, reply_counts

ANSWERS_BEFORE_THE_HINT = 3

EVENTS = RoomEvents()
COMMANDS = RoomCommands()


@COMMANDS.on(LinkFound)
def set_link(room: Room, op: LinkFound, context: Context) -> Decision[RoomStatus]:
    """Link or unlink a session, and close any suggestion to link it."""
    session_id, title = _find_session(room, op)
    if op.link.linked and len(HelpState.of(room).links) >= limits.MEMBERS:
        raise CosdError(Code.TOO_LARGE, f"A room has {limits.MEMBERS} links at most. Unlink one.")
    yield SessionLinked(session_id, title if op.link.linked else None)
    yield from asking.retire_asks(
        room,
        lambda ask: ask.kind is AskKind.LINK_HINT and ask.subject.startswith(f"{session_id} "),
        "you decided",
    )
    return status.room_status(room, context)


def _find_session(room: Room, op: LinkFound) -> tuple[str, str]:
    """Return the id and the title of the one session that the typed id, alias or title fits, or refuse."""
    if op.link.linked:
        titles = {
            session.id: session.title for session in op.outsiders if not targets.is_member(room, session)
        }
        if_unknown = "is no live, hooked session outside this room"
    else:
        titles = HelpState.of(room).links
        if_unknown = "is not linked"
    aliases = {session.alias: session.id for session in op.outsiders if session.alias}
    typed = aliases.get(op.link.session, op.link.session)
    found = [typed] if typed in titles else [id_ for id_, title in titles.items() if is_called(title, typed)]
    if len(found) == 1:
        return found[0], titles[found[0]]
    listed = ", ".join(f"{id_} ({title_as_data(titles[id_])})" for id_ in found or titles) or "none"
    if found:
        raise CosdError(Code.INVALID, f'"{typed[:80]}" fits several. Choose from: {listed}.')
    raise CosdError(Code.NOT_FOUND, f'"{typed[:80]}" {if_unknown}. Choose from: {listed}.')


def suggest_link(room: Room, session: ExternalSession, context: Context) -> Decision[None]:
    """Offer the owner, once, to link a session that keeps answering this room."""
    state = HelpState.of(room)
    if not state.suggests_links or session.id in state.links:
        return
    if reply_counts(room)[session.id] == ANSWERS_BEFORE_THE_HINT:
        text = (
            f"The session {title_as_data(session.title)} has answered this room three times. Keep it on "
            "the member list?"
        )
        options = {"yes": "link it", "no": "not this one", "never": "suggest no link in this room again"}
        yield asking.raise_ask(
            room, context, AskKind.LINK_HINT, COSD, text, options, subject=f"{session.id} {session.title}"
        )


def answer_hint(room: Room, ask: Ask, choice: Choice, context: Context) -> Decision[str]:
    ending = "linked" if choice.option == "yes" else "dismissed"
    yield asking.answered(ask, choice, ending)
    if choice.option == "yes":
        session_id, _, title = ask.subject.partition(" ")
        yield SessionLinked(session_id, title)
    elif choice.option == "never":
        yield LinkHintsEnded()
    return ending


@EVENTS.on(SessionLinked, affects=nobody)
def _session_linked(room: Room, event: SessionLinked, at: Time) -> None:
    if event.title is None:
        del HelpState.of(room).links[event.session]
    else:
        HelpState.of(room).links[event.session] = event.title


@EVENTS.on(LinkHintsEnded, affects=nobody)
def _hints_ended(room: Room, event: LinkHintsEnded, at: Time) -> None:
    HelpState.of(room).suggests_links = False
