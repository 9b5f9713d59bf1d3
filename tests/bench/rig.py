"""What every measurement needs: a scratch folder, the judge, and interleaved timing."""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

Word = str | int | Path


class Cost(NamedTuple):
    wall: float
    cpu: float

    def against(self, other: "Cost") -> str:
        walls = f"{ms(self.wall)} against {ms(other.wall)}"
        return f"{walls}; CPU {ms(self.cpu)} against {ms(other.cpu)}"


class Rig:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.judge: Path = options.build / "bin/judge"
        self.spawn_many: Path = options.build / "tests/spawn_many"
        self.other_judge: Path | None = options.against
        self.library_checker: Path | None = options.library_checker
        self.human_eval: Path | None = options.human_eval
        self.bapctools: Path | None = options.bapctools
        self.bapctools_python: Path = options.bapctools_python
        self.contest_problems: list[Path] = options.contest_problem
        self.rounds: int = options.rounds
        self.folder = folder
        # Small, like a submission's: a large environment would slow the baseline.
        self.environment = {
            "PATH": "/usr/bin:/bin",
            "LC_ALL": "C",
            "JUDGE_CACHE_DIR": str(folder / "cache"),
        }

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def tests(self, name: str, pairs: Iterable[tuple[str, str]]) -> Path:
        for number, (text, answer) in enumerate(pairs):
            self.write(f"{name}/{number}.in", text)
            self.write(f"{name}/{number}.ans", answer)
        return self.folder / name

    def output(self, *command: Word, check: bool = True) -> str:
        words = [str(word) for word in command]
        return subprocess.run(
            words, env=self.environment, cwd=self.folder, stdout=subprocess.PIPE, check=check
        ).stdout.decode()

    def verdict(self, *arguments: Word) -> Any:
        return json.loads(self.output(self.judge, "run", *arguments, "--json", "-q", check=False))

    def seconds(self, *command: Word, count: int = 1, stdin: Word = "/dev/null") -> float:
        """The wall time of one run of a command that must succeed."""
        return float(self.output(self.spawn_many, count, stdin, *command))

    def cost(self, *command: Word, may_fail_on: str = "") -> Cost:
        """Of a long command and all that it starts. It must succeed, or print `may_fail_on`."""
        before, started = os.times(), time.perf_counter()
        done = subprocess.run(
            [str(word) for word in command], env=self.environment, capture_output=True, check=False
        )
        wall, after = time.perf_counter() - started, os.times()
        printed = (done.stdout + done.stderr).decode()
        if done.returncode != 0 and not (may_fail_on and may_fail_on in printed):
            raise SystemExit(printed[-2000:])
        user, system = after[2] - before[2], after[3] - before[3]
        return Cost(wall, user + system)

    def medians(self, *timers: Callable[[], float], rounds: int | None = None) -> list[float]:
        """Runs the timers in turn, so that noise falls on all alike. The first turn warms up."""
        turns = [[timer() for timer in timers] for _ in range((rounds or self.rounds) + 1)]
        return [statistics.median(column) for column in zip(*turns[1:], strict=True)]


def median_costs(rounds: Iterable[list[Cost]]) -> list[Cost]:
    """Of each command, where every round gives the costs of the same commands."""
    return [
        Cost(*map(statistics.median, zip(*column, strict=True)))
        for column in zip(*rounds, strict=True)
    ]


def report(measure: str, figure: str, target: str, detail: str) -> None:
    print(f"{measure:<52} {figure:>14}   {target:<16} {detail}", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9 else f"{seconds:.2f} s"
