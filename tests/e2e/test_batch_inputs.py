"""The folders, zips and manifests that `judge batch` takes, mess and all."""

import json
import os
import shutil

import pytest
from batches import WRONG, batch, inline, manifest, outcomes, problems
from packages import ECHO, package

MAIN_C = '#include "copy.h"\nint main(void) { copy(); }\n'
COPY_H = "#include <stdio.h>\nstatic void copy(void) { putchar(getchar()); }\n"


def authors_and_verdicts(results):
    return {name: (line["author"], line.get("verdict")) for name, line in results.items()}


@pytest.mark.parametrize("zipped", [False, True])
def test_a_messy_hand_in(judge, zipped):
    problems(judge)
    folder = judge.write(
        {
            "Week 1/Zoë Ü/ECHO.py": "\ufeff" + ECHO.replace("\n", "\r\n"),
            "Week 1/Zoë Ü/notes.pdf": b"%PDF",
            "Week 1/Zoë Ü/.DS_Store": b"\0",
            "Week 1/b/echo/main.c": MAIN_C,
            "Week 1/b/echo/copy.h": COPY_H,
            "Week 1/b/other.pdf": b"%PDF",
            "Week 1/b/ecko.py": ECHO,
            "Week 1/c/work/other.py": WRONG,
            "Week 1/d/scan.pdf": b"%PDF",
            "Week 1/e/echo.jl": "println(readline())",
            "Week 1/loose.py": ECHO,
            "Week 1/task.pdf": b"%PDF",
            "__MACOSX/Week 1/b/._echo.py": b"\0",
        },
        "hand-in",
    )
    shutil.make_archive(folder / "Week 1/f", "zip", judge.write({"echo.py": ECHO}, "f"))
    judge.file("hand-in/Week 1/g.zip", "no zip")
    results = batch(judge, shutil.make_archive(folder, "zip", folder) if zipped else folder)
    assert outcomes(results) == {
        "Zoë Ü/ECHO.py": "AC",
        "b/echo": "AC",
        "b/other.pdf": "error",
        "b/ecko.py": "error",
        "c/other.py": "WA",
        "d/scan.pdf": "error",
        "e/echo.jl": "error",
        "f.zip/echo.py": "AC",
        "g.zip": "error",
        "loose.py": "error",
    }
    first = results["Zoë Ü/ECHO.py"]
    assert (first["author"], first["problem"]) == ("Zoë Ü", "echo")
    assert results["f.zip/echo.py"]["author"] == "f"
    assert "Did you mean 'echo'?" in results["b/ecko.py"]["error"]
    assert judge.summary["skipped"] == [
        "task.pdf: is not a program",
        "Zoë Ü/notes.pdf: is not a program",
    ]


def test_any_folder_of_sources_for_one_problem(judge):
    files = {
        "a.py": ECHO,
        "b/first.py": WRONG,
        "b/second.py": ECHO,
        "c/start.py": "import helper\n",
        "c/helper.py": ECHO,
        "d/main.c": MAIN_C,
        "d/again.c": MAIN_C,
        "d/copy.h": COPY_H,
        "e.docx": "",
        "README.md": "",
    }
    results = batch(judge, judge.write(files, "in/wrap").parent, "--problem", package(judge))
    assert authors_and_verdicts(results) == {
        "a.py": ("a", "AC"),
        "b/first.py": ("b", "WA"),
        "b/second.py": ("b", "AC"),
        "c": ("c", "AC"),
        "d/main.c": ("d", "AC"),
        "d/again.c": ("d", "AC"),
        "e.docx": ("e", None),
    }


def test_a_program_is_built_with_the_parts_that_it_names(judge):
    files = {"a/start.py": "import lib.copy\n", "a/lib/copy.py": ECHO}
    files |= {"b.c": MAIN_C, "copy.h": COPY_H, "c.c": "int unfinished;"}
    results = batch(judge, judge.write(files, "in"), "--problem", package(judge))
    assert outcomes(results) == {"a": "AC", "b.c": "AC", "c.c": "CE"}


def test_an_id_never_loses_digits(judge):
    results = batch(judge, manifest(judge, inline(2**63 + 1), inline(10**30 + 1)))
    assert outcomes(results) == {2**63 + 1: "AC", "line 2": "error"}


def test_links_and_pipes_are_refused_and_the_results_are_no_submission(judge):
    problems(judge)
    folder = judge.write({"a/echo.py": ECHO, "b/other.py": ECHO}, "in")
    (folder / "b/echo.c").symlink_to(judge.folder / "problems/echo/data/secret/1.ans")
    os.mkfifo(folder / "a/other.py")
    assert outcomes(batch(judge, folder)) == {
        "a/echo.py": "AC",
        "a/other.py": "error",
        "b/echo.c": "error",
        "b/other.py": "AC",
    }
    for _ in range(2):
        output = judge.call("batch", folder, "--out", folder / "a/echo.jsonl", "--json")[1]
        assert json.loads(output)["skipped"] == []


