"""ICPC and DOMjudge packages: settings, programs, included files and derived time limits."""

import pytest
from harness import expect, verdicts
from packages import ECHO, data, echo, legacy, package

SHOW_ARGUMENTS = """import sys
open(sys.argv[3] + "judgemessage.txt", "w").write(" ".join(sys.argv[4:]))
sys.exit(42)"""


def messages(verdict):
    return {test["name"]: test["message"] for test in verdict["tests"]}


def test_a_package_ignores_letter_case_and_has_the_typical_limits(judge):
    files = {"problem.yaml": "problem_format_version: 2025-09", ".timelimit": "1.5\n"}
    files |= {"data/secret/1.in": "yes", "data/secret/1.ans": "YES"}
    verdict = judge.run(package(judge, files), echo(judge))
    expect(verdict, "AC")
    assert verdict["limits"] == {
        "time_ms": 1500,
        "memory_kib": 2048 * 1024,
        "output_kib": 8 * 1024,
        "time_derived": False,
    }


def test_all_legacy_validators_must_accept_unless_one_is_named(judge):
    files = {"output_validators/a.py": "exit(42)", "output_validators/b/b.py": "exit(43)"}
    expect(judge.run(legacy(judge, files, "validation: custom"), echo(judge)), "WA")
    files["data/testdata.yaml"] = "output_validator_flags: {name: a, flags: ''}"
    expect(judge.run(legacy(judge, files, "validation: custom"), echo(judge)), "AC")


def test_a_tests_own_settings_override_its_groups(judge):
    files = {
        "output_validator/show.py": SHOW_ARGUMENTS,
        "data/secret/test_group.yaml": "output_validator_args: [group, '{{n}}']",
        "data/secret/2.yaml": "output_validator_args: [own]",
        **data("secret/2"),
    }
    verdict = judge.run(package(judge, files, "constants: {n: 5}"), echo(judge))
    assert messages(verdict) == {"secret/1": "group 5", "secret/2": "own"}


def test_a_test_can_bring_arguments_and_files(confined):
    files = {
        "data/secret/1.yaml": "args: [sub/x.txt]",
        "data/secret/1.files/sub/x.txt": "1\n",
        "data/secret/1.in": "",
    }
    source = confined.file("cat.py", "import sys; print(open(sys.argv[1]).read())")
    expect(confined.run(package(confined, files), source), "AC")


@pytest.mark.parametrize("files", [{}, {"data/secret/1.files/x": ""}])
@pytest.mark.parametrize("allowed, wanted", [("true", "AC"), ("false", "RTE")])
def test_the_working_folder_is_writable_only_if_allowed(confined, files, allowed, wanted):
    problem = package(confined, files, f"allow_file_writing: {allowed}")
    expect(confined.run(problem, confined.file("a.py", "open('new', 'w'); print(1)")), wanted)


def test_included_files_go_by_language_and_a_driver_is_the_entry(judge):
    files = {
        "include/python3/__main__.py": "import mine; print(mine.half() + {{n.rest}})",
        "include/default/one.txt": "1\n",
    }
    problem = package(judge, files, "constants: {n: {value: 0, rest: 3}}")
    expect(judge.run(problem, judge.file("mine.py", "def half(): return -2")), "AC")
    reader = '#include <stdio.h>\nint main() { putchar(fgetc(fopen("one.txt", "r"))); }'
    expect(judge.run(problem, judge.file("a.c", reader)), "AC")


def test_a_driver_finds_a_sole_source_that_has_a_data_file(judge):
    problem = package(judge, {"include/python3/__main__.py": "import solution"})
    folder = judge.write({"mine.py": "print(open('one.txt').read())", "one.txt": "1"}, "mine")
    expect(judge.run(problem, folder), "AC")


def test_a_validator_works_among_the_submissions_files(judge):
    checker = "import glob; exit(42 if 'sys.stdin' in open(glob.glob('*.py')[0]).read() else 43)"
    problem = package(judge, {"output_validator/check.py": checker})
    expect(judge.run(problem, echo(judge)), "AC")
    expect(judge.run(problem, judge.file("a.py", "print(1)")), "WA")


def test_only_the_jurys_solvers_get_constants_and_their_listed_entry_point(judge):
    files = {
        "submissions/accepted/two/a.py": "print(0)",
        "submissions/accepted/two/b.py": "print({{n}})",
        "submissions/submissions.yaml": "'accepted/{one,two}': {entrypoint: b.py}",
    }
    problem = package(judge, files, "constants: {n: 1}")
    expect(judge.run(problem, problem / "submissions/accepted/two"), "AC")
    expect(judge.run(problem, judge.file("b.py", "print('{{n}}')")), "WA", "{{n}}")


