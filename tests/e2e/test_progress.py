"""The line of progress that long commands keep on a terminal."""

import contextlib
import json
import os
import pty
import re

import pytest
from audits import sound
from packages import ECHO, data

# Sleeping sets a least length for each stage, however fast the host.
DAWDLE = "import time; time.sleep(0.3)\n"
CLEAR = "\r\x1b[K"


def slow_problem(judge, **options):
    recipes = "".join(f"  secret/g{n}: {{generator: g.py, args: [1{n}]}}\n" for n in range(3))
    files = {
        "submissions/accepted/echo.py": DAWDLE + ECHO,
        "generators/g.py": DAWDLE + "import sys; print(sys.argv[1])",
        "generators/judge.yaml": f"version: 1\nsolver: accepted/echo.py\ntests:\n{recipes}"
        "stress:\n- {generator: g.py, args: [{seed}]}\n",
    }
    return sound(judge, files, **options)


def on_a_terminal(judge, *arguments):
    """Gives the JSON that was printed, and what stderr showed."""
    ours, theirs = pty.openpty()
    shown = b""
    with judge.start(*arguments, "--json", "-j", 1, stderr=theirs) as process:
        os.close(theirs)
        with contextlib.suppress(OSError):  # How a terminal ends.
            while part := os.read(ours, 65536):
                shown += part
        output = process.communicate()[0]
    os.close(ours)
    return json.loads(output), shown.decode()


@pytest.mark.parametrize(
    ("command", "stage"),
    [
        ("run {problem} {source}", r"running tests \d/7"),
        ("generate {problem}", r"generating tests \d/3"),
        ("verify {problem}", r"running solvers \d/7"),
        ("verify {problem} --quick", r"building and running solvers \d+/\d+"),
        ("stress {problem} {source} --runs 3", r"trying inputs \d/3"),
        ("stress {problem} {source} --seconds 1", r"trying inputs \d+"),
        ("harden {problem} --seconds 1", r"running solvers \d/7"),
    ],
)
def test_a_long_command_shows_its_stage_and_the_time_left(judge, command, stage):
    names = {"problem": slow_problem(judge), "source": judge.file("a.py", DAWDLE + ECHO)}
    _, shown = on_a_terminal(judge, *(word.format(**names) for word in command.split()))
    assert re.search(rf"{stage}  \d+:\d\d left\r", shown)
    assert "left" not in shown.rpartition(CLEAR)[2]


def test_a_log_line_clears_the_progress_first(judge):
    _, shown = on_a_terminal(judge, "generate", slow_problem(judge))
    assert re.search(rf"generating tests [^\r]*\r{re.escape(CLEAR)}judge: ", shown)
    assert not re.search(r"generating tests [^\r]*\rjudge: ", shown)


def test_several_problems_give_an_estimate_for_all(judge):
    files = {"submissions/accepted/echo.py": DAWDLE + ECHO} | data("secret/4", text="4\n")
    paths = [sound(judge, files, name=name + judge.folder.name[-6:].strip("_")) for name in "ab"]
    _, shown = on_a_terminal(judge, "verify", *paths, "--no-cache")
    assert re.search(r"problem 2/2: running solvers .* left, about \d+:\d\d in all\r", shown)


def test_nothing_is_shown_with_q_or_off_a_terminal(judge):
    path = sound(judge, {"submissions/accepted/echo.py": DAWDLE + ECHO})
    assert on_a_terminal(judge, "verify", path, "-q")[1] == ""
    assert judge.call("verify", path, "--no-cache")[2] == ""
