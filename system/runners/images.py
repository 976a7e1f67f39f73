"""This module has an attached file checked by `bridges/images.py`, in a process that may crash or hang."""

import os
import subprocess
from pathlib import Path

import msgspec

from cosd.system.home import PYTHON
from cosd.system.process import jobs

SECONDS = 25
"""A check may take this long, which is less than a client waits for an answer."""


class ImageCheck(msgspec.Struct, frozen=True):
    """This is what a file's content has turned out to be. With every field empty, the file is no image."""

    suffix: str = ""
    """A name for this content ends so, as `.png`."""
    media_type: str = ""
    """The copy for a model has this type. Without one, there is no copy."""
    changes: tuple[str, ...] = ()
    """The copy differs from the file in these ways, as `turned upright`."""
    problem: str = ""
    """The file is an image that cannot be used, since it, for example, `is damaged or incomplete`."""
    copy: bytes = b""


def check(source: Path) -> ImageCheck:
    try:
        ran = jobs.run([*PYTHON, "run-image-check", str(source)], SECONDS, env=os.environ)
    except subprocess.TimeoutExpired:
        return ImageCheck(problem=f"could not be checked within {SECONDS} seconds")
    if ran.returncode:
        return ImageCheck(problem="could not be checked")
    return msgspec.json.decode(ran.stdout, type=ImageCheck)
