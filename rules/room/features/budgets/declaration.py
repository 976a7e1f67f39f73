"""The declaration of all that budgets add to a room."""

from cosd.protocol.values import AskKind
from cosd.rules.room.core.model.feature import AskHandler, Feature

from . import caps, evolve, views
from .events import CapReached
from .state import BudgetCaps

FEATURE = Feature(
    name="budgets",
    state=BudgetCaps,
    events=evolve.EVENTS,
    commands=caps.COMMANDS,
    reads=views.READS,
    responses=None,
    timeline=views.TIMELINE,
    asks=(AskHandler(kinds=(AskKind.BUDGET,), answer=caps.answer),),
    waits=(),
    deadlines=caps.deadlines,
    advance=caps.advance,
    on_task_stopped=None,
    on_member_leaving=None,
    is_active=lambda room: bool(BudgetCaps.of(room).by_scope),
    on_task_archived=evolve.archive_cap,
    on_task_recalled=evolve.recall_cap,
    filter_ready=caps.affordable,
    add_to_status=views.add_to_status,
    idle_reason=views.idle_reason,
    tasks_needing_owner=views.tasks_needing_owner,
    digest_events=(CapReached,),
)
