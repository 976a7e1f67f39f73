"""Makes the programs in a worktree run that worktree's code, whatever the inviting shell pointed at."""
