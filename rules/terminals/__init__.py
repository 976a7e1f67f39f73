"""The rules of sessions that run cosd's hooks."""
