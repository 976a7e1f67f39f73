from cosd.protocol.ops.bridges import Spend, SpendLate
from cosd.protocol.ops.fleet import GetUsage
from cosd.protocol.values import Usage


def test_a_round_that_is_lost_or_reports_nothing_makes_the_sum_a_lower_bound(room):
    ada, bill = room.member("ada"), room.member("bill")
    room.say("@all one")
    for member in (ada, bill):
        member.bridge_says(Spend(member.state.round.id, Usage(50, 5)))
        member.finishes("done", usage=Usage(100, 10))
        assert member.view.usage == Usage(100, 10)
    room.say("@all two")
    ada.bridge_says(Spend(ada.state.round.id, Usage(50, 5)))
    ada.crashes()
    bill.finishes("done")
    assert ada.view.usage == Usage(150, 15, lower_bound=True)
    assert bill.view.usage == Usage(100, 10, lower_bound=True)


def test_usage_after_a_round_goes_to_its_task_and_is_no_round(room):
    ada = room.member("ada")
    room.say("one")
    ada.finishes("done", usage=Usage(100, 10))
    ada.bridge_says(SpendLate(Usage(300, 30)))
    used = room.read(GetUsage(rounds=5))
    assert used.total.usage == used.tasks[0].used.usage == ada.view.usage == Usage(400, 40)
    assert used.total.rounds == len(used.rounds) == 1
