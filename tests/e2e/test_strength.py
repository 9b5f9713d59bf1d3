"""`judge verify --deep`."""

import os
import pty
import re

import pytest
from audits import findings, verify
from harness import expect
from weak_problems import AT_LEAST, PAIR_VALIDATOR, TIME, cases, deep, reproduce, weak, with_code

SOLVER = "submissions/accepted/compare.c"
STRONG = cases("secret", ("1 2", "0"), ("2 1", "1"), ("2 2", "1"))
LIBRARY_VALIDATOR = """#include "validator.hpp"
void validate(validator::Case& test) {
    test.input.read_int(1, 2, "a");
    test.input.expect_space();
    test.input.read_int(0, 3, "item " + std::to_string(7));
    test.input.expect_newline();
}
int main(int count, char** words) { return validator::run_main(count, words, validate); }"""


def test_a_survivor_is_a_finding_with_a_witness_that_reproduces(judge):
    problem = weak(judge)
    assert verify(judge, problem, "--strict")["ok"]
    report = deep(judge, problem, "--strict")
    assert findings(report) == [("warning", "weak-tests", "accepted/compare.c")]
    assert not report["ok"]
    witness = report["findings"][0]["witness"]
    assert (witness["change"]["line"], witness["change"]["after"]) == (
        5,
        'puts(a > b ? "1" : "0");',
    )
    assert len(set(witness["input"].split())) == 1
    expect(reproduce(judge, witness), "WA")
    assert "warnings" not in reproduce(judge, witness)
    expect(judge.run(problem, witness["source_file"]), "AC")
    assert report["strength"]["mutants"] == {
        "made": 1,
        "killed": 0,
        "proven": 1,
        "unproven": 0,
        "untried": 0,
    }


def test_a_harmless_survivor_is_only_counted_and_listed_on_request(judge):
    harmless = AT_LEAST.replace("puts(", "if (a > 7) return 1;\n    puts(")
    problem = weak(judge, {SOLVER: harmless, **STRONG})
    report = deep(judge, problem, "--strict")
    assert report["ok"]
    assert report["strength"]["mutants"]["unproven"] == 2
    assert report["strength"]["inputs"] == 16
    assert "a >= 7" not in judge.call("verify", problem, "--deep", *TIME)[1]
    assert "+ if (a >= 7) return 1;" in judge.call("verify", problem, "--deep", *TIME, "-v")[1]


def test_python_and_a_checker_and_saved_line_ends(judge):
    solver = "\ufeffa, b = map(int, input().split())\r\nprint(int(a >= b))  # a > b\r\n"
    checker = "import sys; exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)"
    files = {SOLVER: None, "submissions/accepted/a.py": solver, "output_validator/c.py": checker}
    files["data/secret/1.in"] = "1 2\r\n"
    (finding,) = with_code(deep(judge, weak(judge, files)), "weak-tests")
    assert finding["witness"]["change"]["after"] == "print(int(a > b))  # a > b"
    expect(reproduce(judge, finding["witness"]), "WA")


def test_a_narrow_type_is_proven_at_the_bounds_and_the_witness_is_shrunk(judge):
    validator = """#include <stdio.h>
int main() { int n, x; char end;
    if (scanf("%d", &n) != 1 || n < 1 || n > 50) return 43;
    while (n--) if (scanf("%d", &x) != 1 || x < 1 || x > 2000000000) return 43;
    return scanf(" %c", &end) == 1 ? 43 : 42; }"""
    solver = """#include <stdio.h>
long long sum;
int main() { int n, x; scanf("%d", &n);
    while (n--) scanf("%d", &x), sum += x;
    printf("%.0f", sum * 1.); }"""
    files = {SOLVER: solver, "input_validators/pair.c": validator}
    files |= cases("secret", ("3\n1 2 3", "6"), ("5\n9 9 9 9 9", "45"))
    (finding,) = with_code(deep(judge, weak(judge, files)), "weak-tests")
    assert finding["witness"]["change"]["after"] == "int sum;"
    count, *numbers = map(int, finding["witness"]["input"].split())
    assert count == len(numbers) <= 4 and sum(numbers) >= 2**31


def test_a_generator_supplies_what_no_edit_would(judge):
    solver = AT_LEAST.replace("%d %d", "%d %d%*s")
    validator = """#include <stdio.h>
#include <string.h>
int main() { char line[99] = ""; fread(line, 1, 98, stdin);
    return !strcmp(line, "1 2\\n") || !strcmp(line, "2 1\\n") ||
        !strcmp(line, "3 3 word\\n") ? 42 : 43; }"""
    files = {SOLVER: solver, "input_validators/pair.c": validator}
    assert not with_code(deep(judge, weak(judge, files)), "weak-tests")
    files["generators/g.c"] = '#include <stdio.h>\nint main() { puts("3 3 word"); }'
    files["generators/judge.yaml"] = "version: 2\nstress: [{generator: g.c, args: '{seed}'}]"
    (finding,) = with_code(deep(judge, weak(judge, files)), "weak-tests")
    assert finding["witness"]["input"] == "3 3 word\n"


