import pytest

from cosd.frontends.repl.comment_lines import split
from support.refusals import refused


@pytest.mark.parametrize("head", ["ada a.py:3", "--now ada a.py:-3", "--reply C1 --now", "--resolve C1 c2"])
@pytest.mark.parametrize(
    "text", ['Do not use "total", it\'s vague', "--force or -x", '"a" or "b"', "two  spaces\n  and \\d --now"]
)
def test_a_comments_text_arrives_as_typed(head, text):
    assert split(f"comment {head} {text}") == ["comment", *head.split(), "--", text]


def test_a_line_that_is_quoted_as_for_a_shell_works_too():
    expected = ["comment", "ada", "my file:3", "--now", "--", "Round it."]
    assert split('comment ada "my file:3" "Round it." --now') == expected


@pytest.mark.parametrize("line", ["comment", "comment ada --now", "comment --resolve C1 C2", "say a b c"])
def test_a_line_without_a_comments_text_is_left_alone(line):
    assert split(line) is None


def test_a_comment_is_not_read_from_the_terminal():
    with refused("usage", "Alt-Enter"):
        split("comment ada a.py:3 -")
