"""Qwen Code. The handling of its ACP mode is in `bridges/acp/agents/qwen.py`."""

from .description import AgentDescription


class Qwen(AgentDescription):
    name = "qwen"
    title = "Qwen Code"

    program = "qwen"
    arguments = ("--acp",)
    package = "@qwen-code/qwen-code@0.24.4"
    oldest_node = "22"
    acp_quirks = "cosd.bridges.acp.agents.qwen:QwenQuirks"
    resume = ("qwen", "--resume")
    unasking_modes = ("auto", "yolo")
    modes = ("plan", "default", "auto-edit", "auto", "yolo")
    ui_options = {"mode": ("--approval-mode={}",)}
    saved_grants = ".qwen/settings.json or ~/.qwen/settings.json"
    reported_usage = ("tokens",)

    login = "run `qwen` and use /auth, or set OPENAI_API_KEY, OPENAI_BASE_URL and OPENAI_MODEL"
    key_variables = ("OPENAI_API_KEY", "DASHSCOPE_API_KEY", "BAILIAN_CODING_PLAN_API_KEY")
    login_folder = ("QWEN_HOME", ".qwen")
    credential_files = {"oauth_creds.json": "", ".env": "API_KEY", "settings.json": "API_KEY"}

    session_variables = (
        "QWEN_CODE",
        r"QWEN_CODE_(SESSION_ID|AGENT_ID|PROMPT_ID|PROJECT_DIR|CLI|MODEL|MODEL_IDENTITY|STARTUP_VERSION)",
        r"QWEN_CODE_(MESSAGING|LAUNCHER|MANAGED_NPM|PRIVATE)_\w+",
    )


AGENT = Qwen()
