"""Interactive and multi-pass problems.

Both sides are programs/talker.cpp. Their scripts: w writes a word and u leaves one unflushed;
r reads one, d all, and l slowly; f floods; c closes stdout; n naps and z sleeps; b computes for 2 s
and s spins; k aborts and m runs out of memory; A accepts and W rejects. a answers every word
after computing a little; L writes a line of 256 MiB and g reads a whole line. The other capitals
are ways never to end: see STALLS.
"""

import os

import pytest
from harness import MIB, PROGRAMS, expect, verdicts
from hosts import busy_core
from packages import data, echo, legacy, package

TALKER = {"output_validator/talker.cpp": (PROGRAMS / "talker.cpp").read_text()}
STALLS = {
    "sigstop": "S",
    "sigtstp": "T",
    "stopped-child": "C",
    "vfork": "V",
    "zombie-leader": "Z",
    "short-naps": "N",
    "trickle": "D",
}


def talk(judge, interactor, submission, repeats=1, limits="", seconds=0.3):
    files = TALKER | dict.fromkeys(data("secret/1"))
    files |= data(*(f"secret/t{n}" for n in range(repeats)), text=interactor)
    files["data/secret/test_group.yaml"] = f"args: [{submission}]"
    problem = package(judge, files, "type: interactive", limits)
    return judge.run(problem, judge.program("talker.cpp"), "--all-tests", "--time-limit", seconds)


@pytest.mark.parametrize(
    "interactor, submission, wanted",
    [
        ("wrdA", "rw", "AC"),
        ("wcrA", "dw", "AC"),  # The submission reads to the end before it answers.
        ("rW", "wdk", "WA"),  # It crashes on the end of input that follows a rejection,
        ("rW", "wds", "WA"),  # or spins on it,
        ("rwW", "wrk", "WA"),  # or crashes on the reply that announces it,
        ("rW", "wk", "WA"),  # or crashes just after writing the wrong thing.
        ("rW", "wdm", "WA"),
        ("wrA", "k", "RTE"),
        ("rrA", "wk", "RTE"),
        ("rA", "wk", "RTE"),
        ("rrA", "w", "WA"),
    ],
)
def test_the_first_cause_decides_on_every_one_of_200_repeats(judge, interactor, submission, wanted):
    assert verdicts(talk(judge, interactor, submission, 200)) == [wanted] * 200


@pytest.mark.parametrize(
    "interactor, submission, wanted",
    [("wrdA", "rw", "AC"), ("nwrA", "k", "RTE"), ("rcnW", "wdk", "WA"), ("nrW", "wk", "WA")],
)
def test_a_slow_interactor_changes_nothing_on_any_host(confined, interactor, submission, wanted):
    assert verdicts(talk(confined, interactor, submission, 10)) == [wanted] * 10


def test_never_flushing_is_tle_with_a_hint(confined):
    expect(talk(confined, "rwA", "ur"), "TLE", "wall time limit of 1.6 s", "flush")


@pytest.mark.parametrize("stall", STALLS)
def test_a_blocked_submission_is_tle_at_its_own_wall_limit(confined, stall):
    expect(talk(confined, "dA", STALLS[stall]), "TLE", "wall time limit of 1.6 s")


@pytest.mark.parametrize("stall", ["sigstop", "vfork", "zombie-leader"])
def test_so_is_one_without_an_interactor(confined, stall):
    problem = package(confined, {"data/secret/test_group.yaml": f"args: [{STALLS[stall]}]"})
    verdict = confined.run(problem, confined.program("talker.cpp"), "--time-limit", 0.3)
    expect(verdict, "TLE", "wall time limit of 1.6 s")


@pytest.mark.parametrize("stall", ["S", "V", "D", "B"])
def test_so_is_one_that_was_accepted(judge, stall):
    verdict = talk(judge, "rA", "w" + stall)
    expect(verdict, "TLE")
    # The sandbox's own wall limit, which would also give TLE, is over two minutes.
    assert verdict["tests"][0]["wall_ms"] < 120_000


