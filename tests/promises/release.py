"""The last release's own source comes from the checkout's history."""

import io
import subprocess
import zipfile

from support.wrapper import CHECKOUT

RELEASE = "9637e8f"

SOURCE = ("__init__.py", "__main__.py", "actors", "bridges", "frontends", "protocol", "rules", "system")


def extract_release(package):
    archive = ["git", "-C", CHECKOUT, "archive", "--format=zip", RELEASE, *SOURCE]
    made = subprocess.run(archive, capture_output=True)
    assert made.returncode == 0, (
        f"This test runs the release {RELEASE}, which must be in the checkout's history. "
        f"In a shallow clone, run `git fetch --unshallow`. git said: {made.stderr.decode()}"
    )
    zipfile.ZipFile(io.BytesIO(made.stdout)).extractall(package)
