"""`judge batch` ends with exactly one result for each submission, whatever came between."""

import json
import os
import pty
import signal

import pytest
from batches import WRONG, batch, inline, lines_written, manifest, outcomes, problems, read_lines
from harness import wait_until
from packages import ECHO, data, package


def many(judge, count, source=ECHO):
    return manifest(judge, *[inline(str(number), source) for number in range(count)])


def test_after_kill_9_it_carries_on_and_meanwhile_keeps_others_out(judge):
    path = many(judge, 24, "import time; time.sleep(0.2); print(1)")
    with judge.start("batch", path, "--out", "out.jsonl", "-j", 2) as process:
        wait_until(lambda: lines_written(judge) >= 2)
        process.send_signal(signal.SIGSTOP)
        assert "another batch" in judge.refusal("batch", path, "--out", "out.jsonl")
        process.kill()
    before = read_lines(judge)
    results = batch(judge, path, "-j", 8)
    assert outcomes(results) == {str(number): "AC" for number in range(24)}
    assert judge.summary["kept"] == len(before) < 24
    assert all(results[name] == line for name, line in before.items())


@pytest.mark.parametrize(
    ("tear", "kept"),
    [
        (lambda text: text[:-1], 3),
        (lambda text: text[:-40], 2),
        (lambda text: text[:5], 0),
        (lambda text: text[:-40] + b"\0" * 40, 2),
        (lambda text: text[:-40] + b"\n", 2),
        (lambda text: text.replace(b"\n", b"\r\n\r\n"), 3),
        (lambda text: text + text, 3),
    ],
)
def test_a_damaged_file_is_mended(judge, tear, kept):
    path, out = many(judge, 3), judge.folder / "out.jsonl"
    batch(judge, path)
    out.write_bytes(tear(out.read_bytes()))
    assert outcomes(batch(judge, path)) == dict.fromkeys("012", "AC")
    assert judge.summary["kept"] == kept


@pytest.mark.skipif(os.geteuid() != 0, reason="mounts a small file system")
def test_a_full_disk_is_an_error_and_loses_nothing(judge):
    path = many(judge, 30)
    script = """mkdir small && mount -t tmpfs -o size=8k none small || exit 9
"$@"; code=$?; cp small/out.jsonl .; exit $code"""
    before = ["unshare", "-m", "sh", "-c", script, "sh"]
    code, _, errors = judge.call("batch", path, "--out", "small/out.jsonl", before=before)
    if code == 9 or errors.startswith("unshare"):
        pytest.skip(errors)
    assert code == 3 and "No space left" in errors and "run the same command again" in errors
    written = len(read_lines(judge))
    assert len(batch(judge, path)) == 30 and judge.summary["kept"] == written > 0


def test_only_what_changed_is_graded_again(judge):
    problems(judge)
    folder = judge.write({"a/echo.py": ECHO, "a/other.py": ECHO, "b/echo.py": ECHO}, "in")

    def kept(*arguments):
        batch(judge, folder, *arguments)
        return judge.summary["kept"]

    assert [kept(), kept()] == [0, 3]
    judge.file("in/b/echo.py", WRONG)
    assert kept() == 2 and read_lines(judge)["b/echo.py"]["verdict"] == "WA"
    package(judge, {"statement/problem.en.md": "New words"}, name="problems/other")
    assert kept() == 3
    package(judge, data("secret/2"), name="problems/other")
    assert kept() == 2
    package(judge, limits="memory: 99", name="problems/echo")
    assert kept() == 1
    assert kept("--time-limit", 3) == 0


def test_a_judge_error_is_tried_again(judge):
    problem = package(judge, {"output_validator/a.py": "exit(1)"})
    folder = judge.write({"a.py": ECHO}, "in")
    for _ in range(2):
        assert outcomes(batch(judge, folder, "--problem", problem)) == {"a.py": "JE"}
        assert judge.summary["kept"] == 0


def test_results_of_submissions_that_are_gone_are_moved_aside(judge):
    first = batch(judge, many(judge, 3))
    assert [*batch(judge, many(judge, 1))] == ["0"]
    moved = (judge.folder / "out.jsonl.withdrawn").read_text().splitlines()
    assert {line["id"]: line for line in map(json.loads, moved)} == {n: first[n] for n in "12"}


def test_a_verdict_that_an_error_replaces_is_moved_aside(judge):
    folder = judge.write({"a/mine.py": ECHO}, "in")
    first = batch(judge, folder, "--problems", package(judge, name="elsewhere/mine").parent)
    for _ in range(2):
        assert outcomes(batch(judge, folder)) == {"a/mine.py": "error"}
    assert json.loads((judge.folder / "out.jsonl.withdrawn").read_text()) == first["a/mine.py"]


def test_a_file_of_anything_else_is_left_alone(judge):
    path = many(judge, 1)
    verdict = json.dumps(judge.run(package(judge), judge.file("a.py", ECHO)), separators=",:")
    for out in (path, judge.file("notes", "no line feed"), judge.file("verdict.json", verdict)):
        before = out.read_bytes()
        assert "holds something other" in judge.refusal("batch", path, "--out", out)
        assert out.read_bytes() == before


def test_progress_shows_only_on_a_terminal_and_a_summary_follows(judge):
    path = manifest(judge, inline("\x1b[2J", tests=[]), inline("a", "import time; time.sleep(0.3)"))
    ours, theirs = pty.openpty()
    with judge.start("batch", path, "--out", "out.jsonl", "-j", 1, stderr=theirs) as process:
        output = process.communicate()[0].decode()
    shown = os.read(ours, 65536).decode()
    os.close(ours), os.close(theirs)
    assert "2/2" in shown and "/s  0:00 left  1 WA, 1 unusable" in shown
    assert output.splitlines()[0].startswith(
        "unusable: \\x1B[2J: manifest.jsonl:1: tests: is empty"
    )
    assert "2 submissions in 0:0" in output and "\x1b" not in output
    assert judge.call("batch", path, "--out", "out.jsonl")[2] == ""
