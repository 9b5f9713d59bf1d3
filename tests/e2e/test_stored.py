"""What version 1 wrote must open in every later one. Add to stored/, and never edit it."""

import csv
import json
import shutil

import pytest
from harness import ROOT


@pytest.fixture
def stored(judge):
    return shutil.copytree(ROOT / "tests/e2e/stored", judge.folder / "stored")


@pytest.mark.parametrize(
    "name, verdicts",
    [
        ("run-1.json", ["WA"]),
        ("batch-1.jsonl", ["WA", "AC", "UNUSABLE", "WA"]),
        ("verify-1.json", ["AC", "AC", "WA"]),
    ],
)
def test_results_make_a_report(judge, stored, name, verdicts):
    code, output, _ = judge.call("report", stored / name, "--format", "csv")
    assert code == 0
    assert [row["verdict"] for row in csv.DictReader(output.splitlines())] == verdicts


def test_a_problem_verifies_as_its_baseline_says(judge, stored):
    shutil.unpack_archive(stored / "problem-1.zip", judge.folder)
    output = judge.call("verify", "twosum", "--baseline", stored / "verify-1.json", "--json")[1]
    [problem] = json.loads(output)["problems"]
    assert problem["ok"] and problem["changes"] == []
    assert [one["verdict"] for one in problem["submissions"]] == ["AC", "AC", "WA"]


def test_a_lock_file_still_pins_its_tests(judge, stored):
    shutil.unpack_archive(stored / "locked-problem-1.zip", judge.folder)
    output = judge.call("generate", "locked", "--json")[1]
    assert [test["state"] for test in json.loads(output)["tests"]] == ["unchanged"] * 6
    assert judge.call("verify", "locked", "--strict")[0] == 0
