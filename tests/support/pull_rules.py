"""Plays the forge's bridge for a room's rules."""

from msgspec.structs import replace

from cosd.protocol.forges import ForgeCheck, ForgeComment, ForgeIssue, ForgeTrouble, PullAddress, PullSnapshot
from cosd.protocol.ops.branches.pulls import ListPulls, OpenPull, RunForgeJob, StartIssue
from cosd.protocol.pulls import (
    FinishJob,
    ForgeResult,
    MergeJob,
    PollJob,
    PostJob,
    PrepareJob,
    PushJob,
    PushPlan,
)
from cosd.protocol.values import BranchSummary

ADDRESS = PullAddress(7, "https://forge.test/shop/pulls/7")
WORK = BranchSummary("cosd/dora", "main", ("aaa Add paging",), ("api.py",), (), 1, 1)


def check(state, id="1", name="tests", *, required=True, log=""):
    return ForgeCheck(id, name, state, required, log=log)


def comment(id, text="Rename this.", **details):
    return ForgeComment(str(id), **{"author": "reviewer", "can_write": True, "text": text} | details)


class PlayedForge:
    """A poll is answered from `snapshot` as soon as it is sent. The test settles every other job."""

    def __init__(self, room):
        self.room = room
        self.snapshot = PullSnapshot("open", "", "main", checks=(check("pending"),))
        self.outdated = ()
        self.trouble = None
        self.polls = 0

    @property
    def jobs(self):
        return [op.job for _, op in self.room.enqueued(RunForgeJob)]

    @property
    def view(self):
        return self.room.read(ListPulls())[-1]

    def settle(self, kind, **result):
        self.answer_polls()
        assert isinstance(self.jobs[0], kind), self.jobs
        op = self.room.settle(RunForgeJob, ForgeResult(**{"remote": "origin"} | result))
        self.answer_polls()
        return op.job

    def fails(self, kind, trouble, text="It broke.", seconds=0):
        return self.settle(kind, trouble=ForgeTrouble(trouble, text, seconds))

    def answer_polls(self):
        while self.jobs and isinstance(job := self.jobs[0], PollJob):
            self.polls += 1
            new = tuple(each for each in self.snapshot.comments if each.id not in job.known)
            snapshot = None if self.trouble else replace(self.snapshot, comments=new)
            self.room.settle(
                RunForgeJob, ForgeResult(self.trouble, snapshot=snapshot, outdated=self.outdated)
            )

    def shows(self, **changes):
        """Change the pull request on the forge, and let the time pass until the next poll."""
        self.snapshot = replace(self.snapshot, **changes)
        self.waits(180)

    def waits(self, seconds):
        self.room.advance(seconds)
        self.answer_polls()

    def issue(self, number, to="@dora", **details):
        known = {
            "title": f"Bug {number}",
            "text": "It breaks.",
            "author": "stranger",
            "url": "https://forge.test",
        }
        return self.room.do(StartIssue(to, ForgeIssue(number, **known | details), "origin"))

    def prepares(self, commit, **details):
        return self.settle(
            PrepareJob, plan=PushPlan(commit, "cosd/dora", summary=f"  {commit} Work", **details)
        )

    def pushes(self):
        self.answer_polls()
        self.snapshot = replace(self.snapshot, head=self.jobs[0].plan.commit, checks=(check("pending"),))
        return self.settle(PushJob, address=ADDRESS)

    def posts(self):
        self.answer_polls()
        return self.settle(PostJob, posted={post.key: f"own-{post.key}" for post in self.jobs[0].posts}).posts

    def opens(self, commit="aaa"):
        """Open dora's pull request, in a room that allows pushes."""
        self.room.set(pushes="free")
        self.room.do(OpenPull("dora"))
        self.prepares(commit)
        self.pushes()

    def mends(self, commit, reply="Done."):
        self.room.member("dora").finishes(reply, changes=WORK)
        self.prepares(commit)
        self.pushes()

    def merges(self):
        job = self.settle(MergeJob)
        self.settle(FinishJob)
        return job
