"""GitHub Copilot CLI. The handling of its ACP mode is in `bridges/acp/agents/copilot.py`."""

from .description import AgentDescription

_MODE = "https://agentclientprotocol.com/protocol/session-modes#"


class Copilot(AgentDescription):
    name = "copilot"
    title = "GitHub Copilot"

    program = "copilot"
    arguments = ("--acp",)
    package = "@github/copilot@1.0.102"
    acp_quirks = "cosd.bridges.acp.agents.copilot:CopilotQuirks"
    resume = ("copilot", "--resume")
    unasking_modes = ("autopilot",)
    modes = (f"{_MODE}plan", f"{_MODE}agent", f"{_MODE}autopilot")
    ui_options = {
        "model": ("--model={}",),
        "effort": ("--reasoning-effort={}",),
        f"mode={_MODE}plan": ("--mode=plan",),
        f"mode={_MODE}agent": ("--mode=interactive",),
        f"mode={_MODE}autopilot": ("--mode=autopilot",),
    }
    reported_usage = ("tokens",)

    login = "run `copilot login`, or set COPILOT_GITHUB_TOKEN"
    key_variables = ("COPILOT_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN", "COPILOT_PROVIDER_BASE_URL")
    login_folder = ("COPILOT_HOME", ".copilot")
    credential_files = {"config.json": "lastLoggedInUser"}

    session_variables = (
        "COPILOT_CLI",
        "COPILOT_AGENT_SESSION_ID",
        "COPILOT_LOADER_PID",
        "COPILOT_CLI_(BINARY_VERSION|RESOLVED_DIST_DIR)",
    )


AGENT = Copilot()
