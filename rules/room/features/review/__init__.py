"""Review comments on the changes of members."""
