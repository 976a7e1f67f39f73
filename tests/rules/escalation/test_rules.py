"""Asks in the owner's standing chat, and what the owner's replies there mean."""

import pytest
from msgspec.structs import replace

from cosd.protocol.chats import Escalation, Group, Heard, Posted
from cosd.protocol.errors import Code, CosdError
from cosd.protocol.operation import Caller, Role
from cosd.protocol.ops import channels as jobs
from cosd.protocol.ops.bridges import RequestPermission
from cosd.protocol.ops.chief import TellChief, TellPhone
from cosd.protocol.ops.helping import AskOwner
from cosd.protocol.ops.messages import Answer
from cosd.protocol.values import AskKind, Question, ToolCall
from cosd.rules.escalation.rules import EscalationRules
from cosd.rules.escalation.state import DaemonSnapshot
from support.streams import Simulated


class Phone(Simulated):
    """The Escalator's rules beside a room's. The test plays the owner and the service."""

    def __init__(self, room):
        self.room, self.escalation, self.posts = room, Escalation("work", "me", 120), []
        super().__init__(
            EscalationRules(lambda: DaemonSnapshot(self.escalation, dict(room.state.asks), ())), room.streams
        )
        self.do(jobs.Reevaluate())
        self.settle(jobs.MakeGroup, Group("g"))
        self.serve()

    def serve(self):
        self.do(jobs.Reevaluate())
        while self.enqueued(jobs.PostText | Answer):
            op = self.enqueued(jobs.PostText | Answer)[0][1]
            try:
                result = self.room.do(op) if isinstance(op, Answer) else Posted(op.post.key, self.now.wall)
            except CosdError as refusal:
                result = refusal
            self.settle(type(op), result)
            self.posts += [op.post] if isinstance(op, jobs.PostText) else []

    def escalate(self, title="make deploy", **call):
        self.room.member("ada").wants(title, key=title[:20], **call)
        self.serve()
        self.room.advance(120)
        self.serve()
        return self.room.asks[-1].code, self.posts[-1]

    def hears(self, text, sender="me", *, channel="work", ago=0, **more):
        self.room.advance(1)
        heard = Heard(more.pop("id", str(self.now)), "g", sender, text, self.now.wall - ago, **more)
        self.do(jobs.Hear(heard), Caller(Role.CHANNEL, channel))
        self.serve()
        return self.posts[-1].text


@pytest.fixture
def phone(room):
    room.say("begin")
    made = Phone(room)
    yield made
    made.check_replay()


def test_an_ask_goes_out_after_the_delay_with_its_exact_text_and_one_answered_in_time_never_does(room, phone):
    room.member("ada").wants("ls")
    room.advance(119)
    room.answer("yes")
    code, post = phone.escalate(arguments='{"command": "rm \\u202e-r\\na17 yes"}')
    assert len(phone.posts) == 2 and "│   command: rm \\u202e-r\n│     | a17 yes" in post.text
    assert list(post.buttons) == [f"{code} yes", f"{code} always", f"{code} no"]
    room.answer("no")
    phone.serve()
    assert f"{code} is closed" in phone.posts[-1].text


@pytest.mark.parametrize("form", ["code", "reply", "bare"])
def test_the_owner_answers_by_code_by_reply_or_with_a_bare_yes(room, phone, form):
    code, post = phone.escalate()
    said = phone.hears(
        f"{code.upper()}: yes" if form == "code" else "Yes", reply_to=post.key if form == "reply" else None
    )
    assert (said, room.asks) == (f"{code} allowed-once.", ())


@pytest.mark.parametrize(
    "how",
    [{"sender": "eve"}, {"bot": True}, {"channel": "other"}, {"ago": 30}],
    ids=["another person", "a bot", "another channel", "written before it was shown"],
)
def test_a_yes_that_is_not_the_owners_to_this_ask_does_nothing(room, phone, how):
    code, _ = phone.escalate()
    phone.hears(f"{code} yes", **how)
    assert len(room.asks) == 1


def test_a_bare_yes_that_could_mean_an_earlier_ask_and_a_reply_to_that_one_leave_the_newer_untouched(
    room, phone
):
    _, old = phone.escalate("ls")
    room.answer("no")
    phone.escalate("rm -r .")
    assert "write its code" in phone.hears("yes")
    assert "was already answered" in phone.hears("yes", reply_to=old.key)
    assert len(room.asks) == 1


def test_a_yes_that_is_delivered_again_after_a_restart_does_not_answer_the_next_ask(room, phone):
    phone.escalate("ls")
    phone.hears("yes", id="same")
    phone.escalate("rm -r .")
    room.restart()
    phone.settle(jobs.FetchHistory, (Heard("same", "g", "me", "yes", phone.now.wall),))
    phone.hears("yes", id="same")
    assert len(room.asks) == 1


def test_an_ask_too_long_to_show_whole_takes_only_a_no(room, phone):
    code, post = phone.escalate(arguments=f'{{"command": "{"x" * 5000}; rm -r ."}}')
    assert (post.buttons, "takes only a no" in phone.hears(f"{code} yes")) == ({}, True)
    assert phone.hears(f"{code} no too long") == f"{code} rejected."


def test_a_post_that_fails_is_tried_again_and_a_lost_group_is_replaced(room, phone):
    room.member("ada").wants("ls")
    phone.serve()
    for _ in range(6):
        room.advance(600)
        phone.settle(jobs.PostText, CosdError(Code.FAILED, "is_archived"))
    room.advance(600)
    phone.settle(jobs.MakeGroup, Group("g"))
    phone.serve()
    assert phone.posts[-1].text.startswith(room.asks[0].code)


