"""OpenCode. The handling of its ACP mode is in `bridges/acp/agents/opencode.py`."""

from .description import AgentDescription


class OpenCode(AgentDescription):
    name = "opencode"
    title = "OpenCode"
    keeps_its_name = True

    program = "opencode"
    arguments = ("acp",)
    package = "opencode-ai@1.19.5"
    acp_quirks = "cosd.bridges.acp.agents.opencode:OpenCodeQuirks"
    resume = ("opencode", "--session")
    modes = ("plan", "build")
    ui_options = {"model": ("--model={}",), "mode": ("--agent={}",)}
    reported_usage = ("tokens",)

    login = "run `opencode auth login`"
    key_variables = ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY")
    login_folder = ("XDG_DATA_HOME", ".local/share")
    credential_files = {"opencode/auth.json": ""}

    session_variables = ("OPENCODE", "OPENCODE_PID")


AGENT = OpenCode()
