"""Every check of the campaign, by name. Each has a planted fault on which it must fail."""

from dataclasses import dataclass

REQUESTS = ("message", "card", "help", "member-chat", "chat", "claim")
"""The kinds of request whose text has a token of its own, so that the journal's copies can be counted."""

WAITS = ("delivery", "ask", "help", "member-chat", "chat", "claim", "landing", "action")
"""The kinds of thing that begin, and must end exactly once."""

CHECKS = {
    # Requests
    **{f"{kind}-lost": "It was acknowledged, and is not in the journal" for kind in (*REQUESTS, "answer")},
    **{f"{kind}-stored-twice": "One request is in the journal twice" for kind in REQUESTS},
    "answer-acknowledged-twice": "An ask took a second answer, so the first had been lost",
    # Endings
    **{f"{kind}-never-ended": "It began, and has no ending" for kind in WAITS},
    **{f"{kind}-ended-twice": "It has more than one ending" for kind in WAITS},
    "still-waiting": "Work stayed open although the owner answered every ask and time passed",
    # Rounds
    "ran-twice": "A member ran a message again, and was not told that it was resuming",
    "ran-unordered": "A member ran a message more often than the journal started it",
    "restarted-without-a-yes": "A round was started again, and the owner had not chosen to continue",
    "done-but-never-ran": "A round ended as done, and the member never ran it",
    "retried-without-a-failure": "Work that had not failed was sent again",
    "retried-without-an-answer": "Work was sent again, and the owner had not chosen that member",
    "retried-with-another-text": "A retry's text differs from the original",
    # Work that waits
    "report-is-interim": "A report holds the member's interim reply",
    "report-too-early": "A report said done while something that was started for the work was open",
    "help-reply-is-interim": "A help reply holds the helper's interim reply",
    "help-reply-too-early": "Help was answered while something that was started for it was open",
    "delivery-ended-too-early": "A delivery ended as done while something that was started for it was open",
    "report-missing": "A delegation ended, and its sender got no report",
    "reported-twice": "A delegation has more than one report",
    "round-began-after-a-cancel": "A round began for cancelled work",
    "round-not-told-to-stop": "A round's work was cancelled, and the round was never told to stop",
    # Claims and landings
    "claim-held-by-two": "Two members held one resource at the same time",
    "commit-lost": "A member's commit is on no branch",
    "commit-landed-twice": "A member's commit is on main twice",
    "landing-not-on-main": "A landing ended as landed, and its result is not on main",
    "landing-incomplete": "A landing ended as landed, and main lacks one of its files",
    "main-fails-the-check": "A commit on main fails the room's check",
    "checkout-not-clean": "The owner's checkout has uncommitted changes",
    "long-landing-did-not-land": "The long landing stopped making progress, or ended in another way",
    # Processes
    "process-left-behind": "A process was still there after `cos daemon stop`",
    "command-failed": "One of the owner's commands for backups, status or stopping failed",
    "traceback": "The daemon or a bridge logged a traceback that the campaign did not cause",
    # Actors
    "alarm-lost": "A deadline that was set before actors were killed passed, and nothing happened",
    "daemon-stopped-answering": "A request got no answer within a minute, so the campaign ended early",
    "daemon-died-with-an-actor": "The daemon's process ended, although only its actors were killed",
    # Migrations
    "migration-never-finished": "No daemon starts after a migration was killed",
    "migration-lost-events": "The migrated journal lacks events of the old one, or has changed them",
    "migration-lost-receipts": "The migrated journal would let a retried request happen again",
    "migration-left-no-backup": "No backup in the home holds the whole of the old journal",
    # Second homes
    "backup-incomplete": "A backup lacks a request that was acknowledged before it began",
    "restore-lost-events": "The restored journal lacks events of the backup, or has changed them",
    "restore-lost-receipts": "The restored journal would let a retried request happen again",
    "signalled-another-home": "A process of one home signalled a process of another",
    "work-ran-in-another-home": "A restored or copied journal ran work that is the first home's",
    # Journals that are moved aside
    "acknowledged-into-a-moved-journal": "A request was acknowledged, and is not in the home's new journal",
    "old-program-answered": "A member of a new journal got the reply of the old journal's program",
    "new-member-never-answered": "A member of a new journal finished no round",
}


@dataclass(frozen=True)
class Violation:
    check: str
    detail: object

    def __post_init__(self):
        assert self.check in CHECKS, f"Add {self.check} to CHECKS, and give it a plant."

    def __str__(self):
        return f"{self.check}: {CHECKS[self.check]}: {self.detail}"
