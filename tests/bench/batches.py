"""The measurements of `judge batch`."""

import json
import os
import select
import subprocess
import time
from pathlib import Path

from rig import Rig, Word, ms, report

ADD = "a, b = map(int, input().split())\nprint(a + b)\n"


def manifest(rig: Rig, count: int, tests: int = 1) -> Path:
    """No two sources are the same, so that no cache can help."""
    cases = [{"input": f"{n} 1\n", "output": f"{n + 1}\n"} for n in range(tests)]
    entries = (
        {"id": n, "language": "python3", "source": f"{ADD}# {n}\n", "tests": cases}
        for n in range(count)
    )
    return rig.write(f"batch-{count}.jsonl", "".join(json.dumps(entry) + "\n" for entry in entries))


def run_batch(rig: Rig, submissions: Path, jobs: int, *options: Word) -> tuple[float, int]:
    """The seconds that a batch takes, and the judge's peak memory in KiB."""
    out = rig.folder / "results.jsonl"
    out.unlink(missing_ok=True)
    words = (rig.judge, "batch", submissions, "--out", out, "-j", jobs, *options)
    command = [str(word) for word in words]
    started, peak_kib = time.perf_counter(), 0
    with subprocess.Popen(
        command, env=rig.environment, cwd=rig.folder, stdout=subprocess.DEVNULL
    ) as judge:
        ended = os.pidfd_open(judge.pid)
        while not select.select([ended], [], [], 0.25)[0]:
            status = Path(f"/proc/{judge.pid}/status").read_text()
            peak_kib = max(peak_kib, int((status.partition("VmHWM:")[2] or "0").split()[0]))
        seconds = time.perf_counter() - started
        os.close(ended)
    if judge.returncode != 0 or '"verdict":"WA"' in out.read_text():
        raise SystemExit("the batch did not pass")
    return seconds, peak_kib


def batch_cost(rig: Rig) -> None:
    count = 200
    submissions, script = manifest(rig, count), rig.write("add.py", ADD)
    text = rig.write("add.in", "1 1\n")
    bare, one, two = rig.medians(
        lambda: rig.seconds("/usr/bin/python3", script, count=count, stdin=text),
        lambda: run_batch(rig, submissions, 1)[0] / count,
        lambda: run_batch(rig, submissions, 2)[0] / count,
        rounds=5,
    )
    measure = "A one-test Python submission, against bare Python"
    report(measure, f"{one / bare:.2f}x", "<= 1.5x", f"{ms(one)} against {ms(bare)}")
    report("  -j 2 against -j 1", f"{one / two:.2f}x faster", ">= 1.8x faster", ms(two))


def batch_scaling(rig: Rig) -> None:
    (short, small), (long, large) = (run_batch(rig, manifest(rig, n), 2) for n in (2000, 20000))
    detail = f"{ms(long)} against {ms(short)}"
    report("20,000 submissions, against 2,000", f"{long / short:.1f}x", "10x", detail)
    figure, detail = f"{(large - small) * 1024 / 18000:.0f} bytes", f"{large} against {small} KiB"
    report("  memory for one more", figure, "flat", detail)
