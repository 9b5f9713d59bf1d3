"""Verifying a real contest's problems from cold, beside `bt run` of BAPCtools."""

import os
import shutil
from pathlib import Path

from rig import Cost, Rig, Word, median_costs, report


def from_cold(rig: Rig, problem: Path, *command: Word) -> Cost:
    """In a copy, since BAPCtools writes into the problem, and with no cache or earlier builds."""
    copy, scratch = rig.folder / "contest" / problem.name, rig.folder / "scratch"
    for folder in (copy.parent, scratch, rig.folder / "cache"):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(problem, copy)
    scratch.mkdir()
    in_copy: list[Word] = ["/usr/bin/env", "-C", copy, f"TMPDIR={scratch}", f"HOME={scratch}"]
    # A limit that was set for another machine may not suit this one, so a solver may be at fault.
    return rig.cost(*in_copy, *command, may_fail_on="time_limit_exceeded/")


def compare(measure: str, target: str, ours: Cost, theirs: Cost) -> None:
    report(measure, f"{ours.wall / theirs.wall:.2f}x", target, ours.against(theirs))


def contests(rig: Rig) -> None:
    if not rig.bapctools or not rig.contest_problems:
        report("BAPCtools", "skipped", "", "name --bapctools and each --contest-problem")
        return
    cores = len(os.sched_getaffinity(0))
    # BAPCtools runs Python on PyPy. Neither tool generates tests, as the problems come with theirs.
    theirs: list[Word] = [rig.bapctools_python, rig.bapctools / "bin/tools.py", "run"]
    theirs += ["--no-generate", "--no-bar", "--jobs", cores]
    ours: list[Word] = [rig.judge, "verify", ".", "--use", "python3=pypy3", "-j", cores]
    for problem in rig.contest_problems:
        peer, quick, full = median_costs(
            [from_cold(rig, problem, *command) for command in (theirs, [*ours, "--quick"], ours)]
            for _ in range(min(rig.rounds, 3))
        )
        compare(f"{problem.name}, --quick against bt run", "<= 1x", quick, peer)
        compare("  without --quick", "", full, peer)
