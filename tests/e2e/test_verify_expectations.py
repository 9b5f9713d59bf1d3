"""`judge verify` holds solvers to their promises, and to the time limit's margins."""

import pytest
from audits import checker, findings, on_input, solvers, sound, verify
from harness import verdicts
from packages import ECHO, HEADER, polygon

WRONG, CRASH = "print(0)", "sys.exit(1)"
LEGACY = {"problem.yaml": "name: Echo\n", ".timelimit": "1"}


def test_a_sound_problem_has_no_findings(confined):
    problem = verify(confined, sound(confined), "--strict")
    assert (problem["ok"], problem["findings"]) == (True, [])
    (solver,) = problem["submissions"]
    assert (solver["solver"], solver["submission"]) == ("accepted/echo.py", "echo.py")
    assert (solver["expected"], solver["as_expected"], solver["cached"]) == ("AC", True, False)


def test_each_folder_makes_its_promise(judge):
    cases = {
        "accepted/wrong.py": ({3: WRONG}, False),
        "wrong_answer/wrong.py": ({3: WRONG}, True),
        "wrong_answer/crashes_later.py": ({2: WRONG, 3: CRASH}, False),
        "run_time_error/greedy.py": ({3: "b'x' * (300 << 20)"}, True),
    }
    files = {f"submissions/{name}": on_input(actions) for name, (actions, _) in cases.items()}
    path = sound(judge, files)
    problem = verify(judge, path, "--memory-limit", 128)
    kept = {name: solvers(problem)[name]["as_expected"] for name in cases}
    assert kept == {name: keeps for name, (_, keeps) in cases.items()}
    broken = sorted(("error", "unexpected-verdict", name) for name in cases if not kept[name])
    assert findings(problem) == broken
    first = problem["findings"][0]
    assert first["file"] == f"{path.name}/submissions/accepted/wrong.py"
    assert (
        "gets WA on secret/3" in first["message"] and "its folder promises AC" in first["message"]
    )


def test_source_tags_and_solvers_without_a_promise(judge):
    files = {
        "submissions/mixed/kept.py": "# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT\nprint(0)",
        "submissions/mixed/broken.py": "# @EXPECTED_RESULTS@: RUN-ERROR\nprint(0)",
        "submissions/mixed/silent.py": "print(0)",
    }
    assert findings(verify(judge, sound(judge, files | LEGACY))) == [
        ("error", "unexpected-verdict", "mixed/broken.py"),
        ("warning", "not-checked", "mixed/silent.py"),
    ]


def test_remedies_suit_a_polygon_package(judge):
    path = polygon(judge, [("", "1\n", "1\n")])
    xml = path / "problem.xml"
    xml.write_text(xml.read_text().replace('tag="main"', 'tag="unheard-of"'))
    messages = [
        finding["message"]
        for finding in verify(judge, path)["findings"]
        if finding["code"] in ("no-accepted-solver", "not-checked")
    ]
    assert len(messages) == 3
    assert all("Polygon" in text or "problem.xml" in text for text in messages)


def test_solvers_that_cannot_run(judge):
    files = {
        "submissions/accepted/echo.py": None,
        "submissions/accepted/echo.jl": "println(readline())",
        "submissions/wrong_answer/broken.c": "int main() { oops }",
    }
    problem = verify(judge, sound(judge, files))
    assert [finding[:2] for finding in findings(problem)] == [
        ("error", "no-accepted-solver"),
        ("error", "unexpected-verdict"),
        ("warning", "language-missing"),
    ]
    assert "oops" in problem["findings"][1]["message"]


def test_an_unknown_language_is_to_be_named_in_submissions_yaml(judge):
    problem = verify(judge, sound(judge, {"submissions/accepted/folder/a.txt": "x"}))
    assert "Name the language in submissions.yaml" in problem["findings"][0]["message"]


def test_a_checker_that_fails_on_a_solver_is_blamed_instead(judge):
    files = checker("output == answer", "assert output != [b'boom']")
    problem = verify(
        judge, sound(judge, files | {"submissions/wrong_answer/a.py": "print('boom')"})
    )
    assert findings(problem) == [("error", "checker-failed", "wrong_answer/a.py")]
    assert problem["findings"][0]["file"].endswith("output_validator")


