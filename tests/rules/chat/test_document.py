"""The times in a chat's file, as people and their programs write them."""

import json

import pytest
from msgspec.structs import replace

from cosd.protocol.shapes import ShapeError
from cosd.rules.chat import document

NEW_YEAR_2099 = 4_070_908_800


def file_with(time):
    times = dict.fromkeys(("expiresAt", "createdAt", "activatedAt", "expiredAt", "failedAt"), time)
    return json.dumps({"status": "active", "response": {"content": "x", "repliedAt": time}} | times)


@pytest.mark.parametrize(
    "time",
    [
        "2099-01-01T00:00:00+00:00",
        "2099-01-01 08:00:00+08:00",
        "2098-12-31t18:30:00.000000-0530",
        "2099-01-01 00:00Z",
        "20990101T000000Z",
        "2098-12-31T24:00:00Z",
        " 2099-01-01 00:00:00 UTC ",
        "2099-01-01 01:00:00 +0100",
        "2099-01-01 08:00:00 +0800 CST",
        "2099-01-01T01:00:00+01:00[Europe/Paris]",
        "2099/1/1 8:00 GMT+8",
        "Thu, 01 Jan 2099 00:00:00 GMT",
        "Thu Jan 01 2099 08:00:00 GMT+0800 (China Standard Time)",
        "Thu Jan  1 00:00:00 UTC 2099",
        "Wed Dec 31 19:00:00 2098 -0500",
        "January 1, 2099 12:00 AM UTC",
        NEW_YEAR_2099,
        NEW_YEAR_2099 * 1000,
        float(NEW_YEAR_2099),
        str(NEW_YEAR_2099),
    ],
)
def test_any_value_that_names_one_moment_is_read_as_that_and_keeps_its_spelling(time):
    facts = document.read(file_with(time))
    read = {facts.expires_at, facts.created_at, facts.activated_at, facts.expired_at, facts.failed_at}
    assert read | {facts.response.at} == {NEW_YEAR_2099}
    assert json.loads(document.render(file_with(time), "a", replace(facts, attempts=1)))["expiresAt"] == time


@pytest.mark.parametrize(
    "time",
    [
        "2099-01-01",
        "2099-01-01T00:00:00",
        "2099-01-01 00:00:00 CST",
        "01/02/2099 00:00 UTC",
        "1 Jan 99 00:00 UTC",
        "2099-02-30T00:00:00Z",
        "2099-01-01T25:00:00Z",
        "2099-01-01T00:00:00+25:00",
        "9999-12-31 23:59:59 -0500",
        20990101,
        20990101000000,
        float("nan"),
        True,
        None,
    ],
)
def test_a_deadline_that_names_no_moment_or_several_is_refused(time):
    with pytest.raises(ShapeError, match="with a zone; write it in UTC Z-suffix format"):
        document.read(file_with(time))


@pytest.mark.parametrize(("written", "attempts"), [(2, 2), (2.0, 2), ("2", 2), (-1, 0), (None, 0)])
def test_the_number_of_attempts_may_be_a_text_or_have_a_point(written, attempts):
    table = {"status": "pending", "expiresAt": NEW_YEAR_2099, "activationAttempts": written}
    assert document.read(json.dumps(table)).attempts == attempts
