"""Who is given a message's files."""

from cosd.protocol.attachments import Attachment
from cosd.protocol.ops.internal import SayAdvised
from cosd.protocol.ops.messages import Say, SendMessage
from cosd.protocol.ops.plans import CreatePlan
from cosd.protocol.plans import StepSpec
from cosd.rules.room.core.model import given_files
from support.refusals import refused

SHOT = Attachment("f1", "shot @2x.png", 9, "/store/f1/file.png", "image/png")
OTHER_SHOT = Attachment("f2", "shot @2x.png", 9, "/store/f2/file.png", "image/png")


def attach(room, text, *files):
    return room.do(SayAdvised(Say(text), None, files))


def files_of(member):
    return member.orders.round.letters[-1].files


def test_a_file_can_be_passed_on_in_a_later_round_and_with_a_correction(room):
    ada, bill = room.member("ada"), room.member("bill")
    attach(room, "old", OTHER_SHOT)
    ada.finishes("Seen.")
    attach(room, "new", SHOT)
    sent = ada.does(SendMessage("bill", "Look.", files=("shot \\@2x.png",)))
    assert files_of(bill) == (SHOT,)
    correction = ada.does(SendMessage("bill", "", corrects=sent.id, files=("/copies/f2/shot.png",)))
    assert room.state.messages[correction.id].files == (OTHER_SHOT,)


def test_a_message_that_still_waits_has_given_no_file(room):
    room.say("first")
    attach(room, "second", SHOT)
    with refused("not-found", "Yours: none"):
        room.member("ada").does(SendMessage("bill", "Look.", files=(SHOT.name,)))


def test_a_plans_steps_get_the_files_of_its_task_which_stay_in_use(room):
    ada = room.member("ada")
    attach(room, "another task", OTHER_SHOT)
    ada.finishes("Seen.")
    attach(room, "build this", SHOT)
    ada.does(CreatePlan("Build", (StepSpec("page", assignee="bill", instruction="Build it."),)))
    ada.finishes("Planned.")
    room.answer("yes")
    assert files_of(room.member("bill")) == (SHOT,)
    assert set(given_files.in_use(room.state)) == {SHOT.id}


def test_the_owner_sees_the_files_of_a_held_message(room):
    attach(room, "look", SHOT)
    room.set(sends_per_round=1)
    for _ in range(2):
        room.member("ada").does(SendMessage("bill", "Look.", files=(SHOT.name,)))
    assert room.asks[0].text.endswith("Look.\nAttached: shot @2x.png")
