"""Judges how a pull request stands, from what its forge last reported."""

from cosd.protocol.forges import ForgeCheck
from cosd.protocol.pulls import CONFLICT

from .state import Pull

CHECKS_BEGIN_SECONDS = 60
"""A head with no check at all counts as green only after this long, since CI may not have begun."""
CONFLICTS_UNKNOWN = "the forge is looking for conflicts"


def failed_checks(pull: Pull) -> list[ForgeCheck]:
    return [check for check in pull.checks if check.state == "failed"]


def problems(pull: Pull) -> list[str]:
    """Return the ids of the head's failed checks, and `CONFLICT` if the head must take in its base."""
    found = [check.id for check in failed_checks(pull)]
    if pull.seen and (pull.seen.has_conflict or pull.seen.is_behind):
        found.append(CONFLICT)
    return found


def unsent_problems(pull: Pull) -> list[str]:
    return [each for each in problems(pull) if each not in pull.sent]


def describe_problems(pull: Pull) -> list[str]:
    """Return a clause for each kind of thing that the author has to deal with."""
    clauses = []
    if failed := failed_checks(pull):
        clauses.append(f"{_names(failed)} failed")
    if pull.seen and pull.seen.has_conflict:
        clauses.append(f"it conflicts with {pull.worktree.base}")
    elif pull.seen and pull.seen.is_behind:
        clauses.append(f"it is behind {pull.worktree.base}")
    if count := len(pull.unsent) + len(pull.handed):
        clauses.append("a comment is unanswered" if count == 1 else f"{count} comments are unanswered")
    return clauses


def obstacles(pull: Pull, now: float) -> list[str]:
    """Return a clause for each reason why the pull request is not ready to be merged."""
    seen = pull.seen
    if seen is None:
        return ["the forge has yet to report on the last push"]
    clauses = describe_problems(pull)
    if pending := [check for check in pull.checks if check.state == "pending"]:
        clauses.append(f"waiting for {_names(pending)}")
    elif not pull.checks and now < pull.head_since + CHECKS_BEGIN_SECONDS:
        clauses.append("waiting a minute for checks to begin")
    if seen.has_conflict is None:
        clauses.append(CONFLICTS_UNKNOWN)
    if seen.approval == "missing":
        clauses.append("waiting for approval")
    elif seen.approval == "changes-requested":
        clauses.append("a reviewer has requested changes")
    if seen.is_draft:
        clauses.append("it is a draft")
    return clauses


def describe_readiness(pull: Pull) -> str:
    assert pull.seen
    parts = [f"{_names(list(pull.checks))} passed" if pull.checks else "no check has run"]
    if optional := [c for c in pull.seen.checks if c.state == "failed" and c not in pull.checks]:
        parts.append(f"{_names(optional)} failed, but the base does not require that")
    parts.append("it is approved" if pull.seen.approval == "given" else "it needs no approval")
    return "; ".join(parts)


def _names(checks: list[ForgeCheck]) -> str:
    if len(checks) > 3:
        return f"{len(checks)} checks"
    return f"the check{'s' if checks[1:] else ''} {', '.join(check.name[:80] for check in checks)}"
