"""`claude agents`, `--bg` and `stop`, for faults that the real one cannot be made to have.

Its folder has `sessions.json`, a `calls` log, and optionally `before-WORD` and `after-WORD` scripts.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

folder, word, rest = Path(sys.argv[1]), sys.argv[2].lstrip("-"), sys.argv[3:]


def script(when):
    if (path := folder / f"{when}-{word}").exists() and subprocess.run(["sh", path]).returncode:
        sys.exit(f"{word} is out of order")


def save(rows):
    (folder / "new").write_text(json.dumps(rows))
    (folder / "new").replace(folder / "sessions.json")


script("before")
rows = json.loads((folder / "sessions.json").read_text())
if word == "agents":
    print(json.dumps(rows))
    sys.exit()
with (folder / "calls").open("a") as calls:
    print(word, *rest, file=calls)
if word == "bg":
    short, quiet = os.urandom(4).hex(), dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    watch = f"while [ -e {folder}/sessions.json ]; do sleep 0.2; done"
    pid = subprocess.Popen(["sh", "-c", watch], start_new_session=True, **quiet).pid
    row = {"kind": "background", "id": short, "sessionId": f"{short}-1", "name": rest[1], "cwd": os.getcwd()}
    save([*rows, row | {"pid": pid, "status": "idle", "startedAt": time.time() * 1000}])
    print(f"backgrounded · {short} · {rest[1]}")
else:
    (row,) = (row for row in rows if row["id"] == rest[0])
    os.kill(row.pop("pid"), signal.SIGTERM)
    save(rows)
script("after")
