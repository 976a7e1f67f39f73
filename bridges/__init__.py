"""Processes that face an agent or an outside service. Each is a client of the daemon."""
