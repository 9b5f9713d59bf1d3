"""judge new: a problem that is sound as it stands, and nothing overwritten."""

import json

import pytest
from harness import snapshot

KINDS = ["plain", "checker", "subtasks", "interactive"]


def new(judge, name, *options):
    code, output, errors = judge.call("new", name, "--json", *options)
    assert code == 0, errors
    return json.loads(output)["folders"]


def expect_sound(judge, problem):
    code, output, errors = judge.call("verify", problem, "--strict", "--json")
    (report,) = json.loads(output)["problems"]
    assert (code, report["findings"]) == (0, []), errors
    assert sorted(solver["verdict"] for solver in report["submissions"]) == ["AC", "AC", "WA"]


@pytest.mark.parametrize(
    "present, folders",
    [
        ([], ["sum"]),
        (["problems"], ["problems/sum"]),
        (["problems", "solvers"], ["problems/sum", "testdata/sum", "solvers/sum"]),
    ],
)
def test_it_follows_the_layout_and_verifies_strictly(judge, present, folders):
    for name in present:
        (judge.folder / name).mkdir()
    assert new(judge, "sum") == folders
    expect_sound(judge, "sum")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_verifies_strictly_and_is_pinned(judge, kind):
    (judge.folder / "problems").mkdir()
    (judge.folder / "checkers").mkdir()
    folders = new(judge, "mine", "--kind", kind)
    assert ("checkers/mine" in folders) == (kind in ("checker", "interactive"))
    expect_sound(judge, "mine")
    assert judge.call("generate", "mine")[1].endswith("Nothing has changed.\n")


def test_an_unknown_kind_is_refused(judge):
    assert "Did you mean 'subtasks'?" in judge.refusal("new", "sum", "--kind", "subtask")
    assert snapshot(judge.folder) == {}


@pytest.mark.parametrize(
    "kind, version", [("plain", "legacy"), *((kind, "2025-09") for kind in KINDS)]
)
def test_its_export_verifies_strictly(judge, kind, version):
    new(judge, "sum", "--kind", kind)
    assert judge.call("export", "sum", "--out", "sum.zip", "--format", version)[0] == 0
    expect_sound(judge, "sum.zip")


def test_stress_finds_the_fault_of_its_wrong_solver(judge):
    new(judge, "sum")
    code, output, errors = judge.call("stress", "sum", "sum/submissions/wrong_answer/overflows.py")
    assert code == 1 and "WA" in output, errors


def test_each_problem_gets_its_own_uuid(judge):
    manifests = [(judge.folder / new(judge, name)[0] / "problem.yaml").read_text() for name in "ab"]
    assert manifests[0] != manifests[1]


@pytest.mark.parametrize(
    "taken", ["problems/sum/notes", "problems/Sum/notes", "checkers/sum/main.cpp", "testdata/sum"]
)
def test_it_never_overwrites_or_adopts_a_part(judge, taken):
    judge.write({"problems/other/notes": "", "solvers/other/notes": "", taken: "mine"})
    before = snapshot(judge.folder)
    assert "exists already" in judge.refusal("new", "sum")
    assert snapshot(judge.folder) == before


def test_a_failure_half_way_leaves_no_part_behind(judge):
    judge.write({"problems/other/notes": "", "testdata/other/notes": "", "solvers": "a file"})
    before = snapshot(judge.folder)
    assert "cannot make solvers" in judge.refusal("new", "sum")
    assert snapshot(judge.folder) == before


@pytest.mark.parametrize(
    "name, offered",
    [
        ("Two-Sum", "twosum"),
        ("../up", "up"),
        ("", "twosum"),
        ("\u548c", "twosum"),
        ("a" * 65, "a" * 64),
    ],
)
def test_a_bad_id_is_refused_with_a_good_one(judge, name, offered):
    assert f"Use one such as '{offered}'" in judge.refusal("new", name)
    assert snapshot(judge.folder) == {}
