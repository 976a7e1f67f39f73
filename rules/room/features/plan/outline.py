"""Checking steps as they were written, and working out what each step must wait for."""

import graphlib
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cosd.protocol import limits
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.plans import StageSpec, StepSpec, StepState
from cosd.protocol.values import Who
from cosd.rules.names import canonical, is_visible, lookalike

from .state import Step

TITLE_CHARS = 200


class Outline(NamedTuple):
    """New steps that have been checked, with their assignees and reviewers by the id of the step."""

    stages: tuple[StageSpec, ...]
    """Every id in these steps is spelled as it is where its step is defined."""
    assignees: dict[str, Who]
    reviewers: dict[str, Who]

    @property
    def steps(self) -> list[StepSpec]:
        return [step for stage in self.stages for step in stage.steps]


class _WrittenStep(NamedTuple):
    where: str
    """The step's place in the request, as in `stages[1].steps[2]`, for error messages."""
    stage: str
    spec: StepSpec


def check(
    loose: Sequence[StepSpec], stages: Sequence[StageSpec], known: Mapping[str, Step], members: Sequence[Who]
) -> Outline:
    """Check new steps for a plan that has the `known` ones, or refuse. The `loose` steps are in no stage."""
    written = _flatten(loose, stages)
    _check_size(written, known)
    ids = _checked_ids(written, known)
    written = [step._replace(spec=_normalized(step.where, step.spec, ids)) for step in written]
    everything = {name: step.spec for name, step in known.items()}
    everything |= {step.spec.id: step.spec for step in written}

    assignees: dict[str, Who] = {}
    reviewers: dict[str, Who] = {}
    for where, _, spec in written:
        _check_step(where, spec, everything, known)
        if spec.assignee is not None:
            assignees[spec.id] = _find_member(f"{where}.assignee", spec.assignee, members)
        if spec.reviewer is not None:
            reviewers[spec.id] = _find_member(f"{where}.reviewer", spec.reviewer, members)
            if reviewers[spec.id] == assignees[spec.id]:
                raise invalid(
                    f"{where}.reviewer", "is its assignee. Nobody reviews their own work: name another member"
                )
    _check_cycles(everything)
    return Outline(_by_stage(written), assignees, reviewers)


def check_title(title: str, where: str) -> str:
    if len(title) > TITLE_CHARS:
        raise invalid(where, f"has {len(title):,} characters; the limit is {TITLE_CHARS}")
    return " ".join(title.split())


def prerequisites(specs: Mapping[str, StepSpec]) -> dict[str, list[str]]:
    """Return, for each leaf, the leaves that it must wait for.

    A leaf inherits the dependencies of the groups that hold it. To depend on a group is to depend on every
    leaf in that group.
    """
    leaves = [name for name, spec in specs.items() if spec.assignee is not None]
    leaves_in: dict[str, list[str]] = {name: [] for name in specs}
    for leaf in leaves:
        for name in _with_ancestors(specs, leaf):
            leaves_in[name].append(leaf)
    needs: dict[str, list[str]] = {}
    for leaf in leaves:
        direct = dict.fromkeys(
            other for name in _with_ancestors(specs, leaf) for other in specs[name].depends_on
        )
        needs[leaf] = list(dict.fromkeys(need for other in direct for need in leaves_in[other]))
    return needs


def invalid(where: str, problem: str) -> CosdError:
    return CosdError(Code.INVALID, f"Nothing was changed: {where} {problem}.")


def _flatten(loose: Sequence[StepSpec], stages: Sequence[StageSpec]) -> list[_WrittenStep]:
    written = [_WrittenStep(f"steps[{n}]", "", spec) for n, spec in enumerate(loose, 1)]
    for number, stage in enumerate(stages, 1):
        title = check_title(stage.title, f"stages[{number}].title")
        for n, spec in enumerate(stage.steps, 1):
            written.append(_WrittenStep(f"stages[{number}].steps[{n}]", title, spec))
    return written


def _by_stage(written: Sequence[_WrittenStep]) -> tuple[StageSpec, ...]:
    stages: dict[str, list[StepSpec]] = {}
    for step in written:
        stages.setdefault(step.stage, []).append(step.spec)
    return tuple(StageSpec(title, tuple(specs)) for title, specs in stages.items())


