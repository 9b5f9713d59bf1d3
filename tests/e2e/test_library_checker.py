"""Library Checker's problems, through every command. The unit tests cover how they are read."""

import hashlib
import json
import os
import sys

import pytest
from audits import findings, solvers, verify, verify_all
from batches import batch, outcomes
from exports import BOTH, export, files_of, verified
from harness import expect, snapshot

INFO = """title = 'Twice'
timelimit = 2.0
[[tests]]
    name = "example.in"
    number = 1
[[tests]]
    name = "steps.cpp"
    number = 2
[[solutions]]
    name = "square.cpp"
    expect = "WA"
[[solutions]]
    name = "part.cpp"
    function = true
[params]
    STEP = 10
"""
# Stands in for testlib.h, with its exit codes.
SHARED = """#pragma once
#include <stdio.h>
#include <stdlib.h>
inline long long number_in(FILE* file, int exit_code) {
    long long number;
    char more;
    if (fscanf(file, "%lld %c", &number, &more) != 1) exit(exit_code);
    return number;
}
"""
CHECKER = """#include "shared.h"
int main(int, char** files) {
    const long long output = number_in(fopen(files[2], "r"), 2);
    if (output == -3) return 3;
    if (output == -6) abort();
    return output != number_in(fopen(files[3], "r"), 3);
}
"""
PRINTS = '#include "shared.h"\n%s\nint main(int, char** words) { printf("%%lld\\n", %s); }\n'
PROBLEM = {
    "info.toml": INFO,
    "checker.cpp": CHECKER,
    "verifier.cpp": '#include "shared.h"\n#include "params.h"\n'
    "int main() { return number_in(stdin, 3) % STEP > 2; }\n",
    "gen/example_00.in": "2\n",
    "gen/steps.cpp": PRINTS % ('#include "../params.h"', "STEP * (atoi(words[1]) + 1)"),
    "lib/twice.hpp": "inline long long twice(long long n) { return 2 * n; }\n",
    "sol/correct.cpp": PRINTS % ('#include "../lib/twice.hpp"', "twice(number_in(stdin, 1))"),
    "sol/square.cpp": PRINTS % ("long long n = number_in(stdin, 1);", "n * n"),
    "sol/part.cpp": '#include "solve.hpp"\nlong long solve(long long n) { return n + n; }\n',
    "grader/grader.cpp": PRINTS % ('#include "solve.hpp"', "solve(number_in(stdin, 1))"),
    "grader/solve.hpp": "long long solve(long long n);\n",
}
INPUTS = {"example_00": 2, "steps_00": 10, "steps_01": 20}
TWICE = "print(2 * int(input()))\n"


def hashes(**changed):
    numbers = {f"{name}.in": number for name, number in INPUTS.items()}
    numbers |= {f"{name}.out": 2 * number for name, number in INPUTS.items()}
    numbers |= {name.replace("_dot_", "."): number for name, number in changed.items()}
    pins = {name: hashlib.sha256(b"%d\n" % value).hexdigest() for name, value in numbers.items()}
    return {"hash.json": json.dumps(pins)}


def twice(judge, files=None, name="maths/twice", top="checkout"):
    judge.write({"generate.py": "", "common/shared.h": SHARED, "docs/guide.md": ""}, top)
    return judge.write(PROBLEM | hashes() | (files or {}), f"{top}/{name}")


def test_tests_are_made_in_the_cache_and_a_submission_is_graded_on_them(confined):
    problem = twice(confined)
    before = snapshot(problem.parents[1])
    verdict = confined.run(problem, confined.file("twice.py", TWICE))
    expect(verdict, "AC")
    assert [test["name"] for test in verdict["tests"]] == list(INPUTS)
    assert snapshot(problem.parents[1]) == before


def test_a_listed_function_is_graded_with_its_grader(judge):
    problem = twice(judge)
    expect(judge.run(problem, problem / "sol/part.cpp"), "AC")


@pytest.mark.parametrize(("output", "wanted"), [(5, "WA"), ("x", "WA"), (-3, "JE"), (-6, "JE")])
def test_the_checkers_own_failure_is_not_the_contestants(judge, output, wanted):
    expect(judge.run(twice(judge), judge.file("a.py", f"print('{output}')")), wanted)


