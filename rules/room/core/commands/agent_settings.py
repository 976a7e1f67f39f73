"""Checks the model, effort and mode that the owner chooses, and works out which grants a change ends."""

from typing import NamedTuple

from msgspec.structs import replace

from cosd.protocol import offers
from cosd.protocol.agents.builtin import built_in
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.events.agent_settings import AgentSettingsChosen, GrantsDropped
from cosd.protocol.offers import SETTINGS, Grant, Setting
from cosd.protocol.ops.roster import Update
from cosd.protocol.values import Launch, MemberKind
from cosd.rules.decisions import Decision
from cosd.rules.room.core.model.members import Member


class SettingsChange(NamedTuple):
    values: dict[Setting, str | None]
    """These are the new values, in the agent's own spelling. None clears a setting."""
    before: dict[Setting, str | None]
    dropped: list[Grant]

    def applied_to(self, launch: Launch) -> Launch:
        return replace(launch, **{str(setting): value for setting, value in self.values.items()})

    def needs_relaunch(self, member: Member) -> bool:
        """An agent remembers an `always` for as long as its process runs, and cannot be told to forget it."""
        if any(grant.digest for grant in self.dropped):
            return True
        is_changed = self.values != self.before or self.dropped
        return bool(is_changed) and not member.choices.adjustable


def check(member: Member, op: Update) -> SettingsChange:
    """Return what an update does to the settings and grants, or refuse it."""
    given = {each: typed.strip() for each in SETTINGS if (typed := getattr(op, each)) is not None}
    values = {each: _checked(member, each, typed, "model" in given) for each, typed in given.items()}
    ended = _revoked(member, op.revoke)
    if "mode" in values:
        keeps_calls = _is_no_narrower(member, values["mode"])
        ended |= {grant.id for grant in member.choices.grants if _ends_with_a_mode(grant, keeps_calls)}
    before = {each: getattr(member.launch, each) for each in values}
    return SettingsChange(values, before, [grant for grant in member.choices.grants if grant.id in ended])


def record(member: Member, change: SettingsChange) -> Decision[None]:
    """Have the bridge apply a change. Even an unchanged value counts, since the agent may have left it."""
    if change.dropped:
        yield GrantsDropped(member.who, tuple(grant.id for grant in change.dropped))
    if change.values and member.launch.kind is MemberKind.ACP:
        model = change.values.get("model")
        is_listed = model and member.offer and offers.find_value(model, member.offer.models)
        # Some agents add any name that they are given to their list.
        is_repeated = model == change.before.get("model") and member.choices.unproven_after is not None
        yield AgentSettingsChosen(member.id, change.before, bool(model and (is_repeated or not is_listed)))


def check_size(values: list[str | None], options: dict[str, str]) -> None:
    """Refuse settings that a bridge reports, if they are over the limits."""
    if any(len(each or "") > offers.NAME_CHARS for each in (*values, *options, *options.values())):
        raise CosdError(Code.TOO_LARGE, f"Name a setting in at most {offers.NAME_CHARS} characters.")
    if len(options) > offers.OPTIONS:
        raise CosdError(Code.TOO_LARGE, f"Report at most {offers.OPTIONS} options.")


def _checked(member: Member, setting: Setting, typed: str, changes_model: bool) -> str | None:
    """Return the value to store. The bridge has the last word on what cannot be checked here."""
    if not typed:
        return None
    if len(typed) > offers.NAME_CHARS or not typed.isprintable():
        raise CosdError(
            Code.INVALID, f"Give the {setting} as one line of at most {offers.NAME_CHARS} characters."
        )
    if member.offer is None:
        return typed
    offered = member.offer.values(setting)
    if found := offers.find_value(typed, offered):
        return found
    if setting == "model" or (setting == "effort" and changes_model):
        return typed  # An agent may take more models than it lists, and each model has its own efforts.
    raise CosdError(Code.INVALID, f"{member.name} {offers.describe_miss(setting, typed, offered)}.")


def _revoked(member: Member, ids: tuple[str, ...]) -> set[str]:
    held = [grant.id for grant in member.choices.grants]
    wanted = {each.strip().lower() for each in ids}
    if unknown := sorted(wanted - {*held, "all"}):
        raise CosdError(
            Code.NOT_FOUND,
            f'{member.name} has no grant "{unknown[0][:80]}". Its grants: {", ".join(held) or "none"}.',
        )
    if "all" in wanted:
        wanted |= {grant.id for grant in member.choices.grants if not _switches_off(grant)}
    return wanted - {"all"}


def _ends_with_a_mode(grant: Grant, keeps_calls: bool) -> bool:
    if grant.option:
        return grant.option.is_like_a_mode and not _switches_off(grant)
    return bool(grant.mode) or not keeps_calls


def _switches_off(grant: Grant) -> bool:
    """To end such a grant would switch on what the agent has by default, so it ends only by its id."""
    return grant.option is not None and grant.option.value == offers.OFF


def _is_no_narrower(member: Member, mode: str | None) -> bool:
    """Return whether a new mode is known to allow all that the present mode allows."""
    reported = member.in_force.mode if member.in_force else None
    present = member.choices.granted_mode or member.launch.mode or reported
    return mode == present or offers.is_narrower(built_in(member.launch.agent or ""), present, mode)
