"""Sources in results, and reports for one author, against a baseline and from the service."""

import csv
import json
import shutil

import pytest
from audits import sound
from batches import batch, inline, manifest, problems
from contest import MARKUP, contest, render
from markdown_it import MarkdownIt
from packages import ECHO, data, package

SHOWS_CODE = ["html", "markdown", "junit", "csv"]


def classroom(judge):
    """Each source holds its author's mark, where a compiler or a stack trace will quote it."""
    package(judge, data("sample/1") | data("secret/1", text="HIDDEN\n"), name="problems/echo")
    sources = {
        "Ann": "1 / 0  # code-of-ann",
        "Anna": "def  # code-of-anna!",
        "../Bo": "print(1)  # code-of-bo",
    }
    entries = [
        {"id": f"s{n}", "author": who, "problem": "echo", "filename": "a.py", "source": text}
        for n, (who, text) in enumerate(sources.items())
    ]
    return batch(judge, manifest(judge, *entries))


def test_a_batch_keeps_bounded_sources_unless_told_not_to(judge):
    files = {"main.py": ECHO, "a.txt": "x" * 100_000, "b.bin": b"\0"}
    judge.write(files, "mine")
    several = inline("several", path="mine")
    del several["source"]
    path = manifest(judge, inline("lone", "print(1)\r\n", filename="é.py"), several)
    results = batch(judge, path)
    assert results["lone"]["sources"] == {"é.py": "print(1)\n"}
    kept = results["several"]["sources"]
    assert kept["main.py"] == ECHO and sum(map(len, kept.values())) == 64 * 1024
    assert results["several"]["source_bytes_left_out"] == 100_001 + len(ECHO) - 64 * 1024
    assert all("sources" not in line for line in batch(judge, path, "--no-source").values())


@pytest.mark.parametrize("kind", SHOWS_CODE)
def test_a_public_report_holds_nobodys_code(judge, kind):
    classroom(judge)
    assert ("code-of" in render(judge, kind)) == (kind != "csv")
    text = render(judge, kind, "out.jsonl", "--public")
    assert "Anna" in text and "code-of" not in text and "HIDDEN" not in text


@pytest.mark.parametrize("kind", ["html", "markdown"])
def test_an_author_gets_their_own_and_nothing_else(judge, kind):
    classroom(judge)
    text = render(judge, kind, "out.jsonl", "--author", "Ann", "--public")
    assert "code-of-ann" in text and "ZeroDivisionError" in text
    assert not any(other in text for other in ("Anna", "code-of-anna", "../Bo", "code-of-bo"))
    assert "HIDDEN" not in render(judge, kind, "out.jsonl", "--author", "../Bo", "--public")
    _, text, errors = judge.call("report", "out.jsonl", "--author", "../Bo", "--format", kind)
    assert "HIDDEN" in text and "Add --public" in errors
    refusal = judge.refusal("report", "out.jsonl", "--author", "ann", "--format", kind)
    assert "Did you mean 'Ann'?" in refusal


def test_each_author_gets_a_file_inside_the_folder(judge):
    classroom(judge)
    output = judge.call("report", "out.jsonl", "--per-author", "a/b", "--public", "--json")[1]
    files = json.loads(output)["files"]
    assert files["Ann"] == "a/b/Ann.html"
    assert {judge.folder / path for path in files.values()} == {
        *(judge.folder / "a").rglob("*.html")
    }
    for author, path in files.items():
        assert (judge.folder / path).parent == judge.folder / "a/b"
        own = render(judge, "html", "out.jsonl", "--author", author, "--public")
        assert (judge.folder / path).read_text() == own


def test_an_authors_markdown_keeps_code_as_code(judge):
    contest(judge)
    text = render(judge, "markdown", "out.jsonl", "--author", MARKUP.replace("\0", r"\x00"))
    page = MarkdownIt("gfm-like", {"html": True, "linkify": False}).render(text)
    assert "<pre><code" in page and "<img" not in page and "<script" not in page


