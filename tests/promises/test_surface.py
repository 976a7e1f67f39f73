import json

from promises import surface

RECORDED = set(surface.RECORD.read_text().splitlines())


def test_the_public_surface_only_grows():
    current = surface.current()
    assert sorted(line for line in RECORDED - current if " requires " not in line) == [], (
        "These were promised"
    )
    known = {line.partition(" gives ")[0] for line in RECORDED}
    assert [
        line
        for line in current - RECORDED
        if " requires " in line and line.partition(" requires ")[0] in known
    ] == []
    assert sorted(current - RECORDED) == [], "Record these: see CONTRIBUTING.md"


PRINTED = {
    "daemon start": "pid",
    "say hello": "id task status deliveries reason replies",
    "status": "room members tasks asks",
    "goal": "goal",
    "coordinator": "name revision",
    "answer --kind approval yes": "code codes",
    "log": "id from to kind text",
    "agents": "agents presets",
    "doctor": "ok checks agents",
    "sessions --count": "you active stale wait",
    "setup --dry-run": "agents changed planned problems",
    "guard -": "verdict reason",
    "backup": "path events",
    "diff ada": "branch base since commits uncommitted files patch cut",
    "worktree remove": "removed kept",
    "service uninstall": "path",
    "console": "url pid",
    "daemon stop": "pid",
}


def test_results_that_a_command_makes_itself_keep_their_fields(world):
    world.commit({"a.txt": "one"})
    world.invite("ada", "cat", worktree=True)
    world.program("gemini", "true")
    for line, fields in PRINTED.items():
        first = world.cos(*line.split(), "--json", input="ls").stdout.splitlines()[0]
        assert set(fields.split()) <= json.loads(first).keys(), line
