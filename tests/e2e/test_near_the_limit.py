"""A program that ends just past its time limit, with the right output, is timed again."""

import pytest
from audits import verify
from batches import batch, manifest
from harness import expect, wait_until
from intruder import unique_name
from packages import package
from processes import named

pytestmark = pytest.mark.native

# It goes by its own CPU clock, so the host's speed does not matter.
SPIN = "import time\nwhile time.process_time() < {}: pass\n"
LATE = SPIN.format(1.02)
INTERACTOR = "import sys\nsys.exit(42 if input() == '1' else 43)"


def test_a_program_that_was_slow_once_is_accepted(judge):
    name, shown = unique_name(), judge.write({"slow": ""}, "shown")
    judge.folder.chmod(0o755)
    table = f"version: 1\nlanguages: {{python3: {{expose: [{shown}]}}}}"
    judge.environment["JUDGE_LANGUAGES"] = str(judge.file("languages.yaml", table))
    source = f"""import ctypes, os, time
if os.path.exists("{shown}/slow"):
    ctypes.CDLL(None).prctl(15, b"{name}")
    while os.path.exists("{shown}/slow"): time.sleep(0.01)
    while time.process_time() < 2.03: pass
print(1)"""
    with judge.start("run", judge.tests(("", "1")), judge.file("a.py", source)) as process:
        wait_until(lambda: named(name))
        (shown / "slow").unlink()
        output = process.communicate()[0].decode()
    assert process.returncode == 0, output
    assert "(timed 2 times)" in output


@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
@pytest.mark.parametrize(
    ("ending", "attempts"), [("print(1)", 3), ("print(2)", None), ("1 / 0", None)]
)
def test_a_program_that_is_always_late_is_tle(judge, kind, ending, attempts):
    files = {"output_validator/a.py": INTERACTOR} if kind == "interactive" else {}
    verdict = judge.run(package(judge, files, f"type: {kind}"), judge.file("a.py", LATE + ending))
    expect(verdict, "TLE", "CPU time limit of 1 s")
    assert verdict["tests"][0].get("attempts") == attempts
    assert verdict["time_ms"] > 1000


def test_a_program_at_120_percent_is_not_timed_again(judge):
    verdict = judge.run(package(judge), judge.file("a.py", SPIN.format(1.2) + "print(1)"))
    expect(verdict, "TLE", "CPU time limit of 1 s")
    assert "attempts" not in verdict["tests"][0]


def test_verify_times_solvers_in_the_same_way(judge):
    problem = package(judge, {"submissions/accepted/late.py": LATE + "print(1)"})
    (test,) = verify(judge, problem)["submissions"][0]["tests"]
    assert (test["verdict"], test["attempts"]) == ("TLE", 3)


def test_a_call_cannot_pass_by_remembering_its_result(judge):
    source = f"def f():\n    exec({LATE!r})\n    return 1"
    line = {"id": 1, "language": "python3", "source": source, "time_limit": 0.95}
    line |= {"function": "f", "calls": [{"args": [], "returns": 1}]}
    expect(batch(judge, manifest(judge, line))[1], "TLE")
