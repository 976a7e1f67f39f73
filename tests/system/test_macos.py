"""These tests give cosd what psutil and the kernel give on macOS. They run on real processes, on no Mac.

The stand-in follows psutil/_psosx.py of psutil 7.2, and the C structures of xnu 11417.
"""

import ctypes
import os
import plistlib
import subprocess
import sys
import types
from ctypes import c_char, c_int32, c_uint32, c_uint64

import msgspec
import psutil
import pytest

from cosd.frontends.cli.admin import doctor
from cosd.protocol.values import Process
from cosd.system import macos
from cosd.system.daemon import service
from cosd.system.home import Home
from cosd.system.process import tree
from support.stuck import Stuck

pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="The stand-in is built on Linux's psutil.")

BOOT = "0F8FAD5B-D9CB-469F-A165-70867728950E"
TICKS_PER_SECOND = 24_000_000


def structure(*groups):
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return type("Structure", (ctypes.Structure,), {"_fields_": fields})


BsdInfo = structure(
    (c_uint32, "flags status xstatus pid ppid uid gid ruid rgid svuid svgid rfu_1"),
    (c_char * 16, "comm"),
    (c_char * 32, "name"),
    (c_uint32, "nfiles pgid pjobc e_tdev e_tpgid"),
    (c_int32, "nice"),
    (c_uint64, "start_tvsec start_tvusec"),
)
UniqIdentifierInfo = structure(
    (c_char * 16, "uuid"),
    (c_uint64, "uniqueid puniqueid"),
    (c_int32, "idversion orig_ppidversion"),
    (c_uint64, "reserve2 reserve3"),
)
RusageInfoV1 = structure(
    (c_char * 16, "uuid"),
    (c_uint64, "user_time system_time pkg_idle_wkups interrupt_wkups pageins wired_size resident_size"),
    (c_uint64, "phys_footprint proc_start_abstime proc_exit_abstime child_user_time child_system_time"),
    (c_uint64, "child_pkg_idle_wkups child_interrupt_wkups child_pageins child_elapsed_abstime"),
)


class Mac:
    """The calls of libSystem, and the state that a test sets."""

    def __init__(self):
        self.clock_correction = 0
        self.terminals = {}
        self.original_parents = {}
        self.children_ticks = (0, 0)
        self.environ_error = None

    def sysctlbyname(self, name, answer, length, new, new_length):
        answer.raw = {
            b"kern.bootsessionuuid": BOOT.encode() + b"\0",
            b"hw.tbfrequency": bytes(c_uint64(TICKS_PER_SECOND)),
        }[name]
        return 0

    def proc_pidinfo(self, pid, flavor, argument, answer, size):
        parent = self.original_parents.get(pid, 1)
        found = {
            3: BsdInfo(e_tdev=self.terminals.get(pid, 0xFFFFFFFF)),
            17: UniqIdentifierInfo(uniqueid=2**40 + pid, puniqueid=2**40 + parent),
        }[flavor]
        if size < ctypes.sizeof(found):
            return 0
        answer.raw = bytes(found)
        return ctypes.sizeof(found)

    def proc_pid_rusage(self, pid, flavor, answer):
        user, system = self.children_ticks
        answer.raw = bytes({1: RusageInfoV1}[flavor](child_user_time=user, child_system_time=system))
        return 0


@pytest.fixture
def mac(monkeypatch):
    made = Mac()
    linux = psutil._psplatform.Process
    booted = psutil.boot_time()

    class MacProcess(linux):
        def create_time(self, monotonic=False):
            recorded = booted + super().create_time(monotonic=True)
            return recorded if monotonic else recorded + abs(made.clock_correction)

        def environ(self):
            if made.environ_error:
                raise made.environ_error
            return {} if self.name() in ("sh", "sleep", "stuck") else super().environ()

        cmdline = environ

        def cpu_times(self):
            return types.SimpleNamespace(user=1.0, system=0.5, children_user=0.0, children_system=0.0)

        def terminal(self):
            return None  # The list of terminals was cached before this one was opened.

    monkeypatch.setattr(psutil._psplatform, "Process", MacProcess)
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(macos, "IS_MACOS", True)
    monkeypatch.setattr(macos, "_system", lambda: made)
    tree._boot.cache_clear()
    yield made
    tree._boot.cache_clear()


