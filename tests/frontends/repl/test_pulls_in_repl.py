"""Pull requests in the REPL, on a real terminal, with the stand-in for GitHub."""

from support.forge_fixtures import github  # noqa: F401
from support.pulling import publish
from support.terminal import Terminal
from support.world import eventually

AGENT = 'cat > /dev/null; echo work > work.txt; git add .; git commit -qm Work; echo "It is done."'


def test_an_issue_becomes_a_merged_pull_request_and_no_ask_is_shown_twice(world, github):  # noqa: F811
    publish(world, github, {"a.txt": "one"})
    github.protect("main", checks=["tests"])
    world.invite("ada", AGENT, worktree=True)
    issue = github.new_issue("The total ignores discounts", "Fix it.")

    def answer_with_the_key():
        ask = world.next_ask()

        def pressed():
            repl.type("\x19")
            repl.read(0.1)
            return ask not in world.client.asks()

        eventually(pressed)

    with Terminal() as repl:
        repl.shows("project>")
        repl.type(f"/say --issue {issue} @ada don't add much\r")
        repl.shows("Push ada's commit", "^Y yes", "/pr: P1 waiting for your yes to the push")
        answer_with_the_key()
        repl.shows("is pushed to", "/pr: P1 waiting for the check tests")

        repl.type("/pr #2 --merge\r")
        repl.shows("[y] yes  merge it by squash", "[s] skip")
        assert repl.text.count("Merge ada's pull request") == 1
        repl.press("s")
        repl.shows(f"/answer {world.next_ask().code} yes|no", "^Y yes")
        github.set_check(world.git("rev-parse", "cosd/ada-issue-1"), "tests", "passed")
        answer_with_the_key()
        repl.shows("P1 of ada: merged.")
    assert [each["state"] for each in github.pulls()] == ["merged"]
