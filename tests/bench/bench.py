"""The measurements of scripts/bench. Each compares the judge with a baseline in the same run."""

import argparse
import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from batches import batch_cost, batch_scaling
from contests import contests
from data_sets import function_calls, human_eval, sample_scaling
from explaining import dialogue, large_report
from library_checker import library_checker
from near_limit import near_limit, pinning
from rig import Rig, Word, ms, report
from serving import kills, redelivery, remote_workers, service
from sites import long_history, waited_run, waiting_clients
from starting import ADD, java, overhead, sums, warm_start
from strength import mutants

SPIN = """#include <stdio.h>
#include <time.h>
int main() {
    while (clock() < CLOCKS_PER_SEC / 2) for (volatile int i = 0; i < 10000; ++i);
    fprintf(stderr, "%f", clock() * 1000.0 / CLOCKS_PER_SEC);
    puts("done");
}"""
WORK = "int main() { for (volatile long i = 0; i < 400000000; ++i); }"
FLOOD = """#include <stdio.h>
int main() { for (int i = 0; i < 1000000; ++i) printf("%999s\\n", ""); puts("7"); }"""


def against_wc(rig: Rig, measure: str, target: str, files: list[Path], *check: str | Path) -> None:
    ours, theirs = rig.medians(
        lambda: rig.seconds(rig.judge, "check", "-q", *check, count=3),
        lambda: rig.seconds("/usr/bin/wc", "-w", *files),
    )
    report(measure, f"{ours / theirs:.2f}x", target, f"{ms(ours)} against {ms(theirs)}")


def checking(rig: Rig) -> None:
    signs = list(range(1, 1001**2 + 1))
    random.Random(1).shuffle(signs)
    stops = "".join(f"{n // 1001 + 1} {n % 1001 + 1} {sign}\n" for n, sign in enumerate(signs))
    text = f"{len(signs)}\n{stops}"
    tests = rig.tests("city", [("1000\n" + ("1 " * 999 + "1\n") * 1000, text)])
    city, answer = tests / "0.in", tests / "0.ans"
    spaced = rig.write("spaced.out", text.replace("\n", " \n"))
    files = [answer, spaced]
    against_wc(rig, "Default comparison, against wc -w", "<= 0.3x", files, tests, city, spaced)
    against_wc(rig, "Checking busstops, against wc -w", "<= 0.5x", files, "busstops", city, spaced)


def compiling(rig: Rig) -> None:
    one, serial = sums(rig, 1), itertools.count()

    def fresh() -> Path:
        text = ADD.replace("iostream", "bits/stdc++.h")
        return rig.write("new.cpp", f"{text}// {next(serial)}\n")

    rig.verdict(one, fresh())
    ours, plain = rig.medians(
        lambda: rig.seconds(rig.judge, "run", "-q", one, fresh()),
        lambda: rig.seconds("/usr/bin/g++", "-O2", fresh(), "-o", "plain"),
        rounds=5,
    )
    measure, detail = (
        "A new bits/stdc++.h source, against g++ -O2",
        f"{ms(ours)} against {ms(plain)}",
    )
    report(measure, f"{plain / ours:.2f}x faster", ">= 3x faster", detail)


def parallel(rig: Rig) -> None:
    tests, source = rig.tests("work", ((f"{n}", "") for n in range(8))), rig.write("work.c", WORK)
    one, two = rig.medians(
        lambda: rig.seconds(rig.judge, "run", tests, source, "-j", 1),
        lambda: rig.seconds(rig.judge, "run", tests, source, "-j", 2),
        rounds=5,
    )
    detail = f"{ms(two)} against {ms(one)}"
    report(
        "CPU-bound tests, -j 2 against -j 1", f"{one / two:.2f}x faster", ">= 1.8x faster", detail
    )


def scaling(rig: Rig) -> None:
    source, few, many = rig.write("add.cpp", ADD), sums(rig, 1000), sums(rig, 10000)
    short, long = rig.medians(
        lambda: rig.seconds(rig.judge, "run", few, source, "-j", 1),
        lambda: rig.seconds(rig.judge, "run", many, source, "-j", 1),
        rounds=3,
    )
    detail = f"{ms(long)} against {ms(short)}"
    report("10,000 tests, against 1,000", f"{long / short:.1f}x", "10x", detail)


