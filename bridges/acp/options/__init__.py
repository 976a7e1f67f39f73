"""Reads and sets the config options of an ACP session: its model, its effort, its mode and any others."""
