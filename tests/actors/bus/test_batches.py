from support.probe import probed
from support.world import eventually

PREAMBLE = """
from cosd.actors.runtime import bus_queue
from cosd.actors.runtime.actor import Actor

heard = []
class Listener(Actor):
    def on_receive(self, batch):
        heard.extend((each.id, each.error and str(each.error.code)) for each in batch or ())

def send_batch():
    services.supervisor.factories["listener"] = lambda address: Listener.start(address, services)
    services.bus_queue.send([
        bus_queue.SendReply(10**9, b"{}"),
        bus_queue.envelope("listener", "rooms", "rooms.renamed_since", {}, id="bad"),
        bus_queue.envelope("listener", "rooms", "rooms.list", {}, id="good"),
    ])
"""


def test_a_bad_message_in_a_batch_costs_only_itself_and_its_sender_is_told(world):
    world.expects_bugs = True
    with probed(world, PREAMBLE) as daemon:
        daemon("send_batch()")
        eventually(lambda: len(daemon("heard")) == 2)
        assert daemon("heard") == [("bad", "internal"), ("good", None)]
