"""`judge stress`, and `judge run --input`, which repeats what it found."""

import json

import pytest
from harness import ROOT, SCHEMA, expect
from packages import ECHO, echo, package, polygon
from weak_problems import AT_LEAST, reproduce, weak

# Its last two arguments are SIZE and SEED, and it prints a line of SIZE random digits.
DIGITS = """#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
    srand(atoi(words[count - 1]));
    for (int left = atoi(words[count - 2]) % 1000; left > 0; --left) putchar('0' + rand() % 10);
    puts("");
}"""
RECIPES = "version: 1\nstress:\n- {generator: digits.c, args: [{size}, {seed}], size: [1, 6]}\n"
FAILS_FROM_4 = "print(input()[:3])"


def problem_with(judge, files=None, yaml=""):
    parts = {
        "generators/judge.yaml": RECIPES,
        "generators/digits.c": DIGITS,
        "submissions/accepted/echo.py": ECHO,
        "input_validators/digits.py": "exit(42 if input().isdigit() else 43)",
    }
    return package(judge, parts | (files or {}), yaml)


def stress(judge, problem, source, *options, **process):
    code, output, errors = judge.call("stress", problem, source, "--json", *options, **process)
    assert code in (0, 1), errors
    document = json.loads(output)
    assert document["ok"] == (code == 0) == (document["failure"] is None)
    if document["failure"]:
        SCHEMA.validate(document["failure"]["result"])
    return document


def test_a_correct_source_passes_and_nothing_is_saved(judge):
    problem, source = problem_with(judge), echo(judge)
    before = sorted(judge.folder.rglob("*"))
    document = stress(judge, problem, source, "--runs", 5)
    assert (document["ok"], document["runs"]) == (True, 5)
    assert stress(judge, problem, source, "--seconds", 0.001)["runs"] >= 1
    assert sorted(judge.folder.rglob("*")) == before


def test_a_late_failure_is_shrunk_alike_for_any_number_of_workers(judge):
    # Hundreds of runs are much quicker without Python.
    head = '#include <stdio.h>\nint main() { char word[99]; scanf("%WIDTHs", word); puts(word); }'
    files = dict.fromkeys(["input_validators/digits.py", "submissions/accepted/echo.py"])
    files["submissions/accepted/echo.c"] = head.replace("WIDTH", "98")
    problem, source = problem_with(judge, files), judge.file("a.c", head.replace("WIDTH", "3"))
    found = [stress(judge, problem, source, "--runs", 2, "-j", jobs) for jobs in (1, 4)]
    for document in found:
        expect(document["failure"].pop("result"), "WA")
    assert found[0] == found[1]
    assert found[0]["runs"] == 2
    assert len((judge.folder / found[0]["failure"]["input"]).read_text()) == len("1234\n")


def test_another_seed_gives_other_inputs(judge):
    problem = problem_with(judge, {"input_validators/digits.py": None})
    source = judge.file("a.py", "print('?')")
    options = ["--args", "-x 9 {seed}", "--runs", 1]
    failures = [stress(judge, problem, source, *options, "--seed", s)["failure"] for s in (0, 1)]
    assert failures[0]["generator"] == ["digits.c", "-x", "9", "1"]
    assert failures[0]["input"] != failures[1]["input"]


def test_the_printed_command_reproduces_the_failure_whatever_the_names(judge):
    source = judge.file("it's $HOME\n.txt", "print(input(), 'x' * 2000)")
    solver = judge.file("a b.py", "print(input(), 'x')")
    options = ["--language", "python3", "--solver", solver, "--output-limit", 0.001]
    failure = stress(judge, problem_with(judge), source, *options, "--out", "a;b.in")["failure"]
    assert failure["input"] == "a;b.in"
    expect(failure["result"], "OLE")
    expect(reproduce(judge, failure), "OLE")


def test_the_text_shows_the_input_and_the_command(judge):
    problem_with(judge)
    judge.file("a.py", "exit(3)")
    code, output, _ = judge.call("stress", "echo", "a.py", "--out", "bad.in")
    assert code == 1
    assert "exit code 3" in output
    assert f"  | {(judge.folder / 'bad.in').read_text()}" in output
    assert output.endswith("  judge run echo a.py --input bad.in\n")


def test_the_input_is_saved_neither_over_a_file_nor_into_the_problem(judge):
    problem, source = problem_with(judge), judge.file("a.py", "print('?')")
    notes = judge.file("notes.txt", "mine")
    failure = stress(judge, problem, source, "--out", notes)["failure"]
    assert (notes.read_text(), failure["input"]) == ("mine", str(judge.folder / "notes-2.txt"))

    assert "inside the problem" in judge.refusal("stress", problem, source, "--out", problem / "a")
    assert "--out" in judge.refusal("stress", problem, source, "--out", "no/such/folder")
    elsewhere = judge.write({"keep": ""}, "temporary")
    judge.environment["TMPDIR"] = str(elsewhere)
    assert stress(judge, ".", source, cwd=problem)["failure"]["input"].startswith(str(elsewhere))


