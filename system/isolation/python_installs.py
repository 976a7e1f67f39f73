"""This module finds the Python installations that a shell uses, and what in them leads to a checkout."""

import contextlib
import csv
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

import msgspec
from msgspec import Struct

from cosd.protocol.errors import CosdError
from cosd.system.process import programs

from . import setup_commands
from .redirection import CheckoutPath, Redirection

ASK_SECONDS = 20

_DESCRIBE = """
import sys
del sys.path[0]
import json, os, site, sysconfig
sites = site.getsitepackages() + [site.getusersitepackages()]
print(json.dumps({
    "executable": sys.executable,
    "base": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
    "prefix": sys.prefix,
    "version": "%d.%d.%d" % sys.version_info[:3],
    "library": sysconfig.get_path("purelib", "posix_prefix", {"base": "."}),
    "sites": [each for each in sys.path if each in sites],
    "scripts": [sysconfig.get_path("scripts"), os.path.join(site.getuserbase(), "bin")],
}))
"""

_QUOTED_PATH = re.compile(r"""(?<=['"])/[^'"\n]*(?=['"])""")


class PythonInstall(Struct, frozen=True):
    """A virtual environment, a conda environment or a plain installation, as its interpreter describes it."""

    executable: str
    base: str
    prefix: str
    version: str
    library: str
    """A virtual environment of this interpreter has its packages in this subfolder."""
    sites: tuple[str, ...]
    scripts: tuple[str, ...]

    @property
    def is_venv(self) -> bool:
        return is_venv(Path(self.prefix))


class _Origin(Struct):
    """This is the part of a distribution's `direct_url.json` that says which folder it was installed from."""

    url: str
    dir_info: dict[str, bool] | None = None


class CopiedModule(Struct, frozen=True):
    """A top-level module or package that was installed from a checkout, and does not follow its source."""

    name: str
    project: CheckoutPath
    source: CheckoutPath | None


def is_venv(folder: Path) -> bool:
    return os.path.isfile(folder / "pyvenv.cfg")


def in_use(env: Mapping[str, str], paths: Redirection, setup: str) -> dict[str, PythonInstall]:
    """Return the installations that a worktree must not use as they are, each under its folder of programs.

    These are the active one, which a set-up command or an agent may install into, and any that leads to a
    checkout.
    """
    search_path = [entry for entry in env.get("PATH", "").split(os.pathsep) if os.path.isabs(entry)]
    first = next((entry for entry in search_path if _interpreter(entry)), "")
    active = os.path.join(env["VIRTUAL_ENV"], "bin") if env.get("VIRTUAL_ENV") else ""
    found = {}
    for entry in dict.fromkeys(filter(None, [*search_path, active])):
        prefix = Path(entry).parent
        if prefix.is_relative_to(paths.folder):
            continue
        is_exposed = is_venv(prefix) and (entry in (first, active) or venv_leads_away(prefix, paths))
        if not (is_exposed or entry == first) or not (install := describe(entry, env)):
            continue
        is_installed_into = install.is_venv or setup_commands.INSTALLS_PYTHON.search(setup)
        if is_installed_into or any(leads_away(Path(site), paths) for site in install.sites):
            found[entry] = install
    return found


def describe(folder: str, env: Mapping[str, str]) -> PythonInstall | None:
    """Ask the interpreter in a folder about itself. Return None if there is none that works."""
    plain = {name: value for name, value in env.items() if name not in ("PYTHONPATH", "PYTHONSAFEPATH")}
    cwd = env["PWD"] if os.path.isdir(env.get("PWD", "")) else "/"  # pyenv chooses a version by folder.
    with contextlib.suppress(CosdError, msgspec.DecodeError):
        if program := _interpreter(folder):
            said = programs.run([program, "-B", "-c", _DESCRIBE], ASK_SECONDS, env=plain, cwd=cwd)
            return msgspec.json.decode(said.strip().rpartition("\n")[2], type=PythonInstall)
    return None


def venv_leads_away(venv: Path, paths: Redirection) -> bool:
    return bool(paths.locate(venv)) or imports_other_checkout(venv, paths)


def imports_other_checkout(venv: Path, paths: Redirection) -> bool:
    return any(leads_away(site, paths) for site in venv.glob("lib/*/site-packages"))


