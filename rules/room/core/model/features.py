"""The registered features, merged into one table or list for each hook."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, cast

import msgspec

from cosd.protocol.events.base import EVENTS, Event
from cosd.protocol.values import Ask
from cosd.protocol.views import Time
from cosd.rules.stream import Record

from .feature import (
    AskHandler,
    Feature,
    RoomCommands,
    RoomEvents,
    RoomReads,
    RoomResponses,
    TimelineLine,
    TimelineLines,
)
from .room_state import Room

T = TypeVar("T")
K = TypeVar("K")


class Features:
    """Each list holds the hooks of the features that have one, in the order of registration."""

    def __init__(self, *features: Feature) -> None:
        def each(hook: Callable[[Feature], T | None]) -> list[T]:
            return [found for feature in features if (found := hook(feature)) is not None]

        self.events = RoomEvents().include(*each(lambda f: f.events))
        self.commands = RoomCommands().include(*each(lambda f: f.commands))
        self.reads = RoomReads().include(*each(lambda f: f.reads))
        self.responses = RoomResponses().include(*each(lambda f: f.responses))
        self.asks = _by_kind((kind, ask) for f in features for ask in f.asks for kind in ask.kinds)
        self._topics = _by_kind((topic, ask) for f in features for ask in f.asks for topic in ask.topics)
        self.waits = _by_kind((wait.kind, wait) for f in features for wait in f.waits)
        self.round_ask_kinds = tuple(kind for kind, ask in self.asks.items() if ask.ends_with_round)
        self.digest_events = tuple(event for f in features for event in f.digest_events)
        self.advancing = [(f.advance, f.is_active or _always) for f in features if f.advance]
        self.deadlines = [(f.deadlines, f.is_active or _always) for f in features if f.deadlines]

        self.on_task_stopped = each(lambda f: f.on_task_stopped)
        self.on_member_leaving = each(lambda f: f.on_member_leaving)
        self.on_tick = each(lambda f: f.on_tick)
        self.on_unpaused = each(lambda f: f.on_unpaused)
        self.on_task_archived = each(lambda f: f.on_task_archived)
        self.on_task_recalled = each(lambda f: f.on_task_recalled)
        self.has_open_work = each(lambda f: f.has_open_work)
        self.has_work_in_task = each(lambda f: f.has_work_in_task)
        self.before_member_step = each(lambda f: f.before_member_step)
        self.filter_ready = each(lambda f: f.filter_ready)
        self.holds_member = each(lambda f: f.holds_member)
        self.after_member_step = each(lambda f: f.after_member_step)
        self.forbids_relaunch = each(lambda f: f.forbids_relaunch)
        self.keeps_work = each(lambda f: f.keeps_work)
        self.before_round_ends = each(lambda f: f.before_round_ends)
        self.awaits_delivery = each(lambda f: f.awaits_delivery)
        self.on_delivery_ended = each(lambda f: f.on_delivery_ended)
        self.on_held_answered = each(lambda f: f.on_held_answered)
        self.on_held_rechecked = each(lambda f: f.on_held_rechecked)
        self.add_to_status = each(lambda f: f.add_to_status)
        self.add_to_member_view = each(lambda f: f.add_to_member_view)
        self.idle_reason = each(lambda f: f.idle_reason)
        self.tasks_needing_owner = each(lambda f: f.tasks_needing_owner)
        self.headline = each(lambda f: f.headline)
        self.reminders = each(lambda f: f.reminders)
        self.read_part = each(lambda f: f.read_part)

        self._timeline = TimelineLines().include(*each(lambda f: f.timeline))
        self._provided = [thing for f in features for thing in f.provides]
        self._observers: dict[type[Event], list[Callable[[Room, Event, Time], None]]] = {}
        for observers in each(lambda f: f.observers):
            for kind in observers:
                self._observers.setdefault(kind, []).append(observers.handler_for(kind))

        for feature in features:
            _check(feature)
        self.room_type = self._make_room_type(each(lambda f: f.state))

    def evolve(self, room: Room, event: Event, at: Time) -> None:
        self.events.handlers.handler_for(type(event))(room, event, at)
        for observe in self._observers.get(type(event), ()):
            observe(room, event, at)

    def affected_by(self, room: Room, event: Event) -> Iterable[str]:
        """Return the ids of the members that may be able to go on after an event."""
        affects = self.events.affects.get(type(event))  # The events that every stream has affect nobody.
        return affects(room, event) if affects else ()

    def handler_of(self, ask: Ask) -> AskHandler:
        return self._topics.get(ask.topic) or self.asks[ask.kind]

    def line_of(self, record: Record) -> TimelineLine | None:
        """Return how an event appears in the timeline, or None if the timeline leaves the event out."""
        return self._timeline(record, record.event) if type(record.event) in self._timeline else None

    def find(self, interface: Callable[..., T]) -> T:
        """Return the implementation that some feature provides for an abstract class."""
        for thing in self._provided:
            if isinstance(thing, cast(type, interface)):
                return cast(T, thing)
        raise AssertionError(f"No registered feature provides {interface}.")

    def _make_room_type(self, states: Sequence[type[Any]]) -> type[Room]:
        """Add one field to `Room` for each feature's state, so that a snapshot holds them all."""
        fields = [(state.__name__, state, msgspec.field(default_factory=state)) for state in states]
        made = msgspec.defstruct(
            "AssembledRoom", fields, bases=(_RoomWithFeatures,), namespace={"features": self}
        )
        return cast(type[Room], made)


class _RoomWithFeatures(Room):
    features: ClassVar[Features]

    def task_archived(self, number: int) -> None:
        for hook in self.features.on_task_archived:
            hook(self, number)

    def task_recalled(self, number: int) -> None:
        for hook in self.features.on_task_recalled:
            hook(self, number)


features_of: Callable[[Room], Features] = attrgetter("features")
"""Gives the features with which a room's class was made."""


def check_events_are_handled(features: Features, modules: tuple[str, ...]) -> None:
    """Raise TypeError if an event that is defined in or below one of these modules has no handler."""
    for event in EVENTS:
        if event.__module__.startswith(modules) and event not in features.events.handlers:
            raise TypeError(
                f"The event {event.__name__} in {event.__module__} has no handler. Register one with "
                "`@EVENTS.on(...)`, and check that its feature is in the registry."
            )


def _check(feature: Feature) -> None:
    if feature.deadlines and not (feature.advance or feature.on_tick):
        raise TypeError(f'The feature "{feature.name}" has deadlines. Give it `advance` or `on_tick` too.')
    if feature.on_tick and not feature.deadlines:
        raise TypeError(f'The feature "{feature.name}" has `on_tick`. Give it `deadlines` too.')


def _by_kind(pairs: Iterable[tuple[K, T]]) -> dict[K, T]:
    handlers: dict[K, T] = {}
    for kind, handler in pairs:
        if handlers.setdefault(kind, handler) is not handler:
            raise TypeError(f'Two features handle the kind "{kind}". Give each feature a kind of its own.')
    return handlers


def _always(room: Room) -> bool:
    return True
