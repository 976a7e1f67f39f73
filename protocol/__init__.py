"""What crosses the wire, and the public `Client`. Imports nothing else of cosd."""
