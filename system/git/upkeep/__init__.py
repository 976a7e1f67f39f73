"""This package tells the owner what worktrees hold and lack, and removes them."""
