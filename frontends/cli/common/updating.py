"""Sends `cos update`, waits for the agent's verdict, and says what is in force."""

import shlex

from msgspec.structs import replace

from cosd.frontends.display import agent_settings, plain
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.offers import SETTINGS, Setting, short_name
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
        unchanged = {each: None for each in SETTINGS if getattr(member, each) == getattr(before, each)}
        rest = _effects(replace(asked, **unchanged), before, member)
        raise CosdError(Code.INVALID, plain.line(" ".join([member.refusal, *rest])))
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
    said = [_setting(each, before, member) for each in SETTINGS if getattr(asked, each) is not None]
    listed = [each.value for each in before.offer.models] if before.offer else None
    if asked.model and member.model and listed is not None and member.model not in listed:
        doubt = "That model is not on its list." if listed else "Its agent lists no models."
        said.append(f"{doubt} If the vendor rejects it, cosd goes back to the last one.")
    if ended := [grant for grant in before.grants if grant not in member.grants]:
        when = f" {agent_settings.WHEN[member.settings_due]}" if member.settings_due else ""
        said.append(f"Taken back{when}: {'; '.join(map(agent_settings.grant, ended))}.")
    elif asked.revoke:
        said.append("It had no grants to take back." if member.grants else "It had no grants.")
    if asked.revoke or asked.mode is not None:
        said += _remaining_options(member)
    if "all" in asked.revoke and (agent := built_in(member.agent or "")) and agent.saved_grants:
        said.append(f"Anything that you allowed for good stays in the agent's own {agent.saved_grants}")
    return said


def _setting(setting: Setting, before: MemberView, member: MemberView) -> str:
    chosen, reported = getattr(member, setting), getattr(agent_settings.in_force(member), setting)
    offered = [each.value for each in member.offer.values(setting)] if member.offer else []
    reset = f"`cos reset {shlex.quote(member.name)}`"
    if member.settings_due and not (chosen and member.in_force and chosen == reported and member.round):
        when = agent_settings.WHEN[member.settings_due]
        return f"Its {setting} will be {short_name(chosen or 'the default')} {when}."
    if chosen in offered and reported and reported != chosen:
        return (
            f"Its agent keeps the {setting} {short_name(reported)} in this conversation. "
            f"{reset} begins one with {short_name(chosen)}."
        )
    # Codex cannot go back to a model from its own settings that it does not list.
    if setting == "model" and not chosen and reported and reported == before.model:
        return f"Its model is still {reported}. If that is not its default, {reset} brings the default back."
    return f"Its {setting} is now {short_name(reported or chosen or 'the default')}."


def _remaining_options(member: MemberView) -> list[str]:
    present = agent_settings.in_force(member)
    if not present.options or member.settings_due:
        return []
    if any(grant.option for grant in member.grants):
        return [f"It still has {agent_settings.options(present)}."]
    mode = short_name(present.mode or "")
    return [f"It has {agent_settings.options(present)} for as long as its mode is {mode}."]
