"""What a campaign did, as the table of results in docs/internals/reliability.md."""

from collections import Counter

from .evidence import by_type

EXAMPLES = 5


def table(campaign):
    counts, evidence, waits = campaign.stage.counts, campaign.evidence, campaign.waits
    events = by_type(evidence.events)
    landed = [each for each in events["LandingMoved"] if each["finding"]["state"] == "landed"]
    grouped = ("kills ", "actors", "long landing: ")
    rows = {
        "Kills": _with_prefix(counts, "kills "),
        "Actors killed": _with_prefix(counts, "actors: "),
        "When actors died": _with_prefix(counts, "actors died "),
        "Other faults": {what: count for what, count in counts.items() if not what.startswith(grouped)},
        "Work": {
            "acknowledged requests": len(evidence.told),
            "runs": len(evidence.runs),
            "interrupted rounds": len(events["RoundInterrupted"]),
            "events": len(evidence.events),
        },
        "Included in that work": {
            "help requests": len(events["HelpRequested"]),
            "chats": len(events["ChatOpened"]),
            "actions of the Chief": len(events["ActionAsked"]),
            "claims": len(events["ClaimGranted"]),
            "landings": len(landed),
            "retries": len(events["WorkRetried"]),
            "edits": len(events["MessageEdited"]),
            "stopped tasks": len(events["TaskStopped"]),
        },
        "Waits": _with_prefix(waits, "waits "),
        "How waiting work ended": {what: n for what, n in waits.items() if not what.startswith("waits ")},
        "The long landing": _with_prefix(counts, "long landing: "),
    }
    lines = [
        f"| {title} | {', '.join(f'{count:,} {what}' for what, count in row.items())} |"
        for title, row in rows.items()
        if row
    ]
    return "\n".join(["| | Count |", "|---|---|", *lines])


def examples(violations):
    """Yield the first few violations of each check, so that one fault's many do not hide another."""
    seen = Counter()
    for each in violations:
        seen[each.check] += 1
        if seen[each.check] <= EXAMPLES:
            yield each
    yield from (f"{check}: {n - EXAMPLES} more" for check, n in seen.items() if n > EXAMPLES)


def _with_prefix(counts, prefix):
    return {what.removeprefix(prefix): n for what, n in counts.most_common() if what.startswith(prefix)}
