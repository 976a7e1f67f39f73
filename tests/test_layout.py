"""The shape of the source tree, as far as import-linter does not hold it."""

import ast
import collections
import graphlib
import re
import subprocess
import sys

import pytest

from support.wrapper import CHECKOUT

PARTS = ("actors", "bridges", "frontends", "protocol", "rules", "system")
SOURCES = sorted(path for part in PARTS for path in (CHECKOUT / part).rglob("*.py"))

LIST = """
import grimp
graph = grimp.build_graph("cosd", cache_dir=None)
for module in graph.modules:
    print(module, *graph.find_modules_directly_imported_by(module))
"""


@pytest.fixture
def imports(tmp_path):
    (tmp_path / "cosd").mkdir()
    for part in ("__init__.py", *PARTS):
        (tmp_path / "cosd" / part).symlink_to(CHECKOUT / part)
    listed = subprocess.check_output([sys.executable, "-c", LIST], cwd=tmp_path, text=True)
    return {module: imported for module, *imported in map(str.split, listed.splitlines())}


def test_no_import_goes_in_a_circle_not_even_a_late_one(imports):
    assert "cosd.actors.bus.router" in list(graphlib.TopologicalSorter(imports).static_order())


def test_no_package_and_its_subpackage_import_each_other(imports):
    """`protocol` and `protocol.ops` hold public modules that cannot move, so they count as one package."""

    def package_of(module):
        is_package = (CHECKOUT / module.removeprefix("cosd").lstrip(".").replace(".", "/")).is_dir()
        package = module if is_package else module.rpartition(".")[0]
        return "cosd.protocol" if package == "cosd.protocol.ops" else package

    packages = collections.defaultdict(set)
    for module, imported in imports.items():
        packages[package_of(module)] |= set(map(package_of, imported)) - {package_of(module)}
    assert "cosd.rules.room.core" in list(graphlib.TopologicalSorter(packages).static_order())


def test_no_folder_outside_the_protocol_has_more_than_twenty_modules():
    counts = collections.Counter(path.parent for path in SOURCES if path.name != "__init__.py")
    assert [folder.name for folder, count in counts.items() if count > 20] == ["protocol"]


def test_a_class_name_has_one_meaning():
    places = collections.defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(path.relative_to(CHECKOUT)))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_every_possessive_group_ends_with_an_alternative_that_fails():
    """Before 3.11.5, as in Debian 12, Python otherwise keeps the input of the group's last, failed try."""
    unguarded = re.compile(r"(?<!\\)(?<!\|\(\?!\))\)(?:[*+?]|\{+[0-9,]+\}+)\+")
    assert unguarded.search("(?:ab)*+") and not unguarded.search("(?:ab|(?!))*+")
    assert [str(path.relative_to(CHECKOUT)) for path in SOURCES if unguarded.search(path.read_text())] == []
