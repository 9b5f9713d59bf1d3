"""`judge verify --quick`, and how its results say what they lack."""

import json

import pytest
from audits import checker, findings, on_input, solvers, sound, verify
from packages import HEADER

SLOW = "time_limit_exceeded/slow.py"
WRONG = "wrong_answer/zero.py"
CRASHES_LATER = {f"submissions/{WRONG}": on_input({2: "print(0)", 3: "exit(1)"})}


def verdicts(solver):
    return [test["verdict"] for test in solver["tests"]]


def test_it_says_what_it_left_out_and_a_full_run_finds_that(judge):
    files = CRASHES_LATER | {f"submissions/{SLOW}": on_input({2: "spin(30)", 3: "spin(30)"})}
    path = sound(judge, files)
    problem = verify(judge, path, "--quick", "--strict")
    graded = solvers(problem)
    assert problem["ok"] and problem["quick"] and problem["recommended_limit"] is None
    assert "not_checked" not in graded["accepted/echo.py"]
    assert verdicts(graded[SLOW]) == ["AC", "AC", "TLE", "SKIP"]
    left_out = {"tests": 1, "verdict": False, "score": False, "margin": True}
    assert graded[SLOW]["not_checked"] == left_out
    assert graded[WRONG]["not_checked"] == left_out | {"margin": False}

    text = judge.call("verify", path, "--quick")[1]
    assert f"Not checked, because of --quick:\n  {SLOW}: 3 tests, which verdict comes" in text
    assert text.endswith(": OK (checked in part)\n")

    full = verify(judge, path)
    assert findings(full) == [("error", "unexpected-verdict", WRONG)]
    assert "quick" not in full and full["time_range"]["fastest_too_slow"]["time_ms"] >= 1500


def test_last_times_deciding_test_is_the_only_one_run_after_an_edit(judge):
    source = on_input({3: "print(0)"})
    verify(judge, sound(judge, {f"submissions/{WRONG}": source}))
    edited = sound(judge, {f"submissions/{WRONG}": source + "# edited"})
    wrong = solvers(verify(judge, edited, "--quick"))[WRONG]
    assert verdicts(wrong) == ["SKIP", "SKIP", "SKIP", "WA"]
    assert wrong["verdict"] == "WA" and wrong["not_checked"]["verdict"]


@pytest.mark.parametrize(
    "files",
    [{}, checker("output == answer"), {"problem.yaml": HEADER}],
    ids=["plain", "checker", "derived-limit"],
)
def test_the_audits_and_the_accepted_solvers_are_not_cut_short(judge, files):
    faults = {
        "data/secret/2.in": "2 \n",
        "submissions/accepted/late.py": on_input({3: "print(0)"}),
        "submissions/wrong_answer/broken.py": "print(",
        "submissions/wrong_answer/right.py": on_input({}),
    }
    path = sound(judge, files | faults)
    found = findings(verify(judge, path, "--quick"))
    assert sorted(found) == sorted(findings(verify(judge, path, "--no-cache")))
    assert len(found) == 4


@pytest.mark.parametrize("form", ["markdown", "csv", "junit"])
def test_reports_say_what_was_left_out(judge, form):
    saved = judge.call("verify", sound(judge, CRASHES_LATER), "--quick", "--json")[1]
    report = judge.call("report", judge.file("quick.json", saved), "--format", form)[1]
    assert "quick did not check 1 test." in report.replace("\\", "")
    assert form != "markdown" or "warnings, checked in part\n" in report


def test_a_quick_baseline_is_known_to_be_partial(judge):
    path = sound(judge, CRASHES_LATER)
    saved = judge.file("quick.json", judge.call("verify", path, "--quick", "--json")[1])
    full = verify(judge, path, "--baseline", saved)
    assert "--quick left runs out of the baseline" in judge.log
    assert findings(full) == [("error", "unexpected-verdict", WRONG)]
    later = judge.file("full.json", json.dumps({"schema": 1, "problems": [full]}))
    errors = judge.call("report", later, "--baseline", saved)[2]
    assert f"{WRONG} is compared, though --quick did not check 1 test" in errors


def test_it_cannot_be_used_with_all_tests(judge):
    code, _, errors = judge.call("verify", sound(judge), "--quick", "--all-tests")
    assert code == 2 and "cannot be used with --all-tests" in errors
