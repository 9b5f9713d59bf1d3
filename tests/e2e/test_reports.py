"""`judge report` and `--report`, in every format but for the page's behaviour."""

import base64
import csv
import io
import json
import re
import shutil
from xml.etree import ElementTree

import pytest
from audits import sound
from contest import contest, render
from harness import ROOT
from markdown_it import MarkdownIt
from packages import ECHO, data, echo, package

FORMATS = ["html", "markdown", "csv", "gradebook", "junit"]


def rows(text):
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    return [*csv.DictReader(io.StringIO(text[1:], newline=""))]


def cases(text):
    root = ElementTree.fromstring(text)
    for node in [root, *root]:
        for attribute, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
            assert int(node.get(attribute)) == len(node.findall(f".//{tag}"))
    return {case.get("name"): [part.tag for part in case] for case in root.iter("testcase")}


def test_a_contest_in_each_format(judge):
    contest(judge)
    for kind in FORMATS:
        assert not re.search("[\x00-\x08\x0b\x0c\x0e-\x1f]", render(judge, kind))

    table = rows(render(judge, "csv"))
    assert [row["verdict"] for row in table] == "AC WA AC WA WA WA CE JE UNUSABLE".split()
    assert (table[1]["author"], table[1]["score"], table[1]["max_score"]) == ("Zoë", "50", "100")
    assert table[6]["author"] == "'=1+1;'@SUM(A1)"
    book = rows(render(judge, "gradebook"))
    assert [[*row.values()] for row in book[:2]] == [
        ["Zoë", "1", "", "100", "2", "100"],
        ["b", "0", "JE", "50", "0", "50"],
    ]

    outcomes = {name.split()[0]: tags for name, tags in cases(render(judge, "junit")).items()}
    failed = dict.fromkeys(["s2", "s4", "s5", "s6", "s7"], ["failure"])
    assert outcomes == {"s1": [], "s3": [], **failed, "s8": ["error"], "s9": ["error"]}

    parser = MarkdownIt("gfm-like", {"html": True, "linkify": False})
    page = parser.render(render(judge, "markdown"))
    assert {*re.findall("<([a-z0-9]+)", page)} == {*"h2 table thead tbody tr th td".split()}
    assert "9 submissions: 2 AC, 4 WA, 1 CE, 1 JE, 1 UNUSABLE" in page
    assert "&lt;b&gt;[x](http://example.com) | `" in page


def test_only_the_full_score_solves_and_a_mixed_contest_ranks_by_solved(judge):
    verdict = judge.run(package(judge), echo(judge))
    lines = [
        {"author": "a", "problem": "scored", "score": 99.9991234567, "max_score": 100},
        {"author": "b", "problem": "scored", "score": 100 / 3, "max_score": 100},
        {"author": "b", "problem": "plain"},
    ]
    path = judge.file("a.jsonl", "".join(json.dumps(verdict | line) + "\n" for line in lines))
    assert render(judge, "markdown", path).splitlines()[4:6] == [
        "| b | 1 | 33.33 | ✅ AC | 🟡 AC 33.33 |",
        "| a | 0 | 99.999123 |  | 🟡 AC 99.999123 |",
    ]


def test_a_public_report_reveals_no_secret_test(judge):
    contest(judge)
    for kind in ("html", "markdown", "csv", "junit"):
        whole, public = render(judge, kind), render(judge, kind, "out.jsonl", "--public")
        assert "secret/trap" in whole and "trap" not in public and "WA on test 2" in public
        assert not re.search(r"(?<![0-9A-Za-z.+/])777(?![0-9A-Za-z])", public)
        assert "sample/1: wanted 1" in public.replace("\\", "")


def test_a_public_report_has_the_team_message_and_not_the_jurys(judge):
    checker = """import sys
open(sys.argv[3] + "judgemessage.txt", "w").write("forjury")
open(sys.argv[3] + "teammessage.txt", "w").write("forteam")
sys.exit(43)"""
    problem = package(judge, data("sample/1") | {"output_validator/a.py": checker})
    verdict = judge.run(problem, echo(judge))
    test = verdict["tests"][0]
    assert (test["message"], test["team_message"]) == ("forjury", "forteam")
    saved = judge.file("a.json", json.dumps(verdict))
    for kind in ("html", "markdown", "csv", "junit"):
        public = render(judge, kind, saved, "--public")
        assert "forteam" in public and "forjury" not in public


def test_a_verification_in_each_format(judge):
    files = {"submissions/accepted/bad.py": "print(0)", "submissions/wrong_answer/a.py": "print(0)"}
    path = sound(judge, files, yaml="odd: key")
    reports = [word for suffix in ("XML", "md", "csv") for word in ("--report", f"r/v.{suffix}")]
    code, output, _ = judge.call("verify", path, "--json", *reports)
    saved = judge.file("verify.json", output)
    assert code == 1 and cases((judge.folder / "r/v.XML").read_text()) == {
        "accepted/bad.py": ["failure"],
        "accepted/echo.py": [],
        "wrong_answer/a.py": [],
        "unexpected-verdict: accepted/bad.py": ["failure"],
        "package-oddity: problem.yaml": ["system-out"],
    }
    for kind, suffix in [("junit", "XML"), ("markdown", "md"), ("csv", "csv")]:
        assert render(judge, kind, saved) == (judge.folder / f"r/v.{suffix}").read_bytes().decode()
    assert "| accepted/bad.py | AC | ❌ WA" in render(judge, "markdown", saved)
    assert "secret/" not in render(judge, "html", saved, "--public").split("</script>")[0]