@pytest.mark.parametrize(
    ("file", "part"),
    [
        ("example_00.in", "gen/example_00.in"),
        ("steps_01.in", "generated input"),
        ("steps_01.out", "generated answer"),
    ],
)
def test_a_file_that_misses_its_hash_is_a_judge_error(judge, file, part):
    problem = twice(judge, hashes(**{file.replace(".", "_dot_"): 7}))
    test = file.split(".")[0]
    expect(judge.run(problem, judge.file("twice.py", TWICE)), "JE", test, part, "hash.json")
    assert findings(verify(judge, problem)) == [("error", "data-changed", test)]


def test_changed_params_are_not_hidden_by_the_cache(judge):
    expect(judge.run(twice(judge), judge.file("twice.py", TWICE)), "AC")
    problem = twice(judge, {"info.toml": INFO.replace("STEP = 10", "STEP = 30")})
    expect(judge.run(problem, "twice.py"), "JE", "steps_00", "hash.json")


def test_verify_holds_solvers_to_their_promises(judge):
    report = verify(judge, twice(judge), "--strict")
    assert findings(report) == []
    assert {name: solver["verdict"] for name, solver in solvers(report).items()} == {
        "sol/correct.cpp": "AC",
        "sol/square.cpp": "WA",
        "sol/part.cpp": "AC",
    }
    problem = twice(judge, {"info.toml": INFO.replace('expect = "WA"', "allow_re = true")})
    assert findings(verify(judge, problem)) == [("error", "unexpected-verdict", "sol/square.cpp")]


def test_verify_runs_the_verifier(judge):
    changed = hashes(example_00_dot_in=3, example_00_dot_out=6) | {"gen/example_00.in": "3\n"}
    report = verify(judge, twice(judge, changed))
    assert findings(report) == [("error", "input-invalid", "example_00")]


def test_verify_takes_a_repository_or_a_category(judge):
    twice(judge)
    twice(judge, name="other/again")
    for folder, names in [("checkout", ["twice", "again"]), ("checkout/other", ["again"])]:
        assert [report["problem"] for report in verify_all(judge, folder)] == names


def test_batch_and_the_service_take_a_repository(judge, site):
    twice(judge)
    judge.file("class/team/twice.py", TWICE)
    assert outcomes(batch(judge, "class", "--problems", "checkout")) == {"team/twice.py": "AC"}
    expect(site.server("--problems", "checkout").result(TWICE, "twice"), "AC")


def test_stress_gives_a_generator_new_seeds(judge):
    problem, source = twice(judge), judge.file("a.py", "n = int(input())\nprint(min(2 * n, 40))")
    expect(judge.run(problem, source), "AC")
    assert "editing the tests" in judge.call("stress", problem, source, "--runs", 3)[2]
    code, output, _ = judge.call("stress", problem, source, "--generator", "steps")
    assert code == 1 and "WA" in output


def test_generate_leaves_hash_json_alone(judge):
    assert "generate.py --dev" in judge.refusal("generate", twice(judge))


@BOTH
def test_an_export_stands_alone(judge, version):
    archive = export(judge, twice(judge), version)
    assert files_of(archive)["data/secret/steps_01.ans"] == "40\n"
    codes, results = verified(judge, archive)
    assert not codes
    assert sorted((solver[0], solver[-1]) for solver in results.values()) == [
        ("AC", True),
        ("AC", True),
        ("WA", True),
    ]


def test_a_malformed_info_toml_is_bad_input(judge):
    problem = twice(judge, {"info.toml": INFO.replace("number = 2", "number = two")})
    assert "info.toml:8: is not TOML" in judge.refusal("run", problem, judge.file("a.py", TWICE))


def test_a_submission_cannot_read_the_problem(confined):
    """The repository lies inside a toolchain's folder, the rest of which a submission may read."""
    problem = twice(confined, top="prefix/lib/checkout")
    confined.file("prefix/lib/public", "")
    table = (
        f"version: 1\nlanguages: {{python3: {{expose: ['{confined.folder}/prefix'], "
        f"tools: {{interpreter: ['{sys.executable}']}}}}}}"
    )
    confined.environment["JUDGE_LANGUAGES"] = os.fspath(confined.file("languages.yaml", table))
    for name in ["../../../public", "gen/example_00.in", "sol/correct.cpp", "hash.json"]:
        path = (problem / name).resolve()
        verdict = confined.run(problem, confined.file("read.py", f"open('{path}')\n{TWICE}"))
        expect(verdict, "AC" if "public" in name else "RTE")
    for name in [problem / "lib/twice.hpp", "twice.hpp", "params.h"]:
        source = confined.file("a.cpp", f'#include "{name}"\nint main() {{}}')
        expect(confined.run(problem, source), "CE")
