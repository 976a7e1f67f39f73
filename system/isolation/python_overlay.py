"""An overlay is a virtual environment that gives a worktree the packages of an installation of the owner's.

The overlay imports third-party packages from where they are. It has its own copies of the hooks of editable
installs, which point into the worktree, and of the scripts, which start its own interpreter. Whatever is
installed later goes into the overlay, so the owner's installation is never changed.
"""

import os
import re
import shlex
from pathlib import Path

from . import generated, python_installs, setup_commands
from .generated import Files
from .python_installs import CopiedModule, PythonInstall, read
from .redirection import Redirection

ORIGIN = "origin"
"""In an overlay, this link leads to the installation that it was made from."""

_SHEBANG_BYTES = 127
_SCRIPT_BYTES = 1_000_000

_INTERPRETER = re.compile(r"(python|pypy)[\d.]*t?")
_PYTHON_HEADER = re.compile(
    rb"""#!/bin/sh\n'''exec' ['"]?(?P<long>.*?)['"]? "\$0" "\$@"\n' '''\n"""
    rb"""|#! ?(?P<short>/\S+)(?P<options>.*)\n"""
)
"""Installers use the first form if the interpreter's path is long, or has a space."""

_SITE_OF_CALLER = "sys._getframe(1).f_locals['sitedir']"
"""The .pth file of an old namespace package finds its own folder with this expression."""


def make(install: PythonInstall, paths: Redirection, folder: Path) -> Path:
    """Make or refresh the overlay of an installation inside `folder`, and return it."""
    overlay = folder / "python" / generated.name_for(install.prefix)
    files: Files = {ORIGIN: Path(install.prefix), "pyvenv.cfg": _configuration(install), "lib64": Path("lib")}
    layers = [f"inherited/{number}" for number in range(len(install.sites))]
    for layer, site in zip(layers, install.sites, strict=True):
        files |= {f"{layer}/{name}": content for name, content in _layer(Path(site), paths).items()}
    # .pth files are read in the order of their names, so the overlay's own installs come first.
    lines = [f"import site; site.addsitedir({str(overlay / layer)!a})\n" for layer in layers]
    lines += _metadata_lines(install, paths, folder)
    files[os.path.normpath(f"{install.library}/~inherited.pth")] = os.fsencode("".join(lines))
    files |= {f"bin/{name}": content for name, content in _programs(install, overlay, paths).items()}
    generated.write(overlay, files)
    return overlay


def _metadata_lines(install: PythonInstall, paths: Redirection, folder: Path) -> list[str]:
    """Put the project's ignored metadata last on sys.path, since its scripts look up their entry points.

    The links lie outside the overlay, so that no installer tries to uninstall what they lead to.
    """
    sites = map(Path, install.sites)
    found = {
        each.name: each for site in sites for each in python_installs.metadata_beside_source(site, paths)
    }
    if not found:
        return []
    links = folder / "metadata" / generated.name_for(install.prefix)
    generated.write(links, found)
    return [f"{links}\n"]


def _configuration(install: PythonInstall) -> bytes:
    settings = {"home": os.path.dirname(install.base), "version": install.version}
    for line in read(Path(install.prefix, "pyvenv.cfg")).splitlines():
        name, _, value = line.partition("=")
        if name.strip() in ("home", "version_info", "implementation"):
            settings[name.strip()] = value.strip()
    settings["include-system-site-packages"] = "false"  # The layers have those, if the installation does.
    return os.fsencode("".join(f"{name} = {value}\n" for name, value in settings.items()))


