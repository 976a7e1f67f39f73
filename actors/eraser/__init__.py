"""This package carries out `cos forget` and `cos prune`.

`actor` previews a removal and records it. The next daemon runs `removal` before any actor, which rewrites
the `journal` and the home's `files`.
"""