def test_a_source_that_does_not_compile_fails_without_an_input(judge):
    failure = stress(judge, problem_with(judge), judge.file("a.c", "int main( {"))["failure"]
    expect(failure["result"], "CE")
    assert "input" not in failure


@pytest.mark.parametrize(
    "files, cause",
    [
        (
            {"generators/digits.c": DIGITS.replace("'0'", "'a'")},
            "it is invalid: the validator digits.py",
        ),
        ({"generators/digits.c": "int main() { return 3; }"}, "the generator digits.c"),
        ({"submissions/accepted/echo.py": "exit(3)"}, "the reference solver"),
        ({"output_validator/check.py": "exit(43)"}, "the reference solver gets WA"),
        ({"output_validator/check.py": "exit(1)"}, "the checker"),
    ],
)
def test_a_fault_of_the_problem_is_never_the_sources(judge, files, cause):
    source = judge.file("a.py", "print('?')")
    code, output, _ = judge.call("stress", problem_with(judge, files), source, "--json")
    assert code == 3
    document = json.loads(output)
    assert (
        document["error"]
        .replace(", shrunk", "")
        .startswith("on the input of digits.c 1 1: " + cause)
    )
    is_saved = "invalid" not in cause and "generator" not in cause
    assert [path.name for path in judge.folder.glob("*.in")] == (
        [document["input"]] if is_saved else []
    )


def test_the_input_on_which_the_reference_solver_fails_is_shrunk_and_saved(judge):
    files = {"submissions/accepted/echo.py": "word = input(); print(word); exit(len(word) > 2)"}
    options = ["--min-size", 6, "--out", "bad.in"]
    code, _, errors = judge.call("stress", problem_with(judge, files), echo(judge), *options)
    assert code == 3
    assert "The input is saved in bad.in" in errors
    assert len((judge.folder / "bad.in").read_text()) <= len("1234\n")


def test_with_no_generator_the_tests_are_edited_alike_for_any_number_of_workers(judge):
    problem, source = weak(judge), judge.file("a.c", AT_LEAST.replace(">=", ">"))
    found = [stress(judge, problem, source, "-j", jobs) for jobs in (1, 4)]
    assert found[0]["runs"] == found[1]["runs"]
    assert found[0]["failure"]["input"] == found[1]["failure"]["input"]
    assert found[0]["failure"]["generator"] == []
    expect(reproduce(judge, found[0]["failure"]), "WA")
    assert stress(judge, problem, judge.file("b.c", AT_LEAST), "--runs", 20)["ok"]


def test_an_input_is_shrunk_by_editing_only_if_a_validator_can_vouch_for_it(judge):
    files = {"generators/digits.c": DIGITS.replace("'0' + rand() % 10", "'1'")}
    source, options = judge.file("a.py", FAILS_FROM_4), ["--args", "30 {size}", "--runs", 1]
    failure = stress(judge, problem_with(judge, files), source, *options, "--max-size", 1)[
        "failure"
    ]
    assert (failure["input_bytes"], failure["edited"]) == (len("1111\n"), True)
    (judge.folder / "echo/input_validators/digits.py").unlink()
    failure = stress(judge, "echo", source, *options, "--max-size", 1)["failure"]
    assert (failure["input_bytes"], failure["edited"]) == (31, False)


def test_an_input_takes_the_settings_of_a_group_that_it_is_valid_in(judge):
    validator = "import sys; exit(42 if (len(input()) > 3) == (sys.argv[1] == 'long') else 43)"
    files = {
        "input_validators/digits.py": validator,
        "data/secret/1.yaml": "{args: [], input_validator_args: short}",
        "data/secret/2.in": "1234\n",
        "data/secret/2.ans": "1234\n",
        "data/secret/2.yaml": "{args: [long], input_validator_args: long}",
    }
    source = judge.file("a.py", "import sys; print(input()[: 99 if sys.argv[1:] else 3])")
    assert stress(judge, problem_with(judge, files), source, "--runs", 4)["ok"]


def test_an_interactive_problem(judge):
    interactor = """import sys
word = open(sys.argv[1]).read().strip()
print(word, flush=True)
exit(42 if input() == word else 43)"""
    files = {
        "output_validator/talk.py": interactor,
        "submissions/accepted/echo.py": "print(input())",
    }
    problem = problem_with(judge, files, "type: interactive")
    assert stress(judge, problem, judge.file("a.py", "print(input())"), "--runs", 3)["ok"]
    failure = stress(
        judge, problem, judge.file("b.py", FAILS_FROM_4), "--runs", 9, "--min-size", 4
    )["failure"]
    expect(reproduce(judge, failure), "WA")


