"""Adds to a room's commands the facts that its pure rules cannot find out for themselves.

These facts come from the disk, the configuration, the event store and other actors. A handler usually
returns an internal operation that carries them: `Invite` becomes `AddMember`, and `Edit` becomes `Revise`.
"""

import logging
from typing import Any

from msgspec.structs import replace

from cosd.actors.runtime.actor import Request, Services
from cosd.actors.runtime.coroutines import call, try_call
from cosd.actors.runtime.event_store import EventStore
from cosd.actors.runtime.lookups import LookUp, Prepare
from cosd.protocol import addresses
from cosd.protocol.attachments import Attachment
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.room import MessageSent
from cosd.protocol.operation import Operation, Role
from cosd.protocol.ops.branches.pulls import OpenPull, RefreshPulls, SayIssue
from cosd.protocol.ops.branches.reviews import AddComment, Comment
from cosd.protocol.ops.chief import Install, StartMember
from cosd.protocol.ops.control import Edit
from cosd.protocol.ops.helping import AskForHelp
from cosd.protocol.ops.internal import AddMember, FindMention, Revise, SayAdvised, SeekHelp
from cosd.protocol.ops.messages import Say, SendMessage
from cosd.protocol.ops.relocation import Relocate
from cosd.protocol.ops.roster import Invite, Recruit, Restore, Update
from cosd.protocol.ops.sessions import Lend, LendFound, LinkFound, LinkSession
from cosd.protocol.sessions import ExternalSession
from cosd.protocol.values import Advice
from cosd.protocol.views import Invited, MemberView, Place
from cosd.rules import sessions
from cosd.rules.decisions import Context
from cosd.rules.dispatch import Handlers
from cosd.rules.room.core.commands import messages, roster
from cosd.rules.room.core.model.members import Member, needs_this_disk
from cosd.rules.room.core.model.message_ids import message_number, no_message
from cosd.rules.room.core.model.room_state import Room
from cosd.rules.room.features.help import mentions, targets
from cosd.rules.room.features.help.state import HelpState
from cosd.rules.room.features.review import commands as review
from cosd.system.content.attachment_store import AttachmentStore
from cosd.system.git import relocation
from cosd.system.launchers.member_dir import ConversationNotes, MemberDir
from cosd.system.process import environment, tree

from . import files, invitations, issues
from .invitations import Reservation

log = logging.getLogger(__name__)

LOOKUPS = Handlers["CommandPreparer", [Room, Context], LookUp[Room]]()
"""These commands may have to wait for another actor. A handler returns the function that prepares them."""

PREPARERS = Handlers["CommandPreparer", [Room, Context], Operation[Any]]()
"""These commands need facts that are there at once. A handler returns the command that the rules get."""


