"""The bridges to chat services."""
