"""The console: a local web page, served by a client of the daemon."""
