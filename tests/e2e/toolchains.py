"""Which languages a host has. The judge is not asked, or its faults would become skips."""

import os
import subprocess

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
}


def need(judge, code):
    """Skips the test if this host's user lacks the language, or in CI fails it."""
    program = LANGUAGES[code][1]
    search = subprocess.run(
        ["/bin/sh", "-c", 'command -v "$0"', program],
        capture_output=True,
        env=judge.environment,
        **judge.host.process_options(),
    )
    if search.returncode != 0:
        give_up = pytest.fail if os.environ.get("JUDGE_REQUIRE_LANGUAGES") else pytest.skip
        give_up(f"no {program} on the PATH that this user can run; see scripts/packages/languages")
