"""What it costs to show why: recording dialogues, and a large report with sources."""

import json
import random
import sys
import time
from pathlib import Path

from rig import Rig, Word, ms, report

EXCHANGES = 20_000
INTERACTOR = f"""#include <stdio.h>
int main() {{
    for (int n = 0, reply; n < {EXCHANGES}; ++n) {{
        printf("%d\\n", n), fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != n) return 43;
    }}
    return 42;
}}"""
PARROT = """#include <stdio.h>
int main() { for (int n; scanf("%d", &n) == 1;) printf("%d\\n", n), fflush(stdout); }"""


def dialogue(rig: Rig) -> None:
    problem = rig.tests("talk/data/secret", [("", "")]).parents[1]
    manifest = "problem_format_version: 2025-09\nname: Talk\ntype: interactive\n"
    rig.write("talk/problem.yaml", manifest + "limits: {time_limit: 10}\n")
    rig.write("talk/output_validator/interactor.c", INTERACTOR)
    run: list[Word] = ["run", problem, rig.write("parrot.c", PARROT), "-q"]
    timers = [
        lambda: rig.seconds(rig.judge, *run),
        lambda: rig.seconds(rig.judge, *run, "--show-output"),
    ]
    if rig.other_judge:
        timers.append(lambda: rig.seconds(str(rig.other_judge), *run))
    passing, shown, *other = rig.medians(*timers)
    detail = f"{ms(shown)} against {ms(passing)}, for {EXCHANGES} exchanges"
    report(
        "An interactive test with its dialogue, against without",
        f"{shown / passing:.2f}x",
        "",
        detail,
    )
    for seconds in other:
        detail = f"{ms(passing)} against {ms(seconds)}"
        report("  without, against --against", f"{passing / seconds:.2f}x", "<= 1.05x", detail)


def large_results(rig: Rig, count: int) -> Path:
    """Each has 30 tests and a source of its own, of 2 KiB. Half of them fail their last test."""
    numbers = " ".join(map(str, range(1000))) + "\n"
    tests = rig.tests("thirty", [("1\n", "1\n")] * 29 + [(numbers, numbers)])
    verdicts = [
        rig.verdict(tests, rig.write("a.py", text)) for text in ("print(input())", "print(1)")
    ]
    chance = random.Random(1)
    lines = []
    for number in range(count):
        verdict = verdicts[number % 2]
        for test in verdict["tests"]:
            test["time_ms"] = chance.randrange(10_000) / 10
            if "excerpts" in test:
                test["excerpts"]["output"] = chance.randbytes(256).hex(" ")
        source = "".join(f"    if a < b: c = '{chance.randbytes(6).hex()}'\n" for _ in range(62))
        label = {"id": f"s{number}", "author": f"a{number // 10}", "problem": f"p{number % 10}"}
        lines.append(json.dumps(verdict | label | {"sources": {"a.py": source}}) + "\n")
    return rig.write("large.jsonl", "".join(lines))


def large_report(rig: Rig) -> None:
    sys.path.append(str(Path(__file__).parents[1] / "e2e"))
    browser = __import__("browser").Browser()
    pages = [rig.folder / "small.html", rig.folder / "large.html"]
    for page, count in zip(pages, (10, 10_000), strict=True):
        writing = rig.seconds(rig.judge, "report", large_results(rig, count), "--out", page)

    def opening(page: Path) -> float:
        browser.driver.get("about:blank")
        started = time.perf_counter()
        browser.driver.get(page.as_uri())
        browser.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        return time.perf_counter() - started

    try:
        small, large = rig.medians(lambda: opening(pages[0]), lambda: opening(pages[1]))
        left_out = browser.texts(".omissions") or ["nothing left out"]
    finally:
        browser.driver.quit()
    size = f"{pages[1].stat().st_size / 2**20:.0f} MiB, written in {ms(writing)}; {left_out[0]}"
    detail = f"{large / small:.1f}x a report of 10, {ms(small)}; {size}"
    report("Opening a report of 10,000 submissions", ms(large), "<= 2 s", detail)
