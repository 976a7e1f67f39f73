"""These modules decide what `cos forget` and `cos prune` take out of stored events, and with what result.

They work on plain JSON. `actors/eraser/` applies them to the journal and to the home's files.
"""
