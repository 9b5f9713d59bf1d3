"""Scores by the 2025-09 rules and by legacy graders.

The submission echoes its input, so a test's input says how it is to go.
"""

import pytest
from harness import expect, verdicts
from packages import data, legacy, package

PLAYER = "import sys\nword = input()\nassert word != 'crash'\nprint(word)"
# Outputs are "ok", "no", or the name of a feedback file and what to write to it.
CHECKER = """import sys
words = input().split()
for name, value in zip(words[::2], words[1::2]):
    open(sys.argv[3] + name + ".txt", "w").write(value)
sys.exit(43 if words[-1] == "no" else 42)"""


def cases(**groups):
    files = dict.fromkeys(data("secret/1"))
    for group, words in groups.items():
        folder = group if group in ("sample", "secret") else f"secret/{group}"
        for number, word in enumerate(words, 1):
            files |= data(f"{folder}/{number}", text=word + "\n")
    return files


def settings(name, **groups):
    folders = {"root": "", "secret": "secret/"}
    return {
        f"data/{folders.get(key, f'secret/{key}/')}{name}": text for key, text in groups.items()
    }


def scored(judge, tests, **groups):
    files = tests | settings("test_group.yaml", **groups) | {"output_validator/check.py": CHECKER}
    return package(judge, files, "type: scoring")


def graded(judge, tests, yaml="", **groups):
    files = tests | settings("testdata.yaml", **groups) | {"output_validators/check.py": CHECKER}
    return legacy(judge, files, f"type: scoring\nvalidation: custom score\n{yaml}")


def play(judge, problem):
    """The verdict, which neither more workers nor running every test may change."""
    source = judge.file("player.py", PLAYER)
    verdict = judge.run(problem, source, "-j", 1)
    thorough = judge.run(problem, source, "-j", 3, "--all-tests")
    for field in ("verdict", "score", "max_score", "message"):
        assert thorough[field] == verdict[field]
    assert "SKIP" not in verdicts(thorough)
    return verdict


def groups_of(verdict):
    return {g["name"]: (g["verdict"], g["score"], g["max_score"]) for g in verdict["groups"]}


def test_each_aggregation_and_dependencies(judge):
    tests = cases(
        a=["ok", "no", "ok"],
        b=["score_multiplier 0.5", "score 15"],
        c=["score_multiplier 0.5", "no", "score 1.5"],
        d=["ok"],
    )
    rules = {
        "a": "max_score: 10",
        "b": "max_score: 20\nscore_aggregation: min",
        "c": "max_score: 30\nscore_aggregation: sum",
        "d": "max_score: 40\nrequire_pass: secret/a",
    }
    verdict = play(judge, scored(judge, tests, **rules))
    assert groups_of(verdict) == {
        "secret": ("WA", 16.5, 100),
        "secret/a": ("WA", 0, 10),
        "secret/b": ("AC", 10, 20),
        "secret/c": ("WA", 6.5, 30),
        "secret/d": ("SKIP", 0, 40),
    }
    assert verdicts(verdict) == "AC WA SKIP AC AC AC WA AC SKIP".split()


@pytest.mark.parametrize(
    "word, phrase",
    [
        ("score -1", "negative"),
        ("score nan", "'nan'"),
        ("score_multiplier 1.5", "0 to 1"),
        ("score 1 score_multiplier 1", "both"),
        ("score 1 no", "rejected"),
    ],
)
def test_a_score_that_breaks_the_rules_is_je(judge, word, phrase):
    verdict = play(judge, scored(judge, cases(secret=[word])))
    expect(verdict, "JE", phrase)
    assert verdict["score"] is None


def test_a_rejected_legacy_group_earns_nothing_toward_an_accepted_result(judge):
    rules = {"secret": "on_reject: continue\ngrader_flags: accept_if_any_accepted"}
    rules |= {"a": "grader_flags: sum", "b": "grader_flags: sum"}
    verdict = play(judge, graded(judge, cases(a=["ok", "no"], b=["score 5"]), **rules))
    assert (verdict["verdict"], verdict["score"]) == ("AC", 5)


@pytest.mark.parametrize(
    "grader, wanted, phrase",
    [
        ("import sys; print('AC', len(sys.stdin.read().split()) * int(sys.argv[1]))", "AC", ""),
        ("print('MAYBE 1')", "JE", "MAYBE"),
        ("1 / 0", "JE", "the grader ended"),
        ("import time; time.sleep(60)", "JE", "wall time"),
        ("(", "JE", "does not compile"),
    ],
)
def test_a_custom_grader_decides_or_is_je(judge, grader, wanted, phrase):
    tests = cases(secret=["no", "ok"]) | {"graders/grader.py": grader}
    rules = "grading: custom\ngrader_flags: '10'\non_reject: continue"
    problem = graded(judge, tests, "limits: {validation_time: 0.5}", secret=rules)
    verdict = judge.run(problem, judge.file("player.py", PLAYER))
    expect(verdict, wanted, phrase)
    assert verdict["score"] == (40 if wanted == "AC" else None)
