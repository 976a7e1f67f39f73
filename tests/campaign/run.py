"""A campaign from beginning to end: the opening, stretches of random faults, and the checks."""

from . import checker, evidence
from .faults import Faults
from .long_landing import LongLanding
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
        self._weights = {
            faults.kill_daemon: 7,
            faults.kill_bridge: 6,
            faults.kill_client: 3,
            faults.restart_daemon: 1,
            faults.freeze: 2,
            faults.fill_disk: 1,
            faults.jump_clock: 2,
        }
        self._untried = list(self._weights)

    def run(self, kills, landing=0):
        """Return the violations. Every kind of fault happens at least once, unless `kills` is 0.

        `landing` is the number of commits in the long landing, or 0 for none.
        """
        stage, workload = self.stage, self._workload
        workload.populate()
        workload.open()
        long_landing = LongLanding(stage, workload, landing)
        if landing:
            long_landing.begin()
        while True:
            self._stretch(min(stage.kills + STRETCH, kills) if kills else 0)
            if stage.kills >= kills or stage.violations:
                break
        if landing:
            long_landing.finish()
        stage.first.owner.close()
        stopped = stage.first.cos("daemon", "stop")
        assert stopped.returncode == 0, stopped.stderr
        stage.reached("stopped")
        stage.report_left_behind(lambda process: True)
        self.evidence = evidence.read(
            stage.first.home.journal, stage.ledgers, stage.first.logs(), workload.repositories
        )
        violations, self.waits = checker.judge(self.evidence)
        return stage.violations + violations

    def _stretch(self, kills):
        stage, workload = self.stage, self._workload
        workload.start_clients()
        while kills and (self._untried or stage.kills < kills):
            workload.pass_time(stage.dice.uniform(0.05, 0.9))
            self._next_fault()()
        workload.stop_clients()
        stage.first.use_manual_clock()
        stage.reached("settling")
        workload.settle()

    def _next_fault(self):
        if self._untried:
            return self._untried.pop()
        return self.stage.dice.choices(list(self._weights), list(self._weights.values()))[0]
