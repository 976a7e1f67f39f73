"""The one place where a room's features are registered."""

from cosd.protocol.events import room as core_events

from . import features
from .core import declaration as core
from .core.model.features import Features, check_events_are_handled
from .features import (
    agent_choices,
    agent_reports,
    background_tasks,
    chats,
    erasures,
    moving,
    relocation,
    resets,
    usage_limits,
    watchdog,
)
from .features.budgets import declaration as budgets
from .features.claims import declaration as claims
from .features.help import declaration as help_threads
from .features.landing import declaration as landing
from .features.plan import declaration as plan
from .features.pulls import declaration as pulls
from .features.review import declaration as review

# The core calls hooks in this order, which is therefore also the order of the events that they yield.
FEATURES = Features(
    core.FEATURE,
    plan.FEATURE,
    help_threads.FEATURE,
    chats.FEATURE,
    usage_limits.FEATURE,
    landing.FEATURE,
    pulls.FEATURE,
    claims.FEATURE,
    budgets.FEATURE,
    moving.FEATURE,
    relocation.FEATURE,
    watchdog.FEATURE,
    background_tasks.FEATURE,
    erasures.FEATURE,
    agent_reports.FEATURE,
    agent_choices.FEATURE,
    resets.FEATURE,
    review.FEATURE,
)

check_events_are_handled(FEATURES, (core_events.__name__, features.__name__))
