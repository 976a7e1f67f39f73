import base64
import json
import shlex
import urllib.parse

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosd.frontends.display.tool_text import readable
from cosd.protocol.tool_arguments import describe_arguments
from cosd.rules import names, quoting
from cosd.rules.erasing import forgetting
from cosd.rules.erasing.matching import Finder, is_distinctive
from cosd.rules.erasing.scrubbing import FORGOTTEN, CollisionError, Scrubber

TEXT = "Zq7'pä\"ss\\nZq8 @Zq9/😀&\n  Zq0: on a second line Zq1"
KEY = "sk-Zq1-Zq2-Zq3-Zq4-Zq5-Zq6-Zq7-Zq8"


def scrubbed(text, document):
    """Scrub the document as the journal stores it, so that the quick test for a match is tested too."""
    body = msgspec.json.encode({"text": document})
    return json.loads(Scrubber(forgetting.of_text(text).finder).encoded(body))["text"]


FORMS = {
    "plain": lambda text: text,
    "json": json.dumps,
    "json in json": lambda text: json.dumps(json.dumps(json.dumps(text, ensure_ascii=False))),
    "repr": repr,
    "ascii": ascii,
    "url": urllib.parse.quote,
    "form": urllib.parse.quote_plus,
    "shell": shlex.quote,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "quoted in a prompt": quoting.quoted,
    "quoted twice": lambda text: quoting.quoted(quoting.quoted(text)),
    "summary": names.summary,
    "summary of a quotation": lambda text: names.summary(quoting.quoted(text)),
    "approval": lambda text: describe_arguments(json.dumps({"command": text}))[0],
    "removed in a diff": lambda text: "-" + text.replace("\n", "\n    | -"),
    "history": lambda text: "+" + text.replace("\n", "\n+"),
    "one of its lines": lambda text: text.splitlines()[1],
}


@pytest.mark.parametrize("form", FORMS)
def test_a_text_is_found_in_each_form_in_which_it_is_copied(form):
    left = scrubbed(TEXT, f"before {FORMS[form](TEXT)} after")
    assert "Zq" not in left
    assert left.startswith("before ")
    assert left.endswith(" after")


@pytest.mark.parametrize("prefix", ["", "u:", "user:", "user1:", "u1:x"])
def test_a_key_is_found_in_base64_at_any_offset(prefix):
    left = scrubbed(KEY, base64.b64encode(f"{prefix}{KEY}".encode()).decode())
    assert len(left.replace(FORGOTTEN, "")) <= 16


@pytest.mark.parametrize("kept", range(6, len(KEY)))
def test_a_copy_that_cosd_cut_short_is_found(kept):
    filler = "x" * 300
    cuts = [
        names.one_line(f"{filler[: 79 - kept]}{KEY} more"),
        quoting.abridged(f"{filler[: 100 - kept]}{KEY}{filler}{KEY}{filler[: 100 - kept]}", 200, "m1"),
        quoting.shortened(f"{filler[: 100 - kept]}{KEY}{filler}{KEY}{filler[: 100 - kept]}", "m1", 200),
        f"…{KEY[-kept:]} and the rest",
        f"{filler}{KEY[: max(kept, 12)]}",
    ]
    for cut in cuts:
        assert "Zq" in cut
        assert "Zq" not in scrubbed(KEY, cut)


def test_another_text_that_begins_or_ends_alike_stays():
    others = "sk-Zq1-Zq2-other and other-Zq7-Zq8 and sk-Zq1-Zq2"
    assert scrubbed(KEY, others) == others


@given(st.text(min_size=1), st.text(), st.text())
def test_no_text_survives_and_nested_json_stays_json(middle, before, after):
    text = f"Zq1{middle}Zq2x"
    arguments = json.dumps({"command": f"{before}{text}{after}"})
    body = msgspec.json.encode({"arguments": arguments})
    left = json.loads(json.loads(Scrubber(Finder([text])).encoded(body))["arguments"])
    assert text not in left["command"]


@pytest.mark.parametrize(
    "document",
    [{"id": "1", "name": "reviewer"}, {"cwd": "/src/reviewer"}, {"reviewers": {}}, {"landing": "reviewer"}],
)
def test_a_text_within_the_structure_is_refused(document):
    finder = Finder(["reviewer"])
    with pytest.raises(CollisionError):
        Scrubber(finder, finder).value(document)


def test_only_a_text_that_nobody_writes_by_chance_is_distinctive():
    assert all(map(is_distinctive, ["hunter2", "pw hunter2", "the password is swordfish", "correcthorse"]))
    assert not any(map(is_distinctive, ["ok", "continue", "looks good", "run the tests", "m12"]))


@pytest.mark.parametrize(
    "between",
    [
        "\x1b[m\x1b[K",
        "\x1b]8;;https://example.com\x1b\\",
        "\\u001b[0m",
        "x\b",
        "xyz\b\b\b",
        "x\x1b[0m\b",
        "\r",
        "\u200c",
    ],
)
def test_a_key_is_found_across_what_a_terminal_does_not_show(between):
    assert scrubbed(KEY, f"\x1b[31ma {KEY[:3]}{between}{KEY[3:]} b") == f"\x1b[31ma {FORGOTTEN} b"
    assert scrubbed(KEY, f"a {between.join(KEY)} b") == f"a {FORGOTTEN} b"


@pytest.mark.parametrize(
    ("text", "stored"),
    [
        ("pin:\n4711", "a pin:\n10%\r99%\x1b[1G4711 b"),
        ("pin:\n4711", "@@ -1 +1 @@\n a pin:\n-0000\n+4711 b"),
        ("pin:\n4711", "@@ -1 +1 @@\n-a pin:\n\x1b[32m+new\x1b[m\n 4711 b"),
        (KEY, f"@@ -0,0 +1,2 @@\n+a {KEY[:9]}\n+{KEY[9:]} b"),
    ],
)
def test_a_text_is_found_across_overwritten_lines_and_the_lines_of_a_diff(text, stored):
    assert scrubbed(text, stored).endswith(f"a {FORGOTTEN} b")


@given(st.lists(st.sampled_from(["", "\x1b[1m", "\x1b(B", "_\b", "\x1b[K"]), min_size=40, max_size=40))
def test_a_key_that_the_log_shows_whole_is_found(noise):
    stored = "50%\r" + "".join(map("".join, zip(noise, f"a {KEY} b", strict=False)))
    assert readable(stored) == f"a {KEY} b"
    assert readable(scrubbed(KEY, stored)) == f"a {FORGOTTEN} b"
