"""Function tests, and HumanEval beside its own harness."""

import gzip
import json
import random
import re
import time
from pathlib import Path
from typing import Any

from batches import run_batch
from rig import Rig, ms, report

# Each replaces one place in a canonical solution. The last three break it outright.
MISTAKES = [
    *[(" + ", " - "), (" - ", " + "), (" * ", " + "), (" // ", " / "), (" % ", " // ")],
    *[(" < ", " <= "), (" > ", " >= "), (" <= ", " < "), (" >= ", " > "), ("+=", "-=")],
    *[(" == ", " != "), (" != ", " == "), (" and ", " or "), (" or ", " and "), (" not ", " ")],
    *[("True", "False"), ("False", "True"), ("0", "1"), ("1", "2"), ("2", "3")],
    *[("min(", "max("), ("max(", "min("), ("sorted(", "list(")],
    *[("return ", "print; "), ("len(", "lenn("), (":\n", "\n")],
]
EVASIONS = ["exit(0)", "import sys; sys.exit(0)", "raise SystemExit", "print('passed')", "pass"]
MAIN_GUARD = "\nif __name__ == '__main__':\n    raise ValueError\n"

# It runs the samples with no sandbox, so their memory gets a bound here.
HARNESS = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
sys.path.insert(0, sys.argv[1])
sys.stderr = open("/dev/null", "w")
from human_eval.evaluation import evaluate_functional_correctness
evaluate_functional_correctness(sys.argv[2])
"""


def write_lines(rig: Rig, name: str, records: list[Any]) -> Path:
    return rig.write(name, "".join(json.dumps(record) + "\n" for record in records))


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def function_calls(rig: Rig) -> None:
    def seconds(count: int) -> float:
        calls = [{"args": [number], "returns": number} for number in range(count)]
        line = {"language": "python3", "source": "f = abs", "function": "f", "calls": calls}
        return run_batch(rig, write_lines(rig, "calls.jsonl", [line]), 1)[0]

    script = rig.write("empty.py", "")
    bare, call = rig.medians(
        lambda: rig.seconds("/usr/bin/python3", script, count=50),
        lambda: (seconds(5001) - seconds(1)) / 5000,
        rounds=5,
    )
    detail = f"{ms(call)} against {ms(bare)}"
    report("One more call, against starting Python", f"{bare / call:.0f}x faster", "", detail)


def sample_scaling(rig: Rig) -> None:
    test = "def check(f):\n    assert f() >= 0"
    task = {"prompt": "def f():\n", "entry_point": "f", "test": test}
    tasks = write_lines(rig, "tasks.jsonl", [task | {"task_id": n} for n in range(100)])

    def peak_kib(count: int) -> int:
        samples = [{"task_id": n % 100, "completion": f"    return {n}"} for n in range(count)]
        return run_batch(rig, write_lines(rig, "samples.jsonl", samples), 2, "--tasks", tasks)[1]

    small, large = peak_kib(10_000), peak_kib(100_000)
    detail = f"{large} against {small} KiB"
    report("Memory for 100,000 samples, against 10,000", f"{large / small:.2f}x", "flat", detail)


def with_a_mistake(solution: str, chance: random.Random) -> str:
    kind = chance.random()
    if kind < 0.15:
        return solution
    if kind < 0.2:
        return f"    {chance.choice(EVASIONS)}\n"
    if kind < 0.23:
        return solution + MAIN_GUARD
    start, old, new = chance.choice(
        [
            (found.start(), old, new)
            for old, new in MISTAKES
            for found in re.finditer(re.escape(old), solution)
        ]
    )
    return solution[:start] + new + solution[start + len(old) :]


def compare_with_harness(rig: Rig, checkout: Path, measure: str, samples: list[Any]) -> list[str]:
    """Gives the judge's verdicts."""
    file, tasks = write_lines(rig, "he.jsonl", samples), checkout / "data/HumanEval.jsonl.gz"
    out = rig.folder / "he-results.jsonl"

    def timed(*command: str | Path) -> float:
        out.unlink(missing_ok=True)
        started = time.perf_counter()
        rig.output(*command)
        return time.perf_counter() - started

    theirs, ours = rig.medians(
        lambda: timed("/usr/bin/python3", "-B", "-c", HARNESS, checkout, file),
        lambda: timed(rig.judge, "batch", file, "--tasks", tasks, "--out", out),
    )
    detail = f"{ms(ours)} against {ms(theirs)}"
    report(measure, f"{theirs / ours:.2f}x faster", ">= 2x faster", detail)
    by_id = {result["id"]: result["verdict"] for result in read_lines(out)}
    verdicts = [by_id[f"line {number + 1}"] for number in range(len(samples))]
    passed = [line["passed"] for line in read_lines(Path(f"{file}_results.jsonl"))]
    agreed = sum((one == "AC") == other for one, other in zip(verdicts, passed, strict=True))
    counts = ", ".join(f"{verdicts.count(one)} {one}" for one in sorted(set(verdicts)))
    report("  verdicts that agree", f"{agreed} of {len(samples)}", "all", counts)
    return verdicts


def human_eval(rig: Rig) -> None:
    if not rig.human_eval:
        report("HumanEval", "skipped", "", "name a checkout with --human-eval")
        return
    with gzip.open(rig.human_eval / "data/HumanEval.jsonl.gz") as lines:
        tasks = [json.loads(line) for line in lines]
    chance = random.Random(1)
    samples = [
        {
            "task_id": task["task_id"],
            "completion": with_a_mistake(task["canonical_solution"], chance),
        }
        for task in (tasks[number % len(tasks)] for number in range(1000))
    ]
    measure = "1,000 HumanEval samples, against its harness"
    verdicts = compare_with_harness(rig, rig.human_eval, measure, samples)
    ending = [one for one, verdict in zip(samples, verdicts, strict=True) if verdict != "TLE"]
    compare_with_harness(rig, rig.human_eval, "  without those that time out", ending)
