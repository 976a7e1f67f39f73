"""Pull requests, from the push of a branch to its merge."""
