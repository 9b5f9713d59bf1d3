"""What one more trivial test costs, against starting its program with no judge."""

import itertools
import os
from collections.abc import Callable
from pathlib import Path

from batches import ADD as ADD_IN_PYTHON
from batches import manifest, run_batch
from rig import Rig, Word, ms, report

ADD = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b; }\n"
ADD_IN_JAVA = """import java.util.*;
public class Main { public static void main(String[] words) {
    Scanner in = new Scanner(System.in);
    System.out.println(in.nextInt() + in.nextInt());
} }"""
MORE_TESTS = 500


def sums(rig: Rig, count: int) -> Path:
    return rig.tests(f"sums-{count}", ((f"{n} 1\n", f"{n + 1}\n") for n in range(count)))


def one_more_test(rig: Rig, *arguments: Word, on_one_core: bool = False) -> Callable[[], float]:
    one, many = sums(rig, 1), sums(rig, MORE_TESTS + 1)
    pinned: list[Word] = ["/usr/bin/taskset", "-c", min(os.sched_getaffinity(0))]

    def seconds(tests: Path, count: int) -> float:
        command: list[Word] = [rig.judge, "run", tests, *arguments, "-j", 1]
        return rig.seconds(*(pinned if on_one_core else []), *command, count=count)

    return lambda: (seconds(many, 1) - seconds(one, 5)) / MORE_TESTS


def compare(measure: str, ours: float, baseline: float, target: str = "") -> None:
    report(measure, f"{ours / baseline:.2f}x", target, f"{ms(ours)} against {ms(baseline)}")


def overhead(rig: Rig) -> None:
    source, one = rig.write("add.cpp", ADD), sums(rig, 1)
    isolation = rig.verdict(one, source)["isolation"]
    binary = next(rig.folder.glob("cache/*/entries/program-*/add.cpp")).with_name("program")
    rig.output("/usr/bin/g++", "-O2", source, "-o", "plain")
    bubblewrap = ["/usr/bin/bwrap", "--unshare-all", "--ro-bind", "/", "/", "--"]
    plain, same, wrapped, whole, each, crowded = rig.medians(
        lambda: rig.seconds(rig.folder / "plain", count=300, stdin=one / "0.in"),
        lambda: rig.seconds(binary, count=300, stdin=one / "0.in"),
        lambda: rig.seconds(*bubblewrap, binary, count=50, stdin=one / "0.in"),
        lambda: rig.seconds(rig.judge, "run", one, source, "-j", 1, count=20),
        one_more_test(rig, source),
        one_more_test(rig, source, on_one_core=True),
    )
    print(f"({isolation['sandbox']}, {isolation['resources']})")
    compare("One more C++ test, against spawning a plain build", each, plain, "<= 0.95x")
    compare("  against spawning the very binary", each, same, "<= 1.5x")
    compare("  with no spare core, against the plain build", crowded, plain)
    report("  against bubblewrap", f"{wrapped / each:.2f}x faster", ">= 2.5x faster", ms(wrapped))
    report("A whole one-test run", f"{whole / plain:.1f} spawns", "<= 25 spawns", ms(whole))


def warm_start(rig: Rig) -> None:
    script, text = rig.write("add.py", ADD_IN_PYTHON), rig.write("add.in", "1 1\n")
    submissions = manifest(rig, MORE_TESTS)
    bare, each, crowded, in_batch = rig.medians(
        lambda: rig.seconds("/usr/bin/python3", script, count=100, stdin=text),
        one_more_test(rig, script, "--warm-start"),
        one_more_test(rig, script, "--warm-start", on_one_core=True),
        lambda: run_batch(rig, submissions, 1, "--warm-start")[0] / MORE_TESTS,
    )
    compare("One more warm Python test, against bare Python", each, bare, "<= 0.3x")
    compare("  with no spare core", crowded, bare)
    compare("A warm one-test submission in a batch", in_batch, bare, "<= 0.35x")


def java(rig: Rig) -> None:
    one, serial = sums(rig, 1), itertools.count()

    def grade_new_source(judge: Path) -> Callable[[], float]:
        def seconds() -> float:
            source = rig.write("Main.java", f"{ADD_IN_JAVA}// {next(serial)}\n")
            return rig.seconds(judge, "run", "-q", one, source)

        seconds()  # The second source makes the archive, in the turn that warms up.
        return seconds

    if not rig.other_judge:
        return report("A new Java source", "skipped", "", "needs --against")
    ours, theirs = rig.medians(grade_new_source(rig.judge), grade_new_source(rig.other_judge))
    compare("A new Java source, against --against", ours, theirs, "<= 0.8x")
