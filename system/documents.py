"""Reading files that people write, as their editors really save them."""

import codecs
import difflib
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from ..protocol import limits

T = TypeVar("T")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class DocumentError(Exception):
    """What is wrong with a file, naming the line or the key."""


def read_text(path: Path) -> str:
    """A file's text, whatever its byte order mark and line ends."""
    if path.exists() and not path.is_file():
        raise DocumentError("it is not a plain file")
    with path.open("rb") as file:
        return decode(file.read(limits.TEXT_BYTES + 1))


def decode(data: bytes) -> str:
    if len(data) > limits.TEXT_BYTES:
        raise DocumentError("it is larger than the limit of 1 MiB")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    try:
        return re.sub(r"\r\n?", "\n", data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DocumentError(f"line {line} is not UTF-8; save the file as UTF-8") from None


def parse_toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        last = f"at line {text.rstrip().count(chr(10)) + 1}"
        raise DocumentError(f"it is not TOML: {str(error).replace('at end of document', last)}") from None
    except (RecursionError, ValueError):
        raise DocumentError("it is nested too deeply, or has a number that is too long") from None


def convert(data: Any, shape: type[T]) -> T:
    """Typed values from parsed data. Keys and fixed words ignore case, and `-` is `_`."""
    try:
        return msgspec.convert(_tidy(data, inspect.type_info(shape), ""), shape)
    except RecursionError:
        raise DocumentError("it is nested too deeply") from None


def _tidy(value: Any, shape: inspect.Type, where: str) -> Any:
    if isinstance(shape, inspect.Metadata):
        return _tidy(value, shape.type, where)
    if isinstance(shape, inspect.UnionType):
        problems = []
        for option in shape.types:
            try:
                return _tidy(value, option, where)
            except DocumentError as problem:
                problems.append(problem)
        raise problems[0]
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        return _tidy_table(value, shape, where)
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {key: _tidy(item, shape.value_type, _at(where, key)) for key, item in value.items()}
    if isinstance(shape, inspect.VarTupleType | inspect.ListType) and isinstance(value, list):
        return [_tidy(item, shape.item_type, f"{where}[{n}]") for n, item in enumerate(value, 1)]
    if isinstance(shape, inspect.LiteralType) and isinstance(value, str):
        value = value.strip().lower()
    if expected := _expectation(value, shape):
        raise DocumentError(f"{where or 'the whole file'} must be {expected}, not {_shown(value)}")
    return value


def _tidy_table(table: dict[str, Any], shape: inspect.StructType, where: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    tidy: dict[str, Any] = {}
    for typed, item in table.items():
        key = typed.strip().lower().replace("-", "_")
        if key not in fields:
            close = difflib.get_close_matches(key, fields, 1)
            hint = f"did you mean {close[0]}?" if close else f"the keys there are {', '.join(fields)}"
            raise DocumentError(f"{_at(where, typed[:80])} is not a known key ({hint})")
        if key in tidy:
            raise DocumentError(f"{_at(where, key)} is given twice")
        tidy[key] = _tidy(item, fields[key].type, _at(where, key))
    for key, field in fields.items():
        if field.required and key not in tidy:
            raise DocumentError(f"{_at(where, key)} is missing")
    return tidy


def _expectation(value: Any, shape: inspect.Type) -> str | None:
    """What the value should have been, if it is not."""
    match shape:
        case inspect.LiteralType(values=words):
            return None if value in words else f"one of {', '.join(map(str, words))}"
        case inspect.IntType(ge=low, le=high):
            low, high = low or 0, high or limits.LARGEST_NUMBER
            fits = type(value) is int and low <= value <= high
            return None if fits else f"a whole number from {low:,} to {high:,}"
        case inspect.FloatType(ge=least, le=most):
            least, most = least or 0, most or limits.LARGEST_NUMBER
            fits = type(value) in (int, float) and least <= value <= most
            return None if fits else f"a number from {least:g} to {most:g}"
        case inspect.BoolType():
            return None if isinstance(value, bool) else "true or false"
        case inspect.StrType():
            return None if isinstance(value, str) and "\0" not in value else "a text in quotes"
        case inspect.NoneType():
            return None if value is None else "left out"
        case inspect.StructType() | inspect.DictType():
            return "a table"
    return "a list"


def _at(where: str, key: str) -> str:
    return f"{where}.{key}" if where else key


def _shown(value: Any) -> str:
    kinds = {dict: "a table", list: "a list", bool: str(value).lower(), type(None): "null"}
    return kinds.get(type(value)) or repr(value)[:60]
