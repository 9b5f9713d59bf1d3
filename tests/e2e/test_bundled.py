"""The bundled problems, through the real binary. scripts/test also verifies them."""

from itertools import product
from random import Random

import pytest
from audits import findings, verify
from harness import ROOT, expect

BALANCER = ROOT / "solvers/busbalance/accepted/chequer_and_slope.cpp"


def test_the_largest_city_is_generated_and_measured(confined):
    source = confined.file("a.cpp", (ROOT / "solvers/busstops/accepted/row_major.cpp").read_text())
    verdict = confined.run("busstops", source)
    expect(verdict, "AC")
    assert verdict["tests"][0]["metrics"] == {"K": 16, "X": 5, "Y": 5, "Z": 0, "S": 50}
    assert verdict["tests"][-1]["metrics"]["K"] == 1_002_001
    assert verdict["tests"][-1]["metrics"]["S"] == 2_000_000_000_000


def test_the_published_bus_stop_answer_is_rejected(judge):
    case = ROOT / "testdata/busstops/invalid_output/published-answer"
    result = judge.check("busstops", case.with_suffix(".in"), case.with_suffix(".out"))
    assert result == {
        "schema": 1,
        "verdict": "WA",
        "message": "line 1: the number of stops: expected 16, found 13",
        "score": None,
        "metrics": {},
    }


def test_only_a_balanced_numbering_scores_well(judge):
    balanced = judge.run("busbalance", BALANCER)
    assert balanced["score"] == 100
    assert balanced["tests"][-1]["metrics"]["K"] == 1_002_001
    assert balanced["tests"][-1]["metrics"]["S"] == 0
    plain = judge.run("busbalance", ROOT / "solvers/busbalance/partially_accepted/row_major.cpp")
    assert 6 < plain["score"] < 7


@pytest.mark.native
def test_the_balancer_reaches_zero_unless_one_block_is_chosen(judge):
    cities = [(size, blocks) for size in (1, 2, 3) for blocks in product((0, 1), repeat=size**2)]
    random = Random(1)
    for _ in range(200):
        size, density = random.randint(4, 20), random.random() ** 2
        cities.append((size, [int(random.random() < density) for _ in range(size**2)]))
    inputs = [" ".join(map(str, [size, *blocks])) + "\n" for size, blocks in cities]
    tests = judge.tests(*[(text, "") for text in inputs])
    # The busstops checker measures S without an answer to compare it with.
    checker = ["--checker", ROOT / "checkers/busstops", "--checker-protocol", "icpc"]
    verdict = judge.run(tests, BALANCER, *checker)
    expect(verdict, "AC")
    least = [2 if sum(blocks) == 1 else 0 for _, blocks in cities]
    assert [test["metrics"]["S"] for test in verdict["tests"]] == least


def test_groups_are_reported(judge):
    verdict = judge.run("staircase", ROOT / "solvers/staircase/wrong_answer/gives_up_early.py")
    assert {group["name"]: group["verdict"] for group in verdict["groups"]} == {
        "sample": "AC",
        "secret": "WA",
        "secret/impossible": "AC",
        "secret/solvable": "WA",
    }


def test_the_table_lists_each_test_and_ends_with_the_verdict(judge):
    code, output, _ = judge.call(
        "run", "staircase", ROOT / "solvers/staircase/accepted/shortest.cpp"
    )
    lines = output.splitlines()
    assert code == 0
    assert lines[0] == "shortest.cpp on staircase (cpp)"
    assert lines[3].split() == ["test", "verdict", "time", "memory"]
    assert lines[4].split()[:2] == ["sample/1", "AC"] and lines[4].endswith("moves=1")
    assert lines[-1].startswith("AC  11 tests")


@pytest.mark.native
@pytest.mark.parametrize("problem", ["chessboard", "staircase"])
def test_the_quick_problems_have_no_gap_in_their_tests(judge, problem):
    report = verify(judge, problem, "--deep", "--seconds", 30, "-j", 1, "--solver", "accepted")
    # A busy host may not get far in that time.
    assert [finding for finding in findings(report) if finding[1] != "not-checked"] == []