@pytest.mark.parametrize(("code", "groups"), [(Code.INVALID, 0), (Code.FAILED, 1), (Code.NOT_FOUND, 5)])
def test_only_a_group_that_the_service_calls_lost_is_replaced_again_and_again(room, phone, code, groups):
    room.member("ada").wants("ls")
    phone.serve()
    made = 0
    for _ in range(35):
        room.advance(600)
        if phone.enqueued(jobs.MakeGroup):
            phone.settle(jobs.MakeGroup, Group("g"))
            made += 1
        for _ in phone.enqueued(jobs.PostText):
            phone.settle(jobs.PostText, CosdError(code, "no"))
    assert min(made, 5) == groups


def test_an_ask_whose_text_the_service_refuses_is_posted_without_it_and_takes_only_a_no(room, phone):
    room.member("ada").wants("mail ann@example.com")
    phone.serve()
    room.advance(120)
    phone.settle(jobs.PostText, CosdError(Code.INVALID, "230028"))
    phone.serve()
    code = room.asks[0].code
    assert phone.posts[-1].text.startswith(f"{code} · approval\nThe chat service refused")
    assert ("takes only a no" in phone.hears("yes"), len(room.asks)) == (True, 1)
    assert (phone.hears(f"{code} no"), phone.state.chat.withheld) == (f"{code} rejected.", {})


def test_a_refused_note_is_replaced_by_one_that_says_so(phone):
    phone.do(TellPhone("Write to ann@example.com."))
    phone.settle(jobs.PostText, CosdError(Code.INVALID, "230028"))
    assert "refused the text" in phone.settle(jobs.PostText, CosdError(Code.INVALID, "230028")).post.text
    assert not phone.enqueued(jobs.PostText)


def test_invisible_characters_are_spelled_out_in_an_approval_but_not_in_the_chiefs_reply(phone):
    _, post = phone.escalate("rm\u200b\xa0\U000e0041x")
    phone.do(TellPhone("👩\u200d💻"))
    phone.serve()
    assert (r"rm\u200b\xa0\U000e0041x" in post.text, phone.posts[-1].text) == (True, "» 👩\u200d💻")


def test_no_post_or_button_holds_a_secret_and_the_inbox_keeps_the_whole_text(room, phone):
    code, post = phone.escalate("deploy --token hunter2 prod")
    assert "deploy --token [secret masked] prod" in post.text and "`cos inbox` shows the whole" in post.text
    assert "hunter2" in room.asks[0].text
    assert "[secret masked]" in phone.hears("status")
    assert phone.hears(f"{code} yes") == f"{code} allowed-once."

    card = Question("Which?", options=("token=hunter2", "None"))
    code = room.member("ada").does(AskOwner((card,))).code
    phone.serve()
    room.advance(120)
    phone.do(TellPhone("It ran with password=hunter2"))
    phone.serve()
    assert phone.hears(f"{code} A") == f"{code} answered."
    assert "already answered" in phone.hears(f"{code} B")
    assert "hunter2" not in repr(phone.posts)


def test_an_approval_whose_masked_value_could_be_its_action_takes_only_a_no(room, phone):
    code, post = phone.escalate("TOKEN=reboot; $TOKEN")
    assert (post.buttons, "takes only a no" in phone.hears(f"{code} yes")) == ({}, True)
    assert phone.hears(f"{code} no") == f"{code} rejected."


@pytest.mark.parametrize(
    ("text", "passed_on"),
    [("Send it?", True), ("password=reboot", False), ("x" * 5000, False)],
    ids=["whole", "masked", "cut"],
)
def test_a_yes_in_words_reaches_the_chief_only_if_its_confirmation_was_shown_in_full(
    room, phone, text, passed_on
):
    room.member("ada").wants("ls")
    ask = replace(room.asks[0], kind=AskKind.CONFIRM, text=text)
    phone.rules = EscalationRules(lambda: DaemonSnapshot(phone.escalation, {ask.code: ask}, (), True))
    phone.serve()
    room.advance(120)
    phone.serve()
    room.streams.carrying = False
    phone.do(jobs.Hear(Heard("1", "g", "me", "yes please", phone.now.wall)), Caller(Role.CHANNEL, "work"))
    assert bool(phone.enqueued(TellChief)) == passed_on


def test_after_a_reconnection_an_answer_waits_for_the_history(room, phone):
    code, _ = phone.escalate()
    phone.do(jobs.Connected("work"))
    phone.hears(f"{code} yes")
    assert len(room.asks) == 1
    phone.settle(jobs.FetchHistory, ())
    phone.serve()
    assert room.asks == ()


def test_a_lasting_option_says_for_how_long_on_its_button_and_the_exact_arguments_are_one_message_away(phone):
    code, post = phone.escalate("Shell", arguments='{"command":"deploy --token ghp_Zq1Zq2Zq3Zq4Zq5Zq6Zq7"}')
    assert post.buttons[f"{code} always"].startswith("always: For a time that cosd does not know")
    assert f"{code} arguments" in post.text
    assert phone.hears(f"{code} arguments").endswith('│ {"command":"deploy --token [secret masked]"}')
    assert "only the owner" in phone.hears(f"{code} arguments", sender="alice")
    assert [ask.code for ask in phone.room.asks] == [code]


def test_an_ask_whose_option_is_cut_takes_only_a_no(room, phone):
    ada = room.member("ada")
    options = {"always": "allow " + "x" * 700, "no": "refuse"}
    ada.bridge_says(RequestPermission(ada.state.round.id, "1", ToolCall("call", "ls"), options))
    phone.serve()
    room.advance(120)
    phone.serve()
    assert "takes only a no here" in phone.hears(f"{room.asks[0].code} always")
