"""A campaign from beginning to end: the opening, stretches of random faults, and the checks."""

import signal

from cosd.protocol.errors import Code, CosdError

from . import checker, homes_checker
from .actor_kills import ActorKills
from .evidence import Evidence, read_events, read_runs, read_told
from .faults import Faults
from .long_landing import LongLanding
from .migrations import Migrations
from .recoveries import Recoveries
from .stage import Stage
from .workload import Workload

STRETCH = 100
"""After so many kills, all work must come to an end before the faults go on."""


class Campaign:
    def __init__(self, folder, seed, plants=()):
        """`plants` names the checks whose live plants are wanted."""
        self.stage = Stage(folder, seed, plants)
        self._workload = Workload(self.stage)
        faults = Faults(self.stage, self._workload)
        self._actors = ActorKills(self.stage, self._workload)
        self._migrations = Migrations(self.stage, self._workload)
        self._recoveries = Recoveries(self.stage, self._workload)
        self._weights = {
            faults.kill_daemon: 24,
            faults.kill_bridge: 20,
            faults.kill_client: 10,
            self._actors.kill_one: 20,
            faults.restart_daemon: 3,
            faults.freeze: 7,
            faults.fill_disk: 3,
            faults.jump_clock: 7,
            self._migrations.kill_migration: 2,
            self._recoveries.restore_into_second_home: 1,
            self._recoveries.move_journal_from_under_the_daemon: 0.5,
            self._recoveries.move_journal_after_a_crash: 0.5,
        }
        self._untried = list(self._weights)

    def run(self, kills, landing=0):
        """Return the violations. Every kind of fault happens at least once, however few the kills.

        `landing` is the number of commits in the long landing, or 0 for none.
        """
        stage, workload = self.stage, self._workload
        self._migrations.install_release()
        workload.populate()
        workload.open("release")
        upgraded_at = self._migrations.upgrade()
        workload.open("opening")
        long_landing = LongLanding(stage, workload, landing)
        if landing:
            long_landing.begin()
        try:
            while self._untried or (stage.kills < kills and not stage.violations):
                self._stretch(min(stage.kills + STRETCH, kills))
            if landing:
                long_landing.finish()
            stage.reached("ending")
            stage.first.owner.asks()  # The daemon must still answer.
        except CosdError as error:
            if error.code != Code.TIMEOUT:
                raise
            stage.report("daemon-stopped-answering", error.message)
            workload.stop_clients()
            stage.first.end_daemon(signal.SIGKILL)
        stage.stop(stage.first)
        stage.violations += homes_checker.signals(stage.hook / "signals")
        stage.violations += homes_checker.runs_elsewhere(stage.ledgers / "runs-elsewhere")
        events = read_events(stage.first.home.journal)
        for event in events:
            event["of the release"] = event["version"] <= upgraded_at.get(event["in"], 0)
        self.evidence = Evidence(
            events=events,
            told=read_told(stage.ledgers),
            runs=read_runs(stage.ledgers),
            log=stage.logs(),
            repositories=workload.repositories,
            fresh_journals=self._recoveries.fresh_journals,
        )
        violations, self.waits = checker.judge(self.evidence)
        return stage.violations + violations

    def _stretch(self, kills):
        self._workload.start_clients()
        while self._untried or self.stage.kills < kills:
            self._workload.pass_time(self.stage.dice.uniform(0.05, 0.9))
            self._next_fault()()
        self._actors.kill_every_kind()

    def _next_fault(self):
        if self._untried:
            return self._untried.pop()
        return self.stage.dice.choices(list(self._weights), list(self._weights.values()))[0]
