"""Judges whether a prompt that the program answered without an error has finished its work."""

_CUT_OFF = {
    "max_tokens": "The agent ran out of tokens; any output is partial.",
    "max_turn_requests": "The agent reached its limit of requests in a turn; any output is partial.",
    "refusal": "The model refused to go on.",
    "cancelled": "The agent stopped by itself; any output is partial.",
}
_EMPTY = "The agent ended its turn with no answer and no tool call, and gave no reason."


def why_unfinished(stop: str, *, empty: bool) -> str | None:
    """Return why a round is not done. `empty` says that an answer was due, and nothing came."""
    return _CUT_OFF.get(stop) or (_EMPTY if empty else None)
