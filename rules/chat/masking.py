"""Masks what looks like a secret in a text that is about to go to a chat service.

A mask covers one literal value, and never the name before it or anything that a shell would run. Every
pattern takes linear time: it begins only at the start of a word or at a fixed string, and does not backtrack.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

MARK = "[secret masked]"

_QUOTE = r"""\\?["']"""
_NAME = re.compile(
    rf"""(?<![\w.-])(?P<name>[\w.-]++)
    (?: (?:{_QUOTE}|(?!))?+[ \t]*+(?P<sign>=>|:=|[=:])(?!=)[ \t]*+  # NAME=VALUE or "NAME": "VALUE"
      | {_QUOTE},[ ]?+(?={_QUOTE})                                  # "--NAME", "VALUE"
      | [ \t]++(?:\\\n[ \t|]*+|(?!))?+                              # --NAME VALUE, also on the next line
    )""",
    re.VERBOSE | re.ASCII,
)
_SCHEME = re.compile(rf"(?:{_QUOTE}|(?!))?+(?:bearer|basic|token|bot)[ \t]++", re.IGNORECASE)
_BARE = re.compile(r"(?:[\w+/=.:@%^*!?#~-]|\$(?![({])|(?!))++", re.ASCII)
_QUOTED = re.compile(r"""(\\?["'])((?:(?!\1)[^\n]|(?!)){1,200}+)\1""")
_FLAG = re.compile(rf"(?:{_QUOTE}|(?!))?+-")
_NESTED_NAMES = 4
"""A value that is left in sight is searched for further names. After this many, the rest of it is masked."""
_OPENING_QUOTE = re.compile(rf"(?:{_QUOTE})?")

_ALWAYS_SECRET = re.compile(
    r"(?:token|secret|pass(?:word|wd|phrase)|credentials?|authorization|cookie"
    r"|(?:api|access|secret|private|account|master|signing|encryption|license)_?key"
    r"|(?:^|_)(?:pass|pwd|auth))$"
)
_PERHAPS_SECRET = re.compile(r"token|secret|password|credential|(?:^|_)(?:key|auth|pat|sig|signature)(?:_|$)")
"""A value under such a name, as in `--key` or `TOKEN_FOR_CI`, is masked only if it looks random."""
_NO_SECRETS = frozenset(
    {"-", "true", "false", "yes", "no", "null", "none", "nil", "str", "string", "include"}
)

_BASE64 = r"[A-Za-z0-9+/=]"
_LINE_BREAK = r"(?:\s|\\[nr]|(?<=[ ]{4})\||(?<=[ ]{4}\|[ ])[-+](?!----[A-Z])|(?!))++"
_TOKEN_START = r"(?:(?<![\w.-])|(?<=\| -))"
"""In an approval, a token may follow the sign of a line that an edit removes."""
_PREFIXES = (
    "sk- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ gh[pousr]_ github_pat_ glpat- xox[abeprs]- xapp- AIza "
    r"GOCSPX- ya29\. npm_ pypi- hf_ gsk_ xai- dop_v1_ shpat_ syt_ hvs\. SG\. tskey- AGE-SECRET-KEY-"
).split()
_SELF_EVIDENT = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"{_TOKEN_START}(?P<secret>(?:{'|'.join(_PREFIXES)})[\w-]{{16,}}+(?:\.[\w-]{{16,}}+|(?!))*+)",
        r"(?:(?<![\w-])|(?<=\| -))(?P<secret>eyJ[\w-]{8,}+(?:\.[\w-]{8,}+|(?!)){1,4}+)",  # a JSON web token
        r"\b(?P<secret>(?:AKIA|ASIA)[A-Z0-9]{16})\b",
        r"hooks\.slack\.com/services/\w++/\w++/(?P<secret>\w++)",
        r"(?:/bot/v2/hook|/api/webhooks/[0-9]++)/(?P<secret>[\w-]{16,}+)",
    )
]
"""These secrets are recognized by their own form, wherever they stand."""
_PRIVATE_KEY = re.compile(
    rf"PRIVATE KEY(?: BLOCK)?-----(?:{_LINE_BREAK}[\w-]{{1,20}}+: [\w,. -]{{1,80}}+|(?!)){{0,4}}+"
    rf"{_LINE_BREAK}(?P<secret>{_BASE64}{{20,}}+(?:{_LINE_BREAK}{_BASE64}{{20,}}+|(?!))*+"
    rf"(?:(?:{_LINE_BREAK}{_BASE64}++|(?!)){{1,2}}+(?={_LINE_BREAK}-----END)|(?!))?+)"
)
_URL_LOGIN = re.compile(
    r"://(?P<user>[\w.%+-]*+)(?::(?P<password>(?:[\w.%+=:~!*^$-]*+@|(?!))++)|@)", re.ASCII
)
_PASSWORD_FLAGS = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        rf"(?<![\w-])(?:-u|--user|--proxy-user)[ =](?:{_QUOTE}|(?!))?+[\w.@+-]*+:(?![0-9]{{1,5}}\b)",
        r"\b(?:mysql|mysqldump|mysqladmin|mariadb)\b[^\n;|&]{0,200}? -p",
        r"\b(?:sshpass|login)\b[^\n;|&]{0,200}? -p ?",
        r"\bredis-cli\b[^\n;|&]{0,200}? -a ",
    )
]
"""A password follows each of these. A flag such as `-p` has that meaning only for certain programs."""
_COOKIES = re.compile(r"(?i:cookie): ?+((?:[\w.-]++=[\w+/=.%:-]*+(?:; ?|(?!))?+|(?!))++)", re.ASCII)

