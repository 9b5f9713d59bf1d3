"""Usage, messages for bad input, `judge check` and `judge doctor`."""

import json
import os
import pty
import shlex
import shutil

import pytest
from harness import ROOT, expect, flags_in
from packages import echo, package


@pytest.mark.parametrize(
    "arguments, phrases",
    [
        ([], ["no command", "run"]),
        (["rnu"], ["unknown command", "Did you mean 'run'?"]),
        (["gen"], ["Did you mean 'generate'?"]),
        (["help", "rnu"], ["Did you mean 'run'?"]),
        (["--hlep"], ["Did you mean '--help'?"]),
        (["--jsno", "run", "echo", "echo.py"], ["Did you mean '--json'?"]),
        (["verify", "ecoh"], ["Did you mean 'echo'?"]),
        (["verify", "problems/busstop"], ["Did you mean 'busstops'?"]),
        (["run", "echo", "echo.py", "--lang", "c"], ["Did you mean '--language'?"]),
        (["run", "echo", "echo.py", "--checker-protocol", "testlb"], ["Did you mean 'testlib'?"]),
        (["run", "echo"], ["SOURCE", "judge run --help"]),
        (["run", "busstop", "echo.py"], ["unknown problem", "Did you mean 'busstops'?"]),
        (["run", "echo.py", "echo"], ["echo.py", "is not a problem", "first"]),
        (["run", "echo", "gone.py"], ["gone.py", "No such file", "Check the path"]),
        (["run", "echo", "echo/problem.yaml"], ["problem.yaml", "unknown language", "--language"]),
        (["run", "echo", "echo.py", "--language", "pyton3"], ["Did you mean 'python3'?"]),
        (["run", "echo", "echo.py", "--time-limt=1"], ["Did you mean '--time-limit'?"]),
        (["run", "echo", "echo.py", "--time-limit", "2s"], ["--time-limit", "not a number"]),
        (["run", "echo", "echo.py", "--time-limit", "nan"], ["--time-limit", "not a number"]),
        (["run", "echo", "echo.py", "--memory-limit", "0"], ["--memory-limit", "out of range"]),
        (["run", "echo", "echo.py", "-j", "0"], ["-j", "out of range"]),
        (["run", "echo", "echo.py", "-j", "1.5"], ["-j", "not a whole number"]),
        (["run", "echo", "echo.py", "--checker-args", "float_tolerance"], ["1e-6"]),
        (["run", "echo", "/dev/zero", "--language", "c"], ["larger than the limit"]),
        (["check", "echo", "echo.py", "echo.py"], ["no answer", "--answer"]),
        (["check", "echo", "echo/data/secret/1.in", "echo"], ["echo", "directory"]),
    ],
)
def test_bad_usage_names_the_cause_and_the_remedy(judge, arguments, phrases):
    package(judge)
    echo(judge)
    message = judge.refusal(*arguments)
    assert all(phrase in message for phrase in phrases), message


@pytest.mark.parametrize(
    "text, phrases",
    [
        ("name: [unclosed\n", ["problem.yaml:", "YAML"]),
        ("just words\n", ["problem.yaml", "key: value"]),
        (
            "problem_format_version: 2025-09\nlimits:\n  time_limit: fast\n",
            [":3: limits.time_limit"],
        ),
    ],
)
def test_broken_yaml_is_refused_with_its_place(judge, text, phrases):
    message = judge.refusal("run", package(judge, {"problem.yaml": text}), echo(judge))
    assert all(phrase in message for phrase in phrases), message


def test_a_missing_compiler_says_what_to_install(judge):
    judge.environment["PATH"] = str(judge.folder)
    message = judge.refusal("run", package(judge), judge.file("a.cpp", ""))
    assert "apt-get install g++" in message


def test_an_unusable_cache_says_how_to_move_it(judge):
    judge.environment["JUDGE_CACHE_DIR"] = str(echo(judge) / "cache")
    assert "JUDGE_CACHE_DIR" in judge.refusal("run", package(judge), "echo.py")


def test_the_cache_follows_xdg_then_home(judge):
    del judge.environment["JUDGE_CACHE_DIR"]
    judge.environment["XDG_CACHE_HOME"] = str(judge.folder / "xdg")
    expect(judge.run(package(judge), echo(judge)), "AC")
    del judge.environment["XDG_CACHE_HOME"]
    expect(judge.run("echo", "echo.py"), "AC")
    assert (judge.folder / "xdg/judge").is_dir() and (judge.folder / ".cache/judge").is_dir()


