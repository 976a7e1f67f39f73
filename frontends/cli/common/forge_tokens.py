"""Picks the forges' tokens out of the owner's shell, for the daemon to keep in memory."""

from collections.abc import Mapping

from cosd.protocol.forges import TOKEN_VARIABLES


def forge_tokens(environ: Mapping[str, str]) -> dict[str, str] | None:
    """Return the tokens, or None if the shell has none, so that those of an earlier command stay."""
    return {name: environ[name] for name in TOKEN_VARIABLES if environ.get(name)} or None
