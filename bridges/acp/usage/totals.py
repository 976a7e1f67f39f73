"""Turns running totals into what each report adds, and tells whether an unknown program reports totals."""

from cosd.protocol.values import Usage

NO_TOKENS = Usage(0, 0, 0)

PROOF = 3
"""An unknown program reports totals once this many of its reports in a row have grown as totals would."""


def size(usage: Usage) -> int:
    return sum(_counts(usage))


def growth(before: Usage, now: Usage) -> Usage | None:
    """Return what a running total has grown by, or None if any part of it has shrunk."""
    grown = [new - old for old, new in zip(_counts(before), _counts(now), strict=True)]
    return Usage(grown[0], grown[1], grown[2]) if min(grown) >= 0 else None


def _counts(usage: Usage) -> tuple[int, int, int]:
    return usage.input_tokens or 0, usage.output_tokens or 0, usage.cached_tokens or 0


def _input(usage: Usage) -> int:
    return (usage.input_tokens or 0) + (usage.cached_tokens or 0)


class TotalsGuess:
    """Judges an unknown program by its reports.

    Every request sends the whole conversation again. So a running total grows by about a conversation in each
    prompt, whereas a prompt's own count grows only by what was added, and its output often shrinks. While
    both readings fit, only the growth counts, which is the smaller amount.
    """

    def __init__(self, reports_totals: bool | None) -> None:
        self.reports_totals = reports_totals
        """This is None until the reports have told."""
        self._fits = 0
        self._has_restarted = False
        self._last: Usage | None = None
        self._request_input = 0.0
        """If the reports are totals, the last prompt's requests had this much input on average."""
        self._withheld = NO_TOKENS
        """If the reports are no totals, this much has not been counted."""

    def on_restart(self, last: Usage) -> None:
        """A new process may go on from its last report, or begin afresh."""
        self._last, self._fits = last if size(last) else None, 0
        self._request_input = _input(last) / (PROOF + 1)
        self._has_restarted = True

    def count(self, report: Usage, requests: int, context: int) -> Usage:
        """Return what to count for a report. `context` is the size of the prompt's last request, or 0."""
        last, self._last = self._last, report
        grown = growth(last, report) if last else None
        fits = grown is not None and bool(grown.output_tokens) and _input(grown) >= self._request_input / 2
        self._request_input = _input(grown or report) / requests
        has_restarted, self._has_restarted = self._has_restarted, False
        if last is None or (has_restarted and not fits):
            self._request_input = _input(report) / requests
            return report
        if grown is None or not fits or size(report) == context:
            self.reports_totals = False
            return report + self._withheld if size(self._withheld) else report
        self._fits += 1
        if self._fits >= PROOF or size(grown) == context:
            self.reports_totals = True
            return grown
        self._withheld += last
        return grown.as_lower_bound()