def _layer(site: Path, paths: Redirection) -> Files:
    """Return the files that come before a folder of packages on sys.path, and that add the folder itself."""
    files: Files = {"!site.pth": os.fsencode(f"{site}\n")}
    for hook in python_installs.hooks(site):
        text = python_installs.redirected_hook(hook, paths)
        if hook.suffix == ".pth":
            lines = [part for line in text.splitlines() for part in _pth_lines(line, site, paths, files)]
            files[hook.name] = os.fsencode("".join(f"{line}\n" for line in lines))
        elif text != read(hook):
            files[hook.name] = os.fsencode(text)
    for module in python_installs.copied_modules(site, paths):
        files |= _in_place_of_copy(module, paths)
    away = paths.entries_leading_away(site)
    return files | {name: paths.own(found) for name, found in away.items() if not paths.is_untracked(found)}


def _pth_lines(line: str, site: Path, paths: Redirection, files: Files) -> list[str]:
    """Return a .pth file's line as it must read in a layer, and add the links that it needs to `files`."""
    if line.startswith(("import ", "import\t", "#")) or not line.strip():
        return [line.replace(_SITE_OF_CALLER, ascii(str(site)))]
    folder = site / line.rstrip()
    files |= {name: paths.own(found) for name, found in paths.entries_leading_away(folder).items()}
    return [str(folder)]


def _in_place_of_copy(module: CopiedModule, paths: Redirection) -> Files:
    """Link to the worktree's source of a module. Without one, importing fails rather than find the copy."""
    if module.source and paths.own(module.source).exists():
        return {module.source.relative.name: paths.own(module.source)}
    message = (
        f"The installed {module.name} was built from {module.project.path}, and not from this worktree. "
        f"The room needs {setup_commands.advice(python_installs.install_command(module))}."
    )
    return {f"{module.name}.py": f"raise ImportError({message!a})\n".encode()}


def _programs(install: PythonInstall, overlay: Path, paths: Redirection) -> Files:
    """Return all of a virtual environment's programs, but only the scripts of any other installation."""
    folders = (
        install.scripts[:1] if install.is_venv else (*install.scripts, os.path.dirname(install.executable))
    )
    files: Files = {}
    for program in (each for folder in reversed(folders) for each in Path(folder).glob("*")):
        if _INTERPRETER.fullmatch(program.name) or not program.is_file():
            continue
        if script := _script(program, install, overlay, paths):
            files[program.name] = script
        elif install.is_venv and program.name.lower().startswith("activate"):
            files[program.name] = os.fsencode(read(program).replace(install.prefix, str(overlay)))
        elif install.is_venv:
            files[program.name] = program
    minor = install.version.rpartition(".")[0]
    return files | {name: Path(install.base) for name in ("python", "python3", f"python{minor}")}


def _script(program: Path, install: PythonInstall, overlay: Path, paths: Redirection) -> bytes | None:
    """Return a script of the installation's as it must be in the overlay, or None for any other program."""
    if not os.access(program, os.R_OK) or program.stat().st_size > _SCRIPT_BYTES:
        return None
    with program.open("rb") as file:
        if file.read(2) != b"#!":
            return None
        content = b"#!" + file.read()
    if not (header := _PYTHON_HEADER.match(content)):
        return None
    named = os.fsdecode(header["long"] or header["short"])
    is_own = os.path.realpath(os.path.dirname(named)) == os.path.realpath(os.path.dirname(install.executable))
    is_relative = named.startswith("$(dirname")  # uv writes this in a relocatable environment.
    if not (is_relative or (is_own and _INTERPRETER.fullmatch(os.path.basename(named)))):
        return None
    body = os.fsdecode(content[header.end() :])
    if "EASY-INSTALL-DEV-SCRIPT" in body:  # `setup.py develop` names the script's source.
        body = paths.in_text(body)
    return os.fsencode(_header(overlay / "bin/python", os.fsdecode(header["options"] or b"")) + body)


def _header(python: Path, options: str) -> str:
    if len(os.fsencode(short := f"#!{python}{options}\n")) <= _SHEBANG_BYTES and " " not in str(python):
        return short
    command = " ".join([f'"{python}"', *map(shlex.quote, options.split())])
    return f"#!/bin/sh\n'''exec' {command} \"$0\" \"$@\"\n' '''\n"
