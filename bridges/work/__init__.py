"""This package collects a member's work in its bridge, and sends it without delaying a round."""
