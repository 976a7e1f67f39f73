"""This package runs the configured commands that are not members: checks, landings and the advisor."""
