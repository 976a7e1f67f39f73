"""The rules of ChiefGuard: who may act on a session, and on whose word."""