def _check_size(written: Sequence[_WrittenStep], known: Mapping[str, Step]) -> None:
    if not written:
        raise invalid("steps", "is empty. Give at least one step")
    stages = {step.stage for step in written} | {step.stage for step in known.values()}
    if len(written) + len(known) > limits.PLAN_STEPS or len(stages - {""}) > limits.PLAN_STAGES:
        raise CosdError(
            Code.TOO_LARGE,
            f"A plan has {limits.PLAN_STAGES} stages and {limits.PLAN_STEPS} steps at most. Split it.",
        )


def _checked_ids(written: Sequence[_WrittenStep], known: Mapping[str, Step]) -> dict[str, str]:
    """Check that the new ids are valid and distinct. Return all of the plan's ids, by their `lookalike`."""
    ids = {lookalike(name): name for name in known}
    for step in written:
        name = canonical(step.spec.id.strip())
        if not 0 < len(name) <= limits.NAME_CHARS or not all(map(is_visible, name)):
            raise invalid(f"{step.where}.id", f"must be 1 to {limits.NAME_CHARS} characters without spaces")
        if lookalike(name) in ids:
            raise invalid(f"{step.where}.id", f'is "{name}", which another step has')
        ids[lookalike(name)] = name
    return ids


def _with_ancestors(specs: Mapping[str, StepSpec], name: str | None) -> Iterator[str]:
    """Yield the id of a step, then the id of its group, and so on upwards."""
    while name is not None:
        yield name
        name = specs[name].parent


def _normalized(where: str, step: StepSpec, ids: Mapping[str, str]) -> StepSpec:
    """Return the step with its ids spelled as they are defined, and its blank fields set to None."""

    def find(key: str, typed: str) -> str:
        if found := ids.get(lookalike(typed.strip())):
            return found
        raise invalid(
            f"{where}.{key}", f'names "{typed[:80]}", which is no step. Steps: {", ".join(ids.values())}'
        )

    if len(msgspec.json.encode(step).decode()) > limits.STEP_CHARS:
        raise invalid(
            where, f"is past the limit of {limits.STEP_CHARS:,} characters. Put the details in a file"
        )
    return replace(
        step,
        id=find("id", step.id),
        title=check_title(step.title, f"{where}.title"),
        assignee=(step.assignee or "").strip() or None,
        depends_on=tuple(dict.fromkeys(find("depends_on", each) for each in dict.fromkeys(step.depends_on))),
        parent=find("parent", step.parent) if step.parent else None,
        check=(step.check or "").strip() or None,
        reviewer=(step.reviewer or "").strip() or None,
    )


def _check_step(
    where: str, spec: StepSpec, everything: Mapping[str, StepSpec], known: Mapping[str, Step]
) -> None:
    """Check that a step is a proper leaf or a proper group, and that it depends on no cancelled step."""
    if spec.parent and everything[spec.parent].assignee is not None:
        raise invalid(f"{where}.parent", f'names "{spec.parent}", which has an assignee and so is no group')
    for name in spec.depends_on:
        if name in known and known[name].state is StepState.CANCELLED:
            raise invalid(f"{where}.depends_on", f'names "{name}", which was cancelled')
    if spec.assignee is not None and not (spec.instruction.strip() or spec.title):
        raise invalid(f"{where}.instruction", "is missing. Say what is to be done")
    if spec.assignee is None and not any(other.parent == spec.id for other in everything.values()):
        raise invalid(
            f"{where}.assignee", "is missing. Only a group, which other steps name as parent, has none"
        )
    if spec.assignee is None and (spec.check or spec.instruction or spec.criteria or spec.reviewer):
        raise invalid(
            where, "is a group, and so has no instruction, criteria, check or reviewer. Put them in its steps"
        )


def _find_member(where: str, typed: str, members: Sequence[Who]) -> Who:
    wanted = lookalike(typed.removeprefix("@"))
    if found := next((who for who in members if lookalike(who.name) == wanted), None):
        return found
    names = ", ".join(who.name for who in members) or "none"
    raise invalid(where, f'is "{wanted[:80]}", who is not in this room. Members: {names}')


def _check_cycles(specs: Mapping[str, StepSpec]) -> None:
    # The parents come first, because `prerequisites` would never return if they formed a cycle.
    _check_acyclic("parent", {name: [spec.parent] if spec.parent else [] for name, spec in specs.items()})
    _check_acyclic("depends_on", prerequisites(specs))


def _check_acyclic(field: str, graph: Mapping[str, list[str]]) -> None:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as cycle:
        raise invalid(field, f"goes round in a circle: {' → '.join(reversed(cycle.args[1]))}") from None
