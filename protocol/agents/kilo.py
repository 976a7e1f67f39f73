"""Kilo's CLI. The handling of its ACP mode is in `bridges/acp/agents/kilo.py`."""

from .description import AgentDescription


class Kilo(AgentDescription):
    name = "kilo"
    title = "Kilo"

    program = "kilo"
    arguments = ("acp",)
    package = "@kilocode/cli@7.7.7"
    acp_quirks = "cosd.bridges.acp.agents.kilo:KiloQuirks"
    resume = ("kilo", "--session")
    modes = ("ask", "plan", "code")
    ui_options = {"model": ("--model={}",), "mode": ("--agent={}",)}
    saved_grants = "settings under ~/.config/kilo/"
    reported_usage = ("tokens",)

    login = "run `kilo auth login`"
    key_variables = ("KILO_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY")
    login_folder = ("XDG_DATA_HOME", ".local/share")
    credential_files = {"kilo/auth.json": ""}

    session_variables = ("KILO", "KILO_PID", "KILO_CLIENT", "KILO_BACKGROUND_PROCESS_TOKEN")


AGENT = Kilo()