_GIVES_WORDS_A_MEANING = re.compile(
    r"\b(?:eval|exec|xargs|xxd|printenv|base(?:32|64)|b64decode|atob|fromhex|rm|rmdir|mv|kill|shred)\b"
    r"|\|\s*+(?:ba|z|da)?sh\b|\$\{!| -- "
)
"""With one of these, a command may decode or run a value, or may take any word for its target."""


class Masked(NamedTuple):
    text: str
    secrets: int
    """This many values were masked."""
    may_hide_action: bool
    """A masked value could be more than a credential, such as a path, a host or a command.

    Whoever has seen only the masked text then does not know what a yes would allow.
    """


class _Span(NamedTuple):
    start: int
    end: int
    variable: str = ""


def mask(text: str) -> Masked:
    """Replace each value that looks like a secret with `MARK`."""
    parts = []
    hidden: list[_Span] = []
    position = 0
    for span in sorted(_secrets(text), key=lambda each: (each.start, -each.end)):
        if span.end <= position:
            continue
        if span.start >= position:
            parts += [text[position : span.start], MARK]
        hidden.append(span)
        position = span.end
    shown = "".join([*parts, text[position:]])
    return Masked(shown, len(parts) // 2, bool(hidden) and _may_hide_action(text, shown, hidden))


def masked(text: str) -> str:
    return mask(text).text


def secrets_in(text: str) -> list[str]:
    """Return the values that `mask` would replace."""
    return [text[span.start : span.end] for span in _secrets(text)]


def _may_hide_action(text: str, shown: str, hidden: list[_Span]) -> bool:
    """The rest of a command can give a value a meaning, by decoding it or by reading its variable."""
    mentioned = set(re.findall(r"\b\w++(?![ \t]*+=)", shown))
    return bool(_GIVES_WORDS_A_MEANING.search(shown)) or any(
        span.variable in mentioned or not _is_opaque(text[span.start : span.end]) for span in hidden
    )


def _secrets(text: str) -> Iterator[_Span]:
    yield from _named_values(text)
    for pattern in _SELF_EVIDENT:
        for found in pattern.finditer(text):
            if re.search("[0-9A-Z]", found["secret"]):  # Otherwise it is a name, such as sk-learn-examples.
                yield _Span(*found.span("secret"))
    for found in _PRIVATE_KEY.finditer(text):
        yield _Span(*found.span("secret"))
    for found in _URL_LOGIN.finditer(text):
        if (found["password"] or "@")[0] not in "@$":
            yield _Span(found.start("password"), found.end("password") - 1)
        elif _is_random(found["user"]):
            yield _Span(*found.span("user"))
    for pattern in _PASSWORD_FLAGS:
        position = 0
        while flag := pattern.search(text, position):
            span = _value_at(text, flag.end())
            position = span.end
            if _is_literal(text, span):
                yield span
    for header in _COOKIES.finditer(text):
        for cookie in re.compile(r"=([^;]++)").finditer(text, *header.span(1)):
            yield _Span(*cookie.span(1))


def _named_values(text: str) -> Iterator[_Span]:
    """Find the values of flags, variables, headers and keys whose names suggest a secret."""
    position = 0
    readings: Counter[int] = Counter()
    while found := _NAME.search(text, position):
        position = found.end("name")
        name, sign = found["name"], found["sign"]
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[.-]", "_", name[-60:]).lower()
        is_bearer = words == "bearer"
        always = bool(sign or name.startswith("-")) and bool(_ALWAYS_SECRET.search(words))
        if not (always or is_bearer or _PERHAPS_SECRET.search(words)):
            continue
        if not sign and _FLAG.match(text, found.end()):
            continue
        scheme = _SCHEME.match(text, found.end())
        span = _value_at(text, scheme.end() if scheme else found.end())
        value = text[span.start : span.end]
        looks_secret = (
            (always or (is_bearer and _is_opaque(value)) or _is_random(value))
            and _is_literal(text, span)
            and not (sign and _is_prose_or_code(text, found, span))
        )
        readings[span.end] += 1
        if looks_secret or (value and readings[span.end] >= _NESTED_NAMES):
            position = span.end
            yield span._replace(variable=name) if sign == "=" else span


def _value_at(text: str, start: int) -> _Span:
    """Return the value that begins here. Of a quoted text that a shell could run, only one word counts."""
    if quoted := _QUOTED.match(text, start):
        value = quoted[2]
        is_command_line = " " in value and re.search("[;|&<>]", value)
        if not (is_command_line or re.search(r"`|\$[({]|^[ ,]", value)):
            return _Span(*quoted.span(2))
    opening = _OPENING_QUOTE.match(text, start)
    assert opening
    bare = _BARE.match(text, opening.end())
    if bare is None:
        return _Span(start, start)
    return _Span(bare.start(), bare.start() + len(bare[0].rstrip(".?:")))  # The rest ends a sentence.


def _is_literal(text: str, span: _Span) -> bool:
    """Say whether a value could be the secret itself. A variable, a path or an address only leads to it."""
    value = text[span.start : span.end]
    if not value or value.lower() in _NO_SECRETS or value == MARK:
        return False
    if value.startswith(("$", "~/", "./", "../", "@")) or "://" in value:
        return False
    return not value.startswith("/") or _is_opaque(value)


def _is_prose_or_code(text: str, found: re.Match[str], span: _Span) -> bool:
    """Recognize `Invalid token: it has expired`, `token = self.token` and `token=read_token()`."""
    value = text[span.start : span.end]
    if span.start > found.end():
        return False  # It is in quotes, or follows a word such as Bearer.
    if text.startswith(("(", "["), span.end):
        return True
    if found["sign"] == ":":
        return value.isalpha() and len(value) < 12 and bool(re.match(" [a-z]", text[span.end : span.end + 2]))
    is_identifier = re.fullmatch(r"[a-z]++[._][a-z._]++", value)
    return bool(is_identifier) and found[0].endswith(" ")


def _is_opaque(value: str) -> bool:
    """Say whether a value is one token that means nothing to a reader, unlike a word, a path or a host."""
    if not re.fullmatch(r"[\w+/=.:%][\w+/=.:%-]*+", value, re.ASCII):
        return False
    if re.search("[/.]", value):
        parts = re.split("[/.]", value)
        is_mixed = all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]"))
        return is_mixed and ".." not in value and any(_is_scrambled(part) for part in parts)
    return len(value) >= 20 or (len(value) >= 6 and bool(re.search("[0-9]", value)))


def _is_random(value: str) -> bool:
    return len(value) >= 16 and _is_opaque(value) and any(map(_is_scrambled, re.split(r"[\W_]", value)))


def _is_scrambled(word: str) -> bool:
    """Say whether a long word switches between letters and digits, or between cases, as no name does."""
    switches = re.findall(r"[0-9](?=[A-Za-z])|[A-Za-z](?=[0-9])|[a-z](?=[A-Z])", word[:200])
    return len(word) >= 12 and len(switches) >= 3
