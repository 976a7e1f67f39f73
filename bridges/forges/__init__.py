"""This package talks to forges: GitHub, Gitea and Forgejo."""
