"""This module converts what a person or a model wrote into typed values, with errors that name the key."""

import contextlib
import difflib
import functools
import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import msgspec
import orjson
from msgspec import inspect

from . import limits

T = TypeVar("T")

_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]{1,15})?")
_PREFERRED_TYPES: dict[type, Any] = {
    str: inspect.StrType,
    dict: inspect.StructType | inspect.DictType,
    list: inspect.VarTupleType,
}
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class ShapeError(Exception):
    """A document is wrong. The message names the line or the key."""


def convert(data: Any, shape: type[T]) -> T:
    """Convert plain data to `shape`, and forgive mistakes whose meaning is clear.

    Keys and fixed words ignore case, `-` and `_`. A number or a truth value may be in quotes, a list may
    be its one item or its JSON text, and null is the same as leaving a key out. A struct's `ALIASES`
    gives further names for its keys.
    """
    try:
        return msgspec.convert(_normalize(data, _type_info(shape), ""), shape)
    except RecursionError:
        raise ShapeError("it is nested too deeply") from None
    except msgspec.ValidationError as error:
        raise ShapeError(str(error)[:300]) from None


def find_key(typed: str, shape: type[Any], where: str = "") -> str:
    """Return the field of `shape` that a typed key means, or raise a `ShapeError` with a suggestion."""
    keys = {_fold(key): key for key in shape.__struct_encode_fields__}
    if key := (getattr(shape, "ALIASES", {}) | keys).get(_fold(typed)):
        return str(key)
    for table in msgspec.structs.fields(shape):
        if _fold(typed) in map(_fold, getattr(table.type, "__struct_encode_fields__", ())):
            raise ShapeError(f"{_at(where, typed)} is not a known key (it belongs under {table.encode_name})")
    close = difflib.get_close_matches(_fold(typed[:80]), keys, 1)
    hint = f"did you mean {keys[close[0]]}?" if close else f"the keys there are {', '.join(keys.values())}"
    raise ShapeError(f"{_at(where, typed[:80])} is not a known key ({hint})")


def find_name(typed: str, names: Collection[str]) -> str | None:
    """Return the name that was meant, ignoring case, spaces, `-` and `_`. The exact spelling comes first."""
    if typed in names:
        return typed
    return next((name for name in names if _fold(name) == _fold(typed)), None)


_type_info: Callable[[Any], inspect.Type] = functools.cache(inspect.type_info)


def _fold(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).casefold()


def _normalize(value: Any, shape: inspect.Type, where: str) -> Any:
    if isinstance(shape, inspect.Metadata):
        return _normalize(value, shape.type, where)
    if isinstance(shape, inspect.UnionType):
        return _normalize_union(value, shape, where)
    if isinstance(value, str):
        value = _parse_text(value, shape)
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        return _normalize_table(value, shape, where)
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {key: _normalize(item, shape.value_type, _at(where, key)) for key, item in value.items()}
    if isinstance(shape, inspect.VarTupleType) and isinstance(value, list | str | dict):
        items = value if isinstance(value, list) else [value]
        return [_normalize(item, shape.item_type, f"{where}[{n}]") for n, item in enumerate(items, 1)]
    if isinstance(shape, inspect.StrType) and type(value) is int:
        return str(value)
    if expected := _expectation(value, shape):
        raise ShapeError(f"{where or 'the whole of it'} must be {expected}, not {_shown(value)}")
    return value


def _normalize_union(value: Any, shape: inspect.UnionType, where: str) -> Any:
    problems = []
    # Try the value's own type first, so that a text or a table becomes a list of one only as a last resort.
    kind = _PREFERRED_TYPES.get(type(value), inspect.Type)
    for option in sorted(shape.types, key=lambda each: not isinstance(each, kind)):
        try:
            return _normalize(value, option, where)
        except ShapeError as problem:
            problems.append(problem)
    raise problems[0]


def _parse_text(text: str, shape: inspect.Type) -> Any:
    word = text.strip()
    if isinstance(shape, inspect.LiteralType):
        return find_name(word, [str(each) for each in shape.values]) or word.lower()
    if isinstance(shape, inspect.BoolType):
        return _BOOLEANS.get(word.lower(), text)
    if isinstance(shape, inspect.IntType | inspect.FloatType) and _NUMBER.fullmatch(word):
        return float(word) if "." in word else int(word)
    if isinstance(shape, inspect.VarTupleType | inspect.StructType) and word[:1] in ("[", "{"):
        with contextlib.suppress(orjson.JSONDecodeError):
            return orjson.loads(word)
    return text


def _normalize_table(table: dict[str, Any], shape: inspect.StructType, where: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    normalized: dict[str, Any] = {}
    for typed, item in table.items():
        key = find_key(typed, shape.cls, where)
        if key in normalized:
            raise ShapeError(f"{_at(where, key)} is given twice")
        if item is not None:
            normalized[key] = _normalize(item, fields[key].type, _at(where, key))
    for key, field in fields.items():
        if field.required and key not in normalized:
            raise ShapeError(f"{_at(where, key)} is missing")
    return normalized


def _expectation(value: Any, shape: inspect.Type) -> str | None:
    """Describe what the value should have been, or return None if the value fits."""
    match shape:
        case inspect.LiteralType(values=words):
            return None if value in words else f"one of {', '.join(map(str, words))}"
        case inspect.IntType(ge=low, le=high):
            low = low or 0
            high = high or limits.LARGEST_NUMBER
            fits = type(value) is int and low <= value <= high
            return None if fits else f"a whole number from {low:,} to {high:,}"
        case inspect.FloatType(ge=least, le=most):
            least = least or 0
            most = most or limits.LARGEST_NUMBER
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
