"""This package finds an agent's work in its ACP updates, and hands it to the bridge's recorder."""
