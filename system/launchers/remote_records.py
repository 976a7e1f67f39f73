"""The home records its launches on ssh hosts, so that they can be ended without the journal.

Launches on Ray need no record, because they end when the daemon's connection to the cluster closes.
"""

import contextlib
from collections.abc import Mapping

from cosd.system.home import Home
from cosd.system.settings.hosts import SSH

from .member_dir import MemberDir, RemoteLaunch


def add(home: Home, member: str, launch: RemoteLaunch) -> None:
    member_dir = MemberDir(home, member)
    if launch.address.startswith(SSH) and member_dir.remote.read() != launch:
        with contextlib.suppress(OSError):  # The journal has the launch in any case.
            member_dir.path.mkdir(parents=True, exist_ok=True)
            member_dir.remote.write(launch)


def remove(home: Home, member: str) -> None:
    with contextlib.suppress(OSError):
        MemberDir(home, member).remote.clear()


def read(home: Home) -> dict[str, RemoteLaunch]:
    """Return the launch of each member that may have processes on another machine."""
    launches = {path.name: MemberDir(home, path.name).remote.read() for path in home.members.glob("*")}
    return {member: launch for member, launch in launches.items() if launch}


def keep_only(home: Home, launches: Mapping[str, RemoteLaunch]) -> None:
    """Make the records say what the journal says. The owner may have given a launch up, for example."""
    for member in read(home).keys() - launches.keys():
        remove(home, member)
    for member, launch in launches.items():
        add(home, member, launch)
