"""The admin REPL."""
