"""This package reads a room's timeline together with the members' work, which is kept beside it."""
