"""Invisible characters are spelled out in an approval, and left alone where ordinary text needs them."""

import json
import subprocess
import unicodedata
from pathlib import Path

import pytest

import cosd
from cosd.protocol.ops.helping import AskOwner
from cosd.protocol.ops.sessions import ReadSessions
from cosd.protocol.values import Question
from cosd.rules import names
from support.terminal import Terminal
from support.world import FAKE_ACP

HIDDEN = "\u200b\xad\u200f\u2060\ufeff\U000e0041\u3164\ufe0f\u200d\xa0"
SPELLED_OUT = r"\u200b\xad\u200f\u2060\ufeff\U000e0041\u3164\ufe0f\u200d\xa0"
ORDINARY = [
    "👩\u200d💻 ❤\ufe0f\u200d🔥 ⚠\ufe0f 1\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "می\u200cخواهم क्\u200dष שלום\u200f ไทย\u200bไทย 葛\U000e0100\u3000評 oui\xa0!",
]
SMUGGLED = ["rm\u200b -r", "a\u200db", "é\u200b\u200b", "🙂\U000e0041", "🏴\U000e0072\U000e006d\U000e007f"]


def node(script, given=None):
    argv = ["node", "--input-type=module", "-e", script]
    return json.loads(subprocess.check_output(argv, input=json.dumps(given), text=True))


def test_every_format_and_default_ignorable_character_is_spelled_out():
    """Python does not know the second property, and Node does."""
    listing = r"""const all = Array.from({length: 0x110000}, (_, code) => code);
        console.log(JSON.stringify(all.filter((c) => /[\p{Cf}\p{DI}]/u.test(String.fromCodePoint(c)))))"""
    invisible = "".join(map(chr, node(listing)))
    assert len(invisible) > 4000
    assert names.exact(invisible).isascii() and names.exact(invisible).isprintable()
    letters = "".join(
        c for c in map(chr, range(0x3000)) if unicodedata.category(c)[0] in "LMN" and c not in invisible
    )
    assert names.exact(letters) == letters


@pytest.mark.parametrize("text", ORDINARY)
def test_emoji_and_other_scripts_keep_their_spelling_outside_an_approval(text):
    assert names.legible(text) == names.printable(text) == text != names.exact(text)


@pytest.mark.parametrize("text", SMUGGLED)
def test_a_question_still_shows_an_invisible_character_that_spells_nothing(text):
    assert "\\" in names.legible(text)


def test_the_console_escapes_what_the_terminal_does():
    source = (Path(cosd.__file__).parent / "frontends/console/static/parts.js").read_text()
    escaping = source[source.index("const CONTROL") : source.index("export const link")]
    script = f"""{escaping}
        import {{ readFileSync }} from "node:fs";
        const texts = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify(texts.map((text) => [exact(text), legible(text), printable(text)])));"""
    texts = [*ORDINARY, *SMUGGLED, HIDDEN, "".join(map(chr, range(0x20, 0x3200))).replace("\\", "")]
    in_python = [
        [escape(text).replace("\\x", "\\u00") for escape in (names.exact, names.legible, names.printable)]
        for text in texts
    ]
    assert node(script, texts) == in_python


def test_an_approval_shows_them_wherever_it_is_shown_and_a_message_or_a_question_stays_as_written(world):
    world.invite("ada", acp=FAKE_ACP)
    world.client.say(f"@ada ask rm{HIDDEN}x")
    world.next_ask()
    for argv in (["inbox"], ["log", "--all"], ["sessions"]):
        assert f"rm{SPELLED_OUT[:30]}" in world.cos(*argv).stdout, argv
    with Terminal() as repl:
        repl.shows(f"rm{SPELLED_OUT[:16]}", "^Y yes")
    assert f"rm{SPELLED_OUT}x" in world.cos("inbox").stdout
    for_the_chief = world.client.call(ReadSessions()).text
    assert f"wants to run: rm{SPELLED_OUT}x" in for_the_chief
    listed = world.cos("inbox", "--json").stdout
    assert listed.isascii() and HIDDEN in json.loads(listed)[0]["text"]

    world.join("bill").client.call(AskOwner((Question(ORDINARY[0], options=tuple(ORDINARY[1:])),)))
    world.client.say(f"@bill {ORDINARY[2]}")
    assert all(text in world.cos("inbox").stdout for text in ORDINARY)
    assert f"│ {ORDINARY[2]}" in world.cos("log").stdout
