import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosd.frontends.display import tool_text
from cosd.protocol.work import WorkItem
from cosd.rules.names import CONTROL


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("\x1b[1m\x1b[31mE  boom\x1b[0m\x1b(B\x1b[38:2::1:2:3m", "E  boom"),
        ("one\r\ntwo\r\r\n", "one\ntwo\n"),
        ("get  1%\rget 50%\r\x1b[Kget 100%\r        \r\ndone", "get 100%\ndone"),
        ("\x1b[?25l\\\x1b[1G\x1b[0K|\x1b[1G\x1b[0Kadded 3 packages\x1b[?25h", "added 3 packages"),
        ("\x1b]8;;https://example.com\x1b\\a link\x1b]8;;\x1b\\\x1b]0;title\x07", "a link"),
        ("N\x08NA\x08AME", "NAME"),
        ("\x1b]0;never ended\nnext", "\\x1b]0;never ended\nnext"),
        ("a\u202eb\x00c\x9b2J", r"a\u202eb\x00c\x9b2J"),
        ("\tمی\u200cخواهم [red]x[/]", "\tمی\u200cخواهم [red]x[/]"),
    ],
)
def test_output_reads_as_a_terminal_would_leave_it(written, shown):
    assert tool_text.readable(written) == shown


@given(st.text("\x1b[]()0;1mGB\\\x07\x08\r\n\x9b\u202ea"))
def test_no_control_character_is_left_even_if_removing_one_sequence_forms_another(written):
    assert not CONTROL.search(tool_text.readable(written))


@pytest.mark.parametrize(
    ("title", "arguments", "shown"),
    [
        ("pytest -q", '{"command": "pytest -q", "description": "Run the tests"}', "pytest -q"),
        ("bash", '{"command": "make\\nmake install"}', "bash: make make install"),
        ("Read cart.py", '{"file_path": "/shop/cart.py"}', "Read cart.py"),
        ("ls", '{"call": "ls"}', "ls"),
        ("lookup", '{"id": 7}', 'lookup: {"id": 7}'),
        ("Write", '{"content": "' + "x" * 500, 'Write: {"content": "' + "x" * 147 + "…"),
    ],
)
def test_a_calls_line_has_its_main_argument_once(title, arguments, shown):
    assert tool_text.title_of(title, arguments) == shown


@pytest.mark.parametrize(
    ("output", "exit_status", "looks_failed"),
    [
        ("Traceback (most recent call last):\n  File\nKeyboardInterrupt", None, True),
        ("\x1b[31m===== 1 failed, 3 passed in 0.05s =====\x1b[0m", None, True),
        ("--- FAIL: TestTotal (0.00s)\nFAIL", None, True),
        ("AssertionError [ERR_ASSERTION]: 1 == 2\n    at file.js:1", None, True),
        ("make: *** [Makefile:2: all] Error 1", None, True),
        ("===== 1 failed in 0.05s =====", 0, False),
        ("4 passed, 0 failed\n# fail 0", None, False),
        ("try:\n    run()\nexcept ValueError: pass\nraise KeyError(name)", None, False),
        ("ValueError: long ago\n" + "fine\n" * 30, None, False),
    ],
)
def test_only_output_without_an_exit_status_is_judged_by_its_last_lines(output, exit_status, looks_failed):
    about = ("w1", "ada", "output", 1, 0, "c", "make", "completed", exit_status, "text/plain")
    assert tool_text.looks_failed(WorkItem(*about, len(output), 0, 1, output, True, "")) is looks_failed
