import psutil

from cosd.protocol.ops.roster import GetMember, Remove, Restore
from cosd.protocol.ops.sessions import GetSession, ListSessions
from support.world import WAIT_SECONDS, eventually


def remove(world, member):
    world.client.call(Remove(member.id))
    assert world.client.until(GetMember(member.id), lambda view: view.removed, WAIT_SECONDS).removed


def test_the_list_of_sessions_follows_removals_and_restores(world):
    def listed(**options):
        sessions = world.client.call(ListSessions(all=True, **options))
        return sorted((each.title, each.archived) for each in sessions)

    world.join("ada")
    bill = world.invite("bill", "cat")
    remove(world, bill)
    for options in ({}, {"fresh": False}, {"fresh": False, "watching": True}):
        assert listed(**options) == listed(**options) == [("ada", False), ("bill", True)]
    assert world.client.call(GetSession("bill")).session.archived
    world.client.call(Restore("bill"))
    eventually(lambda: listed(fresh=False, watching=True) == [("ada", False), ("bill", False)])
    remove(world, bill)
    eventually(lambda: listed(fresh=False, watching=True) == [("ada", False), ("bill", True)])


def test_a_removed_member_leaves_no_thread(world):
    daemon = psutil.Process(world.daemon().pid)
    threads = None
    for number in range(8):
        world.client.join(f"worker-{number}").close()
        remove(world, world.member(f"worker-{number}"))
        threads = threads or daemon.num_threads()
    eventually(lambda: daemon.num_threads() <= threads + 2, "the end of the members' threads")