def test_an_interactive_problem(judge):
    interactor = """#include <stdio.h>
int main(int count, char** words) { int a, b, said = -1;
    fscanf(fopen(words[1], "r"), "%d %d", &a, &b);
    printf("%d %d\\n", a, b), fflush(stdout), scanf("%d", &said);
    return said == (a >= b) ? 42 : 43; }"""
    files = {"output_validator/talk.c": interactor, **cases("sample", ("3 1", ""), ("1 3", ""))}
    files["data/sample/1.interaction"] = "<3 1\n>1\n"
    files["data/sample/2.interaction"] = "<1 3\r\n>1\r\n"
    report = deep(judge, weak(judge, files, yaml="type: interactive"))
    assert [finding["subject"] for finding in with_code(report, "statement-fault")] == ["sample/2"]
    (finding,) = with_code(report, "weak-tests")
    expect(reproduce(judge, finding["witness"]), "WA")


def test_with_no_validator_nothing_is_proven_and_the_result_says_so(judge):
    problem = weak(judge, {"input_validators/pair.c": None})
    report = deep(judge, problem)
    assert not with_code(report, "weak-tests")
    assert report["strength"]["mutants"]["unproven"] == 1
    assert "nothing can be proven, as there is no input validator" in str(report["strength"])
    assert "no input validator" in judge.refusal("harden", problem)


def test_solvers_that_disagree_are_an_error_and_prove_no_mutant_wrong(judge):
    problem = weak(judge, {"submissions/accepted/other.c": AT_LEAST.replace(">=", ">")})
    report = deep(judge, problem)
    assert findings(report) == [("error", "solvers-disagree", "accepted/other.c")]
    expect(reproduce(judge, report["findings"][0]["witness"]), "WA")


OVERRUN = "int* two = __builtin_malloc(8); volatile int at = 2, seen = two[at];"


@pytest.mark.native
def test_run_time_checks_name_the_line_and_the_test_in_each_kind_of_program(judge):
    checker = f"""#include <stdio.h>
int main(int count, char** words) {{ int said = -1, right;
    {OVERRUN}
    scanf("%d", &said), fscanf(fopen(words[2], "r"), "%d", &right);
    return said == right ? 42 : 43; }}"""
    files = {
        SOLVER: AT_LEAST.replace("puts(", f"if (a == 1) {{ {OVERRUN} }} puts("),
        "input_validators/pair.c": PAIR_VALIDATOR.replace("int fits", OVERRUN + " int fits"),
        "output_validator/check.c": checker,
    }
    faults = with_code(deep(judge, weak(judge, files | STRONG)), "undefined-behaviour")
    assert [fault["severity"] for fault in faults] == ["error"] * 3
    for fault, place in zip(faults, ["compare.c:5", "check.c:3", "pair.c:6"], strict=True):
        assert f"on secret/1, at {place}: " in fault["message"]


@pytest.mark.native
def test_bounds_come_from_a_validator_that_uses_the_library(judge):
    files = {"input_validators/pair.c": None, "input_validators/v.cpp": LIBRARY_VALIDATOR}
    report = deep(judge, weak(judge, files | STRONG))
    (finding,) = report["findings"]
    assert (finding["code"], finding["subject"]) == ("bound-unreached", "secret")
    assert "no test has item i at its greatest, 3; the nearest is 2" in finding["message"]
    assert [
        (bound["name"], bound["min"], bound["min_reached"], bound["max_seen"], bound["max_reached"])
        for bound in report["strength"]["bounds"]
    ] == [("a", 1, True, 2, True), ("item i", 0, False, 2, False)]


@pytest.mark.parametrize(
    "mark, flag, line",
    [
        ("registerValidation(count, words)", "--testOverviewLogFileName", r"\"a\": min-value-hit"),
        ("", "--constraints_file", "here a 1 0 1 2 1 3"),
    ],
)
def test_bounds_come_from_the_logs_of_testlib_and_bapctools(judge, mark, flag, line):
    writing = f"""/* {mark} */ if (count > 2 && !strcmp(words[1], "{flag}"))
        fputs("{line}", fopen(words[2], "w"));
    count = 1; char text"""
    problem = weak(judge, {"input_validators/pair.c": PAIR_VALIDATOR.replace("char text", writing)})
    (finding,) = with_code(deep(judge, problem), "bound-unreached")
    assert finding["message"].startswith("no test has a at its greatest")


