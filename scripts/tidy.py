"""tidy.py FOLDER [--only] FILE...: runs clang-tidy with the commands that CMake wrote to FOLDER.

Most of its time goes on headers, so the files that are built as one unit are linted as one. Each
of them is then compiled alone, to show that it includes what it uses. With --only, FILE... is not
the whole project, and each file is linted alone.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

JUDGE = Path(__file__).resolve().parents[1] / "judge"
CLANG = "clang++-22"
TIDY = "clang-tidy-22"
# A macro's definition makes readability-duplicate-include forget the includes that it has seen.
SEPARATOR = "#define JUDGE_NEXT_FILE\n#undef JUDGE_NEXT_FILE\n"
# Otherwise the analyzer skips a function that it has already seen another file call.
ANALYSE_ALL = ["-Xclang", "-analyzer-inlining-mode=all"]
FILES_WORTH_PRECOMPILING_FOR = 4
SUPPRESSIONS = f"--warning-suppression-mappings={JUDGE.parent / 'scripts/clang-warnings.txt'}"


@dataclass
class Unit:
    files: list[Path]
    flags: list[str]


def read_units(folder: Path) -> Iterator[Unit]:
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        source, words = Path(entry["file"]), shlex.split(entry["command"])
        files = [source]
        if source.parent.name == "Unity":
            files = [Path(name) for name in re.findall(r'#include "(.*)"', source.read_text())]
        flags = [*words[1 : words.index("-o")], SUPPRESSIONS]
        yield Unit([file.resolve() for file in files], flags)


def flags_for_all(units: list[Unit]) -> list[str]:
    """One set, so that layers can share precompiled headers."""
    flags = [flag for unit in units for flag in unit.flags]
    folders = [f"-isystem{path}" for flag, path in pairwise(flags) if flag == "-isystem"]
    others = [flag for flag in flags if flag.startswith(("-D", "-I", "-W", "-std=", SUPPRESSIONS))]
    return [*dict.fromkeys(others + folders), "-Wno-c2y-extensions"]  # Catch2 uses __COUNTER__.


def complaints_of(*command: str | Path) -> str:
    """Empty only if the command succeeds."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode == 0:
        return ""
    said = re.sub(r"(?m)^\d+ .* generated\.\n", "", done.stdout)
    return said or f"{command[0]} ended with {done.returncode}\n"


def tidy(file: Path, flags: list[str], *options: str) -> str:
    return complaints_of(TIDY, "--quiet", *options, file, "--", *flags)


def settings_for(file: Path) -> Path:
    return next(path for folder in file.parents if (path := folder / ".clang-tidy").exists())


def tidy_together(unit: Unit, joined: Path) -> str:
    """Pastes the files together, since the analyzer and some checks ignore what is #included."""
    text, origins = "", []
    for file in unit.files:
        part = f"{file.read_text()}\n{SEPARATOR}"
        text += part
        origins += [f"{file}:{line + 1}" for line in range(part.count("\n"))]
    joined.write_text(text)
    # One file's names may shadow another's. The compiler's warnings come from each file alone.
    flags = [*unit.flags, "-Wno-error", *ANALYSE_ALL]
    found = tidy(joined, flags, f"--config-file={settings_for(unit.files[0])}")
    return re.sub(rf"{re.escape(str(joined))}:(\d+)", lambda at: origins[int(at[1]) - 1], found)


@cache
def headers_of(file: Path) -> frozenset[str]:
    """The judge's and the standard library's headers that a file is sure to include."""
    text = re.sub(r"(?ms)^#if.*?^#endif", "", file.read_text())
    headers = set(re.findall(r"(?m)^#include <(\w+)>", text))
    for name in re.findall(r'(?m)^#include "(.*\.hpp)"', text):
        if (JUDGE / name).exists():
            headers |= {name, *headers_of(JUDGE / name)}
    return frozenset(headers)


class Lint:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
        self.jobs: list[Future[str]] = []

    def new_file(self, suffix: str) -> Path:
        return self.scratch / f"{len(self.jobs)}{suffix}"

    def tidy(self, unit: Unit) -> None:
        if len(unit.files) == 1:
            self.jobs.append(self.pool.submit(tidy, unit.files[0], unit.flags))
        else:
            self.jobs.append(self.pool.submit(tidy_together, unit, self.new_file(".cpp")))

    def compile(self, after: Future[str] | None, *words: str | Path) -> Future[str]:
        # The pool starts jobs in order, so `after` is at least under way.
        job = self.pool.submit(lambda: after and after.result() or complaints_of(CLANG, *words))
        self.jobs.append(job)
        return job

    def compile_each(
        self,
        files: list[Path],
        flags: list[str],
        ready: frozenset[str] = frozenset(),
        precompiled: tuple[Path, Future[str]] | None = None,
    ) -> None:
        """Files share a precompiled header only if each of them includes all that is in it."""
        use = ["-include-pch", str(precompiled[0])] if precompiled else []
        after = precompiled[1] if precompiled else None
        while counts := Counter(
            name for file in files for name in sorted(headers_of(file) - ready)
        ):
            commonest, count = counts.most_common(1)[0]
            if count < FILES_WORTH_PRECOMPILING_FOR:
                break
            group = [file for file in files if commonest in headers_of(file)]
            files = [file for file in files if file not in group]
            shared = frozenset.intersection(*map(headers_of, group))
            header, made = self.new_file(".hpp"), self.new_file(".pch")
            header.write_text("".join(f"#include <{name}>\n" for name in sorted(shared - ready)))
            job = self.compile(
                after, *flags, *use, "-fpch-instantiate-templates", header, "-o", made
            )
            self.compile_each(group, flags, shared, (made, job))
        for file in files:
            self.compile(after, *flags, *use, "-fsyntax-only", file)

    def report(self) -> bool:
        seen = {""}
        for job in self.jobs:
            if (found := job.result()) not in seen:
                seen.add(found)
                print(found, end="", flush=True)
        return seen == {""}


def main(folder: Path, names: list[str]) -> bool:
    wanted = {Path(name).resolve() for name in names if name != "--only"}
    units = [unit for unit in read_units(folder) if wanted.intersection(unit.files)]
    if strays := wanted.difference(*(unit.files for unit in units)):
        sys.exit(f"No CMake target has {', '.join(map(str, sorted(strays)))}")
    if "--only" in names:
        units = [
            Unit([file], unit.flags) for unit in units for file in unit.files if file in wanted
        ]

    # Inside the project, for clang-tidy to find the settings that others inherit.
    with TemporaryDirectory(dir=folder) as scratch:
        lint = Lint(Path(scratch))
        for unit in sorted(units, key=lambda unit: -len(unit.files)):
            lint.tidy(unit)
        joined = [unit for unit in units if len(unit.files) > 1]
        lint.compile_each([file for unit in joined for file in unit.files], flags_for_all(joined))
        return lint.report()


if __name__ == "__main__":
    sys.exit(0 if main(Path(sys.argv[1]).resolve(), sys.argv[2:]) else 1)
