"""The one way to choose a function by the type of an event or an operation.

A handler is registered with `@table.on(Type)`, or with `table.add(Type, handler)` when it is defined
in another module. mypy checks every registration: the handler must take the table's state and that very
type, and the handler of an `Operation[R]` must produce an `R`. A second handler for a type is refused
when the module is imported.
"""

from collections.abc import Callable, Iterator
from typing import Any, Concatenate, Generic, NoReturn, ParamSpec, Protocol, Self, TypeVar

from cosd.protocol.errors import CosdError
from cosd.protocol.operation import Operation
from cosd.protocol.views import Time

from .decisions import Context, Decision

S = TypeVar("S")
T = TypeVar("T")
R = TypeVar("R")
C = TypeVar("C")
P = ParamSpec("P")
_Op_co = TypeVar("_Op_co", covariant=True)
_Result_co = TypeVar("_Result_co", covariant=True)


class _OperationWithResult(Protocol[_Op_co, _Result_co]):
    """Lets mypy infer both an operation's own type and its result type from one argument."""

    def _types(self) -> tuple[_Op_co, _Result_co]: ...


class DeferredRead(Generic[_Result_co]):
    """A result that is read from the journal, once everything decided before it is on disk."""

    def __init__(self, read: Callable[[], _Result_co], *, is_slow: bool = False) -> None:
        self.read = read
        self.is_slow = is_slow
        """The read may go through the whole stream. It runs on another thread, and must not use the state."""


class _HandlersByType(dict[object, Callable[..., Any]]):
    def __missing__(self, kind: object) -> NoReturn:
        raise AssertionError(
            f"This table has no handler for {kind}. Add one, and check that its table is included or its "
            "feature is registered."
        )


class _Table:
    """Maps types to handlers. Each subclass adds the signature that its handlers must have."""

    def __init__(self) -> None:
        self._handlers = _HandlersByType()

    def __contains__(self, kind: object) -> bool:
        return kind in self._handlers

    def __iter__(self) -> Iterator[Any]:
        return iter(self._handlers)

    def include(self, *others: Self) -> Self:
        """Add the handlers of other tables to this table, and return this table."""
        for other in others:
            for kind, handler in other._handlers.items():
                self._register(kind, handler)
        return self

    def _register(self, kind: object, handler: T) -> T:
        assert callable(handler)
        if kind in self._handlers:
            raise TypeError(f"{kind} has two handlers: {self._handlers[kind]} and {handler}. Remove one.")
        self._handlers[kind] = handler
        return handler


class Handlers(_Table, Generic[S, P, R]):
    """Handlers of the form `(state, thing, *P) -> R`, which all return the same type."""

    def on(
        self, kind: type[T]
    ) -> Callable[[Callable[Concatenate[S, T, P], R]], Callable[Concatenate[S, T, P], R]]:
        return lambda handler: self._register(kind, handler)

    def add(self, kind: type[T], handler: Callable[Concatenate[S, T, P], R]) -> None:
        self._register(kind, handler)

    def handler_for(self, kind: type[T]) -> Callable[Concatenate[S, T, P], R]:
        """Return a type's handler. Code that runs for every event calls it directly, which is faster."""
        return self._handlers[kind]

    def __call__(self, state: S, thing: object, /, *args: P.args, **kwargs: P.kwargs) -> R:
        result: R = self._handlers[type(thing)](state, thing, *args, **kwargs)
        return result


class EventHandlers(Handlers[S, [Time], None]):
    """Handlers of the form `(state, event, at) -> None`, which apply an event to the state in place."""


Command = Callable[[S, T, Context], Decision[R | Callable[[], R]]]
"""Decides an operation. It may return a function, which is called once all the events are applied."""


class CommandHandlers(_Table, Generic[S]):
    """Handlers of the form `(state, op, context) -> Decision[R]`, which decide an `Operation[R]`."""

    def on(self, kind: type[_OperationWithResult[T, R]]) -> Callable[[Command[S, T, R]], Command[S, T, R]]:
        return lambda handler: self._register(kind, handler)

    def add(self, kind: type[_OperationWithResult[T, R]], handler: Command[S, T, R]) -> None:
        self._register(kind, handler)

    def __call__(self, state: S, op: Operation[Any], context: Context) -> Decision[Any]:
        decision: Decision[Any] = self._handlers[type(op)](state, op, context)
        return decision


Response = Callable[[S, T, R | CosdError, Context], Decision[None]]
"""Reacts to the result of an outbox message, or to its refusal."""


class ResponseHandlers(_Table, Generic[S]):
    """Handlers of the form `(state, op, result, context) -> Decision[None]`, for answered outbox messages."""

    def on(self, kind: type[_OperationWithResult[T, R]]) -> Callable[[Response[S, T, R]], Response[S, T, R]]:
        return lambda handler: self._register(kind, handler)

    def add(self, kind: type[_OperationWithResult[T, R]], handler: Response[S, T, R]) -> None:
        self._register(kind, handler)

    def __call__(self, state: S, op: Operation[Any], result: Any, context: Context) -> Decision[None]:
        """Most outbox messages need no reaction, so an operation without a handler decides nothing."""
        if type(op) in self:
            yield from self._handlers[type(op)](state, op, result, context)


Direct = Callable[[S, T, C], R | DeferredRead[R]]
"""Computes the result of an operation without deciding any event."""


class OperationHandlers(_Table, Generic[S, C]):
    """Handlers of the form `(state, op, C) -> R`, for reads and for actors that own no stream."""

    def on(
        self, kind: type[_OperationWithResult[T, R]]
    ) -> Callable[[Direct[S, T, C, R]], Direct[S, T, C, R]]:
        return lambda handler: self._register(kind, handler)

    def add(self, kind: type[_OperationWithResult[T, R]], handler: Direct[S, T, C, R]) -> None:
        self._register(kind, handler)

    def __call__(self, state: S, op: Operation[Any], extra: C) -> Any:
        return self._handlers[type(op)](state, op, extra)
