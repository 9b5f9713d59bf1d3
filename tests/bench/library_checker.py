"""Generating and verifying Library Checker's problems, beside that repository's own script."""

import resource
import shutil
import sys
from pathlib import Path

from rig import Cost, Rig, Word, median_costs, report

PROBLEMS = (
    "sample/aplusb",
    "data_structure/unionfind",
    "graph/assignment",
    "enumerative_combinatorics/montmort_number_mod",
    "string/enumerate_palindromes",
)


def one_round(rig: Rig, checkout: Path, name: str) -> list[Cost]:
    """Theirs and ours from cold, then both again. Their script writes into the problem."""
    copy = rig.folder / "checkout"
    for folder in (copy, rig.folder / "cache"):
        shutil.rmtree(folder, ignore_errors=True)
    for part in ("common", name):
        ignored = shutil.ignore_patterns("in", "out")
        shutil.copytree(checkout / part, copy / part, ignore=ignored)
    for script in checkout.glob("*.py"):
        shutil.copy(script, copy)
    theirs: list[Word] = [sys.executable, copy / "generate.py", "--test", copy / name / "info.toml"]
    ours: list[Word] = [rig.judge, "verify", checkout / name]
    return [rig.cost(*command) for command in (theirs, ours, theirs, ours)]


def compare(measure: str, target: str, theirs: Cost, ours: Cost) -> None:
    report(measure, f"{theirs.wall / ours.wall:.2f}x faster", target, ours.against(theirs))


def library_checker(rig: Rig) -> None:
    if not rig.library_checker:
        report("Library Checker", "skipped", "", "name a checkout with --library-checker")
        return
    # Their programs expect a deep stack, as that repository's README says.
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(resource.RLIMIT_STACK, (most, most))
    for name in PROBLEMS:
        costs = median_costs(
            one_round(rig, rig.library_checker, name) for _ in range(min(rig.rounds, 3))
        )
        compare(f"{Path(name).name}, against generate.py --test", ">= 1x faster", *costs[:2])
        compare("  again, unchanged", ">= 10x faster", *costs[2:])
