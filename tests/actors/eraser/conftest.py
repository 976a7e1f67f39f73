import pytest


@pytest.fixture
def holding(world):
    """Gives the files of the home that hold any of these words, in any letter case."""

    def find(*words):
        paths = [path for path in world.home.path.rglob("*") if path.is_file()]
        wanted = [word.lower().encode() for word in words]
        found = (path for path in paths if any(map(path.read_bytes().lower().__contains__, wanted)))
        return {str(path.relative_to(world.home.path)) for path in found}

    return find
