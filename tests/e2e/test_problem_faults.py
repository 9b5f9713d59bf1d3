"""A fault of the problem is a judge error or a refusal, and never the contestant's."""

import hashlib

import pytest
from harness import ROOT, expect, verdicts
from packages import ECHO, data, echo, package

BROKEN_CHECKERS = {
    "does not compile": ("check.c", "int main( {"),
    "SIGABRT": ("check.py", "import os; os.abort()"),
    "exit code 0": ("check.py", "pass"),
    "ZeroDivisionError": ("check.py", "1 / 0"),
    "CPU time limit": ("check.py", "for _ in range(10**9): pass"),
    "wall time limit": ("check.py", "import time; time.sleep(60)"),
    "memory limit": ("check.py", "x = b'x' * 300_000_000; exit(42)"),
    "output limit": ("check.py", "print('x' * 3_000_000); exit(42)"),
    "unknown language": ("check.xyz", "exit(42)"),
}


@pytest.mark.parametrize("cause", BROKEN_CHECKERS)
def test_a_broken_checker_is_je(judge, cause):
    name, text = BROKEN_CHECKERS[cause]
    limits = "validation_time: 0.5, validation_memory: 64, validation_output: 1"
    problem = package(judge, {f"output_validator/{name}": text}, limits=limits)
    expect(judge.run(problem, echo(judge)), "JE", "the checker", cause)
    test = problem / "data/secret/1.in"
    expect(judge.check(problem, test, test), "JE", cause)


def test_a_checker_that_rejects_its_own_input_is_je(judge):
    sample = ROOT / "testdata/busstops/sample/1.ans"
    expect(judge.check("busstops", judge.file("bad.in", "1\n7\n"), sample), "JE", "found 7")


def test_a_checkers_links_and_bad_metrics_are_not_followed(judge):
    secret = judge.file("secret.txt", "the user's secret")
    checker = f"""import os, sys
os.symlink({str(secret)!r}, sys.argv[3] + "judgemessage.txt")
open(sys.argv[3] + "metrics.json", "w").write("[" * 50000)
sys.exit(43)"""
    verdict = judge.run(package(judge, {"output_validator/check.py": checker}), echo(judge))
    expect(verdict, "WA")
    assert "user's secret" not in verdict["message"] and verdict["tests"][0]["metrics"] == {}


def test_no_tests_is_refused(judge):
    empty = judge.write({"notes.txt": ""}, "empty")
    assert "no tests" in judge.refusal("run", empty, echo(judge))
    problem = package(judge, dict.fromkeys(data("secret/1")))
    assert "no tests" in judge.refusal("run", problem, echo(judge))


def test_an_input_with_no_answer_is_refused(judge):
    plain = judge.write({"1.in": "", "1.ans": "", "2.in": ""}, "plain")
    assert "2.in: has no answer" in judge.refusal("run", plain, echo(judge))
    problem = package(judge, {"data/secret/2.in": ""})
    assert "2.in: has no answer" in judge.refusal("run", problem, echo(judge))


@pytest.mark.parametrize(
    "target, cause",
    [("gone.ans", "does not exist"), ("../../../outside", "outside"), (None, "absolute")],
)
def test_a_bad_link_is_refused_by_name(judge, target, cause):
    judge.file("outside", "1\n")
    problem = package(judge, {"data/secret/2.in": "1\n"})
    (problem / "data/secret/2.ans").symlink_to(target or problem / "data/secret/1.ans")
    message = judge.refusal("run", problem, echo(judge))
    assert "secret/2.ans" in message and cause in message


def test_links_inside_the_package_work_unless_they_circle(judge):
    problem = package(judge)
    (problem / "data/sample").symlink_to("secret")
    assert verdicts(judge.run(problem, echo(judge))) == ["AC", "AC"]
    (problem / "data/secret/again").symlink_to(".")
    assert "data/sample/again: is a link that leads in a circle" in judge.refusal(
        "run", problem, echo(judge)
    )


def split_repository(judge, generator, pinned="5\n"):
    digest = hashlib.sha256(pinned.encode()).hexdigest()
    recipe = f"generator: make.py, args: [5], input_sha256: {digest}, answer_sha256: {digest}"
    recipes = f"version: 1\nsolver: accepted/echo.py\ntests:\n  secret/big: {{{recipe}}}\n"
    files = {"generators/judge.yaml": recipes, "generators/make.py": generator}
    package(judge, dict.fromkeys(data("secret/1")) | files, name="problems/mine")
    judge.write({"solvers/mine/accepted/echo.py": ECHO})
    judge.write({"1.in": "1\n", "1.ans": "1\n"}, "testdata/mine/sample")


def test_a_users_split_repository_generates_into_the_cache_once(judge):
    split_repository(judge, f"import sys; print(sys.argv[1])  # {judge.folder.name}")
    source = echo(judge)
    before = sorted(judge.folder.rglob("*"))
    verdict = judge.run("mine", source)
    expect(verdict, "AC")
    assert [test["name"] for test in verdict["tests"]] == ["sample/1", "secret/big"]
    assert "generating secret/big" in judge.log
    assert sorted(judge.folder.rglob("*")) == before
    judge.run("mine", source)
    assert judge.log == ""


@pytest.mark.parametrize("generator, cause", [("print(6)", "pins"), ("exit(3)", "exit code 3")])
def test_a_generator_that_changed_is_je_even_with_a_warm_cache(judge, generator, cause):
    split_repository(judge, "print(5)")
    expect(judge.run("mine", echo(judge)), "AC")
    split_repository(judge, generator)
    expect(judge.run("mine", echo(judge)), "JE", cause)
