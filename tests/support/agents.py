"""Pointing each installed agent program at the scripted model, as a user would at a gateway."""

import json
import os
import platform
from pathlib import Path

from cosd.protocol.agents import NAMES as NAMES

from . import wrapper
from .install_agents import FOLDER

FIRST_FOUR = ("claude", "codex", "gemini", "opencode")
"""Enough for a costly test that is not about the agent: they cover the four vendors' HTTP formats."""

_MODULES = FOLDER / "node_modules"
_CPU = "arm64" if platform.machine() in ("aarch64", "arm64") else "x64"
PROGRAMS = {
    "claude-agent-acp": _MODULES / ".bin/claude-agent-acp",
    "codex-acp": _MODULES / ".bin/codex-acp",
    "gemini": _MODULES / ".bin/gemini",
    "opencode": _MODULES / f"opencode-linux-{_CPU}/bin/opencode",
    "copilot": _MODULES / ".bin/copilot",
    "qwen": _MODULES / ".bin/qwen",
    "kilo": _MODULES / ".bin/kilo",
    "vibe-acp": FOLDER / "vibe/bin/vibe-acp",
}

_LEAN_NODE = Path(__file__).with_name("lean_node.cjs")
_SHORT_RUNS = {
    "NODE_OPTIONS": f'--require="{_LEAN_NODE}"',
    "NODE_COMPILE_CACHE": str(wrapper.CHECKOUT / "build/node-compile-cache"),
    "BUN_JSC_useFTLJIT": "0",
    "BUN_JSC_thresholdForOptimizeAfterWarmUp": "10000",
    "MIMALLOC_PURGE_DELAY": "-1",
}
"""These tune Node.js and Bun for programs that run for seconds: they compile less, and keep freed memory."""

_NO_MODELS = Path(__file__).with_name("no_models.json")
"""OpenCode and Kilo would otherwise process their catalogue of every vendor's models at each start."""

TERMINAL_UIS = {
    "claude": _MODULES / f"@anthropic-ai/claude-code-linux-{_CPU}/claude",
    "codex": _MODULES
    / f"@openai/codex-linux-{_CPU}/vendor/{platform.machine()}-unknown-linux-musl/bin/codex",
}


def set_up_terminal_uis(project, tools):
    """As after each one's first run, with the project trusted."""
    assert wrapper.is_inside()
    for name, program in TERMINAL_UIS.items():
        (tools / name).symlink_to(program)
    home = Path(os.environ["HOME"])
    settings = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": ["made-up"], "rejected": []},
        "projects": {str(project): {"hasTrustDialogAccepted": True}},
    }
    _write(home / ".claude.json", json.dumps(settings))
    with (home / ".codex/config.toml").open("a") as file:
        file.write(f'\n[projects."{project}"]\ntrust_level = "trusted"\n')


def set_up(url, project, tools):
    """Write their settings under HOME, link them into `tools`, and return their variables."""
    assert wrapper.is_inside(), "Agent programs run only inside the wrapper: mark the test `wrapped`."
    for name, program in PROGRAMS.items():
        assert program.exists(), f"{program} is missing. Run `bin/test --all`."
        (tools / name).symlink_to(program)
    home = Path(os.environ["HOME"])
    first_four = _claude(url) | _codex(url, home) | _gemini(url, home, project) | _opencode(url)
    return _SHORT_RUNS | first_four | _copilot(url) | _qwen(url, home) | _kilo(url) | _vibe(url, home)


def retry_only(times, agent, monkeypatch):
    """How often the program retries a failed request by itself. OpenCode has no such setting."""
    home = Path(os.environ["HOME"])
    if agent == "claude":
        monkeypatch.setenv("CLAUDE_CODE_MAX_RETRIES", str(times))
    if agent == "codex":
        with (home / ".codex/config.toml").open("a") as file:  # the provider's table is the last
            file.write(f"\nrequest_max_retries = 0\nstream_max_retries = {times}\n")
    if agent == "gemini":
        settings = json.loads((home / ".gemini/settings.json").read_text())
        settings["general"]["maxAttempts"] = times + 1
        _write(home / ".gemini/settings.json", json.dumps(settings))


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _claude(url):
    return {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "made-up",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION": "false",
        "DISABLE_AUTOUPDATER": "1",
    }


