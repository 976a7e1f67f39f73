"""GitHub's published OpenAPI descriptions, which the stand-in's requests and answers are held to."""

import functools
import json
import re

from jsonschema import Draft4Validator, FormatChecker
from jsonschema.exceptions import best_match

from support.install_openapi import DESCRIPTIONS, FOLDER

_ANYWHERE = {401, 403, 404, 429, 500, 502, 503}
"""GitHub's docs give these errors for the whole API, and the description lists them for few operations."""
_PLACEHOLDERS = {"string": "x", "integer": 1, "number": 1, "boolean": False, "array": []}
_FORMATS = {"date-time": "2020-01-01T00:00:00Z", "email": "x@example.com", "uri": "https://example.com"}


def is_installed():
    return (FOLDER / "installed").exists()


@functools.cache
def descriptions():
    """Return the descriptions of github.com and of Enterprise Server, if they are installed."""
    return [Description(name) for name in DESCRIPTIONS] if is_installed() else []


class Description:
    def __init__(self, name):
        self.name = name
        self._document = json.loads((FOLDER / f"{name}.json").read_text())
        self._schemas = {}
        # A fixed segment goes before a parameter that would match it too.
        templates = sorted(self._document["paths"], key=lambda template: template.count("{"))
        self._templates = [
            (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", each)), each) for each in templates
        ]

    def request_faults(self, method, path, query, body):
        operation, values = self._operation(method, path)
        if operation is None:
            return [f"there is no operation {method} {path}"]
        parameters = {
            (each["in"], each["name"]): each for each in map(self._resolve, operation.get("parameters", []))
        }
        given = {("path", name): value for name, value in values.items()}
        given |= {("query", name): value for name, value in query.items()}
        faults = [
            f"{key} is missing"
            for key, each in parameters.items()
            if each.get("required") and key not in given
        ]
        for key, value in given.items():
            if key not in parameters:
                faults.append(f"{key} is not a parameter")
                continue
            schema = self._schema(parameters[key]["schema"])
            faults += _faults(
                schema, int(value) if schema.get("type") != "string" and value.isdigit() else value
            )
        wanted = operation.get("requestBody")
        if wanted and (body is not None or wanted.get("required")):
            faults += _faults(self._content(wanted), body)
        elif body is not None:
            faults.append("the operation takes no body")
        return faults

    def answer_faults(self, method, path, status, body):
        schema = self._answer_schema(method, path, status)
        if schema is None:
            return [f"{status} is not an answer to {method} {path}"]
        return _faults(schema, body)

    def complete(self, method, path, status, body):
        """Add placeholders for the required fields that the stand-in has no use for."""
        return _complete(self._answer_schema(method, path, status) or {}, body)

    def _operation(self, method, path):
        for pattern, template in self._templates:
            if found := pattern.fullmatch(path):
                return self._document["paths"][template].get(method.lower()), found.groupdict()
        return None, {}

    def _answer_schema(self, method, path, status):
        operation, _ = self._operation(method, path)
        if answer := (operation or {}).get("responses", {}).get(str(status)):
            return self._content(self._resolve(answer))
        if status in _ANYWHERE or status == 422:
            name = "validation-error" if status == 422 else "basic-error"
            return self._schema(self._document["components"]["schemas"][name])
        return None

    def _content(self, holder):
        content = holder.get("content", {}).get("application/json")
        return self._schema(content["schema"]) if content else {"type": "null"}

    def _resolve(self, node):
        while "$ref" in node:
            node = functools.reduce(dict.get, node["$ref"].split("/")[1:], self._document)
        return node

    def _schema(self, node, closed=True):
        """Turn OpenAPI 3.0's dialect into JSON Schema, in which a field that is not described is a fault."""
        node = self._resolve(node)
        if (id(node), closed) in self._schemas:
            return self._schemas[id(node), closed]
        schema = self._schemas[id(node), closed] = dict(node)
        if "properties" in node:
            schema["properties"] = {name: self._schema(each) for name, each in node["properties"].items()}
            if closed and node["properties"]:
                schema.setdefault("additionalProperties", False)
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                schema[key] = self._schema(node[key])
        for key in {"allOf", "anyOf", "oneOf"} & node.keys():
            schema[key] = [self._schema(each, closed=key != "allOf") for each in node[key]]
        if "discriminator" in node:  # The alternatives overlap, and a field's value chooses between them.
            schema["anyOf"] = schema.pop("oneOf")
        if node.get("nullable") and "type" in node:
            schema["type"] = [node["type"], "null"]
            if "enum" in node:
                schema["enum"] = [*node["enum"], None]
        return schema


def _faults(schema, value):
    error = best_match(Draft4Validator(schema, format_checker=FormatChecker()).iter_errors(value))
    return [f"{error.json_path}: {error.message[:300]}"] if error else []


def _complete(schema, value):
    if isinstance(value, list):
        return [_complete(schema.get("items", {}), each) for each in value]
    if not isinstance(value, dict):
        return value
    if "anyOf" in schema:
        return _complete(schema["anyOf"][0], value)
    fields = schema.get("properties", {})
    missing = {name: _placeholder(fields[name]) for name in schema.get("required", []) if name not in value}
    return missing | {name: _complete(fields.get(name, {}), each) for name, each in value.items()}


def _placeholder(schema):
    if alternatives := schema.get("anyOf") or schema.get("oneOf"):
        return _placeholder(alternatives[0])
    if isinstance(schema.get("type"), list):
        return None
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type", "object") == "object":
        return _complete(schema, {})
    return _FORMATS.get(schema.get("format"), _PLACEHOLDERS[schema["type"]])