def test_a_stopped_submission_is_not_waiting_for_a_busy_interactor(judge):
    expect(talk(judge, "s", "S"), "TLE", "wall time limit of 1.6 s")


def test_trickling_to_a_slow_interactor_is_tle(judge):
    expect(talk(judge, "lA", "D"), "TLE", "wall time limit of 1.6 s")


def test_keeping_the_interactor_busy_is_tle(confined):
    expect(talk(confined, "aA", "Q", limits="validation_time: 1"), "TLE", "interactor busy")


@pytest.mark.parametrize("ending, wanted", [("A", "JE"), ("W", "WA")])
def test_an_interactor_past_its_time_limit_may_only_reject(judge, ending, wanted):
    expect(talk(judge, "rb" + ending, "w", limits="validation_time: 1", seconds=5), wanted)


@pytest.mark.native
@pytest.mark.parametrize("kind", ["pass-fail", "interactive"])
def test_yielding_to_other_work_does_not_pass_for_a_busy_host(judge, kind):
    files = data("secret/1", text="dA") | {"data/secret/test_group.yaml": "args: [Y]"}
    problem = package(judge, files | (TALKER if kind == "interactive" else {}), f"type: {kind}")
    source = judge.program("talker.cpp")
    with busy_core(max(os.sched_getaffinity(0))) as on_that_core:
        expect(judge.run(problem, source, "--time-limit", 0.1, before=on_that_core), "TLE")


def test_a_line_that_exhausts_the_interactor_is_ole(confined):
    verdict = talk(confined, "gW", "L", limits="output: 1, validation_memory: 16", seconds=100)
    expect(verdict, "OLE", "output limit of 1 MiB")


@pytest.mark.parametrize(
    "size, code, wanted", [(MIB, 1, "JE"), (MIB + 1, 1, "OLE"), (4 * MIB, 42, "AC")]
)
def test_the_output_limit_holds_only_if_the_interactor_fails(judge, size, code, wanted):
    interactor = f"import sys; open(sys.argv[1]).read(); sys.stdin.read(); sys.exit({code})"
    files = {"output_validator/talk.py": interactor, **data("secret/1", text="1" * 2 * MIB)}
    problem = package(judge, files, "type: interactive", "output: 1")
    expect(judge.run(problem, judge.file("a.py", f"print(end='x' * {size})")), wanted)


def test_flooding_a_slow_interactor_is_tle(judge):
    expect(talk(judge, "lA", "f"), "TLE")


def test_an_interactors_own_work_is_not_the_submissions_time(judge):
    expect(talk(judge, "rbwA", "wr"), "AC")


@pytest.mark.parametrize("submission, wanted", [("ws", "TLE"), ("wz", "TLE"), ("wf", "OLE")])
def test_an_acceptance_does_not_excuse_what_follows(judge, submission, wanted):
    expect(talk(judge, "rA", submission, limits="output: 1"), wanted)


@pytest.mark.parametrize(
    "interactor, phrase",
    # On a busy host, one that spins reaches its wall limit before its CPU limit.
    [("rk", "SIGABRT"), ("r", "42"), ("rz", "hangs"), ("z", "hangs"), ("rs", "time limit")],
)
def test_a_broken_interactor_is_je(judge, interactor, phrase):
    expect(talk(judge, interactor, "wr", limits="validation_time: 2"), "JE", "interactor", phrase)


def test_legacy_interaction_can_score(judge):
    interactor = """import sys
print(7, flush=True)
open(sys.argv[3] + "score.txt", "w").write(input())
sys.exit(42)"""
    yaml = "type: scoring\nvalidation: custom interactive score"
    problem = legacy(judge, {"output_validators/talk.py": interactor}, yaml)
    assert judge.run(problem, judge.file("a.py", "print(int(input()) * 2)"))["score"] == 14
    test = problem / "data/secret/1.in"
    assert "interactive" in judge.refusal("check", problem, test, test)


