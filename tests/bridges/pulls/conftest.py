from support.forge_fixtures import forge, gitea, gitea_server, github  # noqa: F401