def test_a_known_process_stays_known_when_the_clock_is_corrected(mac):
    itself = tree.identify(os.getpid())
    mac.clock_correction = 1
    assert tree.is_alive(itself) and itself in set(tree.lineage(os.getpid()))
    assert itself.boot == BOOT and not tree.is_alive(Process(itself.pid, itself.started, "another"))


def test_a_record_that_the_release_stored_without_a_boot_id_is_still_recognised(mac):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as child:
        stored = {"pid": child.pid, "started": round(psutil.Process(child.pid).create_time(), 2)}
        record = msgspec.convert(stored, Process)
        mac.clock_correction = -2
        assert tree.is_alive(record) and next(tree.lineage(child.pid)) in {record: "a session"}
        assert not tree.is_alive(Process(child.pid, record.started - 1))
        assert tree.ProcessTree(record, ("MARK", "mine"), lambda _: False).end() == []
        assert child.poll() is not None


def test_a_terminal_that_was_opened_later_counts(mac):
    mac.terminals[os.getpid()] = 16 << 24 | 7
    assert tree.has_terminal(os.getpid()) and not tree.has_terminal(os.getppid())


def test_a_detached_system_program_is_ended_though_its_environment_is_hidden(mac, tmp_path):
    with Stuck(tmp_path) as stuck:
        script = f"setsid {stuck.path} & echo $!; read line"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(["sh", "-c", script], env=os.environ | {"MARK": "mine"}, **pipes) as agent:
            processes = tree.ProcessTree(tree.identify(agent.pid), ("MARK", "mine"), lambda _: False)
            mac.original_parents[int(agent.stdout.readline())] = agent.pid
            stuck.process()
        assert processes.end() == [] and stuck.has_ended()


def test_arguments_that_psutil_fails_to_read_count_as_none(mac):
    mac.environ_error = SystemError("returned a result with an exception set")
    assert (tree.variables(os.getpid()), tree.arguments(tree.identify(os.getpid()))) == ({}, [])


def test_the_cpu_time_of_finished_children_counts(mac):
    mac.children_ticks = (3 * TICKS_PER_SECOND, TICKS_PER_SECOND)
    itself = tree.identify(os.getpid())
    assert (tree.cpu_seconds(itself), tree.cpu_seconds(itself, own=False)) == (5.5, 4)


def test_launchd_neither_throttles_the_daemon_nor_retries_a_bad_config():
    home = Home.find()
    job = plistlib.loads(service.unit_for(home, "darwin").content)
    assert (job["ProcessType"], job["KeepAlive"]) == ("Interactive", {"SuccessfulExit": False})
    home.prepare()
    home.config.write_text("not toml")
    ran = subprocess.run(job["ProgramArguments"], capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0 and "config.toml" in ran.stderr


def test_the_doctor_tries_a_notification_and_names_the_permissions(world, mac, monkeypatch, capsys):
    monkeypatch.setattr(doctor, "_CHECKS", {})
    monkeypatch.setattr(doctor.signal, "signal", lambda *_: None)
    world.program("osascript", f'echo "$@" > {world.folder}/shown')
    unit = service.unit_for(world.home).path
    unit.parent.mkdir(parents=True)
    unit.touch()
    doctor.doctor.main(["--json"], standalone_mode=False)
    details = {
        each["name"]: each["detail"] for each in msgspec.json.decode(capsys.readouterr().out)["checks"]
    }
    assert "display notification" in (world.folder / "shown").read_text()
    assert "Script Editor" in details["notifications"]
    assert "Full Disk Access" in details["service"] and os.path.realpath(sys.executable) in details["service"]
