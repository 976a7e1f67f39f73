"""The program that a standby runs when the process in charge of its tree has died. It ends that tree."""

import os

from cosd.system.process import standby, tree
from cosd.system.process.environment import MARK


def main(mark: str, records: list[str]) -> int:
    itself = tree.identify(os.getpid())
    assert itself
    # Without a record, the root was only just started. It is then found by its mark.
    known = [standby.read_record(record) for record in records] or [itself]
    name, _, value = mark.partition("=")
    launches = {tree.variables(process.pid).get(MARK) for process in known if tree.is_alive(process)}

    def is_independent(variables: dict[str, str]) -> bool:
        return variables.get(name) != value and variables.get(MARK) not in (None, *launches)

    processes = tree.ProcessTree(known[0], (name, value) if mark else None, is_independent, known)
    return int(bool(processes.end(standby=False)))
