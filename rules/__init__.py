"""Pure state machines. No I/O, no threads, and the time is an argument."""
