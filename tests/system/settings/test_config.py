import pytest

from cosd.system.agents import resolve
from cosd.system.home import Home
from cosd.system.settings import chat_config, config
from support.refusals import refused

CLEAN = '[room]\nhop_limit = 5\nmember_messages = "confirm"\n\n[agents."Zoë"]\ncommand = "cat -n"\n'


def load(data):
    home = Home.find()
    home.prepare()
    home.config.write_bytes(data if isinstance(data, bytes) else data.encode())
    return config.load(home)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("[room]", "[Room]").replace("hop_limit", "HOP-LIMIT").replace("confirm", "Confirm"),
    ],
)
def test_a_file_as_people_save_it_works_like_a_clean_one(saved):
    assert load(saved) == load(CLEAN)
    assert load(saved).room.hop_limit == 5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[room\n", "line 1"),
        ("[room]\nhop_limit =\xa05", "line 2, column 12), where there is a no-break space"),
        ("[chief]\nagent = \u201cclaude\u201d", "left double quotation mark"),
        ("[room]\nhop_limit = 1", "room.hop_limit must be a whole number from 2 to 200, not 1"),
        ("[room]\nhop_limit = true", "not true"),
        ('[room]\ninterrupted = "retry"', "one of ask, continue"),
        ("[rooms]", "did you mean room?"),
        ('channel = "Local"', "it belongs under chats"),
        ("room = 3", "room must be a table"),
        ("[agents.mine]", 'agents.mine needs acp = "..."'),
        ('[agents.mine]\nacp = "a"\ncommand = "b"', "both"),
        ('[agents.mine]\nacp = "a \'b"', "cannot be split"),
        ('[agents.a_b]\nacp = "a"\n[agents.A-B]\nacp = "a"', "the same agent"),
        ('[advisor]\nurl = "localhost:11434"\nmodel = "m"', "begins with http://"),
        ("[advisor]", "either url and model, or command"),
        ('[presets.p.mcp.cosd2]\ncommand = "x"', "does not begin with cosd"),
        ('[channels.slack]\nbot_token = "x"', "is a secret; move it to SLACK_BOT_TOKEN"),
        ("[channels.work]", "channels.work.kind must be one of"),
        ("[channels.matrix]", "channels.matrix.url is missing"),
        ('[chats]\nchannel = "work"', "chats.channel must be one of local"),
        ('[people]\nann = { local = "U1" }', "people.ann.local must be ou_xxxxx"),
        ('[escalate]\nchannel = "lark-cli"\nowner = "me"', "escalate.owner must be"),
        ('[escalate]\nchannel = "lark-cli"\nowner = "ou_me"\ndelay = "soon"', "must be a duration"),
        (b"\n# caf\xe9", "line 2 is not UTF-8"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * 2_000_000, "1 MiB"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_wrong_file_names_the_line_or_the_key(text, words):
    with refused("bad-config", words):
        load(text)


@pytest.mark.parametrize(
    ("typed", "name"), [("Claude Code", "claude"), ("open_code", "opencode"), ("ZOË", "Zoë")]
)
def test_agent_names_ignore_case_spaces_and_dashes(typed, name):
    assert resolve.find_agent(load(CLEAN), typed).name == name


def test_an_unknown_preset_lists_the_others():
    with refused("not-found", "Presets: strict, quick."):
        resolve.find_preset(load("[presets.strict]\n[presets.quick]"), "slow")


CHATS = """
[channels.work]
kind = "Slack"
URL = "HTTPS://slack.example/api/"
BotTokenEnv = "MINE"
[channels.Local]
[channels.Lark-CLI]
program = "mine"
[chats]
channel = "Local"
[people]
Ann = { WORK = "U012" }
[escalate]
channel = "Work"
owner = "ann"
"""


def test_the_names_of_channels_people_and_secrets_ignore_case():
    loaded, home = load(CHATS), Home.find()
    assert (loaded.chat_policy.channel, loaded.escalation.channel, loaded.escalation.owner) == (
        "local",
        "work",
        "U012",
    )
    assert loaded.channel_configs["lark-cli"].settings == {"program": "mine"}
    home.secrets.write_text('[Work]\nApp-Token = "stored"')
    home.secrets.chmod(0o600)
    secrets = chat_config.secrets_for(home, loaded.channel_configs["work"], {"MINE": "set"})
    assert secrets == {"bot_token": "set", "app_token": "stored"}


def test_channels_whose_names_differ_only_in_case_stay_apart():
    both = '[channels.work]\nkind = "slack"\n[channels.Work]\nkind = "lark_cli"\n[chats]\nchannel = "Work"'
    assert load(both).chat_policy.channel == "Work"