def test_a_baseline_shows_what_changed_and_for_whom(judge):
    classroom(judge)
    shutil.copy(judge.folder / "out.jsonl", judge.folder / "before.jsonl")
    judge.write(data("secret/1"), "problems/echo")
    batch(judge, "manifest.jsonl")
    command = ["out.jsonl", "--baseline", "before.jsonl"]
    document = json.loads(judge.call("report", *command, "--json")[1])
    change = {"id": "s2", "author": "../Bo", "problem": "echo", "before": "WA", "after": "AC"}
    assert document["changes"] == [change | {"score_before": None, "score_after": None}]
    assert document["added"] == document["removed"] == []
    assert judge.call("report", *command)[1].splitlines()[1].split() == [*change.values()]
    assert [*csv.reader(render(judge, "csv", *command).splitlines())][1][:5] == [*change.values()]
    assert "1 of 3 results changed, for 1 author" in render(judge, "markdown", *command)
    assert "was WA, and is AC" in render(judge, "junit", *command)
    assert "../Bo" not in judge.call("report", *command, "--author", "Ann", "--json")[1]
    assert "gradebook" in judge.refusal("report", *command, "--format", "gradebook")
    assert "would replace" in judge.refusal(
        "report", *command, "--format=csv", "--out=before.jsonl"
    )


def test_the_services_replies_make_a_report(judge, site):
    problems(judge)
    server = site.server()
    right, wrong = server.submit(author="Ann"), server.submit("print(0)", author="Bo")
    replies = [
        server.done(right),
        server.done(wrong),
        server.done(right) | {"id": "x", "status": "queued"},
    ]
    one_by_one = judge.file("replies.jsonl", "".join(json.dumps(one) + "\n" for one in replies))
    listed = judge.file("list.json", json.dumps(server.get("/v1/submissions"), indent=2))
    tables = []
    for path in (one_by_one, listed):
        rows = csv.DictReader(render(judge, "csv", path).splitlines())
        tables.append({row["author"]: (row["verdict"], row["time_ms"]) for row in rows})
    assert tables[0] == tables[1] and tables[0]["Bo"][0] == "WA"
    assert (
        "not graded yet, so left out: x" in judge.call("report", one_by_one, "--format", "csv")[2]
    )
    page = judge.file("page.json", json.dumps(server.get("/v1/submissions?limit=1")))
    assert "next page" in judge.call("report", page, "--format", "csv")[2]


def test_importing_another_authors_file_does_not_reveal_it(judge):
    files = {"bo.py": "def f(): 1 / 0  # code-of-bo", "eve.py": "import bo\nbo.f()"}
    tests = judge.write({"sample1.in": "", "sample1.ans": ""}, "tests")
    eve = batch(judge, judge.write(files, "flat"), "--problem", tests)["eve.py"]
    assert "imports bo.py" in eve["warnings"][0] and [*eve["sources"]] == ["eve.py"]
    assert "code-of-bo" in eve["tests"][0]["excerpts"]["stderr"], "the jury sees all"
    text = render(judge, "markdown", "out.jsonl", "--author", "eve", "--public")
    assert "crash at eve.py" in text and "code-of-bo" not in text


@pytest.mark.parametrize("kind", SHOWS_CODE)
def test_a_partial_or_debug_run_does_not_pass_for_a_whole_one(judge, kind):
    problem = package(judge, data("sample/1"))
    verdict = judge.run(problem, judge.file("a.py", ECHO), "--samples", "--debug")
    path = judge.file("run.json", json.dumps(verdict))
    text = render(judge, kind, path, "--public")
    assert "only 1 of 2 tests" in text and "limits were widened" in text
    assert "only 1 of 2 tests" in judge.call("report", path, "--baseline", path)[2]


def test_run_and_verify_keep_sources_for_their_reports_alone(judge):
    problem = sound(judge, {"submissions/accepted/echo.py": ECHO + "# code-of-jury"})
    solver = problem / "submissions/accepted/echo.py"
    for command in (["run", problem, solver], ["verify", problem]):
        assert "code-of-jury" not in judge.call(*command, "--json", "--report", "r.html")[1]
        assert "code-of-jury" in (judge.folder / "r.html").read_text()
        judge.call(*command, "--public", "--report", "r.html")
        assert "code-of-jury" not in (judge.folder / "r.html").read_text()
