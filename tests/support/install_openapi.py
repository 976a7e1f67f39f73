"""Installs GitHub's OpenAPI descriptions, from the npm package `@octokit/openapi`, into `.openapi/`.

The package is very large, so only some operations and the schemas that they use are kept, unchanged.
"""

import json
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / ".openapi"
PACKAGE = "@octokit/openapi@24.0.0"
DESCRIPTIONS = ("api.github.com", "ghes-3.19")
_PATHS = re.compile(
    r"/meta$|/user$|/repos/\{owner\}/\{repo\}/(pulls|issues|branches|rules|commits|collaborators|actions/jobs)\b"
)


def _trimmed(description):
    paths = {path: item for path, item in description["paths"].items() if _PATHS.match(path)}
    components, unread = {}, [paths]
    while unread:
        for kind, name in re.findall(r'"#/components/(\w+)/([^"/]+)"', json.dumps(unread.pop())):
            if name not in components.setdefault(kind, {}):
                components[kind][name] = description["components"][kind][name]
                unread.append(components[kind][name])
    return {"paths": paths, "components": components}


def main():
    stamp, wanted = FOLDER / "installed", f"{PACKAGE} {DESCRIPTIONS} {_PATHS.pattern}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {PACKAGE}", flush=True)
    FOLDER.mkdir(exist_ok=True)
    members = {f"package/generated/{name}.json" for name in DESCRIPTIONS}
    with tempfile.TemporaryDirectory() as folder:
        pack = ["npm", "pack", "--ignore-scripts", "--loglevel=error", PACKAGE]
        subprocess.run(pack, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(folder).glob("*.tgz")), "r|gz") as archive:
            for member in (each for each in archive if each.name in members):
                description = _trimmed(json.load(archive.extractfile(member)))
                (FOLDER / Path(member.name).name).write_text(json.dumps(description))
    stamp.write_text(wanted)


if __name__ == "__main__":
    main()
