"""A package whose tests are only described, in BAPCtools' generators.yaml, under each command."""

import hashlib
import json
import zipfile

import pytest
from audits import findings, verify
from batches import batch, manifest
from harness import expect, snapshot
from packages import ECHO, data, echo, package

RULES = """solution: /submissions/accepted/echo.py
generators:
  joined: [parts/start.py, digits.py]
data:
  sample:
    data:
      - '': {in: "1"}
  secret:
    test_group.yaml: {output_validator_args: [float_tolerance, "0.001"]}
    include: [sample]
    data:
      - copied: {copy: manual/two}
      - random: {generate: "write.py {name} {seed}", count: 2}
      - again: {generate: joined 3, count: 2}
  invalid_input:
    data:
      word: {generate: joined x}
  invalid_output:
    data:
      other: {in: "1", ans: "1", out: "2"}
"""
FILES = {
    **dict.fromkeys(data("secret/1")),
    "generators/generators.yaml": RULES,
    "generators/manual/two.in": "2\n",
    "generators/digits.py": "def line(word): return word + '\\n'",
    "generators/parts/start.py": "import sys, digits\nprint(digits.line(sys.argv[1]), end='')",
    "generators/write.py": "import sys\nimport digits\n"
    "open(sys.argv[1] + '.in', 'w').write(digits.line(sys.argv[2]))",
    "input_validators/digits.py": "exit(42 if input().isdigit() else 43)",
    "submissions/accepted/echo.py": ECHO,
}
SMALL_ONLY = "print(min(int(input()), 9))"


def seeded(salt):
    digest = hashlib.sha512(f"{salt}write.py {{name}} {{seed}}".encode()).hexdigest()
    return f"{int(digest, 16) % 2**31}\n"


INPUTS = {
    "sample/1": "1\n",
    "secret/1": "1\n",
    "secret/2-copied": "2\n",
    "secret/3-random-1": seeded(""),
    "secret/4-random-2": seeded(":1"),
    "secret/5-again-1": "3\n",
    "secret/6-again-2": "3\n",
}


@pytest.fixture
def problem(judge):
    return package(judge, FILES, name="problems/echo")


def test_it_is_graded_without_being_written_to(judge, problem):
    before = snapshot(problem)
    expect(judge.run(problem, judge.file("a.py", SMALL_ONLY)), "WA", "secret/3-random-1")
    nearly = judge.file("b.py", "n = int(input()); print(n if n == 1 else n + 0.0001)")
    expect(judge.run(problem, nearly), "AC")
    assert judge.log == ""
    assert snapshot(problem) == before


def test_verify_runs_the_cases_of_its_validators(judge, problem):
    assert findings(verify(judge, problem)) == []
    judge.write({"generators/generators.yaml": RULES.replace("joined x", "joined 4")}, problem)
    assert findings(verify(judge, problem)) == [
        ("error", "validator-too-lenient", "invalid_input/word")
    ]


def test_generate_makes_the_tests_but_does_not_save_them(judge, problem):
    document = json.loads(judge.call("generate", problem, "--json")[1])
    assert document["written"] == []
    assert {test["name"]: (test["state"], test["input_sha256"]) for test in document["tests"]} == {
        name: ("made", hashlib.sha256(text.encode()).hexdigest()) for name, text in INPUTS.items()
    }
    assert "bt generate" in judge.refusal("generate", problem, "--save")


def test_its_export_holds_the_tests(judge, problem):
    assert judge.call("export", problem, "--out", "echo.zip")[0] == 0
    with zipfile.ZipFile(judge.folder / "echo.zip") as archive:
        stored = {name.split("data/")[-1]: archive.read(name) for name in archive.namelist()}
    for name, text in INPUTS.items():
        assert stored[f"{name}.in"] == stored[f"{name}.ans"] == text.encode()
    assert stored["invalid_output/other.out"] == b"2\n"
    expect(judge.run("echo.zip", echo(judge)), "AC")
    assert judge.log == ""


def test_stress_draws_on_the_commands_that_take_a_seed(judge, problem):
    seeds = [int(seeded(salt)) for salt in ("", ":1")]
    source = judge.file("a.py", f"n = int(input()); print(n if n < 9 or n in {seeds} else 0)")
    code, output, errors = judge.call("stress", problem, source, "--json")
    assert code == 1, errors
    assert json.loads(output)["failure"]["generator"][:2] == ["write.py", "testcase"]


def test_a_batch_and_the_service_grade_on_the_generated_tests(judge, problem, site):
    line = {"id": "a", "problem": problem.name, "language": "python3", "source": SMALL_ONLY}
    expect(batch(judge, manifest(judge, line))["a"], "WA", "secret/3-random-1")
    expect(site.server().result(SMALL_ONLY), "WA", "secret/3-random-1")


def test_plain_grades_on_the_stored_tests_alone(judge, problem):
    judge.write(data("sample/1"), problem)
    verdict = judge.run(problem, judge.file("a.py", SMALL_ONLY), "--plain")
    assert [test["name"] for test in verdict["tests"]] == ["sample/1"]
    assert any("left out" in warning for warning in verdict["warnings"])


def test_a_generator_that_fails_is_a_judge_error(judge, problem):
    judge.write({"generators/write.py": "exit(3)"}, problem)
    expect(judge.run(problem, echo(judge)), "JE", "secret/3-random-1", "write.py")
