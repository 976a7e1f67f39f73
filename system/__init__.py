"""This machine: files, SQLite, processes, the clock and the installed agents."""