def test_a_polygon_package_with_a_generator_named_on_the_command_line(judge):
    problem = polygon(judge, [("", "1\n", "1\n")], {"files/digits.c": DIGITS})
    source = judge.file("a.py", FAILS_FROM_4)
    assert "--generator" in judge.refusal("stress", problem, source)
    options = ["--generator", "digits", "--args", "{size} {seed}", "--runs", 3]
    assert stress(judge, problem, source, *options, "--max-size", 3)["ok"]
    failure = stress(judge, problem, source, *options, "--min-size", 4)["failure"]
    assert failure["input_bytes"] == len("1234\n")
    expect(reproduce(judge, failure), "WA")


def test_a_low_score_fails_only_on_request(judge):
    source = ROOT / "solvers/busbalance/partially_accepted/row_major.cpp"
    options = ["--runs", 30, "--max-size", 6]
    assert stress(judge, "busbalance", source, *options)["ok"]
    failure = stress(judge, "busbalance", source, *options, "--full-score")["failure"]
    assert reproduce(judge, failure)["tests"][0]["score"] < failure["reference_score"]


WRONG = {"wrong_answer": "WA", "run_time_error": "RTE"}
BUNDLED = [path for kind in WRONG for path in sorted(ROOT.glob(f"solvers/*/{kind}/*"))]


@pytest.mark.native
@pytest.mark.parametrize("solver", BUNDLED, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_the_bundled_recipes_catch_the_wrong_solvers(judge, solver):
    failure = stress(judge, solver.parts[-3], solver)["failure"]
    expect(reproduce(judge, failure), WRONG[solver.parent.name])


@pytest.mark.parametrize(
    "recipe, options, cause",
    [
        ("args: [5]", [], "stress.args: would give the same input"),
        ("args: '{size}'", [], "stress.size: must give the range"),
        ("args: '{size}', size: [9, 1]", [], "stress.size: must give the range"),
        ("args: '{size}', size: [1, 9]", ["--min-size", 10], "leave no size"),
        ("args: '{seed}'", ["--args", "5"], "--args: would give the same input"),
        ("args: '{seed}'", ["--generator", "digit.c"], "Did you mean 'digits.c'"),
        ("args: '{seed}'", ["--runs", 1.5], "whole number"),
        ("args: '{seed}'", ["--full-score"], "has no scores"),
    ],
)
def test_bad_recipes_and_options_are_refused(judge, recipe, options, cause):
    recipes = f"version: 1\nstress:\n- {{generator: digits.c, {recipe}}}\n"
    problem = problem_with(judge, {"generators/judge.yaml": recipes})
    assert cause in judge.refusal("stress", problem, echo(judge), *options)


def test_run_takes_the_answer_from_the_solver_the_option_or_the_test(judge):
    problem = problem_with(judge, {"data/secret/1.ans": "stored\n"})
    source, mine = echo(judge), judge.file("mine.in", b"\xef\xbb\xbf77\r\n")
    verdict = judge.run(problem, source, "--input", mine)
    assert (verdict["verdict"], len(verdict["tests"]), judge.log) == ("AC", 1, "")
    answer = judge.file("mine.ans", "78\n")
    expect(judge.run(problem, source, "--input", mine, "--answer", answer), "WA", "78")
    expect(judge.run(problem, source, "--input", problem / "data/secret/1.in"), "WA", "stored")


def test_run_warns_of_an_invalid_input_and_blames_a_failing_solver(judge):
    problem, mine = problem_with(judge), judge.file("mine.in", "x\n")
    expect(judge.run(problem, echo(judge), "--input", mine), "AC")
    assert "mine.in is invalid" in judge.log
    options = ["--input", mine, "--solver", judge.file("crash.py", "exit(3)")]
    expect(judge.run(problem, echo(judge), *options), "JE", "the reference solver")


def test_run_refuses_an_input_with_no_answer(judge):
    tests, source, mine = judge.tests(("1", "1")), echo(judge), judge.file("mine.in", "2")
    assert "--answer" in judge.refusal("run", tests, source, "--input", mine)
    assert "--input" in judge.refusal("run", tests, source, "--answer", mine)
    assert "absent.in" in judge.refusal("run", tests, source, "--input", "absent.in")


def test_the_reference_solver_is_not_compared_with_itself(judge):
    problem = weak(judge, {"submissions/accepted/a.c": AT_LEAST.replace(">=", ">")})
    failure = stress(judge, problem, problem / "submissions/accepted/a.c")["failure"]
    expect(reproduce(judge, failure), "WA")
