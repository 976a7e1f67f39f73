"""The texts that a plan's workers, its reviewers and the owner read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from cosd.protocol.plans import AttemptState, Evidence, PlanState, StepState
from cosd.rules.room.core.model.room_state import Room

from .state import Attempt, Plan, RoomPlans, Step

RESULTS_CHARS = 32_000
"""The results of several steps in one message share this limit. Short ones leave more to the long."""
EARLIER_CHARS = 4_000
"""This limits what a report says about earlier attempts."""
REPLY_CHARS = 4_000
"""This limits what is kept of a reviewer's replies that gave no verdict."""
ASKED_CHARS = 600
"""This limits the instruction that a report repeats."""


def assignment(plan: Plan, step: Step) -> str:
    """Return the message that begins an attempt. A step with only an instruction gives just that."""
    spec = step.spec
    return paragraphs(
        step.instruction,
        _listed("It is accepted if", spec.criteria),
        _listed("Inputs", spec.inputs),
        _listed("To produce", spec.artifacts),
        f"Afterwards this check must pass: {spec.check}" if spec.check else "",
        _listed("It builds on", _results([plan.steps[need] for need in step.needs])),
        _retry_note(step) if step.attempts else "",
        f"Feedback: {step.feedback}" if step.feedback else "",
    )


def _retry_note(step: Step) -> str:
    last = step.attempt
    judge = last.judged_by if not last.passed_review else None
    sent_back = f" {judge.name} sent the last one back." if judge else ""
    return f"This is attempt {len(step.attempts) + 1}.{sent_back} Nothing of the earlier work was undone."


def result(step: Step) -> str:
    """Return what a reviewable attempt handed in, or else the reason why the attempt ended."""
    attempt, spec = step.attempt, step.spec
    if not attempt.reviewable:
        return attempt.reason
    passed = f"Its check passed{attempt.checked}: {spec.check}" if spec.check else ""
    criteria = _listed("Its criteria", spec.criteria)
    return paragraphs(_evidence(attempt.evidence), passed, " ".join(attempt.caveats), criteria)


def unjudged_evidence(step: Step) -> str:
    """Return the evidence of earlier attempts that nobody judged, such as those that failed their check."""
    lines = _earlier_evidence(attempt for attempt in step.attempts[:-1] if not attempt.judged_by)
    return _shortened_for_step(step, "\n".join(lines), EARLIER_CHARS)


def review_request(room: Room, step: Step) -> str:
    """Return the request to a step's reviewer, which can be understood without any earlier conversation."""
    attempt = step.attempt
    earlier = "\n".join(line for attempt in step.attempts[:-1] for line in _attempt_lines(attempt))
    return paragraphs(
        "Your last turn gave no verdict, and a reply does not count as one." if attempt.review else "",
        "The branch has changed since it was sent for review." if attempt.changed_after_review else "",
        f"Attempt {attempt.number} at step {step.id}, by {room.name_of(attempt.member)}.",
        f"Its instruction:\n{step.instruction}",
        _listed("To produce", step.spec.artifacts),
        _shortened_for_step(step, earlier, EARLIER_CHARS),
        f"Handed in now:\n{result(step)}",
        _where_to_look(room, attempt),
    )


def _where_to_look(room: Room, attempt: Attempt) -> str:
    author = room.name_of(attempt.member)
    if tree := room.worktree_of(attempt.member):
        return f'Your folder does not have the changes on {tree.branch}. room_diff(member="{author}") does.'
    member = room.members.get(attempt.member.id) or room.former.get(attempt.member.id)
    return f"{author} worked in {member.launch.where}." if member else ""


def completion(room: Room, plan: Plan, told: str) -> str:
    """Return the request for a summary. It lists all results, as the coordinator may not have seen some."""
    accepted = [step for step in plan.leaves if step.state is StepState.ACCEPTED]
    return paragraphs(
        f"{told} Sum it up for the owner in your reply: what was done, what landed, and what is left to do. "
        "Start no more work.",
        _listed("Results", _results(accepted)),
        _listed("Reviews and landings", (f"{step.id}: {_acceptance(room, step)}" for step in accepted)),
        _listed("Cancelled steps", (step.id for step in plan.leaves if step.state is StepState.CANCELLED)),
    )


def would_land(room: Room, steps: Sequence[Step]) -> bool:
    return any(step.assignee and room.worktree_of(step.assignee) for step in steps)


