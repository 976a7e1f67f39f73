"""What a release has promised: its public surface, and that its journals open."""
