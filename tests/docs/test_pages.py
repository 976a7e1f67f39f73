import re
import runpy
import subprocess
import sys

import pytest

from cosd.protocol.ops.catalogue import TOOLS
from support.manual import blocks
from support.wrapper import CHECKOUT

PAGES = [*sorted(CHECKOUT.glob("*.md")), *sorted(CHECKOUT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))


def anchors(page):
    """Return the anchors that GitHub derives from the page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_generated_parts_are_current_and_links_lead_somewhere(page):
    text = page.read_text()
    assert runpy.run_path(CHECKOUT / "docs/generate.py")["regenerated"](text) == text, "Run docs/generate.py"
    assert [
        link for link in re.findall(r"\]\(([\w./-]+)[#)]", text) if not (page.parent / link).exists()
    ] == []


@each_page
def test_links_to_sections_name_a_heading(page):
    links = set(re.findall(r"\]\(([\w./-]*)#([^)]*)\)", page.read_text()))
    headings = {path: anchors(page.parent / (path or page.name)) for path in {path for path, _ in links}}
    assert [f"{path}#{anchor}" for path, anchor in links if anchor not in headings[path]] == []


def test_the_protocols_examples_run(world):
    world.invite("ada", "cat")
    examples = [[sys.executable, "-P", "-c", code] for code in blocks("docs/protocol.md", "python")]
    outputs = [
        subprocess.run(example, capture_output=True, text=True, check=True).stdout for example in examples
    ]
    assert outputs == ["sent\n", "ada done hello\n", "HELLO\n"]


def test_the_example_config_loads(world):
    (config,) = blocks("docs/reference/config.md", "toml")
    world.configure(config)
    assert "reviewer" in world.cos("agents").stdout


def test_the_example_plan_runs(world):
    (plan,) = blocks("docs/guides/plans.md", "toml")
    world.configure(*blocks("docs/guides/advisor.md", "toml"))
    for name in ("codex", "gemini"):
        world.join(name)
    assert [step["state"] for step in world.json("plan", "create", "-", input=plan)["steps"]] == [
        "running",
        "pending",
    ]


def test_the_manual_names_every_tool():
    manual = "".join(
        page.read_text() for page in PAGES if page.name not in ("operations.md", "CONTRIBUTING.md")
    )
    assert [tool for tool in TOOLS if f"`{tool}`" not in manual] == []
