"""The manual's links, and the programs that it shows."""

import re
import shlex

import pytest
from harness import ROOT, expect

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text()
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_in(target), anchor


def test_the_checker_that_is_shown_works(judge):
    text = re.search(r"```cpp\n(.*?)```", (ROOT / "docs/checkers.md").read_text(), re.DOTALL)[1]
    command = [
        judge.tests(("12\n", "6\n")),
        "tests/1.in",
        "out",
        "--checker",
        judge.file("c.cpp", text),
    ]
    judge.file("out", "3\n")
    assert judge.check(*command)["score"] == 0.5
    judge.file("out", "5\n")
    expect(judge.check(*command), "WA", "expected a divisor of 12, found 5")


def files_shown_in(text):
    """Each code block that follows a file's name, and each row of a table of tests."""
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", text, re.DOTALL | re.MULTILINE))
    rows = re.findall(r"^\| `(\S+/\w+)` \| `(.*?)` \|(?: `(.*?)`)? \|$", text, re.MULTILINE)
    for name, test_input, answer in rows:
        # The scoring page tells its reader to copy the tests into the legacy package.
        for test in (name, name.replace("add/", "legacy/")):
            files |= {f"{test}.in": test_input + "\n", f"{test}.ans": answer + "\n"}
    return files


def last_line_without_measurements(output):
    return re.sub(r", at most .*", "", output.splitlines()[-1])


@pytest.mark.parametrize(
    "page",
    [
        "bapctools",
        "checking",
        "cms",
        "data-sets",
        "debugging",
        "formats",
        "function-tests",
        "generating",
        "interaction",
        "plain-folders",
        "scoring",
        "strength",
        "task-types",
        "verdicts",
        "writing",
    ],
)
def test_an_example_gets_the_verdict_and_score_that_its_page_shows(judge, page):
    text = (ROOT / f"docs/{page}.md").read_text()
    judge.write(files_shown_in(text))
    examples = re.findall(r"^\$ judge (.*)\n((?:(?!\$ |```).*\n)+)", text, re.MULTILINE)
    assert examples
    for command, shown in examples:
        _, output, errors = judge.call(*shlex.split(command))
        assert output, errors
        assert last_line_without_measurements(output) == last_line_without_measurements(shown)
