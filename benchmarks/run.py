"""The benchmarks, each in turns with what it is compared with. Exits with 1 if a target is missed."""

import argparse
import contextlib
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import crowd
import growth
import install_peers
import messages
import migration
import output
import report
import scale
import searching
import stalls

CHECKOUT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(CHECKOUT / "tests"))

from support import wrapper  # noqa: E402

BENCHMARKS = (
    messages.latency,
    messages.rate,
    messages.tool,
    messages.cold,
    scale.history,
    migration.migration,
    growth.growth,
    scale.idle,
    scale.neighbours,
    searching.search,
    crowd.crowd,
    stalls.stalls,
    output.output,
)


def main():
    named = {each.__name__: each for each in BENCHMARKS}
    parser = argparse.ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument("only", nargs="*", help=f"some of: {', '.join(named)}")
    parser.add_argument(
        "--write", action="store_true", help="put the results into docs/internals/performance.md"
    )
    options = parser.parse_args()
    if set(options.only) - set(named) or (options.only and options.write):
        parser.error(f"choose from {', '.join(named)}; --write takes them all")
    if not wrapper.is_inside():
        install_peers.main()
        return (
            wrapper.obstacle()
            or subprocess.run(wrapper.command(sys.executable, __file__, *sys.argv[1:])).returncode
        )
    print(
        f"{platform.system()}, {os.cpu_count()} cores, Python "
        f"{platform.python_version()}\n{report.table([])}",
        flush=True,
    )
    rows = []
    (CHECKOUT / "build").mkdir(exist_ok=True)
    for name in options.only or named:
        # In the checkout, since the wrapper's own temporary folder is in memory.
        with tempfile.TemporaryDirectory(dir=CHECKOUT / "build") as folder, contextlib.ExitStack() as closing:
            for row in named[name](Path(folder), closing):
                rows.append(row)
                print(report.table([row]).splitlines()[-1], flush=True)
    if options.write:
        page = CHECKOUT / "docs/internals/performance.md"
        page.write_text(
            re.sub(
                r"\| Measure \|.*?\n\n",
                lambda _: f"{report.table(rows)}\n\n",
                page.read_text(),
                count=1,
                flags=re.S,
            )
        )
        page.with_suffix(".svg").write_text(report.plot(rows))
    return any((row.share or 0) > 1 for row in rows)


if __name__ == "__main__":
    sys.exit(main())
