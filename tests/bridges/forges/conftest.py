from support.forge_fixtures import forge, gitea, gitea_server  # noqa: F401
