"""Recipes, pinned hashes and `judge generate`."""

import hashlib
import json
import shutil

import pytest
from harness import expect, snapshot
from packages import ECHO, data, echo, package

PRINT = "import sys; print(*sys.argv[1:])"
BELOW_100 = "import sys; n = int(input()); print('too large'); sys.exit(42 if n < 100 else 43)"
HEAD = "version: 1\nsolver: accepted/echo.py\ntests:\n"
BIG = "  secret/big:\n    generator: make.py\n    args: [5]\n"


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


FIVE = digest("5\n")
PINS = f"    input_sha256: {FIVE}\n    answer_sha256: {FIVE}\n"


def problem_with(judge, recipes=HEAD + BIG, files=None, yaml=""):
    parts = {
        "generators/judge.yaml": recipes,
        "generators/make.py": PRINT,
        "submissions/accepted/echo.py": ECHO,
        "input_validators/small.py": BELOW_100,
    }
    return package(judge, parts | (files or {}), yaml)


def generate(judge, problem, *options):
    code, output, errors = judge.call("generate", problem, "--json", *options)
    assert code == 0, errors
    return json.loads(output)


def states(document):
    return {test["name"]: test["state"] for test in document["tests"]}


def test_tests_are_pinned_once_and_then_graded_from_the_cache(judge):
    problem = problem_with(judge)
    lock = problem / "generators/judge.lock"
    document = generate(judge, problem)
    assert document["written"] == [str(lock)]
    assert states(document) == {"secret/big": "pinned"}
    assert (problem / "generators/judge.yaml").read_text() == HEAD + BIG
    assert "  secret/big:\n" + PINS in lock.read_text()
    assert not (problem / "data/secret/big.in").exists()

    expect(judge.run(problem, echo(judge)), "AC")
    assert judge.log == ""
    again = generate(judge, problem)
    assert (states(again), again["written"]) == ({"secret/big": "unchanged"}, [])


def test_a_recipe_needs_no_pins_to_be_graded(judge):
    expect(judge.run(problem_with(judge), judge.file("one.py", "print(1)")), "WA", "secret/big")


def test_a_file_that_pins_its_own_tests_needs_no_lock_and_is_never_edited(judge):
    problem = problem_with(judge, HEAD + BIG + PINS)
    assert generate(judge, problem)["written"] == []

    (problem / "generators/make.py").write_text("print(6)")
    assert states(generate(judge, problem)) == {"secret/big": "changed"}
    assert (problem / "generators/judge.yaml").read_text() == HEAD + BIG + PINS
    verdict = judge.run(problem, echo(judge))
    expect(verdict, "AC")
    assert "the hashes of secret/big are ignored" in verdict["warnings"][0]


def test_the_lock_file_forgets_a_test_that_is_gone(judge):
    problem = problem_with(judge, HEAD + BIG + BIG.replace("big", "gone"))
    generate(judge, problem)
    (problem / "generators/judge.yaml").write_text(HEAD + BIG)
    generate(judge, problem)
    assert "gone" not in (problem / "generators/judge.lock").read_text()


@pytest.mark.parametrize("pins", ["", PINS])
def test_other_spacing_from_the_reference_solution_is_no_error(judge, pins):
    problem = problem_with(judge, HEAD + BIG + pins)
    generate(judge, problem)
    solver = problem / "submissions/accepted/echo.py"
    solver.write_text("print(input(), end=' ')")
    expect(judge.run(problem, echo(judge)), "AC")
    assert judge.call("verify", problem)[0] == 0
    assert judge.call("export", problem, "--out", "out.zip")[0] == 0
    expect(judge.run("out.zip", echo(judge)), "AC")
    strict = ["--checker-args", "space_change_sensitive"]
    expect(judge.run(problem, echo(judge), *strict), "JE", "secret/big", "judge generate")
    solver.write_text("print(input(), 0)")
    expect(judge.run(problem, echo(judge)), "JE", "secret/big", "judge generate")


def test_constants_reach_the_generator_and_the_solver(judge):
    files = {"generators/make.py": "print({{n}})", "submissions/accepted/echo.py": "print({{n}}+1)"}
    [test] = generate(judge, problem_with(judge, files=files, yaml="constants: {n: 7}"))["tests"]
    assert (test["input_sha256"], test["answer_sha256"]) == (digest("7\n"), digest("8\n"))


