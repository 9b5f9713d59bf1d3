"""Folders that were made for other judges, and tests that only another tool can make."""

import re
import shlex

import pytest
from audits import findings, sound, verify
from harness import expect
from packages import TESTLIB_CHECKER, echo

PAIR = {"1.in": "1\n", "1.out": "1\n"}
HUSTOJ_CHECKER = """#include <stdio.h>
int main(int count, char** files) {
    int answer = 0, output = -1;
    fscanf(fopen(files[2], "r"), "%d", &answer);
    fscanf(fopen(files[3], "r"), "%d", &output);
    return output != answer;
}"""


def test_another_judges_folder_is_refused_by_name_unless_it_is_called_plain(judge):
    judge.write(PAIR | {"spj.cc": ""}, "p")
    message = judge.refusal("run", "p", echo(judge))
    assert "HUSTOJ" in message and "--plain" in message and "--checker p/spj.cc" in message
    verdict = judge.run("p", echo(judge), "--plain")
    expect(verdict, "AC")
    assert any("HUSTOJ" in warning for warning in verdict["warnings"])


def test_the_options_that_a_refusal_gives_grade_the_folder(judge):
    settings = "time: 2s\nchecker_type: testlib\nchecker: my check.py"
    judge.write(PAIR | {"config.yaml": settings, "my check.py": TESTLIB_CHECKER}, "p")
    options = shlex.split(re.search(r"pass: (.*)\.$", judge.refusal("run", "p", echo(judge)))[1])
    expect(judge.run("p", echo(judge), *options), "AC")
    expect(judge.run("p", judge.file("wrong.py", "print(2)"), *options), "WA", "they differ")


def test_a_hustoj_checker_that_is_named_needs_no_plain(judge):
    judge.write(PAIR | {"spj.c": HUSTOJ_CHECKER}, "p")
    options = ["--checker", "p/spj.c", "--checker-protocol", "hustoj"]
    expect(judge.run("p", echo(judge), *options), "AC")
    expect(judge.run("p", judge.file("wrong.py", "print(2)"), *options), "WA")


@pytest.mark.parametrize("source", ["exit(5)", "1 / 0", "import os; os.abort()"])
def test_a_hustoj_checker_that_fails_is_a_judge_error(judge, source):
    options = ["--checker", judge.file("spj.py", source), "--checker-protocol", "hustoj"]
    expect(judge.run(judge.write(PAIR, "p"), echo(judge), *options), "JE")


def test_verify_does_not_pass_a_package_whose_tests_cannot_be_generated(judge):
    problem = sound(judge, {"generators/generators.yaml": "data: {secret: {data: {big: gen.py}}}"})
    assert findings(verify(judge, problem)) == [("error", "package-invalid", "generators.yaml")]
