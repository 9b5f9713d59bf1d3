"""`judge harden`."""

import shutil
from pathlib import Path

import pytest
from audits import findings, verify
from harness import expect, snapshot
from packages import polygon
from weak_problems import AT_LEAST, PAIR_VALIDATOR, TIME, cases, deep, harden, reproduce, weak

MISTAKEN = AT_LEAST.replace(">=", ">")


def subtasks(judge, files=None):
    """The first group has numbers up to 2, and the second up to 3."""
    parts = dict.fromkeys(cases("secret", ("", ""), ("", "")))
    parts |= cases("secret/a", ("1 2", "0"), ("2 1", "1")) | cases("secret/b", ("3 1", "1"))
    for group, points, most in (("a", 40, 2), ("b", 60, 3)):
        parts[f"data/secret/{group}/test_group.yaml"] = (
            f"max_score: {points}\ninput_validator_args: '{most}'"
        )
    return weak(judge, parts | (files or {}), yaml="type: scoring")


def test_it_adds_what_is_missing_and_changes_nothing_else(judge):
    problem, mistaken = (
        weak(judge, {"data/secret/hardened-01.yaml": "hint: mine"}),
        judge.file("a.c", MISTAKEN),
    )
    before = snapshot(problem)
    expect(judge.run(problem, mistaken), "AC")
    (added,) = harden(judge, problem)["added"]
    assert added["name"] == "secret/hardened-02"
    assert added["purposes"] == [
        'kills accepted/compare.c with a wrong comparison on line 5: puts(a > b ? "1" : "0");'
    ]
    assert (judge.folder / added["answer"]).read_text() == "1\n"
    assert "a wrong comparison" in (problem / "data/secret/hardened-02.yaml").read_text()
    assert before.items() <= snapshot(problem).items()
    expect(judge.run(problem, mistaken), "WA")
    assert findings(deep(judge, problem, "--strict")) == []
    assert judge.call("harden", problem, *TIME)[1].endswith("Added 0 tests for weak.\n")


def test_it_reaches_the_bounds(judge):
    logging = """if (count > 2) { int a; scanf("%d", &a);
        fprintf(fopen(words[2], "w"), "- a %d %d %d %d 0 4", a == 0, a == 4, a, a); return 42; }
    /* --constraints_file */ char text"""
    files = {"input_validators/pair.c": PAIR_VALIDATOR.replace("char text", logging)}
    hardened = harden(judge, weak(judge, files))
    (test,) = [
        one for one in hardened["added"] if "has a at its least in secret" in one["purposes"]
    ]
    assert (judge.folder / test["input"]).read_text().startswith("0 ")
    assert [left["purpose"] for left in hardened["left"]] == ["has a at its greatest in secret"]


def test_each_subtask_that_accepts_a_witness_gets_it(judge):
    # That tie would be a witness for the second group alone.
    validator = PAIR_VALIDATOR.replace("return fits", 'return strcmp(text, "3 3\\n") && fits')
    problem = subtasks(judge, {"input_validators/pair.c": validator})
    assert [test["name"] for test in harden(judge, problem)["added"]] == [
        "secret/a/hardened-01",
        "secret/b/hardened-01",
    ]
    assert judge.run(problem, judge.file("a.c", MISTAKEN))["score"] == 0
    assert verify(judge, problem, "--strict")["ok"]


def test_a_subtask_whose_limits_no_validator_checks_gets_nothing(judge):
    problem = subtasks(judge, {"input_validators/pair.c": PAIR_VALIDATOR.replace("count > 1", "0")})
    hardened = harden(judge, problem)
    assert [test["name"] for test in hardened["added"]] == ["secret/b/hardened-01"]
    assert "No validator tells secret/a, secret/b apart" in hardened["notes"][0]


def test_a_test_that_breaks_a_promise_is_left_out_with_the_reason(judge):
    crashes_on_ties = AT_LEAST.replace(
        'puts(a >= b ? "1" : "0");', 'return a == b ? 1 : puts("?") < 0;'
    )
    problem = weak(judge, {"submissions/wrong_answer/a.c": crashes_on_ties})
    before = snapshot(problem)
    hardened = harden(judge, problem)
    assert hardened["added"] == []
    assert "wrong_answer/a.c, which gets RTE on it" in hardened["left"][0]["reason"]
    assert snapshot(problem) == before


def test_a_legacy_package_gets_a_description_in_its_own_way(judge):
    problem = weak(judge, {"problem.yaml": "name: Weak", ".timelimit": "1"})
    harden(judge, problem)
    assert (problem / "data/secret/hardened-01.desc").read_text().startswith("It kills ")


@pytest.mark.parametrize(
    "kind, cause", [("zip", "is an archive"), ("polygon", "not an ICPC package")]
)
def test_a_problem_that_cannot_be_written_to_needs_a_folder(judge, kind, cause):
    if kind == "zip":
        problem = Path(shutil.make_archive(str(judge.folder / "weak"), "zip", weak(judge)))
    else:
        validator = '<validators><validator><source path="files/v.c"/></validator></validators>'
        files = {"files/v.c": PAIR_VALIDATOR.replace("? 42", "? 0").replace("count > 1", "0")}
        files["solutions/a.py"] = "a, b = input().split()\nprint(int(a >= b))"
        problem = polygon(
            judge, [("", "1 2\n", "0\n"), ("", "2 1\n", "1\n")], files, assets=validator
        )
    assert cause in judge.refusal("harden", problem)
    (added,) = harden(judge, problem, "--out", "new")["added"]
    assert added["input"].startswith("new/")
    assert harden(judge, problem, "--out", "new")["added"] == [added]
    assert "not a folder" in judge.refusal("harden", problem, "--out", added["input"])
    assert len(set((judge.folder / added["input"]).read_text().split())) == 1


@pytest.mark.native
def test_an_answer_that_an_overflow_made_never_becomes_a_test(judge):
    overflows = AT_LEAST.replace(
        "puts(", "volatile int big = 0x7fffffff, sum = big + (a == b);\n    puts("
    )
    problem = weak(judge, {"submissions/accepted/compare.c": overflows})
    (finding,) = deep(judge, problem)["findings"]
    assert finding["code"] == "undefined-behaviour"
    assert "on a valid input, at compare.c:5: signed integer overflow" in finding["message"]
    expect(reproduce(judge, finding["witness"]), "RTE")
    assert harden(judge, problem)["added"] == []


def test_a_test_on_which_an_accepted_solver_passes_a_limit_is_not_written(judge):
    floods = AT_LEAST.replace(
        "puts(", "for (int left = a == b ? 1 << 21 : 0; left--;) putchar(32);\n    puts("
    )
    problem = weak(judge, {"submissions/accepted/floods.c": floods}, limits="output: 1")
    hardened = harden(judge, problem, "--out", "new")
    assert not any("compare.c" in str(test["purposes"]) for test in hardened["added"])
    assert "accepted/floods.c gets OLE" in hardened["left"][0]["reason"]


def test_a_problem_of_samples_alone_gets_secret_tests(judge):
    files = dict.fromkeys(cases("secret", ("", ""), ("", ""))) | cases("sample", ("1 2", "0"))
    assert harden(judge, weak(judge, files))["added"][0]["name"] == "secret/hardened-01"
