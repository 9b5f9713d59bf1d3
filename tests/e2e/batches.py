"""Runs `judge batch`, and reads what it wrote."""

import json

from harness import SCHEMA
from packages import ECHO, package

ONE_TEST = [{"input": "1\n", "output": "1\n"}]
WRONG = "print(0)"


def problems(judge):
    """Puts `echo` and `other` in ./problems."""
    for name in ("echo", "other"):
        package(judge, name=f"problems/{name}")


def inline(identifier, source=ECHO, **more):
    return {"id": identifier, "language": "python3", "source": source, "tests": ONE_TEST, **more}


def manifest(judge, *entries):
    lines = [entry if isinstance(entry, str) else json.dumps(entry) for entry in entries]
    return judge.file("manifest.jsonl", "".join(line + "\n" for line in lines))


def lines_written(judge):
    out = judge.folder / "out.jsonl"
    return out.read_bytes().count(b"\n") if out.exists() else 0


def read_lines(judge):
    """By id, each of which must have exactly one line."""
    lines = [json.loads(line) for line in (judge.folder / "out.jsonl").read_bytes().splitlines()]
    for line in lines:
        if "error" not in line:
            SCHEMA.validate(line)
    results = {line["id"]: line for line in lines}
    assert len(results) == len(lines)
    return results


def batch(judge, submissions, *arguments, **options):
    code, output, judge.log = judge.call(
        "batch", submissions, "--out", "out.jsonl", "--json", *arguments, **options
    )
    judge.summary = json.loads(output)
    assert "error" not in judge.summary, judge.summary["error"]
    results = read_lines(judge)
    found = set(outcomes(results).values())
    assert code == (3 if "JE" in found else 1 if "error" in found else 0)
    assert judge.summary["submissions"] == len(results)
    return results


def outcomes(results):
    return {name: line.get("verdict", "error") for name, line in results.items()}
