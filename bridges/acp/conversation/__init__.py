"""Follows what happens to an agent's conversation as a whole: its commands, compactions and resets."""