def terms(room: Room, plan: Plan, steps: Sequence[Step]) -> str:
    """Return all that the owner's yes covers. Each check is whole, and none of its lines can pose as
    another.
    """
    lines = []
    for step in steps:
        assert step.assignee
        after = f", after {', '.join(step.needs)}" if step.needs else ""
        reviewed = f", reviewed by {step.reviewer.name}" if step.reviewer else ""
        what = " ".join(shortened(step.instruction, 300).split())
        lines.append(f"- {step.id}, by {step.assignee.name}{reviewed}{after}: {what}")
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
    """Return the sentences about the open plan that the coordinator reads in each round."""
    if (plan := RoomPlans.of(room).open) is None:
        return ""
    counts = ", ".join(
        f"{count} {state}" for state, count in Counter(step.state for step in plan.leaves).items()
    )
    return f"The plan is {plan.state}, at revision {RoomPlans.of(room).revision}. Its steps: {counts}."


def details(room: Room, step: Step) -> Iterator[str]:
    """Yield all that is known of a step. Nothing is cut, since the other texts send their readers here."""
    assert step.assignee
    reviewed = f", reviewed by {room.name_of(step.reviewer)}" if step.reviewer else ""
    yield f"Step {step.id}, for {room.name_of(step.assignee)}{reviewed}: {step.state}."
    yield step.instruction
    yield from filter(None, [_listed("Its criteria", step.spec.criteria)])
    for attempt in step.attempts:
        yield from _attempt_lines(attempt)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def shortened(text: str, limit: int, advice: str = "") -> str:
    """Cut the middle out of a long text. The beginning and the end stay, since a verdict is usually there."""
    if len(text) <= limit:
        return text
    half = limit // 2
    mark = f"[cosd: {len(text) - 2 * half:,} characters cut here{advice}]"
    return f"{text[:half]}… {mark} …{text[len(text) - half :]}"


def _attempt_lines(attempt: Attempt) -> Iterator[str]:
    yield f"Attempt {attempt.number}, by {attempt.member.name}: {attempt.state}."
    if attempt.evidence:
        yield _evidence(attempt.evidence)
    if attempt.judged_by:
        accepted = attempt.passed_review or attempt.state is AttemptState.ACCEPTED
        verdict = f"accepted it. {attempt.remark}" if accepted else f"sent it back: {attempt.reason}"
        yield f"{attempt.judged_by.name} {verdict}".rstrip()
    if attempt.reason and (attempt.passed_review or not attempt.judged_by):
        yield attempt.reason


def _acceptance(room: Room, step: Step) -> str:
    attempt, reviewer = step.attempt, step.reviewer
    judge = room.name_of(attempt.judged_by) if attempt.judged_by else "its reviewer"
    instead = f" in place of {room.name_of(reviewer)}" if reviewer and room.name_of(reviewer) != judge else ""
    landing = attempt.reason if attempt.passed_review else "It had no branch to land."
    checked = f" Its check passed{attempt.checked}." if step.spec.check else ""
    return f"accepted by {judge}{instead}, at attempt {attempt.number}. {landing}{checked}"


def _results(steps: Sequence[Step]) -> list[str]:
    """Return the results of those steps that were accepted, within `RESULTS_CHARS` together."""
    whole = [(step, _all_evidence(step)) for step in steps if step.state is StepState.ACCEPTED]
    left = RESULTS_CHARS
    shares: dict[str, int] = {}
    for done, (step, text) in enumerate(sorted(whole, key=lambda pair: len(pair[1]))):
        shares[step.id] = min(len(text), left // (len(whole) - done))
        left -= shares[step.id]
    return [
        f"{step.id}, by {step.attempt.member.name}: {_shortened_for_step(step, text, shares[step.id])}"
        for step, text in whole
    ]


def _all_evidence(step: Step) -> str:
    """Return the evidence of every attempt, since a later attempt often tells only what it changed."""
    *earlier, last = step.attempts
    parts = [_evidence(last.evidence)]
    if last.remark and last.judged_by:
        parts.append(f"{last.judged_by.name} accepted it: {last.remark}")
    return "\n".join([*parts, *_earlier_evidence(earlier)])


def _earlier_evidence(attempts: Iterable[Attempt]) -> list[str]:
    return [
        f"Earlier, in attempt {attempt.number} ({attempt.state}): {_evidence(attempt.evidence)}"
        for attempt in attempts
        if attempt.evidence
    ]


def _shortened_for_step(step: Step, text: str, limit: int) -> str:
    """Shorten a text about a step, and say where the whole text can be read."""
    return shortened(text, limit, f'; room_read(step="{step.id}") has them')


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
