"""A room's rules for many agents on one repository: landings, claims, caps, limits and the watch."""
