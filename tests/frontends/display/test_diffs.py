from rich.console import Console

from cosd.frontends.display.diffs import diff_block, styled_lines


def test_a_changed_line_that_looks_like_a_header_is_coloured_as_a_change():
    patch = (
        "--- a\n+++ a\n@@ -1,2 +1,2 @@\n same\n--- comment\n+++ more\n--- b\n+++ b\n@@ -1 +0,0 @@\n-gone\n"
    )
    styles = [style for _, style in styled_lines(patch)]
    assert styles == ["bold", "bold", "cyan", "", "red", "green", "bold", "bold", "cyan", "red"]


def test_a_long_line_is_shown_whole_behind_a_bar_with_its_control_characters_spelled_out():
    out = Console(force_terminal=True, color_system=None, width=20, height=25)
    with out.capture() as captured:
        out.print(diff_block("+0123456789abcde-fake\x1b[2K\r\n"))
    assert captured.get() == "  │ +0123456789abcde\n  ┆ -fake\\x1b[2K\\r\n"
