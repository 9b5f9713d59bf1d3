"""`--score-tests`, in each command that takes it."""

import pytest
from audits import solvers, sound, verify
from batches import batch, inline, manifest
from harness import expect, verdicts
from packages import ECHO, echo, package

FAILS_ON_ONE = "text = input()\nprint('no' if text == '1' else text)"


def numbered(judge, *names, below="tests"):
    files = {f"{name}.{suffix}": name[-1] + "\n" for name in names for suffix in ("in", "ans")}
    return judge.write(files, below)


def test_every_test_runs_and_the_secret_ones_share_the_points(judge):
    tests = numbered(judge, "1", "2", "3", "sample4")
    verdict = judge.run(tests, judge.file("a.py", FAILS_ON_ONE), "--score-tests")
    assert verdicts(verdict) == ["WA", "AC", "AC", "AC"] and verdict["verdict"] == "WA"
    assert (verdict["score"], verdict["max_score"]) == (pytest.approx(200 / 3), 100)
    assert verdict["tests"][3].get("score") is None
    assert judge.run(tests, echo(judge), "--score-tests")["score"] == 100
    broken = judge.run(tests, judge.file("b.py", "print("), "--score-tests")
    assert (broken["verdict"], broken["score"], broken["max_score"]) == ("CE", 0, 100)
    chosen = judge.run(tests, "a.py", "--score-tests", "--test", "[12]")
    assert verdicts(chosen) == ["WA", "AC"] and chosen.get("score") is None


def test_a_failed_sample_decides_the_verdict_and_costs_no_points(judge):
    tests = numbered(judge, "sample1", "2")
    verdict = judge.run(tests, judge.file("a.py", FAILS_ON_ONE), "--score-tests")
    assert (verdict["verdict"], verdict["score"]) == ("WA", 100)


def test_only_samples_are_refused_and_a_problems_own_scores_are_kept(judge):
    samples = numbered(judge, "sample1")
    assert "only samples" in judge.refusal("run", samples, echo(judge), "--score-tests")
    files = {
        "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}",
        "data/secret/test_group.yaml": "max_score: 7",
    }
    verdict = judge.run(package(judge, files), echo(judge), "--score-tests")
    assert verdict["score"] == 7
    assert any("--score-tests is ignored" in warning for warning in verdict["warnings"])


def test_a_checkers_share_counts_and_its_points_do_not(judge):
    def graded(name, text):
        source = f"import sys; open(sys.argv[3] + '/{name}', 'w').write('{text}'); sys.exit(42)"
        options = ["--checker", judge.file("check.py", source), "--score-tests"]
        return judge.run(numbered(judge, "1", "2"), echo(judge), *options)

    assert graded("score_multiplier.txt", "0.25")["score"] == 25
    expect(graded("score_multiplier.txt", "half"), "JE", "from 0 to 1")
    verdict = graded("score.txt", "3")
    assert verdict["score"] == 100 and "points are ignored" in verdict["warnings"][0]


def test_a_batch_grades_again_with_the_option_and_scores_inline_tests(judge):
    tests = [{"input": f"{number}\n", "output": f"{number}\n"} for number in range(1, 5)]
    lines = manifest(judge, inline("a", FAILS_ON_ONE, tests=tests))
    assert batch(judge, lines)["a"].get("score") is None
    assert batch(judge, lines, "--score-tests")["a"]["score"] == 75


def test_verify_shows_scores_and_holds_solvers_to_the_same_verdicts(judge):
    problem = sound(judge)
    before = solvers(verify(judge, problem))
    after = solvers(verify(judge, problem, "--score-tests"))
    assert before.keys() == after.keys()
    for name, solver in after.items():
        assert solver["as_expected"] and solver["verdict"] == before[name]["verdict"]
        assert (solver["score"] == 100) == name.startswith("accepted")


def test_stress_finds_the_same_failure_and_repeats_the_option(judge):
    source = judge.file("wrong.py", "print(-1)")
    code, output, _ = judge.call("stress", "staircase", source, "--score-tests")
    assert code == 1 and "--score-tests" in output and "/ 100" not in output


def test_a_servers_remote_workers_score_the_tests(judge, site):
    numbered(judge, "1", "2", below="problems/echo")
    nats = site.nats()
    server = site.server("--queue", nats.url, "--score-tests")
    site.worker(server, nats)
    expect(server.result(ECHO), "AC")
    assert server.result(FAILS_ON_ONE)["score"] == 50
