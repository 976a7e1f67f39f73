"""git, for worktrees and landings."""
