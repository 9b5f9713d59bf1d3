"""A result belongs to the bytes and the settings that it was graded on."""

import json

import pytest
from batches import batch, lines_written, manifest, outcomes, read_lines
from harness import wait_until
from packages import ECHO, HEADER, data, package

# Its answer depends on the flags.
TUNED = """#include <stdio.h>
#include <time.h>
int main(void) {
    while (clock() < SPIN * (CLOCKS_PER_SEC / 1000)) continue;
    puts(SPIN ? "1" : FAST);
}"""


def set_flags(judge, *flags):
    table = {"version": 1, "languages": {"c": {"flags": flags}}}
    judge.environment["JUDGE_LANGUAGES"] = str(judge.file("languages.yaml", json.dumps(table)))


def entries(judge, count, source, **more):
    line = {"problem": "echo", "language": "python3", "source": source}
    return manifest(judge, *[line | {"id": str(number)} | more for number in range(count)])


@pytest.mark.parametrize("size", [1, 2_000_000])
@pytest.mark.parametrize("edit", ["rewritten", "cut short"])
def test_an_answer_edited_during_a_batch_fails_nobody(judge, size, edit):
    text = "1\n" * size
    problem = package(judge, data("secret/1", text=text), name="problems/echo")
    answer = problem / "data/secret/1.ans"
    path = entries(judge, 12, "import time; time.sleep(0.1)\n" + ECHO)
    with judge.start("batch", path, "--out", "out.jsonl", "-j", 2) as process:
        wait_until(lambda: lines_written(judge) >= 2)
        answer.write_text(text.replace("1", "2") if edit == "rewritten" else "")
        wait_until(lambda: b'"JE"' in (judge.folder / "out.jsonl").read_bytes())
        answer.write_text(text)
        process.communicate()
    assert process.returncode == 3
    first = read_lines(judge)
    assert set(outcomes(first).values()) == {"AC", "JE"}
    failed = [line for line in first.values() if line["verdict"] == "JE"]
    assert all("1.ans changed while it was in use" in line["message"] for line in failed)

    assert set(outcomes(batch(judge, path)).values()) == {"AC"}
    assert judge.summary["kept"] == 12 - len(failed)


def test_a_derived_limit_follows_the_compilers_flags(judge):
    yaml = HEADER + "limits: {time_resolution: 0.2}"
    problem = package(judge, {"problem.yaml": yaml, "submissions/accepted/a.c": TUNED})
    solver = problem / "submissions/accepted/a.c"
    set_flags(judge, "-DSPIN=0", '-DFAST="1"')
    assert judge.run(problem, solver)["limits"]["time_ms"] < 500
    set_flags(judge, "-DSPIN=500", '-DFAST="1"')
    verdict = judge.run(problem, solver)
    assert verdict["verdict"] == "AC" and verdict["limits"]["time_ms"] >= 1000


def test_a_batch_grades_again_under_other_flags(judge):
    package(judge, name="problems/echo")
    path = entries(judge, 1, TUNED, language="c")
    for printed, wanted in [("1", "AC"), ("2", "WA")]:
        set_flags(judge, "-DSPIN=0", f'-DFAST="{printed}"')
        assert outcomes(batch(judge, path)) == {"0": wanted}


def test_a_limit_that_a_manifest_states_is_not_called_derived(judge):
    files = {"problem.yaml": HEADER, "submissions/accepted/a.py": ECHO}
    package(judge, files, name="problems/echo")
    for stated, derived in [({"time_limit": 7}, False), ({"memory_limit": 100}, True)]:
        limits = batch(judge, entries(judge, 1, ECHO, **stated))["0"]["limits"]
        assert limits["time_derived"] == derived
        assert (limits["time_ms"] == 7000) != derived
