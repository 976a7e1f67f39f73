"""Puts a pull request's text into the repository's template."""

import re

from cosd.system.git.runner import Git

TEMPLATE_BYTES = 20_000

_FOLDERS = (".forgejo/", ".gitea/", ".github/", "", "docs/")
_NAMES = ("pull_request_template.md", "pull_request_template.txt", "pull_request_template")
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_PLACE = re.compile(
    r"^(?:#{1,6} |\*\*)[^\n]*(?:descri|summary|what|change|overview)[^\n]*\n(?:\s*<!--.*?-->[ \t]*\n)*",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
"""The text goes under the first such heading, after the comments that explain the heading."""


def read(git: Git, base: str) -> str:
    """Return the template as the base has it, or an empty string."""
    listed = git.names("ls-tree", "--name-only", base, "--", ".", *filter(None, _FOLDERS))
    paths = {path.lower(): path for path in listed}
    for path in filter(None, (paths.get(folder + name) for folder in _FOLDERS for name in _NAMES)):
        ran = git.run("cat-file", "blob", f"{base}:{path}", limit=TEMPLATE_BYTES)
        if not ran.returncode:
            lines = ran.stdout[:TEMPLATE_BYTES].decode("utf-8-sig", errors="replace").splitlines()
            return _FRONT_MATTER.sub("", "\n".join([*lines, ""]))
    return ""


def filled(template: str, text: str) -> str:
    """Return the template with the text in it. Its other sections and its check boxes stay as they are."""
    place = _PLACE.search(template)
    before, after = (template[: place.end()], template[place.end() :]) if place else ("", template)
    return "\n\n".join(filter(None, (before.strip(), text.strip(), after.strip())))
