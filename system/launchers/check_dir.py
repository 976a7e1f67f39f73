"""A check has a folder like a member's, which also holds the check's verdict."""

from cosd.protocol.plans import CheckResult
from cosd.system.home import Home
from cosd.system.json_file import JsonFile
from cosd.system.process.environment import NOBODY

from .member_dir import MemberDir


class CheckDir(MemberDir):
    def __init__(self, home: Home, key: str, *, inside: bool = False) -> None:
        super().__init__(home, f"{NOBODY}{key}", home.checks / key, inside=inside)
        self.verdict = JsonFile(self.lock.with_name("verdict.json"), CheckResult)
        self.aborted = self.lock.with_name("aborted")
