"""This package brings the daemon back: it makes the journal ready, and wakes the actors that have work."""
