"""An old receipt loses its result, and still keeps its request from running again."""

import contextlib
import sqlite3

from cosd.protocol.views import Time
from cosd.system.storage import database, receipts
from support.refusals import refused
from support.world import eventually

DAY = 24 * 3600


def test_a_request_gets_its_first_result_for_a_week_and_never_runs_again(world):
    def has_result(request):
        with contextlib.closing(sqlite3.connect(world.home.journal)) as db:
            return db.execute("SELECT length(result) FROM receipts WHERE request = ?", [request]).fetchone()[
                0
            ]

    world.clock = "manual"
    world.invite("ada", "cat >> heard; cat heard")
    first = world.client.say("old", request_id="old")
    world.replies(first.task)
    world.advance(6 * DAY, asleep=True)
    second = world.client.say(" new", request_id="new")
    world.replies(second.task)
    assert world.client.say("old", request_id="old") == first
    world.advance(2 * DAY, asleep=True)
    world.ask("!")
    eventually(lambda: not has_result("old"), "the sweep")
    world.kill_daemon()
    with refused("conflict", "has already happened"):
        world.client.say("old", request_id="old")
    with refused("request-conflict"):
        world.client.say("other", request_id="old")
    assert world.client.say(" new", request_id="new") == second
    assert (world.project / "heard").read_text().count("old") == 1


def test_the_sweep_reaches_every_receipt_but_those_of_format_1_and_those_that_an_outbox_awaits(tmp_path):
    names = [f"r{number:05}" for number in range(2 * receipts.STEP_RECEIPTS + 5)]
    records = [database.IdempotencyRecord(name, "owner:", b"digest", b'{"id":"m1"}') for name in names]
    with contextlib.closing(database.Writer(tmp_path / "journal.db")) as writer:
        append = database.Append("room/a", 0, Time(1, 1), [(None, b"{}")], records)
        writer.commit([append._replace(outbox_rows=[(names[7], b"{}")])])
        with contextlib.closing(database.connect(writer.path)) as db:
            db.execute("UPDATE receipts SET wall = NULL WHERE request = ?", [names[9]])
            reached = receipts.FIRST
            while reached := writer.drop_old_results(2, reached):
                pass
            stored = dict(db.execute("SELECT request, result FROM receipts"))
    assert list(stored) == names
    assert [name for name in names if stored[name]] == [names[7], names[9]]