def leads_away(site: Path, paths: Redirection) -> bool:
    """Say whether anything in a folder of packages comes from another checkout."""
    return (
        any(redirected_hook(file, paths) != read(file) for file in hooks(site))
        or bool(paths.entries_leading_away(site))
        or any(copied_modules(site, paths))
    )


def hooks(site: Path) -> list[Path]:
    """Return the files by which editable installs work: .pth files, and the finders that those load."""
    found = {file for pattern in ("*.pth", "_*.py", "*editable*.py") for file in site.glob(pattern)}
    return sorted(file for file in found if file.is_file())


def redirected_hook(file: Path, paths: Redirection) -> str:
    """Return a hook's text with its paths pointing into the worktree."""

    def redirect(path: str) -> str:
        found = paths.locate(path)
        in_venv = found and any(is_venv(Path(found.root, above)) for above in found.relative.parents[:-1])
        return path if in_venv else paths.path(path)

    def line(text: str) -> str:
        if file.suffix == ".py" or text.startswith(("import ", "import\t", "#")) or not text.strip():
            return _QUOTED_PATH.sub(lambda match: redirect(match[0]), text)
        path = os.path.normpath(file.parent / text.rstrip())
        return text if redirect(path) == path else redirect(path)

    return "\n".join(map(line, read(file).split("\n")))


def metadata_beside_source(site: Path, paths: Redirection) -> Iterator[Path]:
    """Find the .egg-info folders that `setup.py develop` leaves in another checkout, and not in `site`."""
    for file in sorted(site.glob("*.pth")):
        for line in filter(str.strip, read(file).splitlines()):
            if found := paths.locate(os.path.normpath(site / line.rstrip())):
                yield from sorted(found.path.glob("*.egg-info"))


def copied_modules(site: Path, paths: Redirection) -> Iterator[CopiedModule]:
    """Find what `pip install .` copied from a checkout, or what a strict editable install links to there."""
    for file in sorted(site.glob("*.dist-info/direct_url.json")):
        try:
            origin = msgspec.json.decode(file.read_bytes(), type=_Origin)
        except (OSError, msgspec.DecodeError):
            continue
        project = paths.locate(unquote(urlsplit(origin.url).path)) if origin.dir_info is not None else None
        if origin.dir_info is None or not project or paths.is_untracked(project):
            continue
        rows = csv.reader(read(file.with_name("RECORD")).splitlines())
        installed = {row[0] for row in rows if row}
        if origin.dir_info.get("editable"):
            trees = [Path(read(site / name).strip()) for name in installed if name.endswith(".pth")]
            installed = {
                str(each.relative_to(tree))
                for tree in trees
                if tree.name.startswith("__editable__.")
                for each in tree.rglob("*.py")
            }
        tops = {
            name.partition("/")[0].partition(".")[0] for name in installed if name.endswith((".py", ".so"))
        }
        for name in sorted(filter(str.isidentifier, tops)):
            yield CopiedModule(name, project, _source_of(name, project))


def gaps(install: PythonInstall, paths: Redirection) -> list[str]:
    """Name the installed modules for which a worktree has no source that could be imported instead."""
    return [
        f"{install.prefix} has a copy of the module {module.name} that was built from {module.project.path}. "
        f"A worktree needs its own, from {setup_commands.advice(install_command(module))}."
        for site in install.sites
        for module in copied_modules(Path(site), paths)
        if module.source is None
    ]


def install_command(module: CopiedModule) -> str:
    return f"pip install ./{module.project.relative}" if module.project.relative.parts else "pip install ."


def read(file: Path) -> str:
    """Return a file's text, or "" if it cannot be read, in which case Python also passes it over."""
    with contextlib.suppress(OSError):
        return file.read_text("utf-8-sig", "surrogateescape")
    return ""


def _source_of(name: str, project: CheckoutPath) -> CheckoutPath | None:
    for folder in ("src", "", "lib", "python"):
        for source in (project.relative / folder / name, project.relative / folder / f"{name}.py"):
            path = Path(project.root, source)
            if path.is_file() if source.suffix else any(path.rglob("*.py")):
                return CheckoutPath(project.root, source)
    return None


def _interpreter(folder: str) -> str | None:
    return shutil.which("python3", path=folder) or shutil.which("python", path=folder)
