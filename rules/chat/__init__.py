"""The rules of temporary chats."""
