"""JSON-RPC's errors, with the codes that ACP gives them."""

from typing import Any, Self

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INTERNAL_ERROR = -32603
CANCELLED = -32800
AUTH_REQUIRED = -32000
RESOURCE_NOT_FOUND = -32002


class RequestError(Exception):
    """A request was answered with an error."""

    def __init__(self, code: int, message: str, data: Any = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data

    @classmethod
    def method_not_found(cls, method: str) -> Self:
        return cls(METHOD_NOT_FOUND, "Method not found", {"method": method})

    @classmethod
    def auth_required(cls) -> Self:
        return cls(AUTH_REQUIRED, "Authentication required")

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": str(self), "data": self.data}
