"""What an operator relies on: turns, pausing for a fault of the host, and bounds on the disk."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from batches import problems
from harness import expect, wait_until
from packages import ECHO, data, package

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="mounts a small file system")


@pytest.fixture(autouse=True)
def echo_problems(judge):
    problems(judge)


def rows(judge, query):
    with closing(sqlite3.connect(judge.folder / "data/judge.sqlite3")) as sql:
        return [row[0] for row in sql.execute(query)]


def with_small_cache(folder):
    script = f'mkdir -p {folder} && mount -t tmpfs -o size=8m none {folder} && exec "$@"'
    return ["unshare", "-m", "env", f"JUDGE_CACHE_DIR={folder}", "sh", "-c", script, "sh"]


def fill(process, folder, spare_bytes=0):
    filler = Path(f"/proc/{process.process.pid}/root{folder}/filler")
    filler.write_bytes(bytes(shutil.disk_usage(filler.parent).free - spare_bytes))
    return filler


def test_authors_take_turns_and_rejudging_comes_last(judge, site, remote):
    package(judge, {"problem.yaml": "", ".timelimit": "500"}, name="problems/patient")
    server = site.grading_server(remote)
    for submission in [server.submit(author="r") for _ in range(6)]:
        server.done(submission)
    blocker = server.submit("import time; time.sleep(1000)", "patient")
    server.await_tests(blocker)
    ids = [server.submit(author=author) for author in "a" * 20 + "bc"]
    assert server.call("POST", "/v1/rejudge?author=r") == (202, {"count": 6})
    ids.append(server.submit(author="d"))
    server.call("DELETE", f"/v1/submissions/{blocker}")
    wait_until(lambda: server.count("done") == 29)
    query = (
        "SELECT author FROM results JOIN submissions ON number = submission ORDER BY results.rowid"
    )
    order = "".join(rows(judge, query))[6:]
    # NATS has been given the first two before the others came.
    assert order == ("aabcd" if remote else "abcda") + "a" * 18 + "r" * 6


@needs_root
@pytest.mark.parametrize("where", ["local", "worker", "server"])
def test_a_full_cache_disk_pauses_grading(judge, site, where):
    cache = judge.folder / "small"
    small = with_small_cache(cache)
    if where == "local":
        server = victim = site.server(before=small)
    else:
        nats = site.nats()
        server = site.server("--queue", nats.url, before=small if where == "server" else ())
        worker = site.worker(server, nats, before=small if where == "worker" else ())
        victim = worker if where == "worker" else server
    expect(server.result(), "AC")
    filler = fill(victim, cache)
    ids = [server.submit(problem="other") for _ in range(5)]
    wait_until(lambda: server.call("GET", "/healthz")[0] == 503)
    assert server.call("GET", "/healthz")[1] == {
        "ok": False,
        "faults": ["the cache's disk is full"],
    }
    assert "judge_grading_paused 1" in server.get("/metrics")
    assert "No space left" in server.get("/v1/status")["faults"][0]["cause"]
    wait_until(lambda: server.count("queued") == 5)
    assert rows(judge, "SELECT sum(attempts) FROM submissions") == [1]
    filler.unlink()
    assert [server.done(one)["verdict"] for one in ids] == ["AC"] * 5
    wait_until(lambda: server.call("GET", "/healthz") == (200, {"ok": True}))
    assert rows(judge, "SELECT max(attempts) FROM submissions") == [1]


@needs_root
def test_a_problem_that_does_not_fit_waits_while_others_pass(judge, site):
    package(judge, data("secret/1", text="1" * (1 << 20)), name="problems/large")
    server = site.server(before=with_small_cache(judge.folder / "small"))
    filler = fill(server, judge.folder / "small", spare_bytes=1 << 20)
    large = server.submit(problem="large")
    wait_until(lambda: "too full for some jobs" in str(server.call("GET", "/healthz")))
    expect(server.result(), "AC")
    filler.unlink()
    expect(server.done(large)["result"], "AC")
    assert rows(judge, "SELECT max(attempts) FROM submissions") == [1]


def test_a_broken_toolchain_pauses_only_its_language(judge, site):
    tool = judge.folder / "tools/bin/cat"
    tool.parent.mkdir(parents=True)
    shutil.copy("/bin/cat", tool)
    row = f"{{name: Text, extensions: [.text], tools: {{shower: [{tool}]}}, example: ok, "
    row += "run: ['{shower}', '{folder}/{entry}']}"
    table = judge.file("languages.yaml", f"version: 1\nlanguages:\n  text: {row}")
    judge.environment["JUDGE_LANGUAGES"] = str(table)
    server = site.server()
    tool.rename(tool.with_name("gone"))
    submission = server.submit("1", language="text")
    wait_until(lambda: "a sound Text program fails" in str(server.call("GET", "/healthz")))
    expect(server.result(), "AC")
    tool.with_name("gone").rename(tool)
    expect(server.done(submission)["result"], "AC")


def test_a_compiler_that_breaks_gives_no_compile_error(judge, site, remote):
    part = judge.file("tools/lib/part", "")
    check = f'test -e {part} && ! grep -q oops "$0"'
    row = f"{{name: Text, extensions: [.text], example: ok, expose: [{part.parent}], "
    row += (
        f"compile: [/bin/sh, -c, '{check}', '{{entry}}'], run: [/bin/cat, '{{folder}}/{{entry}}']}}"
    )
    table = judge.file("languages.yaml", f"version: 1\nlanguages:\n  text: {row}")
    judge.environment["JUDGE_LANGUAGES"] = str(table)
    server = site.grading_server(remote)
    expect(server.result("oops", language="text"), "CE")
    part.unlink()
    submission = server.submit("1", language="text")
    wait_until(lambda: "a sound Text program fails" in str(server.call("GET", "/healthz")))
    part.touch()
    expect(server.done(submission)["result"], "AC")


def test_jobs_wait_for_a_folder_of_problems_that_is_away(judge, site, remote):
    package(judge, {"problem.yaml": "", ".timelimit": "500"}, name="problems/patient")
    server = site.grading_server(remote)
    blocker = server.submit("import time; time.sleep(1000)", "patient")
    server.await_tests(blocker)
    submission = server.submit()
    (judge.folder / "problems").rename(judge.folder / "away")
    server.call("DELETE", f"/v1/submissions/{blocker}")
    wait_until(lambda: "the problems or the database" in str(server.call("GET", "/healthz")))
    (judge.folder / "away").rename(judge.folder / "problems")
    expect(server.done(submission)["result"], "AC")
    assert rows(judge, "SELECT max(attempts) FROM submissions") == [1]


def test_keep_days_deletes_finished_work_with_all_its_parts(judge, site):
    server = site.server()
    old, new = server.submit(ECHO + "#old", filename="a.py"), server.submit()
    server.done(old), server.done(new), server.run("")
    server.stop()
    with closing(sqlite3.connect(judge.folder / "data/judge.sqlite3")) as sql, sql:
        sql.execute("UPDATE submissions SET queued_at = queued_at - 3 * 86400000")
        sql.execute("UPDATE results SET graded_at = graded_at - 3 * 86400000 WHERE submission != 2")
    server = site.server("--keep-days", 2)
    wait_until(lambda: server.count("done") == 1)
    assert server.status(new) == "done"
    for table, count in {"submissions": 1, "results": 1, "sources": 1, "details": 0}.items():
        assert rows(judge, f"SELECT count(*) FROM {table}") == [count]


def test_an_edit_stores_and_sends_one_file(judge, site):
    tests = {}
    for number in range(1, 5):
        tests |= data(f"secret/{number}", text=str(number) * 200_000)
    package(judge, tests, name="problems/echo")
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "cache")
    nats = site.nats()
    server = site.server("--queue", nats.url, "-v")
    worker = site.worker(server, nats)
    expect(server.result(), "AC")
    for process in (server, worker):
        process.stop()
        process.start()
    judge.file("problems/echo/data/secret/4.ans", "4" * 199_999 + "5")
    expect(server.result(), "WA", "secret/4")
    # The source, the list of files, and the file.
    assert server.log().count("GET /v1/files/") == 3
    for cache in ("cache", "worker-*"):
        files = [*judge.folder.glob(f"{cache}/*/entries/snapshot-*/problems/echo/data/secret/*")]
        assert (len(files), len({file.stat().st_ino for file in files})) == (16, 9)


def test_an_edit_does_not_disturb_a_grading_on_the_last_copy(judge, site):
    files = data("secret/1", "secret/2", text="1" * 200_000)
    package(judge, files | {"problem.yaml": "", ".timelimit": "20"}, name="problems/echo")
    server = site.server()
    slow = server.submit("import time; time.sleep(1)\n" + ECHO)
    server.await_tests(slow)
    judge.file("problems/echo/.timelimit", "21")
    server.get("/v1/problems")
    assert server.done(slow)["result"]["limits"]["time_ms"] == 20_000
    assert rows(judge, "SELECT attempts FROM submissions") == [1]
