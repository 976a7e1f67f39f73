"""These operations concern the branches of members: their worktrees, reviews and pull requests."""