class CommandPreparer:
    """Does the work of `look_up`, `prepare` and `decided` for one room's actor."""

    def __init__(self, services: Services, place: Place, event_store: EventStore[Room]) -> None:
        self._services = services
        self._name = place.name
        self._event_store = event_store
        self._variables: dict[str, str] | None = None
        """The environment of the member that the current command is about. It is never journaled."""
        self._store = AttachmentStore(services.home)
        self._files: tuple[Attachment, ...] = ()
        """The current command attaches these files."""

    @property
    def _folder(self) -> str | None:
        return self._services.projections.rooms[self._name].folder

    def look_up(self, room: Room, request: Request, context: Context) -> LookUp[Room]:
        if type(request.op) in LOOKUPS:
            return LOOKUPS(self, request.op, room, context)
        return self.prepare

    def prepare(self, room: Room, request: Request, context: Context) -> Operation[Any]:
        self._variables = None
        self._files = ()
        if type(request.op) in PREPARERS:
            return PREPARERS(self, request.op, room, context)
        return request.op

    def decided(self, result: Any) -> None:
        """Keep the member's environment for its launches, now that the rules have accepted the command."""
        if self._variables is not None and isinstance(result, Invited | MemberView):
            self._services.launcher.environments.set_for_member(result.id, self._variables)
        if self._files:
            self._store.note_sent((file.id for file in self._files), self._services.clock.now().wall)
            self._files = ()

    # Messages

    @LOOKUPS.on(Say)
    def _say(self, op: Say, room: Room, context: Context) -> LookUp[Room]:
        if context.advisor and context.caller.role is Role.OWNER:
            return self._ask_advisor(op, room, context)
        return self.prepare

    async def _ask_advisor(self, op: Say, room: Room, context: Context) -> Prepare[Room]:
        """Ask the advisor which task a message of the owner's belongs to, if that is an open question."""
        question = messages.question_for_advisor(room, op, context)
        if question is None:
            return self.prepare
        answer = await try_call(addresses.EFFECTS, question)
        advice = Advice(None, answer.message) if isinstance(answer, CosdError) else answer
        return lambda *_: self._with_files(op, advice)

    @PREPARERS.on(Say)
    def _say_without_advice(self, op: Say, room: Room, context: Context) -> Say | SayAdvised:
        return self._with_files(op, None) if op.files else op

    def _with_files(self, op: Say, advice: Advice | None) -> SayAdvised:
        self._files = files.uploaded(self._store, op.files)
        return SayAdvised(op, advice, self._files)

    @PREPARERS.on(SendMessage)
    def _send(self, op: SendMessage, room: Room, context: Context) -> SendMessage:
        self._files = files.passed_on(self._store, room, context.caller, op.files)
        return op

    @PREPARERS.on(Edit)
    def _edit(self, op: Edit, room: Room, context: Context) -> Revise:
        """Find the original message, which is only in the event store once its deliveries have ended."""
        version = message_number(room, op.message)
        if message := room.messages.get(f"m{version}"):
            return Revise(message, op.text)
        for record in self._event_store.between(version, version):
            if isinstance(record.event, MessageSent):
                return Revise(record.event.message, op.text)
        raise no_message(op.message)

    # Review

    @LOOKUPS.on(Comment)
    def _comment(self, op: Comment, room: Room, context: Context) -> LookUp[Room]:
        return self.prepare if op.id else self._find_line(op, room, context)

    async def _find_line(self, op: Comment, room: Room, context: Context) -> Prepare[Room]:
        """Have git find the line of a new comment. The room goes on meanwhile."""
        search, task = review.line_to_find(room, op, context)
        anchor = await call(addresses.EFFECTS, search)
        return lambda *_: AddComment(op, search.member, task, anchor)

    # Pull requests

    @LOOKUPS.on(SayIssue)
    async def _say_issue(self, op: SayIssue, room: Room, context: Context) -> Prepare[Room]:
        attached = files.uploaded(self._store, op.files)
        start = await issues.read(self._services, room, op, context)

        def prepare(room: Room, request: Request, context: Context) -> Operation[Any]:
            self._variables, self._files = None, attached
            return replace(start, files=attached)

        return prepare

    @PREPARERS.on(OpenPull)
    def _open_pull(self, op: OpenPull, room: Room, context: Context) -> OpenPull:
        issues.keep_tokens(self._services, room, op.env, context)
        return op

    @PREPARERS.on(RefreshPulls)
    def _refresh_pulls(self, op: RefreshPulls, room: Room, context: Context) -> RefreshPulls:
        issues.keep_tokens(self._services, room, op.env, context)
        return op

    # Adding and changing members

    @LOOKUPS.on(Invite)
    def _on_invite(self, op: Invite, room: Room, context: Context) -> LookUp[Room]:
        return self._invite(op, room, context)

    async def _invite(
        self, op: Invite, room: Room, context: Context, passed: tuple[str, ...] = ()
    ) -> Prepare[Room]:
        inviter = roster.check_inviter(room, context)
        attached = files.uploaded(self._store, op.files) + files.passed_on(
            self._store, room, context.caller, passed
        )
        reservation = None
        if wanted := invitations.worktree_request(op, inviter, self._folder, room.settings(context)):
            # These checks come first, so that an invitation which is refused reserves nothing.
            roster.check_can_add(room, op.name)
            invitations.resolve(self._services, op, inviter, self._folder)
            env = invitations.environment_for(self._services, op, inviter)
            reservation = await try_call(addresses.EFFECTS, replace(wanted, env=env))

        def prepare(room: Room, request: Request, context: Context) -> AddMember:
            inviter = roster.check_inviter(room, context)
            self._variables = invitations.environment_for(self._services, op, inviter)
            self._files = attached
            return replace(self._enrolment(op, inviter, reservation, room, context), files=attached)

        return prepare

    @LOOKUPS.on(Recruit)
    def _recruit(self, op: Recruit, room: Room, context: Context) -> LookUp[Room]:
        return self._invite(invitations.from_recruit(op), room, context, op.files)

    @LOOKUPS.on(StartMember)
    async def _start_member(self, op: StartMember, room: Room, context: Context) -> Prepare[Room]:
        invite = invitations.from_start_action(op)
        reservation = None
        if wanted := invitations.worktree_request(invite, None, self._folder, room.settings(context)):
            roster.check_can_add(room, invite.name)
            reservation = await try_call(addresses.EFFECTS, wanted)

        def prepare(room: Room, request: Request, context: Context) -> StartMember:
            self._variables = self._services.launcher.environments.take_for_action(op.action)
            enrol = self._enrolment(replace(invite, env=self._variables), None, reservation, room, context)
            return replace(op, launch=enrol.launch)

        return prepare

    def _enrolment(
        self, invite: Invite, inviter: Member | None, reservation: Reservation, room: Room, context: Context
    ) -> AddMember:
        enrol = invitations.resolve(self._services, invite, inviter, self._folder)
        return invitations.with_worktree(enrol, invite, reservation, room.settings(context))

    @PREPARERS.on(Install)
    def _install_chief(self, op: Install, room: Room, context: Context) -> Install:
        self._variables = self._services.launcher.environments.take_for_claim(op.claim)
        return op

    @PREPARERS.on(Update)
    def _update(self, op: Update, room: Room, context: Context) -> Update:
        if op.cwd is not None:
            invitations.check_folder(op.cwd, is_remote=bool(room.member(op.member).launch.on))
        if op.env is not None:
            self._variables = environment.for_member(op.env)
        return replace(op, env=self._variables)

    @PREPARERS.on(Restore)
    def _restore(self, op: Restore, room: Room, context: Context) -> Restore:
        if op.env is not None:
            self._variables = environment.for_member(op.env)
        return replace(op, env=self._variables)

    @PREPARERS.on(Lend)
    def _lend(self, op: Lend, room: Room, context: Context) -> LendFound:
        """Find the member's conversation, and the process for whose lifetime the loan lasts."""
        member = room.member(op.member)
        if member.launch.on:
            raise needs_this_disk(member, "Opening its conversation")
        folder = MemberDir(self._services.home, member.id)
        if not member.loan:
            folder.follow_ui()
        is_reset = (folder.notes.read() or ConversationNotes()).resets != member.launch.resets
        conversation = None if is_reset else folder.conversation.read()
        holder = tree.identify(context.caller.pid)
        if holder is None:
            raise CosdError(Code.INVALID, "The daemon cannot see this process. Run it on the same machine.")
        if conversation is None or not member.rounds:
            raise CosdError(
                Code.CONFLICT, f"{member.name} has no conversation to open yet. Send it a message first."
            )
        return LendFound(member.id, conversation.session, holder)

    # Folders

    @PREPARERS.on(Relocate)
    def _relocate(self, op: Relocate, room: Room, context: Context) -> Relocate:
        """Mend the worktrees first, since the members are launched again in them."""
        try:
            relocation.reconnect_worktrees(self._services.home, op.origin, op.folder)
        except OSError as error:  # A member whose worktree cannot be used says so when it is launched.
            log.warning("The worktrees in %s cannot be reconnected: %s", op.folder, error)
        return op

    # Help from other rooms and sessions

    @PREPARERS.on(LinkSession)
    def _link_session(self, op: LinkSession, room: Room, context: Context) -> LinkFound:
        return LinkFound(op, self._external_sessions())

    @LOOKUPS.on(AskForHelp)
    async def _ask_for_help(self, op: AskForHelp, room: Room, context: Context) -> Prepare[Room]:
        """Find out whether the owner has named the target. The room goes on while its history is searched."""
        places = self._services.projections.places()
        external = self._external_sessions()
        mentioned = False
        if not op.help:  # A follow-up goes to the target of its thread.
            target = targets.find_target(room, op.session or "", places, external)
            search = FindMention(mentions.names_for(room, target))
            is_allowed = target.to in HelpState.of(room).allowed_targets
            mentioned = is_allowed or await call(addresses.room(room.name), search)
        return lambda *_: SeekHelp(op, places, mentioned, external)

    def _external_sessions(self) -> tuple[ExternalSession, ...]:
        return sessions.external_sessions(self._services.projections.sessions.copy().values())
