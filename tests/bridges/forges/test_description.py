"""The validation against GitHub's descriptions finds each kind of fault."""

import httpx
import pytest

from support.install_openapi import DESCRIPTIONS
from support.services.github import GitHub
from support.services.github_description import descriptions

pytestmark = pytest.mark.heavy


def faults_of(github, method, path, body=None):
    headers = {"Authorization": f"Bearer {github.token}"}
    httpx.request(method, f"{github.url}/api/v3/repos/{github.name}{path}", json=body, headers=headers)
    found, github.faults = github.faults, []
    return found


def is_in_both(words, faults):
    return {each.partition(":")[0] for each in faults if words in each} == set(DESCRIPTIONS)


@pytest.mark.parametrize(
    ("method", "path", "body", "words"),
    [
        ("GET", "/pulls/1/remarks", None, "no operation"),
        ("DELETE", "/pulls/1", None, "no operation"),
        ("GET", "/pulls/one", None, "is not of type 'integer'"),
        ("GET", "/pulls?limit=5", None, "is not a parameter"),
        ("GET", "/pulls?state=merged", None, "is not one of"),
        ("PUT", "/pulls/1/merge", {"Do": "squash"}, "'Do' was unexpected"),
        ("PUT", "/pulls/1/merge", {"merge_method": "octopus"}, "is not one of"),
        ("POST", "/issues/1/comments", {}, "'body' is a required property"),
    ],
)
def test_a_wrong_request_is_a_fault(github, method, path, body, words):
    assert is_in_both(words, faults_of(github, method, path, body))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"id": "7"}, "is not of type 'integer'"),
        ({"created_at": None}, "is not of type 'string'"),
        ({"author_association": "WRITER"}, "is not one of"),
        ({"can_write": True}, "'can_write' was unexpected"),
        ({"user": {"username": "reviewer"}}, "'username' was unexpected"),
    ],
)
def test_a_wrong_answer_is_a_fault(github, change, words):
    comment = github.comment(github.new_issue("Title", "Text"), "Hello.")
    assert faults_of(github, "GET", "/issues/1/comments") == []
    comment |= change
    assert is_in_both(words, faults_of(github, "GET", "/issues/1/comments"))


def test_an_answer_needs_a_described_status_and_its_required_fields():
    assert len(descriptions()) == 2
    for each in descriptions():
        assert "not an answer" in each.answer_faults("POST", "/repos/a/b/pulls", 200, {})[0]
        assert "required property" in each.answer_faults("POST", "/repos/a/b/pulls", 201, {})[0]


def test_a_fault_fails_the_test_that_caused_it(tmp_path):
    with pytest.raises(AssertionError, match="no operation"), GitHub(tmp_path) as github:
        httpx.get(f"{github.url}/api/v3/nothing")