def test_a_manifest_with_every_kind_of_entry(confined):
    judge = confined
    problems(judge)
    judge.file("b/sol.py", ECHO)
    results = batch(
        judge,
        manifest(
            judge,
            {"id": "a", "problem": "ECHO", "language": "python3", "source": WRONG},
            {"id": "b", "author": "team", "problem": "other", "path": "b\\sol.py"},
            "  ",
            inline(3, extra={"ignored": True}),
            inline("syntax", "print("),
            inline("crash", "1 / 0"),
            inline("slow", "while True: pass", time_limit=0.1),
            '{"id": "torn", "sou',
            inline("a"),
            inline("no-tests", tests=[]),
            inline("cobol", language="cobol"),
            {"id": "nowhere", "problem": "echo", "path": "nowhere.py"},
            {"id": "no-problem", "language": "python3", "source": ECHO},
        ),
    )
    errors = ["line 8", "a (repeat 1)", "no-tests", "cobol", "nowhere", "no-problem"]
    assert outcomes(results) == {
        "a": "WA",
        "b": "AC",
        3: "AC",
        "syntax": "CE",
        "crash": "RTE",
        "slow": "TLE",
        **dict.fromkeys(errors, "error"),
    }
    assert "manifest.jsonl:8: is not JSON" in results["line 8"]["error"]


@pytest.mark.parametrize(
    "source", ["print(", "print(1)\nreturn", "print(1)\n\0(", "exit(3)", "print(2)", "print(1)"]
)
def test_a_script_gets_the_verdict_that_run_gives(judge, source):
    problem = package(judge, yaml="type: scoring")
    line = batch(judge, judge.write({"a.py": source}, "in"), "--problem", problem)["a.py"]
    verdict = judge.run(problem, "in/a.py")
    for key in ("verdict", "message", "score", "groups"):
        assert line[key] == verdict[key]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_from_windows(judge, encoding):
    entry = inline("é", tests=[{"input": "1\r\n", "output": "0.3\r\n"}], source="print(0.1 + 0.2)")
    text = "\r\n" + json.dumps(entry, ensure_ascii=False) + "\r\n\r\n"
    path = judge.file("m.jsonl", text.encode(encoding))
    assert outcomes(batch(judge, path)) == {"é": "WA"}
    assert outcomes(batch(judge, path, "--checker-args", "float_tolerance 1e-6")) == {"é": "AC"}


def test_a_broken_problem_fails_only_its_own_submissions(judge):
    problems(judge)
    package(judge, {"problem.yaml": "["}, name="problems/unreadable")
    package(judge, {"output_validator/a.c": "oops"}, name="problems/faulty")
    files = {f"a/{name}.py": ECHO for name in ("echo", "unreadable", "faulty")}
    assert outcomes(batch(judge, judge.write(files, "in"), "--problems", "problems")) == {
        "a/echo.py": "AC",
        "a/unreadable.py": "error",
        "a/faulty.py": "JE",
    }


def test_what_is_no_batch_at_all(judge):
    (judge.folder / "empty").mkdir()
    for name in (judge.file("a.py", ECHO), judge.file("a.json", '[\n{"id": 1}\n]'), "empty"):
        assert "holds no submissions" in judge.refusal("batch", name, "--out", "out.jsonl")
    assert "No such file" in judge.refusal("batch", "nowhere", "--out", "out.jsonl")
    assert "--out is required" in judge.refusal("batch", "empty")
    assert not (judge.folder / "out.jsonl").exists()


def test_a_line_that_states_its_time_limit_needs_none_derived(judge):
    package(judge, {"problem.yaml": ""}, name="problems/echo")
    line = {"problem": "echo", "language": "python3", "source": ECHO}
    stated = line | {"id": "stated", "time_limit": 7}
    results = batch(judge, manifest(judge, line | {"id": "unstated"}, stated))
    assert outcomes(results) == {"unstated": "error", "stated": "AC"}
    assert "states no time limit" in results["unstated"]["error"]
    (judge.folder / "out.jsonl").unlink()
    unstated = [manifest(judge, line | {"id": 1}), "--problem", "echo", "--out", "out.jsonl"]
    assert "states no time limit" in judge.refusal("batch", *unstated)
    assert not (judge.folder / "out.jsonl").exists()
    results = batch(judge, manifest(judge, stated), "--problem", "echo")
    assert results["stated"]["limits"]["time_ms"] == 7000