def _codex(url, home):
    settings = f"""
        model = "scripted"
        model_provider = "scripted"
        check_for_update_on_startup = false
        mcp_optional_startup_grace_ms = 60_000
        analytics.enabled = false
        [model_providers.scripted]
        name = "scripted"
        base_url = "{url}/v1"
        env_key = "SCRIPTED_KEY"
        wire_api = "responses"
    """
    _write(home / ".codex/config.toml", settings)
    return {"SCRIPTED_KEY": "made-up"}


def _gemini(url, home, project):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "model": {"name": "gemini-2.5-pro"},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
    }
    _write(home / ".gemini/settings.json", json.dumps(settings))
    _write(home / ".gemini/trustedFolders.json", json.dumps({str(project): "TRUST_FOLDER"}))
    return {"GEMINI_API_KEY": "made-up", "GOOGLE_GEMINI_BASE_URL": url, "GEMINI_CLI_NO_RELAUNCH": "true"}


def _opencode(url):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "models": {"first": {"modalities": {"input": ["text", "image"], "output": ["text"]}}, "second": {}},
        "options": {"baseURL": f"{url}/v1", "apiKey": "made-up"},
    }
    settings = {
        "model": "scripted/first",
        "small_model": "scripted/first",
        "enabled_providers": ["scripted"],
        "provider": {"scripted": provider},
        "permission": {"bash": "ask", "edit": "ask"},
        "share": "disabled",
    }
    off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
    own = {"OPENCODE_CONFIG_CONTENT": json.dumps(settings), "OPENCODE_MODELS_PATH": str(_NO_MODELS)}
    return own | {f"OPENCODE_DISABLE_{x}": "1" for x in off}


def _kilo(url):
    like_opencode = {name.replace("OPENCODE", "KILO"): value for name, value in _opencode(url).items()}
    off = ("PRESENCE", "SESSION_INGEST", "SHARE", "CODEBASE_INDEXING", "CLAUDE_CODE")
    own = {"KILO_TELEMETRY_LEVEL": "off", "KILO_NO_DAEMON": "1"}
    return like_opencode | own | {f"KILO_DISABLE_{x}": "1" for x in off}


def _copilot(url):
    return {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_MODEL": "first",
        "COPILOT_PKG_CACHE_HOME": str(FOLDER / "copilot"),  # or it would unpack 230 MB for each test
    }


def _qwen(url, home):
    models = [{"id": name, "baseUrl": f"{url}/v1", "envKey": "SCRIPTED_KEY"} for name in ("first", "second")]
    models[0]["generationConfig"] = {"modalities": {"image": True}}
    settings = {
        "security": {"auth": {"selectedType": "openai"}},
        "modelProviders": {"openai": models},
        "model": {"name": "first"},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
        "ui": {"enableFollowupSuggestions": False},
        "memory": {
            "enableManagedAutoMemory": False,
            "enableManagedAutoDream": False,
            "enableAutoSkill": False,
        },
    }
    _write(home / ".qwen/settings.json", json.dumps(settings))
    return {"SCRIPTED_KEY": "made-up"}


def _vibe(url, home):
    settings = f"""
        active_model = "first"
        enable_telemetry = false
        enable_update_checks = false
        enable_auto_update = false
        enable_connectors = false
        experiments.enable = false
        providers = [{{ name = "scripted", api_base = "{url}/v1", api_key_env_var = "SCRIPTED_KEY" }}]
        models = [
            {{ name = "first", alias = "first", provider = "scripted", supports_images = true }},
            {{ name = "second", alias = "second", provider = "scripted" }},
        ]
    """
    _write(home / ".vibe/config.toml", settings)
    return {"SCRIPTED_KEY": "made-up"}