def test_a_changed_test_is_je_each_time_until_it_is_pinned_again(judge):
    problem = problem_with(judge, HEAD + BIG + PINS, {"generators/make.py": "print(6)"})
    for _ in range(2):
        expect(judge.run(problem, echo(judge)), "JE", "secret/big", "judge generate")
    assert states(generate(judge, problem)) == {"secret/big": "changed"}
    expect(judge.run(problem, echo(judge)), "AC")


def test_saved_copies_serve_and_follow_their_recipe(judge):
    problem = problem_with(judge, HEAD + BIG.replace("big", "new/big"))
    saved = problem / "data/secret/new/big.in"
    generate(judge, problem, "--save")
    assert saved.read_text() == saved.with_suffix(".ans").read_text() == "5\n"

    saved.write_bytes(b"\xef\xbb\xbf5\r\n")
    (problem / "generators/make.py").write_text("print(6)")
    expect(judge.run(problem, judge.file("a.py", "print(min(int(input()), 5))")), "AC")
    generate(judge, problem)
    assert saved.read_text() == saved.with_suffix(".ans").read_text() == "6\n"


def test_a_saved_copy_that_was_edited_is_je_and_never_overwritten(judge):
    problem = problem_with(judge, HEAD + BIG + PINS, {"data/secret/big.in": "7\n"})
    expect(judge.run(problem, echo(judge)), "JE", "the saved copy", "big.in")
    before = snapshot(problem)
    assert "big.in: is not what its recipe gives" in judge.refusal("generate", problem, "--save")
    assert snapshot(problem) == before


def test_the_split_layout_saves_into_testdata(judge):
    files = {"generators/judge.yaml": HEAD + BIG, "generators/make.py": PRINT}
    package(judge, dict.fromkeys(data("secret/1")) | files, name="problems/mine")
    judge.write({"solvers/mine/accepted/echo.py": ECHO})
    generate(judge, "mine", "--save")
    assert (judge.folder / "testdata/mine/secret/big.ans").read_text() == "5\n"


def test_a_generated_test_has_its_own_settings(judge):
    files = {"data/secret/big.yaml": "output_validator_args: [float_tolerance, '0.5']"}
    nearly = judge.file("a.py", "n = int(input()); print(n if n == 1 else n + 0.1)")
    expect(judge.run(problem_with(judge, files=files), nearly), "AC")


def test_missing_answers_are_filled_in_and_others_kept(judge):
    files = {"data/sample/1.in": b"2\r\n", "data/secret/1.ans": "mine\n"}
    problem = problem_with(judge, None, files)
    assert "judge generate" in judge.refusal("run", problem, echo(judge))
    assert states(generate(judge, problem)) == {"sample/1": "answered"}
    assert (problem / "data/sample/1.ans").read_text() == "2\n"
    assert (problem / "data/secret/1.ans").read_text() == "mine\n"


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"generators/make.py": "print(100)"}, "the input is invalid: the validator small.py"),
        ({"generators/make.py": "exit(3)"}, "the generator make.py"),
        ({"submissions/accepted/echo.py": "exit(3)"}, "the reference solver"),
        ({"submissions/accepted/echo.py": "import os; print(os.urandom(16))"}, "each time"),
    ],
)
def test_a_fault_names_the_first_test_and_writes_nothing(judge, files, cause):
    problem = problem_with(judge, HEAD + BIG + BIG.replace("big", "later"), files)
    before = snapshot(problem)
    code, output, _ = judge.call("generate", problem, "--json", "-j", 2)
    assert code == 3
    assert json.loads(output)["error"].startswith("secret/big: ")
    assert cause in output
    assert snapshot(problem) == before


def test_what_cannot_be_generated_is_refused(judge):
    problem = problem_with(judge, None)
    assert "has nothing to generate" in judge.refusal("generate", problem)
    archive = shutil.make_archive(judge.folder / "packed", "zip", problem_with(judge))
    assert "Unpack it" in judge.refusal("generate", archive)


@pytest.mark.parametrize(
    "recipes, cause",
    [
        (HEAD + BIG + "    input_sha256: abc\n", "input_sha256: is not a SHA-256 hash"),
        (HEAD + BIG.replace("make", "other"), "there is no program 'other.py'"),
        (HEAD + BIG.replace("big", "a b"), "is not a test's name"),
        (HEAD + BIG + BIG, "is given twice"),
        ("version: 1\ntests:\n" + BIG, "solver: is missing"),
    ],
)
def test_malformed_recipes_are_refused_by_place(judge, recipes, cause):
    message = judge.refusal("generate", problem_with(judge, recipes))
    assert "judge.yaml" in message
    assert cause in message
