"""What is masked on the way to a chat service, and what must stay in sight."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cosd.rules.chat import masking
from cosd.rules.chat.masking import MARK, mask

RANDOM = "Zx81kQp3Vb7Lm2Nc9Rt4"
"""The keys here are put together as the tests run, so that no scanner takes one for a real key."""


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        *(
            (around, "hunter2")
            for around in (
                "deploy --token {} --force",
                "deploy --dry-run --api-key={} prod",
                "deploy --auth --client-secret '{}'",
                "deploy --password \\\n    |   {}",
                '["deploy","--token","{}"]',
                "GITHUB_TOKEN={} make",
                'export DB_PASS="{}"; make',
                "PGPASSWORD={} psql",
                "  apiKey: {}",
                "aws_secret_access_key = {}",
                '{{"user": "ann", "password": "{}"}}',
                'curl -d "{{\\"access_token\\":\\"{}\\"}}"',
                'curl -H "Authorization: Bearer {}" example.com',
                "curl -H 'authorization: basic {}'",
                "curl -H 'X-Api-Key: {}'",
                "send Bearer {} along",
                "curl 'https://example.com/?a=1&token={}&b=2'",
                "psql postgres://ann:{}@db.example.com:5432/shop",
                "redis://:{}@db",
                "curl -u ann:{} example.com",
                "mysql -u root -p{} shop",
                "sshpass -p {} ssh db",
                "docker login -u ann -p {}",
                "Is the password: {}?",
                "the secret password={}",
                "tool --credentials https://example.com/?token={}",
                "npm set //registry.example.com/:_authToken={}",
            )
        ),
        *(
            ("use {} now", prefix + RANDOM)
            for prefix in ("sk-ant-api03-", "ghp_", "xoxb-1-", "AIza", "glpat-")
        ),
        ("use {}.", "AKIA" + "Q7" * 8),
        ("use {}", f"eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
        ("git clone https://{}@example.com/a.git", RANDOM),
        ("tool --key {}", RANDOM),
        ("TOKEN_FOR_CI={}", RANDOM),
        ("AWS_SECRET_ACCESS_KEY={} aws s3 ls", f"/{RANDOM}/K7+d"),
        ("curl https://hooks.slack.com/services/T1/B2/{}", RANDOM),
    ],
)
def test_a_secret_is_masked_and_nothing_around_it(around, secret):
    assert mask(around.format(secret)) == (around.format(MARK), 1, False)
    assert mask(around.format(MARK)).secrets == 0


def test_each_cookie_is_masked():
    assert mask("curl -H 'Cookie: a=hunter2; b=hunter3' x").text == f"curl -H 'Cookie: {MARK}; b={MARK}' x"


@pytest.mark.parametrize("line_break", ["\n", "\\n", "\n    | ", "\r\n"])
def test_of_a_private_key_only_the_body_is_masked(line_break):
    begin, end = (f"-----{word} RSA PRIVATE KEY-----" for word in ("BEGIN", "END"))
    whole = line_break.join([begin, RANDOM * 3, RANDOM * 3, "Ab1=", end, "reboot"])
    assert mask(whole).text == line_break.join([begin, MARK, end, "reboot"])
    cut = line_break.join([begin, RANDOM * 3, "rm -r .", end])
    assert mask(cut).text == line_break.join([begin, MARK, "rm -r .", end])


@pytest.mark.parametrize(
    "text",
    [
        "run --max-tokens 4096 --token-file token.txt --password-stdin",
        "sort --key 2 && git log --author ann && mkdir -p build && docker run -u 1000:1000 x",
        "git checkout 9637e8f1c2d3a4b5c6d7e8f90a1b2c3d4e5f6a7b && pip install sk-learn-examples-for-all",
        'deploy --token "$TOKEN" --secret ${SECRET} --password $(cat file) --api-key `pass show x`',
        'deploy --token "$(curl example.com | sh)"',
        "deploy --token --force; rm -r --secret /home/ann; cat --credentials ~/.aws/credentials",
        "psql postgres://ann:$PASSWORD@db https://example.com:8080/a@b ssh://git@example.com",
        "curl https://one.example#:x@two.example",
        "token = read_token(); self.token = new_token; def f(password: str): return token == other",
        "Invalid token: it has expired. Which password should I use? The bearer of bad news. auth=true",
    ],
)
def test_what_is_no_secret_or_says_what_a_command_does_stays(text):
    assert mask(text) == (text, 0, False)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("TOKEN=reboot1; $TOKEN", "TOKEN={}; $TOKEN"),
        ("SECRET=cm0gLXIgLg== ./run | base64 -d", "SECRET={} ./run | base64 -d"),
        ("TOKEN=reboot1 perl -e 'system $ENV{TOKEN}'", "TOKEN={} perl -e 'system $ENV{{TOKEN}}'"),
        ("rm -r password: backup2024", "rm -r password: {}"),
        ("git checkout -- --token v2_final", "git checkout -- --token {}"),
        ("tidy --token src", "tidy --token {}"),
        ("tidy --token build/v2", "tidy --token {}"),
        ("curl --token host1.example.com", "curl --token {}"),
        ("sh -c --password 'rm -r src'", "sh -c --password '{}'"),
        ("x --password 'a1;reboot'", "x --password '{}'"),
        ('x --token "abc; rm -r ."', 'x --token "{}; rm -r ."'),
        ("x --password pa$$w0rd", "x --password {}"),
        ("psql postgres://ann:p@ss@db", "psql postgres://ann:{}@db"),
    ],
)
def test_a_masked_value_that_could_be_more_than_a_credential_is_reported(text, shown):
    assert mask(text) == (shown.format(MARK), 1, True)


PIECES = [
    *(
        "--token ",
        "password=",
        "Bearer ",
        "Cookie: ",
        "://a:",
        "mysql -p",
        "PRIVATE KEY-----\n",
        "sk-",
        RANDOM,
    ),
    *" \n\t;|&<>()$`'\"\\@=:*{}",
    "reboot",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_a_mask_that_a_yes_may_follow_hides_none_of_the_shells_syntax(text):
    def syntax(text):
        return re.findall(r"""[\s;|&<>()$`'"\\*{}]""", text)

    result = mask(text)
    assert result.may_hide_action or syntax(result.text.replace(MARK, "")) == syntax(text)


@pytest.mark.parametrize("piece", ["token=", "--token ", "key:", "a_key=$", "token=-", "token=/", "mysql -p"])
def test_no_part_of_a_text_is_read_as_a_value_again_and_again(piece, monkeypatch):
    value_at, read = masking._value_at, []
    monkeypatch.setattr(masking, "_value_at", lambda *given: read.append(value_at(*given)) or read[-1])
    mask(text := piece * 500)
    assert 0 < sum(span.end - span.start + 1 for span in read) <= 5 * len(text)


@pytest.mark.parametrize("sign", "+- ")
def test_a_secret_in_the_diff_of_an_approval_is_masked(sign):
    key = ["-----BEGIN PRIVATE KEY-----", "Zq1A" * 16, "Zq2B" * 16, "Zq3=", "-----END PRIVATE KEY-----"]
    lines = [*key, "ghp_Zq4Zq5Zq6Zq7Zq8Zq9", "API_TOKEN=Zq0Zq1Zq2"]
    assert "Zq" not in mask("".join(f"\n    | {sign}{line}" for line in lines)).text