def test_an_unchanged_problem_is_answered_from_the_cache(judge):
    problem = weak(judge)
    first, second = deep(judge, problem), deep(judge, problem)
    assert (first["strength"]["cached"], second["strength"]["cached"]) == (False, True)
    assert first["findings"] == second["findings"]
    assert not deep(judge, problem, "--no-cache")["strength"]["cached"]
    for change in (
        {"input_validators/pair.c": PAIR_VALIDATOR + "\n"},
        {SOLVER: AT_LEAST + "\n"},
        STRONG,
    ):
        judge.write(change, "weak")
        assert not deep(judge, problem)["strength"]["cached"]


def test_a_terminal_shows_the_stage_and_the_time_left(judge):
    ours, theirs = pty.openpty()
    with judge.start("verify", weak(judge), "--deep", *TIME, stderr=theirs) as process:
        output = process.communicate()[0].decode()
    shown = os.read(ours, 65536).decode()
    os.close(ours), os.close(theirs)
    assert re.search(r"\w: at most \d+ s left\r", shown)
    assert "weak-tests" in output and " s left" not in output


def test_what_the_time_did_not_allow_is_said(judge):
    report = verify(judge, weak(judge), "--deep", "--seconds", 0.001, "--strict")
    assert findings(report) == [("warning", "not-checked", "the tests' strength")]
    assert "the time ran out" in report["strength"]["not_reached"][0]
    assert "Add --deep" in judge.refusal("verify", "weak", "--seconds", 1)


@pytest.mark.parametrize(
    "files, faults",
    [
        ({"statement/problem.en.md": None}, ["there is no statement"]),
        (
            {"statement/problem.en.md": "{{most}} {{mots}} `![](no.png)`"},
            ["Did you mean '{{most}}'"],
        ),
        (
            {
                "statement/problem.en.md": '![](a.png) ![](b.png)\n\n<img src="A.png">',
                "statement/a.png": "",
            },
            ["line 1 shows the picture b.png", "line 3 shows the picture A.png"],
        ),
        (
            {
                "statement/problem.sv.tex": "\\includegraphics[width=1cm]{a} "
                "% \\includegraphics{b}\n"
                "5\\% \\illustration{0.3}{c.jpg}{x} \\constant{least} $2^{{n}}$",
                "statement/a.png": "",
            },
            ["picture c.jpg", "constant least"],
        ),
    ],
)
def test_statements(judge, files, faults):
    problem = weak(judge, files, yaml="constants: {most: 3}")
    assert verify(judge, problem, "--strict")["ok"]
    report = verify(judge, problem, "--deep", "--seconds", 0.001)
    for finding, fault in zip(with_code(report, "statement-fault"), faults, strict=True):
        assert fault in finding["message"]


def test_the_change_stands_beside_its_witness_in_the_terminal_and_the_page(judge, browser):
    problem = weak(judge, {SOLVER: AT_LEAST.replace('"0");', '"0"); // </pre><img src=x>')})
    output = judge.call("verify", problem, "--deep", *TIME, "--report", "a.html")[1]
    after = '+ puts(a > b ? "1" : "0"); // </pre><img src=x>'
    assert f"  {after}\n  the input, of 4 bytes:\n  | " in output
    browser.driver.get((judge.folder / "a.html").as_uri())
    assert browser.texts(".witness ins") == [after + "\n"]
    assert len(set(browser.texts(".witness pre")[1].split())) == 1
    assert "The tests kill 0 of 1 mutant" in str(browser.texts(".strength"))
    assert browser.complaints() == []
    public = judge.call("verify", problem, "--deep", *TIME, "--report", "b.html", "--public")
    assert public[0] == 0 and "puts(a" not in (judge.folder / "b.html").read_text()


def test_a_failure_that_judge_run_would_not_repeat_is_no_finding(judge):
    lenient = {"data/secret/b/test_group.yaml": "output_validator_args: float_tolerance 2"}
    strict = {"data/secret/a/test_group.yaml": "input_validator_args: '2'"}
    files = dict.fromkeys(cases("secret", ("", ""), ("", ""))) | lenient | strict
    files |= cases("secret/a", ("1 2", "0"), ("2 1", "1")) | cases("secret/b", ("3 1", "1"))
    report = deep(judge, weak(judge, files))
    assert not with_code(report, "weak-tests")
    assert report["strength"]["mutants"]["unproven"] == 1