def verifying(rig: Rig) -> None:
    problem = rig.tests(
        "five/data/secret", ((f"{n} 1\n", f"{n + 1}\n") for n in range(200))
    ).parents[1]
    rig.write(
        "five/problem.yaml",
        "problem_format_version: 2025-09\nname: Sums\nlimits: {time_limit: 1}\n",
    )
    for number in range(5):
        rig.write(f"five/submissions/accepted/add{number}.cpp", ADD)
    verify: list[Word] = [rig.judge, "verify", problem, "--json", "-j", 1]
    first = rig.seconds(*verify)
    binary = next(rig.folder.glob("cache/*/entries/program-*/add0.cpp")).with_name("program")
    bare, fresh, again = rig.medians(
        lambda: rig.seconds(binary, count=300, stdin=problem / "data/secret/0.in"),
        lambda: rig.seconds(*verify, "--no-cache"),
        lambda: rig.seconds(*verify, count=5),
    )
    each = fresh / 1000
    detail = f"{ms(each)} against {ms(bare)}"
    report("A run in verify, against posix_spawn", f"{each / bare:.2f}x", "<= 2.5x", detail)
    detail = f"{ms(again)} against {ms(fresh)}, or {ms(first)} with compiling"
    report("  an unchanged re-run", f"{fresh / again:.0f}x faster", ">= 20x faster", detail)


def heap(rig: Rig) -> None:
    tests, source = rig.tests("flood", [("", "7\n")]), rig.write("flood.c", FLOOD)
    limits = ["--output-limit", "1024", "--time-limit", "60"]
    command = [str(rig.judge), "run", str(tests), str(source), *limits]
    peak_kib = 0
    with subprocess.Popen(command, env=rig.environment, stdout=subprocess.DEVNULL) as judge:
        while judge.poll() is None:
            status = Path(f"/proc/{judge.pid}/status").read_text()
            peak_kib = max(peak_kib, int((status.partition("RssAnon:")[2] or "0").split()[0]))
            time.sleep(0.002)
    if judge.returncode != 0:
        raise SystemExit("the 1 GB output was not accepted")
    figure = f"{peak_kib / 1024:.1f} MiB"
    report("The judge's heap with 1 GB of output", figure, "< 64 MiB", "RssAnon, every 2 ms")


def accuracy(rig: Rig) -> None:
    # The answer is wrong on purpose: a failed test carries its stderr, which holds the own clock.
    tests, source = rig.tests("spin", ((f"{n}", "") for n in range(7))), rig.write("spin.c", SPIN)
    results = rig.verdict(tests, source, "--all-tests", "-j", 1)["tests"]
    errors = [abs(test["time_ms"] - float(test["excerpts"]["stderr"])) for test in results]
    figure, detail = f"{statistics.median(errors):.2f} ms", f"at worst {max(errors):.2f} ms"
    report("CPU time of a 0.5 s program, off its own clock by", figure, "<= 15 ms", detail)


def full_path(text: str) -> Path:
    return Path(text).resolve()


def main() -> None:
    everything = (
        overhead,
        warm_start,
        java,
        near_limit,
        pinning,
        checking,
        compiling,
        parallel,
        scaling,
        verifying,
        batch_cost,
        batch_scaling,
        function_calls,
        sample_scaling,
        human_eval,
        service,
        remote_workers,
        redelivery,
        kills,
        waited_run,
        waiting_clients,
        long_history,
        heap,
        accuracy,
        dialogue,
        large_report,
        mutants,
        library_checker,
        contests,
    )
    measures = {measure.__name__: measure for measure in everything}
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--only", action="append", choices=measures)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--against", type=full_path, help="another build of judge, to compare with")
    parser.add_argument("--library-checker", type=full_path, help="a checkout of its problems")
    parser.add_argument("--human-eval", type=full_path, help="a checkout of openai/human-eval")
    parser.add_argument("--bapctools", type=full_path, help="a checkout of BAPCtools")
    parser.add_argument(
        "--bapctools-python",
        type=lambda text: Path(text).absolute(),  # A virtual environment's is a link.
        default=sys.executable,
        help="a Python that has its dependencies",
    )
    parser.add_argument(
        "--contest-problem", type=full_path, action="append", default=[], help="an ICPC package"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
        rig = Rig(options, Path(folder))
        report("Measure", "Figure", "Target", "Medians")
        for name in options.only or measures:
            measures[name](rig)


if __name__ == "__main__":
    main()