def test_several_files_pretty_printed_or_torn(judge):
    verdict = judge.run(package(judge), echo(judge), "--report", "one.csv")
    pretty = judge.file("a.json", json.dumps(verdict, indent=2).encode("utf-16"))
    old, new = (json.dumps(verdict | {"id": 1, "verdict": name}) for name in ("WA", "TLE"))
    lines = judge.file("b.jsonl", f"{old}\r\n\r\n{new}\r\n{new[:50]}")
    assert render(judge, "csv", pretty) == (judge.folder / "one.csv").read_bytes().decode()
    assert [row["verdict"] for row in rows(render(judge, "csv", pretty, lines))] == ["AC", "TLE"]


@pytest.mark.parametrize(
    ("text", "arguments", "phrase"),
    [
        ("", ["--format", "csv"], "a.json: is empty"),
        ("AC\n", ["--format", "csv"], "a.json:1: is not JSON"),
        ('{"id": 1}\n', ["--format", "csv"], "schema: is missing"),
        ("", ["--format", "htlm"], "Did you mean 'html'?"),
        ("", ["--out", "a.pdf"], "suffix names no format"),
        ("", [], "no format is named"),
        ("", ["--format", "csv", "--out", "a.json"], "would replace"),
    ],
)
def test_refusals(judge, text, arguments, phrase):
    assert phrase in judge.refusal("report", judge.file("a.json", text), *arguments)


def test_a_report_that_cannot_be_written_is_refused_before_the_work(judge):
    command = [
        "batch",
        judge.write({"a.py": ECHO}, "in"),
        "--problem",
        package(judge),
        "--out",
        "o",
    ]
    assert "suffix" in judge.refusal(*command, "--report", "a.pdf")
    assert "cannot be written" in judge.refusal(*command, "--report", "in/a.py/a.html")
    assert not (judge.folder / "o").exists()


@pytest.mark.parametrize(
    ("problem", "text", "output", "marks"),
    [
        ("busstops", "1\n1\n", "4\n1 1 1\n1 2 1\n", ["1", "!"]),
        ("busstops", "2\n1 0\n0 0\n", "3\n1 1 1\n1 2 2\n3 3 3\n", ["1", "2", "?", "?", "X"]),
        ("busbalance", "1\n1\n", "4\n1 1 4\n1 2 3\n2 2 1\n", ["4", "3", "!"]),
        ("staircase", "2\n", "3\n1 1\n2 1\n1 2\n", ["!", "X"]),
        ("staircase", "1\n", "1\n2 2\n", ["!"]),
    ],
)
def test_our_checkers_draw_the_fault(judge, problem, text, output, marks):
    tests = judge.tests((text, "4\n1 1 1\n1 2 2\n2 1 3\n2 2 4\n"))
    source = judge.file("a.py", f"print({output!r})")
    checker = shutil.copytree(ROOT / "checkers" / problem, judge.folder / "checker")
    (test,) = judge.run(tests, source, "--checker", checker)["tests"]
    picture = ElementTree.fromstring(base64.b64decode(test["image"].partition(",")[2]))
    labels = picture.findall("{*}text")
    assert [label.text for label in labels if int(label.get("font-size")) >= 15] == marks


def test_excerpts_follow_a_checkers_line_or_the_first_difference(judge):
    answer = "".join(f"{number}\n" for number in range(1, 1001))
    source = judge.file("a.py", f"print({answer.replace('500', 'x')!r})")
    for message, first_line in [("wrong", 498), ("line 700: wrong", 698)]:
        checker = judge.file("check.py", f"print({message!r}); exit(43)")
        (test,) = judge.run(judge.tests(("", answer)), source, "--checker", checker)["tests"]
        assert test["excerpts"]["output_line"] == test["excerpts"]["answer_line"] == first_line


def test_a_sample_that_is_shown_with_other_text_is_not_public(judge):
    files = {
        "data/sample/1.in": "1",
        "data/sample/1.ans": "HIDDEN",
        "data/sample/1.ans.statement": "1",
    }
    judge.run(package(judge, files), echo(judge), "--report", "a.csv", "--public")
    assert [row["message"] for row in rows((judge.folder / "a.csv").read_bytes().decode())] == [
        "WA on test 1"
    ]


def test_a_gradebook_lists_a_submission_with_no_author_by_its_name(judge):
    saved = judge.file("a.json", json.dumps(judge.run(package(judge), echo(judge))))
    assert [row["author"] for row in rows(render(judge, "gradebook", saved))] == ["echo.py"]
