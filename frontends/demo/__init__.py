"""`cos demo`: a tour in a throw-away home."""
