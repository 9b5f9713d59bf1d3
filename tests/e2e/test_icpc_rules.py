"""Rules of the ICPC format that packages of our own making rarely meet."""

import pytest
from audits import checker, findings, solvers, sound, verify
from harness import expect
from packages import ECHO, echo, package


def test_names_that_the_format_ignores_are_ignored_in_every_part(judge):
    odd = {
        "output_validator/check (old).py": "not Python",
        "input_validators/-strict.py": "exit(43)",
        "submissions/accepted/wrong copy.py": "print(0)",
        "submissions/accepted/parts/old main.py": "not Python",
        "include/python3/my notes.py": "not Python",
    }
    files = {"submissions/accepted/parts/main.py": ECHO, "submissions/accepted/echo.py~": ""}
    problem = sound(judge, odd | files | checker("output == answer"))
    report = verify(judge, problem, "--strict")
    assert report["ok"] and set(solvers(report)) == {"accepted/echo.py", "accepted/parts"}
    warnings = report["submissions"][0]["warnings"]
    assert len(warnings) == len(odd) and all(name in " ".join(warnings) for name in odd)
    assert "check (old).py" in " ".join(judge.run(problem, echo(judge))["warnings"])


def test_the_checkers_limits_do_not_bind_input_validators_or_generators(judge):
    hog = "table = bytearray(b'x') * (80 << 20)\n"
    files = {
        "input_validators/hog.py": hog + "exit(42)",
        "generators/hog.py": hog + "print(9)",
        "generators/judge.yaml": "version: 1\nsolver: accepted/echo.py\n"
        "tests: {secret/9: {generator: hog.py}}",
    }
    assert findings(verify(judge, sound(judge, files, limits="validation_memory: 40"))) == []


@pytest.mark.parametrize(
    "line", ["from . import rules", "from output_validator import rules", "import rules"]
)
def test_a_python_validator_may_be_a_package(judge, line):
    files = {
        "output_validator/__init__.py": "",
        "output_validator/__main__.py": f"import sys\n{line}\nsys.exit(rules.judge(sys.argv[2]))",
        "output_validator/rules.py": "def judge(name): return 43 - (input() in open(name).read())",
    }
    problem = package(judge, files)
    expect(judge.run(problem, echo(judge)), "AC")
    expect(judge.run(problem, judge.file("wrong.py", "print(0)")), "WA")
