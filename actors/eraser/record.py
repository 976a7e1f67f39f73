"""A removal's record is a file in the home. It makes each starting daemon go on until the removal is done."""

from cosd.protocol.errors import Code
from cosd.protocol.ops.erasing import Erased, Erasure
from cosd.protocol.values import Value
from cosd.rules.erasing.forgetting import Forgetting
from cosd.system.home import Home
from cosd.system.json_file import JsonFile

NAME = "erasure.json"


class Pruning(Value, frozen=True):
    before: float
    room: str | None = None


class Removal(Value, frozen=True):
    """Exactly one of `forgetting` and `pruning` is set."""

    id: str
    forgetting: Forgetting | None = None
    pruning: Pruning | None = None


class ErasureRecord(Value, frozen=True):
    result: Erasure
    removal: Removal | None = None
    """This holds the text, and is dropped as soon as no other file has the text."""
    to_settle: dict[str, Erased] = {}
    """The streams with these addresses have yet to confirm that they have settled their open work."""
    error: tuple[Code, str] | None = None


def record_file(home: Home) -> JsonFile[ErasureRecord]:
    return JsonFile(home.path / NAME, ErasureRecord)


def delete_unfinished_writes(home: Home) -> None:
    """A daemon that was killed as it wrote the record has left a temporary file, which may hold the text."""
    for path in home.path.glob(f".{NAME}.*.tmp"):
        path.unlink()
