"""This module words a member's model, mode, context use and grants, as plain strings."""

import shlex

from cosd.protocol.offers import SETTINGS, AgentSettings, Grant, OfferedValue, SettingsDue, short_name
from cosd.protocol.values import ContextUse
from cosd.protocol.views import MemberView

from . import plain

WHEN: dict[SettingsDue, str] = {
    "soon": "as soon as its agent confirms it",
    "next-round": "from its next round",
    "next-start": "when its agent next starts",
}
"""Each of these ends the sentence "The change is in force ..."."""


def in_force(member: MemberView) -> AgentSettings:
    """Return what the agent has reported. An agent that reports nothing has what the owner chose."""
    return member.in_force or AgentSettings(member.model, member.effort, member.mode)


def model(member: MemberView) -> str:
    settings = in_force(member)
    effort = f"({settings.effort})" if settings.effort not in (None, "default") else ""
    return plain.line(f"{settings.model or ''} {effort}")


def mode(member: MemberView) -> str:
    """Return the mode, with any other options that have unusual values."""
    settings = in_force(member)
    return plain.line(
        f"{short_name(settings.mode or '')} {f'({options(settings)})' if settings.options else ''}"
    )


def options(settings: AgentSettings) -> str:
    return ", ".join(f"{name} {value}" for name, value in settings.options.items())


def context(use: ContextUse | None) -> str:
    if use is None:
        return ""
    return f"{use.used:,} of {use.size:,} ({use.used / use.size:.0%})" if use.size else f"{use.used:,}"


def brief(member: MemberView) -> str:
    """Return a few words for a toolbar."""
    use = member.context
    share = f"{use.used / use.size:.0%} of context" if use and use.size else ""
    named = {"model": model(member), "mode": mode(member)}
    return " · ".join(filter(None, [*(f"{name} {value}" for name, value in named.items() if value), share]))


def notes(member: MemberView) -> str:
    due = f"changes {WHEN[member.settings_due]}" if member.settings_due else ""
    return ", ".join(filter(None, [plain.count(len(member.grants), "grant") if member.grants else "", due]))


def details(member: MemberView, saved_grants: str) -> str:
    """Describe one member in full. `saved_grants` is where its agent stores grants of its own, if it does."""
    name = shlex.quote(member.name)
    lines = [f"{member.name}: {member.agent or member.kind}, {plain.state(member)}"]
    if member.context:
        lines.append(f"Context: {context(member.context)} tokens")
    for setting in SETTINGS:
        present, chosen = getattr(in_force(member), setting), getattr(member, setting)
        offered = member.offer.values(setting) if member.offer else ()
        if present or chosen or offered:
            differs = f" (you chose {short_name(chosen)})" if chosen and chosen != present else ""
            lines += ["", f"{setting.title()}: {short_name(present or 'not reported')}{differs}"]
            lines += _offered(offered, present)
    if others := options(in_force(member)):
        lines += ["", f"Other options: {others}"]
    if member.settings_due:
        lines += ["", f"The last change is in force {WHEN[member.settings_due]}."]
    if member.refusal:
        lines += ["", plain.line(member.refusal)]
    if member.grants:
        lines += ["", f"Granted for this conversation. `cos update {name} --revoke ID` takes one back."]
        lines += [f"  {each.id}  {grant(each)}" for each in member.grants]
    if saved_grants:
        lines += ["", f"What you allowed for good is in the agent's own {saved_grants}"]
    return plain.safe("\n".join(lines))


def grant(given: Grant) -> str:
    effect = f"mode {short_name(given.mode)}" if given.mode else given.title
    return plain.line(f'{effect}: you {"typed" if given.option else "answered"} "{given.answer}"')


def _offered(values: tuple[OfferedValue, ...], present: str | None) -> list[str]:
    width = min(max((len(short_name(each.value)) for each in values), default=0), 32)
    return [
        f"  {'*' if each.value == present else ' '} {short_name(each.value):{width}}  "
        f"{each.description or (each.label if each.label != each.value else '')}".rstrip()
        for each in values
    ]