def test_a_grader_that_fails_is_blamed_and_not_the_checker(judge):
    files = {
        "problem.yaml": "type: scoring\nvalidation: custom",
        ".timelimit": "1",
        "data/testdata.yaml": "grading: custom",
        "graders/a.py": "raise ValueError",
        "output_validators/check.py": next(iter(checker("output == answer").values())),
    }
    (finding,) = verify(judge, sound(judge, files))["findings"]
    assert finding["code"] == "checker-failed" and finding["file"].endswith("graders/a.py")


@pytest.mark.native
def test_time_margins_and_the_range_between(judge):
    files = {
        "submissions/accepted/near.py": on_input({2: "spin(0.7)"}),
        "submissions/time_limit_exceeded/barely.py": on_input({2: "spin(1.2)"}),
        "submissions/time_limit_exceeded/later.py": on_input({2: "spin(1.2)", 3: "spin(9)"}),
        "submissions/time_limit_exceeded/sleeps.py": on_input({3: "time.sleep(30)"}),
    }
    path = sound(judge, files | LEGACY)
    problem = verify(judge, path)
    assert findings(problem) == [
        ("warning", "time-margin", "accepted/near.py"),
        ("warning", "time-margin", "time_limit_exceeded/barely.py"),
    ]
    fast, slow = problem["time_range"].values()
    assert (fast["solver"], slow["solver"]) == (
        "accepted/near.py",
        "time_limit_exceeded/barely.py",
    )
    assert 700 <= fast["time_ms"] < 1000 < 1200 <= slow["time_ms"] < 2000
    results = solvers(problem)
    assert verdicts(results["time_limit_exceeded/later.py"]) == ["AC", "AC", "TLE", "TLE"]
    assert "CPU time limit of 1 s" in results["time_limit_exceeded/barely.py"]["message"]
    assert "wall time limit of 3 s" in results["time_limit_exceeded/sleeps.py"]["message"]

    again = verify(judge, path, "--strict")
    assert not again["ok"]
    assert {name: solver["cached"] for name, solver in solvers(again).items()} == {
        "accepted/echo.py": True,
        "accepted/near.py": False,
        "time_limit_exceeded/barely.py": False,
        "time_limit_exceeded/later.py": False,
        "time_limit_exceeded/sleeps.py": True,
    }


def test_a_too_slow_solver_that_is_wrong_instead_sets_no_range(judge):
    problem = verify(judge, sound(judge, {"submissions/time_limit_exceeded/a.py": WRONG}))
    assert not problem["ok"] and problem["time_range"]["fastest_too_slow"] is None


def test_a_missing_time_limit_is_derived_as_run_derives_it(judge):
    path = sound(judge, {"problem.yaml": "name: Echo\n"})
    (solver,) = verify(judge, path, "--strict")["submissions"]
    assert solver["limits"]["time_derived"] and not solver["cached"]
    assert solver["limits"] == judge.run(path, path / "submissions/accepted/echo.py")["limits"]


def test_a_limit_that_cannot_be_derived_does_not_hide_the_cause(judge):
    files = {"problem.yaml": "name: Echo\n", "submissions/accepted/echo.py": WRONG}
    assert findings(verify(judge, sound(judge, files))) == [
        ("error", "unexpected-verdict", "accepted/echo.py"),
        ("warning", "not-checked", "time limit"),
    ]


def test_a_checker_that_fails_while_solvers_are_timed_is_named_as_the_cause(judge):
    files = checker("output == answer", "assert output != [b'boom']")
    files |= {"problem.yaml": HEADER, "submissions/wrong_answer/a.py": "print('boom')"}
    _, no_limit = verify(judge, sound(judge, files))["findings"]
    assert "timing wrong_answer/a.py" in no_limit["message"]


def test_no_solver_is_partly_accepted_where_there_are_no_scores(judge):
    problem = verify(judge, sound(judge, {"submissions/partially_accepted/a.py": ECHO}))
    assert [code for _, code, _ in findings(problem)] == ["package-oddity", "not-checked"]