def test_errors_leave_stdout_empty_without_json(judge):
    code, output, errors = judge.call("run", "nothing", "nothing.c")
    assert (code, output) == (2, "") and errors.startswith("judge: error: ")


def test_every_help_has_an_example_and_every_option_is_in_the_manual(judge):
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert "Example:\n  judge run" in judge.call("--help")[1]
    assert len(judge.commands()) == 14
    for command in judge.commands():
        code, output, _ = judge.call(command, "--help")
        assert code == 0 and f"Example:\n  judge {command}" in output
        assert judge.call("help", command)[1] == output
        assert judge.flags_of(command) <= flags_in(manual)


@pytest.mark.parametrize("command", ["run", "check"])
def test_an_example_works_outside_the_checkout(judge, command):
    example = judge.call(command, "--help")[1].partition("Example:")[2]
    expect(judge.document(*shlex.split(example)[1:]), "AC")


def test_an_id_with_two_meanings_is_refused_unless_one_is_nearer(judge):
    for year in ("2023", "2024"):
        package(judge, name=f"problems/{year}/sum")
    message = judge.refusal("run", "sum", echo(judge))
    assert "problems/2023/sum" in message and "problems/2024/sum" in message
    judge.file("in/a.py", "")
    assert "both" in judge.refusal("batch", "in", "--problem", "sum", "--out", "out.jsonl")
    package(judge, {"data/secret/1.ans": "2"}, name="problems/Sum")
    shutil.make_archive(judge.folder / "problems/sum", "zip", judge.folder / "problems/Sum")
    expect(judge.run("sum", "echo.py"), "WA")


def test_an_id_names_an_archive_too_and_outranks_a_bundled_one(judge):
    shutil.make_archive(judge.folder / "problems/BusStops", "zip", package(judge))
    expect(judge.run("busstops", echo(judge)), "AC")


@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_colour_needs_a_terminal_and_consent(judge, no_color, coloured):
    judge.environment |= {"NO_COLOR": no_color, "TERM": "xterm"}
    test = package(judge) / "data/secret/1.in"
    ours, theirs = pty.openpty()
    judge.call("check", "echo", test, test, stdout=theirs)
    assert (b"\x1b[" in os.read(ours, 1000)) == coloured
    os.close(ours)
    os.close(theirs)
    assert judge.call("check", "echo", test, test)[1] == "AC\n"


def test_a_verdict_that_cannot_be_written_is_a_judge_error(judge):
    with open("/dev/full", "w") as full:
        code, _, errors = judge.call("run", package(judge), echo(judge), stdout=full)
    assert code == 3 and "No space left" in errors


def test_check_finds_the_answer_and_takes_arguments_and_stdin(judge):
    tests = judge.tests(("", "0.5\n"))
    output = judge.file("out", "0.5001\n")
    expect(judge.check(tests, "tests/1.in", output), "WA", 'expected "0.5"')
    expect(judge.check(tests, "tests/1.in", output, "--answer", output), "AC")
    with output.open() as stream:
        tolerance = ["--checker-args", "float_tolerance 1e-3"]
        expect(judge.check(tests, "tests/1.in", "-", *tolerance, stdin=stream), "AC")


def test_a_checker_named_on_the_command_line_has_the_library(judge):
    checker = """#include "checker.hpp"
void check(checker::Case& test) { test.metric("n", test.output.read_int(1, 9, "the digit")); }
int main(int argc, char** argv) { return checker::run_main(argc, argv, check); }"""
    tests = judge.tests(("7", "anything"), ("10", "10"))
    verdict = judge.run(tests, echo(judge), "--checker", judge.file("digit.cpp", checker))
    expect(verdict, "WA", "2: line 1: the digit")
    assert verdict["tests"][0]["metrics"] == {"n": 7}


def test_doctor_names_the_mode_the_languages_and_a_remedy_for_each_lack(confined):
    code, output, _ = confined.call("doctor", "--json")
    report = json.loads(output)
    assert (code, report["ok"]) == (0, True)
    assert report["isolation"] == confined.host.expected_isolation()
    found = {language["code"] for language in report["languages"] if language["version"]}
    assert found >= {"c", "cpp", "python3"}
    lacks = {
        advice["subject"] for advice in report["advice"] if advice["remedy"] and advice["cause"]
    }
    assert ("namespaces" in lacks) == (confined.host.sandbox != "namespaces")
    assert ("cgroups" in lacks) == (not confined.host.has_cgroup)
