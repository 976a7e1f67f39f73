"""`cos setup`, on settings as people keep them."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosd.system import jsonc

OWN = {
    ".claude/settings.json": '{\n\t"permissions": {"allow": ["Bash(ls)"]},\n\t"model": "opus"\n}',
    ".codex/hooks.json": '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "beep"}]}]}}\n',
    ".codex/config.toml": '# mine\nmodel = "x" # the usual\n\n[mcp_servers.docs]\ncommand = "docs"\n',
    ".gemini/settings.json": '// top\n{\n  "hooks": {\n    "AfterAgent": [] // none\n  } /* yet */\n}\n',
}
FORMS = {
    "plain": lambda text: text.encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "empty": lambda text: b"",
}


def write(world, form="plain"):
    for name, text in OWN.items():
        (world.user / name).parent.mkdir(exist_ok=True)
        (world.user / name).write_bytes(FORMS[form](text))


def files(world):
    return {str(p.relative_to(world.user)): p.is_file() and p.read_bytes() for p in world.user.rglob("*")}


def test_a_codex_config_in_toml_1_1_is_set_up_and_given_back(world):
    own = '[mcp_servers.docs]\ncommand = "docs"\nenv = {\n  A = "\\e[1m", # bold\n  B = "\\x41",\n}\n'
    path = world.user / ".codex/config.toml"
    path.parent.mkdir()
    path.write_text(own)
    world.cos("setup", "-y", "codex")
    assert path.read_text().startswith(f"{own}\n[mcp_servers.cosd]\n")
    path.write_text(f"# edited since\n{path.read_text()}")
    world.cos("setup", "--undo")
    assert path.read_text() == f"# edited since\n{own}"


@pytest.mark.parametrize("form", [*FORMS, None])
def test_twice_changes_nothing_and_undo_gives_every_byte_back(world, form):
    if form:
        write(world, form)
    before = files(world)
    assert world.json("setup", "claude", "codex", "GEMINI", "--dry-run")["changed"] == []
    assert files(world) == before
    assert len(world.json("setup", "claude", "codex", "gemini")["changed"]) == 8
    after = files(world)
    assert world.cos("setup").stdout == "Nothing needs changing.\n"
    assert files(world) == after
    world.cos("setup", "--undo")
    assert files(world) == before


def test_undo_keeps_what_was_changed_since(world):
    write(world)
    world.cos("setup")
    hooks = json.loads((world.user / ".codex/hooks.json").read_text())["hooks"]
    assert hooks["Stop"][0]["hooks"][0]["command"] == "beep", "Codex trusts hooks by their position"
    assert tomllib.loads((world.user / ".codex/config.toml").read_text())["mcp_servers"].keys() == {
        "docs",
        "cosd",
    }
    later = {name: "\n# about it\n[later]\n" if name.endswith("toml") else "\n" for name in OWN}
    for name, text in later.items():
        with (world.user / name).open("a") as file:
            file.write(text)
    world.cos("setup", "--undo")
    assert {name: (world.user / name).read_text() for name in OWN} == {
        name: OWN[name] + later[name] for name in OWN
    }


def test_a_new_home_replaces_the_old_ones_hooks(world, monkeypatch):
    write(world)
    old = world.home.path
    world.cos("setup")
    with monkeypatch.context() as patch:
        patch.setenv("COSD_HOME", str(world.folder / "it's new"))
        world.cos("setup")
        world.cos("daemon", "stop")
        assert not any(content and str(old).encode() + b"/" in content for content in files(world).values())
        world.cos("setup", "--undo")
    assert not any(content and b"bin/cos" in content for content in files(world).values())


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        (".gemini/settings.json", '{\n"a": 1\n"b": 2}', "line 3"),
        (".gemini/settings.json", '{"hooks": []}', "hooks is not an object"),
        (".gemini/settings.json", '{"mcpServers": {"cosd": {"command": "mine"}}}', "of your own"),
        (".claude/settings.json", "[]", "not a JSON object"),
        (".codex/config.toml", "model = ", "not TOML"),
        (".codex/config.toml", "mcp_servers = {}", "inline"),
    ],
)
def test_an_agent_with_a_file_that_cannot_be_used_is_left_alone(world, name, text, why):
    write(world)
    (world.user / name).write_text(text)
    before, folder = files(world), name.partition("/")[0]
    said = world.cos("setup", status=1)
    assert f"{name} was left alone" in said.stderr and why in said.stderr
    changed = {
        path.partition("/")[0] for path, content in files(world).items() if before.get(path) != content
    }
    assert changed == {".claude", ".codex", ".gemini"} - {folder}


def test_a_linked_file_stays_linked_and_keeps_its_mode(world):
    real, link = world.folder / "dotfiles.json", world.user / ".gemini/settings.json"
    real.write_text("{}")
    real.chmod(0o664)
    link.parent.mkdir()
    link.symlink_to(real)
    world.cos("setup")
    assert link.is_symlink() and "cosd" in real.read_text() and real.stat().st_mode & 0o777 == 0o664


def test_with_no_agent_it_says_so(world):
    assert "None of claude, codex, gemini is on PATH" in world.cos("setup", status=1).stderr


GAPS = st.sampled_from(["", " ", "\n  ", " // a ] note\n", "/* } */"])


@given(st.lists(GAPS, min_size=6, max_size=6), st.sampled_from(["", "1", '"a // b", [2]', "1,"]))
def test_an_item_is_added_and_removed_whatever_lies_between(gaps, items):
    text = '{0}{{{1}"k":{2}[{3}{6}{4}]{5}}}'.format(*gaps, items)
    before = jsonc.parse(text).value["k"]
    added = jsonc.add(text, ["k"], {"new": [1]}, to_list=True)
    found = jsonc.find(jsonc.parse(added), ["k"])
    assert found.value == [*before, {"new": [1]}]
    assert "".join(jsonc.remove(added, found, found.children[-1]).split()) == "".join(text.split())
