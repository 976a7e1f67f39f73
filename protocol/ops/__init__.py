"""One declaration per operation, grouped by who uses it."""
