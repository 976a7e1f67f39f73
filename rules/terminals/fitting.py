"""Shortens a round to the size that a terminal takes in. Sizes are in bytes, because Codex counts bytes."""

from msgspec.structs import replace

from cosd.protocol.orders import Letter, RoundOrder
from cosd.rules.quoting import abridged
from cosd.rules.room.core.views import file_lists

HOOK_BYTES = 6000
"""Agents truncate a hook's addition to the context at not much more than this size."""
PUSHED_WORDS_BYTES = 60_000
LEAST_BYTES = 300


def fitted(order: RoundOrder, *, is_pushed: bool, is_fresh: bool) -> RoundOrder:
    """Shorten a round's texts. A push has a separate limit for the owner's words; a hook has one limit."""
    words = [each for each in order.words if is_fresh or not each.is_known]
    letters = [*order.letters, *(each.letter for each in order.continued if is_fresh)]
    of_words = [each.text for each in words]
    of_letters = [each.text for each in letters]
    lists = file_lists.for_a_terminal(letters) + "".join(map(file_lists.render, letters))
    space = HOOK_BYTES - len(lists.encode())
    if is_pushed:
        word_limit = _longest(of_words, PUSHED_WORDS_BYTES)
        limit = _longest(of_letters, space)
    else:
        of_letters += [each.asked for each in letters]
        word_limit = limit = _longest(of_words + of_letters, space)

    def fit(letter: Letter) -> Letter:
        return replace(letter, text=_cut(letter.text, limit, letter.id), asked=_cut(letter.asked, limit))

    return replace(
        order,
        letters=tuple(map(fit, order.letters)),
        words=tuple(replace(each, text=_cut(each.text, word_limit, each.id)) for each in words),
        continued=tuple(replace(each, letter=fit(each.letter)) for each in order.continued),
    )


def _longest(texts: list[str], total: int) -> int:
    """Return the size to which the long texts must be cut so that all fit, with the short ones whole."""
    sizes = sorted(len(text.encode()) for text in texts)
    for number, size in enumerate(sizes):
        share = total // (len(sizes) - number)
        if size > share:
            return max(share, LEAST_BYTES)
        total -= size
    return max([LEAST_BYTES, *sizes])


def _cut(text: str, limit: int, message: str = "") -> str:
    data = text.encode()
    if len(data) <= limit:
        return text
    half = limit // 2
    chars = min(len(end.decode(errors="ignore")) for end in (data[:half], data[-half:]))
    return abridged(text, 2 * chars, message)
