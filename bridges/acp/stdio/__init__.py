"""Carries JSON-RPC over a program's stdin and stdout, where programs also write things that are no frames."""