def test_the_languages_and_the_source_limit_are_enforced(judge):
    expect(judge.run(package(judge, yaml="languages: [c]"), echo(judge)), "CE", "allows only c")
    problem = package(judge, limits="code: 1")
    expect(judge.run(problem, judge.file("a.py", ECHO.ljust(1024))), "AC")
    expect(judge.run(problem, judge.file("a.py", ECHO.ljust(1025))), "CE", "limit of 1 KiB")


def spinner(seconds, printed=1):
    return f"import time\nwhile time.process_time() < {seconds}: pass\nprint({printed})"


def test_a_legacy_time_limit_is_derived_once_and_said(judge):
    files = {".timelimit": None, "submissions/wrong_answer/slow.py": spinner(1.5, 0)}
    files["submissions/accepted/a.py"] = spinner(0.42) + f"  # {judge.folder.name}"
    files["submissions/accepted/other.jl"] = "println(1)"
    problem = legacy(judge, files)
    limits = judge.run(problem, echo(judge))["limits"]
    assert (limits["time_ms"], limits["time_derived"]) == (3000, True)
    assert "timing its solvers" in judge.log and "other.jl does not count" in judge.log
    assert judge.run(problem, echo(judge))["limits"] == limits
    assert "timing" not in judge.log and "derived from 5 times" in judge.log
    assert judge.run(problem, echo(judge), "--time-limit", 7)["limits"]["time_ms"] == 7000


@pytest.mark.parametrize("rule, wanted", [("", 1500), ("use_for_time_limit: false", 750)])
def test_a_2025_time_limit_heeds_wrong_solvers_unless_told_not_to(judge, rule, wanted):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_resolution: 0.75}",
        "submissions/accepted/a.py": ECHO,
        "submissions/wrong_answer/slow.py": spinner(0.4, 0),
        "submissions/submissions.yaml": f"wrong_answer: {{{rule}}}",
    }
    assert judge.run(package(judge, files), echo(judge))["limits"]["time_ms"] == wanted


def test_a_linked_test_runs_once_unless_its_settings_differ(judge):
    problem = package(judge, {"data/secret/3.yaml": "args: [other]"})
    for name in ("2.in", "2.ans", "3.in", "3.ans"):
        (problem / "data/secret" / name).symlink_to("1" + name[1:])
    assert verdicts(judge.run(problem, echo(judge), "-v")) == ["AC"] * 3
    assert [f"secret/{n}: AC" in judge.log for n in (1, 2, 3)] == [True, False, True]


@pytest.mark.parametrize(
    "files, phrase",
    [
        ({"data/secret/test_group.yaml": "output_validator_args: [exact]"}, "'exact'"),
        ({"problem.yaml": ""}, "--time-limit"),
    ],
)
def test_what_would_change_a_verdict_is_refused_by_name(judge, files, phrase):
    assert phrase in judge.refusal("run", package(judge, files), echo(judge))


def test_check_uses_the_settings_of_secret_for_an_input_of_ones_own(judge):
    files = {"data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 0.1]"}
    judge.write({"my.in": "", "my.ans": "1", "my.out": "1.05"})
    expect(judge.check(package(judge, files), "my.in", "my.out"), "AC")


def test_a_template_beside_a_validator_is_not_one(judge):
    files = {"output_validators/a.py": "exit(43)", "output_validators/validate.ctd.template": "EOF"}
    expect(judge.run(legacy(judge, files, "validation: custom"), echo(judge)), "WA")
    assert "validate.ctd.template" in judge.log


def test_solvers_are_timed_under_the_packages_own_limits(judge):
    solver = f"x = b'x' * 50_000_000  # {judge.folder.name}\n" + spinner(0.42)
    problem = legacy(judge, {".timelimit": None, "submissions/accepted/a.py": solver})
    limits = judge.run(problem, echo(judge), "--memory-limit", 32)["limits"]
    assert (limits["time_ms"], limits["memory_kib"]) == (3000, 32 * 1024)


def test_a_solver_that_fails_gives_no_time_limit(judge):
    problem = legacy(judge, {".timelimit": None, "submissions/accepted/a.py": "print(0)"})
    assert "--time-limit" in judge.refusal("run", problem, echo(judge))
