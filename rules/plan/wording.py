"""A plan in words, for its workers, its reviewer and the owner."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...protocol.plans import Evidence, PlanState, PlanView, StepState
from ..room.state import Room
from .state import Plan, Step

EVIDENCE_CHARS = 1500
NEEDS_QUOTED = 8


def assignment(plan: Plan, step: Step) -> str:
    """For a step with nothing but an instruction, it is just that."""
    spec, before = step.spec, [plan.steps[need] for need in step.needs[-NEEDS_QUOTED:]]
    results = [
        f"{each.id}, by {each.attempt.member.name}: {_excerpt(_evidence(each.attempt.evidence))}"
        for each in before
        if each.state is StepState.ACCEPTED
    ]
    parts = [
        spec.instruction or spec.title,
        _listed("It is accepted if", spec.criteria),
        _listed("Inputs", spec.inputs),
        _listed("To produce", spec.artifacts),
        f"Afterwards this check must pass: {spec.check}" if spec.check else "",
        _listed("It builds on", results),
        f"This is attempt {len(step.attempts) + 1}." if step.attempts else "",
        f"Feedback: {step.feedback}" if step.feedback else "",
    ]
    return "\n\n".join(filter(None, parts))


def result(step: Step) -> str:
    attempt, spec = step.attempt, step.spec
    if not attempt.reviewable:
        return attempt.reason
    passed = f"Its check passed: {spec.check}" if spec.check else ""
    return "\n\n".join(
        filter(None, [_evidence(attempt.evidence), passed, _listed("Its criteria", spec.criteria)])
    )


def would_land(room: Room, steps: Sequence[Step]) -> bool:
    return any(step.assignee and room.worktree_of(step.assignee) for step in steps)


def terms(room: Room, plan: Plan, steps: Sequence[Step]) -> str:
    """All that a yes covers. Each check is whole, and none of its lines can pose as another."""
    lines = []
    for step in steps:
        assert step.assignee
        after = f", after {', '.join(step.needs)}" if step.needs else ""
        what = " ".join(_excerpt(step.spec.instruction or step.spec.title, 300).split())
        lines.append(f"- {step.id}, by {step.assignee.name}{after}: {what}")
        if step.spec.check:
            lines.append(f"  check: {step.spec.check}".replace("\n", "\n    | "))
    if would_land(room, steps) and (plan.lands or plan.state is PlanState.DRAFT):
        lines.append("Each accepted step that was done in a worktree lands without another ask.")
    allowed = plan.allowance
    lines.append(
        f"Budget: {allowed.attempts} attempts in all, {allowed.attempts_per_step} a step, "
        f"{allowed.parallel} at once, {allowed.active_minutes} active minutes."
    )
    return "\n".join(lines)


def headline(room: Room) -> str:
    if (plan := room.open_plan) is None:
        return ""
    counts = ", ".join(
        f"{count} {state}" for state, count in Counter(step.state for step in plan.leaves).items()
    )
    return f"The plan is {plan.state}, at revision {room.plan_revision}. Its steps: {counts}."


def summary(plan: PlanView) -> str:
    """For a model, after a command and in room_read."""
    why = " ".join(plan.reason[:300].split())
    lines = [f"Plan {plan.title!r}: {plan.state}, revision {plan.revision}. {why}".rstrip()]
    unsettled = [step for step in plan.steps if step.assignee and step.state is not StepState.ACCEPTED]
    lines += [
        f"- {step.id} ({step.assignee}): {step.state}"
        + (f"; waits for {step.waits_for}" if step.waits_for else "")
        for step in unsettled
    ]
    if accepted := [step.id for step in plan.steps if step.assignee and step not in unsettled]:
        lines.append(f"Accepted: {', '.join(accepted)}.")
    return "\n".join(lines)


def details(room: Room, step: Step) -> Iterator[str]:
    assert step.assignee
    yield f"Step {step.id}, for {room.name_of(step.assignee)}: {step.state}."
    yield step.spec.instruction or step.spec.title
    yield from filter(None, [_listed("Its criteria", step.spec.criteria)])
    for attempt in step.attempts[-5:]:
        why = _excerpt(attempt.reason)
        yield f"Attempt {attempt.number}, by {attempt.member.name}: {attempt.state}. {why}"
    if step.attempts and step.attempt.evidence:
        yield _evidence(step.attempt.evidence)


def _evidence(evidence: Evidence | None) -> str:
    if evidence is None:
        return ""
    parts = [
        evidence.summary,
        _listed("References", evidence.references),
        _listed("Artifacts", evidence.artifacts),
    ]
    return "\n".join(filter(None, parts))


def _listed(heading: str, items: Iterable[str]) -> str:
    lines = [f"- {item}" for item in items]
    return "\n".join([f"{heading}:", *lines]) if lines else ""


def _excerpt(text: str, limit: int = EVIDENCE_CHARS) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"
