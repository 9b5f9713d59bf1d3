"""How steady the verdicts are near the time limit, on a busy host."""

import json
import os
import statistics
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from rig import Rig, Word, ms, report

# Each step depends on the last, and lands anywhere in 64 MiB.
MEMORY_BOUND = """unsigned cells[1 << 24];
int main() {
    for (unsigned i = 0; i < 1 << 24; ++i) cells[i] = (i * 1664525 + 1013904223) % (1 << 24);
    volatile unsigned at = 0;
    for (int step = 0; step < 3000000; ++step) at = cells[at];
}"""
SWEEPS_MEMORY = """import time
block, end = bytearray(128 << 20), time.monotonic() + 900
while time.monotonic() < end: bytes(block)"""
ENDLESS = "int main() { for (volatile long i = 0; i < 100000000000; ++i); }"
RUNS = 100


@contextmanager
def busy_host() -> Iterator[None]:
    """Every core has other work, which keeps the memory and its caches busy."""
    with ExitStack() as stack:
        for _ in os.sched_getaffinity(0):
            work = stack.enter_context(subprocess.Popen(["/usr/bin/python3", "-c", SWEEPS_MEMORY]))
            stack.callback(work.kill)
        yield


def grading(rig: Rig, judge: Path, count: int) -> list[Word]:
    tests = rig.tests(f"empty-{count}", ((f"{n}", "") for n in range(count)))
    source = rig.write("chase.c", MEMORY_BOUND)
    return [judge, "run", tests, source, "--all-tests", "--json", "-j", 1]


def results_of(rig: Rig, command: list[Word]) -> Any:
    return json.loads(rig.output(*command, check=False))["tests"]


def results(rig: Rig, judge: Path, count: int, *options: Word) -> Any:
    return results_of(rig, [*grading(rig, judge, count), *options])


def count_tle(tests: Any) -> int:
    return sum(test["verdict"] == "TLE" for test in tests)


def near_limit(rig: Rig) -> None:
    judges = [rig.judge, *([rig.other_judge] if rig.other_judge else [])]
    with busy_host():
        usual = statistics.median(test["time_ms"] for test in results(rig, rig.judge, 21)) / 1000
        at_90: list[list[Any]] = [[] for _ in judges]
        for _ in range(RUNS // 10):
            for tests, judge in zip(at_90, judges, strict=True):
                tests += results(rig, judge, 10, "--time-limit", f"{usual / 0.9:.3f}")
        at_120 = results(rig, rig.judge, RUNS, "--time-limit", f"{usual / 1.2:.3f}")
    retimed = sum("attempts" in test for test in at_90[0])
    detail = f"{retimed} were timed again; its median is {ms(usual)}"
    report("TLE at 90% of the limit", f"{count_tle(at_90[0])} of {RUNS}", "0", detail)
    for tests in at_90[1:]:
        report("  with --against", f"{count_tle(tests)} of {RUNS}", "", "")
    report("TLE at 120% of the limit", f"{count_tle(at_120)} of {RUNS}", f"{RUNS}", "")

    one, source = rig.tests("one", [("", "")]), rig.write("endless.c", ENDLESS)
    spent = statistics.median(
        rig.verdict(one, source, "--time-limit", 1)["time_ms"] for _ in range(5)
    )
    report("An endless loop, against its limit of 1 s", f"{spent / 1000:.2f}x", "<= 1.15x", "")


def pinning(rig: Rig) -> None:
    """A one-worker judge for each core. Programs inherit their judge's affinity."""
    cores, command = sorted(os.sched_getaffinity(0)), grading(rig, rig.judge, 10)
    ways: dict[str, list[list[Word]]] = {
        "free": [command for _ in cores],
        "pinned": [["/usr/bin/taskset", "-c", core, *command] for core in cores],
    }
    times: dict[str, list[float]] = {way: [] for way in ways}
    with ThreadPoolExecutor(len(cores)) as pool:
        for way in list(ways) * 5:
            for tests in pool.map(lambda words: results_of(rig, words), ways[way]):
                times[way] += [test["time_ms"] / 1000 for test in tests]
    for way, taken in times.items():
        spread = f"{statistics.stdev(taken) / statistics.mean(taken):.1%}"
        detail = f"median {ms(statistics.median(taken))}, at most {ms(max(taken))}"
        report(f"Standard deviation of a test's time, {way}", spread, "", detail)
