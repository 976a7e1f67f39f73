"""Finds what a round has changed in a session's settings that the room must keep.

`command` is the owner's command that the round was for. It is empty for any other round, and for one that
has called a tool, since the model may then have made the change.
"""

from cosd.protocol import offers
from cosd.protocol.offers import SETTINGS, AgentSettings, ChangedOption
from cosd.protocol.orders import SettingsOrder

from .selectors import SessionSelectors


def settings_changed_by(command: str, before: AgentSettings, selectors: SessionSelectors) -> AgentSettings:
    if not command:
        return AgentSettings()
    now = {each: getattr(selectors.current, each) for each in SETTINGS}
    changed = {str(each): value for each, value in now.items() if value and value != getattr(before, each)}
    if "model" in changed:
        changed.pop("effort", None)  # The effort has only followed the model.
    # Claude Code obeys this command, but does not report the new effort.
    name, _, typed = command.partition(" ")
    if name == "/effort" and (effort := offers.find_value(typed.strip(), selectors.offered("effort"))):
        changed["effort"] = effort
    return AgentSettings(**changed)


def options_changed(
    command: str,
    before: AgentSettings,
    selectors: SessionSelectors,
    usual: dict[str, str],
    order: SettingsOrder,
) -> tuple[ChangedOption, ...]:
    """Only a command sets an option, but any round may put one back, as the approval of a plan does."""
    changed = []
    for option, selector in selectors.others.items():
        if selector.current == before.options.get(option, selector.current):
            continue
        if selector.current == usual.get(option):
            if option in order.options:
                changed.append(ChangedOption(option, ""))
        elif command:
            changed.append(ChangedOption(option, selector.current, selector.is_like_a_mode))
    return tuple(changed)


def describe(before: AgentSettings, now: AgentSettings) -> str:
    old, new = ({name: getattr(each, name) for name in SETTINGS} | each.options for each in (before, now))
    changed = {name: value for name, value in new.items() if value and value != old.get(name)}
    return " ".join(f"Its {name} is now {offers.short_name(value)}." for name, value in changed.items())
