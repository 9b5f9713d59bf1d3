"""Which languages a host has. The judge is not asked, or its faults would become skips."""

import os
import subprocess
from pathlib import Path

import pytest

# The suffix and the program that shows a language to be installed.
LANGUAGES = {
    "c": (".c", "gcc"),
    "cpp": (".cpp", "g++"),
    "python3": (".py", "python3"),
    "pypy3": (".py", "pypy3"),
    "python2": (".py2", "python2"),
    "java": (".java", "javac"),
    "kotlin": (".kt", "kotlinc"),
    "rust": (".rs", "rustc"),
    "go": (".go", "go"),
    "javascript": (".js", "node"),
    "pascal": (".pas", "fpc"),
    "bash": (".sh", "bash"),
    "csharp": (".cs", "mcs"),
    "haskell": (".hs", "ghc"),
    "lua": (".lua", "lua5.4"),
    "ocaml": (".ml", "ocamlopt"),
    "perl": (".pl", "perl"),
    "php": (".php", "php"),
    "ruby": (".rb", "ruby"),
    "typescript": (".ts", "tsc"),
}


def find_python2():
    """A version manager may put a python2 on the PATH that runs nothing."""
    for program in (Path(folder, "python2") for folder in os.get_exec_path()):
        if os.access(program, os.X_OK):
            asked = subprocess.run(
                [program, "-c", "import sys; print(sys.executable)"], capture_output=True, text=True
            )
            if asked.returncode == 0:
                return asked.stdout.strip()
    return None


def need(judge, code):
    """Skips the test if this host's user lacks the language, or in CI fails it."""
    program = LANGUAGES[code][1]
    search = subprocess.run(
        ["/bin/sh", "-c", 'command -v "$0"', program],
        capture_output=True,
        env=judge.environment,
        **judge.host.process_options(),
    )
    if search.returncode != 0 or (code == "python2" and not find_python2()):
        give_up = pytest.fail if os.environ.get("JUDGE_REQUIRE_LANGUAGES") else pytest.skip
        give_up(f"no {program} on the PATH that this user can run; see scripts/packages/languages")
