"""Mistral Vibe. The handling of its ACP program is in `bridges/acp/agents/vibe.py`."""

from .description import AgentDescription


class Vibe(AgentDescription):
    name = "vibe"
    title = "Mistral Vibe"

    program = "vibe-acp"
    package = "mistral-vibe==3.0.2"
    installer = "uv tool install"
    acp_quirks = "cosd.bridges.acp.agents.vibe:VibeQuirks"
    resume = ("vibe", "--resume")
    unasking_modes = ("auto-approve", "smart-approve")
    modes = ("ask", "accept-edits", "smart-approve", "auto-approve")
    ui_options = {"mode": ("--agent={}",)}
    saved_grants = "~/.vibe/config.toml"
    reported_usage = ("tokens",)

    login = "run `vibe --setup`, or set MISTRAL_API_KEY"
    key_variables = ("MISTRAL_API_KEY",)
    login_folder = ("VIBE_HOME", ".vibe")
    credential_files = {".env": "API_KEY"}


AGENT = Vibe()