# Counts down from its input, a pass for each number, and keeps a note of them.
COUNTDOWN = """import sys
given = int(open(sys.argv[1]).read())
if {interactive}: print(given, flush=True)
right = int(input()) == given
open(sys.argv[3] + "judgemessage.txt", "a").write(str(given))
if given > 1 and (right or {careless}): open(sys.argv[3] + "nextpass.in", "w").write(str(given - 1))
sys.exit(42 if right else 43)"""


def countdown(judge, kind="multi-pass", passes=3, careless=False):
    checker = COUNTDOWN.format(interactive="interactive" in kind, careless=careless)
    files = {"output_validator/check.py": checker, **data("secret/1", text="3\n")}
    return package(judge, files, f"type: [{kind}]", f"validation_passes: {passes}")


@pytest.mark.parametrize("kind", ["multi-pass", "multi-pass, interactive"])
def test_passes_share_feedback_and_nothing_else(confined, kind):
    problem = countdown(confined, kind)
    forgetful = "import os; open(os.environ['TMPDIR'] + '/seen', 'x'); print(input())"
    verdict = confined.run(problem, confined.file("a.py", forgetful))
    expect(verdict, "AC")
    assert verdict["tests"][0]["message"] == "321"
    expect(confined.run(problem, confined.file("a.py", "print(3)")), "WA", "pass 2: 32")


def test_stopping_in_a_later_pass_is_tle(judge):
    source = "import os\nif (n := input()) == '2': os.kill(os.getpid(), 19)\nprint(n)"
    verdict = judge.run(countdown(judge, "multi-pass, interactive"), judge.file("a.py", source))
    expect(verdict, "TLE", "pass 2", "wall time limit of 3 s")


def test_a_pass_too_many_is_je(judge):
    expect(judge.run(countdown(judge, passes=2), echo(judge)), "JE", "more than 2 passes")
    expect(judge.run(countdown(judge, "pass-fail"), echo(judge)), "JE", "not multi-pass")
    wrong = judge.file("a.py", "print(0)")
    expect(judge.run(countdown(judge, careless=True), wrong), "JE", "rejected")


def script_of(verdict):
    return [(turn["from"], turn["text"]) for turn in verdict["tests"][0]["excerpts"]["dialogue"]]


def counting(judge, submission, *options):
    """The interactor counts to 1000, and wants each number back."""
    interactor = (
        "for n in range(1000):\n print(n, flush=True)\n if input() != str(n): exit(43)\nexit(42)"
    )
    problem = package(judge, {"output_validator/i.py": interactor}, "type: interactive")
    return judge.run(problem, judge.file("a.py", submission), *options)


def test_a_failed_test_shows_both_ends_of_its_dialogue(confined):
    verdict = counting(confined, "for _ in range(1000): print(min(int(input()), 899), flush=True)")
    expect(verdict, "WA")
    script = script_of(verdict)
    assert script[:3] == [("interactor", "0\n"), ("submission", "0\n"), ("interactor", "1\n")]
    assert script[-2:] == [("interactor", "900\n"), ("submission", "899\n")]
    excerpts = verdict["tests"][0]["excerpts"]
    assert len(script) + sum(turn.get("skipped", 0) for turn in excerpts["dialogue"]) == 2 * 901
    assert excerpts["input"] == "1\n"


@pytest.mark.parametrize(
    "submission, wanted", [("input(); 1 / 0", "RTE"), ("input(); print(0); open(0).read()", "TLE")]
)
def test_a_crash_or_a_missing_flush_shows_what_was_sent(judge, submission, wanted):
    verdict = counting(judge, submission, "--time-limit", 0.3)
    expect(verdict, wanted)
    assert script_of(verdict) == [("interactor", "0\n")]
