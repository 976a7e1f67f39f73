"""The shell guard. It steers the Chief back to `cos_act`: it is a hint, not a wall."""
