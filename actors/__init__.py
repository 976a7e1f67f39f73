"""The daemon: the Bus, and one Pykka actor a file, each a thin shell round its rules."""
