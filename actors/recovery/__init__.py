"""This package makes the journal ready before any actor runs: it checks, migrates and rebuilds."""
