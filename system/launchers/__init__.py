"""Starting and ending members' bridges, here or elsewhere."""
