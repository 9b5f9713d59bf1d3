"""Packages with weak tests, in C so that hundreds of runs take a second.

Each allows few inputs, or has no harmless mutant, so that a search ends long before its time does.
"""

import json
import subprocess

from audits import verify
from packages import package

# It only ends a search that would never end.
TIME = ["--seconds", 300]

# `a b`, each from 0 to 3, or to the validator's argument.
PAIR_VALIDATOR = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char** words) {
    char text[9] = "", most = count > 1 ? words[1][0] : '3';
    int fits = fread(text, 1, 8, stdin) == 4 && text[1] == ' ' && text[3] == '\\n';
    for (int at = 0; at < 3; at += 2) fits &= text[at] >= '0' && text[at] <= most;
    return fits ? 42 : 43;
}"""
# Prints 1 if a is at least b. The tests never have them equal.
AT_LEAST = """#include <stdio.h>
int main() {
    int a, b;
    scanf("%d %d", &a, &b);
    puts(a >= b ? "1" : "0");
}
"""


def cases(folder, *pairs):
    files = {}
    for number, (text, answer) in enumerate(pairs, 1):
        files[f"data/{folder}/{number}.in"] = text + "\n"
        files[f"data/{folder}/{number}.ans"] = answer + "\n"
    return files


def weak(judge, files=None, **options):
    parts = {
        **cases("secret", ("1 2", "0"), ("2 1", "1")),
        "statement/problem.en.md": "Is $a \\ge b$?\n",
        "input_validators/pair.c": PAIR_VALIDATOR,
        "submissions/accepted/compare.c": AT_LEAST,
    }
    return package(judge, parts | (files or {}), name="weak", **options)


def deep(judge, problem, *options):
    return verify(judge, problem, "--deep", *TIME, *options)


def with_code(problem, code):
    return [finding for finding in problem["findings"] if finding["code"] == code]


def harden(judge, problem, *options):
    code, output, errors = judge.call("harden", problem, "--json", *TIME, *options)
    assert code == 0, errors
    return json.loads(output)


def reproduce(judge, failure):
    """Pastes the printed command into a shell."""
    environment = judge.environment | {"PATH": f"{judge.install}/bin:{judge.environment['PATH']}"}
    command = ["bash", "-c", failure["command"] + " --json"]
    ran = subprocess.run(
        command, cwd=judge.folder, env=environment, capture_output=True, check=False
    )
    return json.loads(ran.stdout)
