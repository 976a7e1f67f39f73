import zipfile

import pytest

from support.packaging import build_wheel, copy_checkout

SOURCE = (
    "__init__.py",
    "__main__.py",
    "py.typed",
    "actors",
    "bridges",
    "frontends",
    "protocol",
    "rules",
    "system",
)


@pytest.fixture
def copy(tmp_path):
    return copy_checkout(tmp_path / "copy")


def test_the_wheel_holds_every_source_file_under_one_name(copy):
    files = [path for part in SOURCE for path in (copy / part, *(copy / part).rglob("*")) if path.is_file()]
    with zipfile.ZipFile(build_wheel(copy)) as wheel:
        held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {f"cosd/{path.relative_to(copy)}" for path in files}
