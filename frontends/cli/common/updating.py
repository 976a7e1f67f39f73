"""Sends `cos update`, waits for the agent's verdict, and says what is in force."""

import shlex

from cosd.frontends.display import agent_settings, plain
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.offers import SETTINGS, short_name
from cosd.protocol.ops.roster import GetMember, Update
from cosd.protocol.values import MemberKind
from cosd.protocol.views import MemberView

from .command import Invocation

VERDICT_SECONDS = 60


def send_update(cos: Invocation, asked: Update) -> None:
    if not asked.revoke and all(getattr(asked, each) is None for each in SETTINGS):
        updated = cos.client.call(asked)
        cos.tell(updated, f"Updated {updated.name}.")
        return
    before = cos.client.call(GetMember(asked.member))
    cos.client.call(asked)
    member = _await_verdict(cos, before.id)
    if member.refusal and any(getattr(asked, each) is not None for each in SETTINGS):
        raise CosdError(Code.INVALID, plain.line(member.refusal))
    if member.trouble:
        raise CosdError(
            Code.FAILED, f"{member.name} is updated, but cannot run. {plain.safe(member.trouble)}"
        )
    cos.tell(member, " ".join([f"Updated {member.name}.", *map(plain.line, _effects(asked, before, member))]))


def _await_verdict(cos: Invocation, member_id: str) -> MemberView:
    def is_settled(member: MemberView) -> bool:
        return member.settings_due != "soon" or member.unreachable

    try:
        return cos.client.until(GetMember(member_id), is_settled, VERDICT_SECONDS)
    except CosdError as error:
        if error.code != Code.TIMEOUT:
            raise
        return cos.client.call(GetMember(member_id))


def _effects(asked: Update, before: MemberView, member: MemberView) -> list[str]:
    if member.kind is not MemberKind.ACP:
        return ["It is no ACP agent that cosd runs, so a model, effort or mode has no effect on it."]
    said = []
    present = agent_settings.in_force(member)
    for setting in (each for each in SETTINGS if getattr(asked, each) is not None):
        chosen, reported = getattr(member, setting), getattr(present, setting)
        offered = [each.value for each in member.offer.values(setting)] if member.offer else []
        if not member.settings_due and chosen in offered and reported and reported != chosen:
            said.append(
                f"Its agent keeps the {setting} {short_name(reported)} in this conversation. "
                f"`cos reset {shlex.quote(member.name)}` begins one with {short_name(chosen)}."
            )
        elif not member.settings_due or (chosen and member.in_force and chosen == reported and member.round):
            said.append(f"Its {setting} is now {short_name(reported or chosen or 'the default')}.")
        else:
            when = agent_settings.WHEN[member.settings_due]
            said.append(f"Its {setting} will be {short_name(chosen or 'the default')} {when}.")
    listed = before.offer.models if before.offer else ()
    if asked.model and listed and member.model not in [each.value for each in listed]:
        said.append(
            "That model is not on its list. If the vendor rejects it, cosd goes back to the last one."
        )
    if ended := [grant for grant in before.grants if grant not in member.grants]:
        when = f" {agent_settings.WHEN[member.settings_due]}" if member.settings_due else ""
        said.append(f"Taken back{when}: {'; '.join(map(agent_settings.grant, ended))}.")
    elif asked.revoke:
        said.append("It had no grants to take back." if member.grants else "It had no grants.")
    if present.options and not member.settings_due and (asked.revoke or asked.mode is not None):
        said.append(f"It still has {agent_settings.options(present)}.")
    return said
