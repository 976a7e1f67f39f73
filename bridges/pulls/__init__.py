"""The bridge that runs one job of a pull request, with git, its remote and its forge."""
