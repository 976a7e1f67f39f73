"""The chat services as tests see them: a real Synapse, and stand-ins for those that are only hosted."""
