"""`--test`, `--samples`, `--show-output` and `verify --solver`."""

from audits import findings, on_input, solvers, sound, verify
from harness import expect, verdicts
from packages import ECHO, data, echo, legacy, package

GENERATED = {
    "generators/judge.yaml": "version: 1\nsolver: accepted/echo.py\n"
    "tests: {secret/9-made: {generator: seven.py}}",
    "generators/seven.py": "print(7)",
}


def names(verdict):
    return [test["name"] for test in verdict["tests"]]


def test_tests_are_chosen_by_pattern_or_path_and_may_be_generated(judge):
    problem = sound(judge, GENERATED)
    verdict = judge.run(problem, echo(judge), "--test", "*made", "--samples", "--show-output")
    assert names(verdict) == ["sample/1", "secret/9-made"] and verdict["tests_left_out"] == 3
    assert (
        verdict["tests"][1]["excerpts"]["input"]
        == verdict["tests"][1]["excerpts"]["output"]
        == "7\n"
    )
    by_path = judge.run(problem, echo(judge), "--test", problem / "data/secret/2.in")
    assert names(by_path) == ["secret/2"] and "excerpts" not in by_path["tests"][0]
    assert "fits no test" in judge.refusal("run", problem, echo(judge), "--test", "secret/8")
    assert "--test" in judge.refusal("run", problem, echo(judge), "--samples", "--input", "x")


def test_a_derived_limit_comes_from_all_the_tests(judge):
    slow = on_input({2: "spin(0.25)"})
    files = data("secret/2", text="2\n") | {".timelimit": None, "submissions/accepted/a.py": slow}
    verdict = judge.run(legacy(judge, files), echo(judge), "--test", "1")
    assert names(verdict) == ["secret/1"] and verdict["limits"]["time_ms"] >= 2000


def test_chosen_tests_of_a_legacy_group_are_scored_alone(judge):
    files = data("secret/a/1", "secret/a/2") | dict.fromkeys(data("secret/1"))
    files["data/secret/a/testdata.yaml"] = "accept_score: 30\nrange: 0 30\ngrader_flags: min"
    problem = legacy(judge, files, "type: scoring")
    verdict = judge.run(problem, judge.file("a.py", "print(0)"), "--test", "a")
    assert [(test["score"], test["max_score"]) for test in verdict["tests"]] == [(0, 30)] * 2
    assert (verdict["verdict"], verdict["score"], verdict["groups"]) == ("WA", None, [])


def test_a_plain_folders_samples_are_run_and_shown(judge):
    files = {f"{name}{end}": f"{name}\n" for name in ("Sample1", "z") for end in (".in", ".out")}
    tests, source = judge.write(files, "tests"), judge.file("a.py", "print(0)")
    assert names(judge.run(tests, source, "--samples")) == ["Sample1"]
    judge.run(tests, source, "--all-tests", "--public", "--report", "r.md")
    assert "input for Sample1" in (text := (judge.folder / "r.md").read_text())
    assert "no samples" not in text
    judge.run(tests, source, "--test", "z", "--public", "--report", "r.md")
    assert "no samples" in (judge.folder / "r.md").read_text()
    assert "sample1" in judge.refusal("run", judge.tests(("", ""), name="t"), source, "--samples")


def test_the_terminal_shows_passed_tests_only_on_request(judge):
    command = ["run", package(judge, data("secret/2", text="two\n")), echo(judge)]
    assert "two" not in judge.call(*command)[1]
    assert (
        "output for secret/2, from line 1:\n  | two\n" in judge.call(*command, "--show-output")[1]
    )


def test_verify_grades_only_the_chosen_solvers(judge):
    wrong = {"submissions/wrong_answer/no_7.py": "print(min(int(input()), 6))"}
    problem = sound(judge, GENERATED | wrong | {"submissions/accepted/bad.py": "print(0)"})
    judge.file("before.json", judge.call("verify", problem, "--json")[1])
    report = verify(judge, problem, "--solver", "no_7", "--baseline", "before.json", "--strict")
    [only] = solvers(report).values()
    expect(only, "WA", "secret/9-made")
    assert (findings(report), report["lost_solvers"], report["changes"]) == ([], [], [])
    assert report["recommended_limit"] is None
    both = verify(judge, problem, "--solver", "accepted")
    assert [*solvers(both)] == ["accepted/bad.py", "accepted/echo.py"] and not both["ok"]
    assert "fits no solver" in judge.refusal("verify", problem, "--solver", "accepted/nobody")


def test_verify_recommends_a_limit(judge):
    problem = sound(
        judge, {"submissions/accepted/b.py": ECHO}, limits="time_multipliers: {ac_to_time_limit: 3}"
    )
    recommended = verify(judge, problem)["recommended_limit"]
    assert recommended == {"time_ms": 1000, "accepted_margin": 3, "too_slow_margin": 1.5}
    assert (
        "Recommended time limit: 1 s. That is at least 3 times" in judge.call("verify", problem)[1]
    )


def test_a_sample_that_sorts_last_is_shown_without_deciding(judge):
    files = {
        f"{name}{end}": f"{name}\n" for name in ("1", "2", "sample1") for end in (".in", ".out")
    }
    source = judge.file("a.py", "print(1 / (input() == '1'))")
    verdict = judge.run(judge.write(files, "tests"), source, "--public", "--report", "r.md")
    assert (verdict["verdict"], verdicts(verdict)) == ("WA", ["WA", "SKIP", "RTE"])
    assert "crash at a.py" in (text := (judge.folder / "r.md").read_text())
    assert "input for sample1" in text
