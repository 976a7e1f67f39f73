import pytest

from cosd.system.git.text_diff import unified_diff


def test_changes_far_apart_in_a_long_file_make_small_hunks_with_true_line_numbers():
    old = [line for n in range(1500) for line in ("[[package]]", f'name = "p{n}"', 'version = "1"', "")]
    new = [*old[:10], 'version = "2"', *old[11:5990], 'version = "3"', *old[5991:]]
    lines = unified_diff("uv.lock", "\n".join(old), "\n".join(new)).splitlines()
    assert [line.split(" @@")[0] for line in lines if line[0] == "@"] == [
        "@@ -8,7 +8,7",
        "@@ -5988,7 +5988,7",
    ]
    assert len(lines) == 20


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (None, "a\n", "--- /dev/null\n+++ f\n@@ -0,0 +1 @@\n+a\n"),
        (None, "", "--- /dev/null\n+++ f\n"),
        ("a\n", None, "--- f\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n"),
        ("a\r\n", "a\n", "--- f\n+++ f\n@@ -1 +1 @@\n-a\r\n+a\n"),
        ("a\n", "a", "--- f\n+++ f\n@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file\n"),
        ("\0\n", "\ud800\n", "--- f\n+++ f\n@@ -1 +1 @@\n-\0\n+?\n"),
        ("a\n", "a\n", ""),
    ],
)
def test_every_kind_of_change_shows_whatever_the_owner_has_set_for_git(
    old, new, expected, tmp_path, monkeypatch
):
    (tmp_path / ".gitconfig").write_text("[core]\nautocrlf = true\n[diff]\nexternal = false\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert unified_diff("f", old, new) == expected


def test_a_diff_that_is_cut_says_so():
    patch = unified_diff("f", "", "é\n" * 100_000, limit=1000)
    assert patch.endswith("\n[cosd: the diff is cut here, at 1,000 bytes]\n")
    assert len(patch.encode()) < 1100
