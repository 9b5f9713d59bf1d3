"""`judge serve` through crashes, a full disk and upgrades."""

import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from batches import WRONG, problems
from harness import ROOT, expect, wait_until
from packages import ECHO

SLOW = "import time; time.sleep(1); print(1)"


@pytest.fixture(autouse=True)
def echo_problems(judge):
    problems(judge)


def database(judge):
    (judge.folder / "data").mkdir(exist_ok=True)
    return closing(sqlite3.connect(judge.folder / "data/judge.sqlite3"))


def test_what_got_202_has_one_result_after_kill_9(judge, site):
    server = site.server()
    expected = {}
    for _ in range(3):
        sources = [SLOW, *[ECHO, WRONG] * 8]
        with ThreadPoolExecutor(8) as pool:
            ids = [*pool.map(server.submit, sources)]
        server.stop()
        expected |= {
            one: "WA" if text == WRONG else "AC" for one, text in zip(ids, sources, strict=True)
        }
        server.start()
    assert {one: server.done(one)["verdict"] for one in expected} == expected
    with database(judge) as sql:
        assert sql.execute("SELECT count(*) FROM results").fetchone() == (51,)


def test_sigterm_finishes_the_job_in_hand_and_keeps_the_rest(site):
    server = site.server("-j", 1)
    running, queued = server.submit(SLOW.replace("(1);", "(2.5);")), server.submit()
    wait_until(lambda: server.status(running) == "running")
    with server.connect() as idle, server.connect() as waiting:
        waiting.sendall(f"GET /v1/submissions/{running}?wait=60 HTTP/1.1\r\n\r\n".encode())
        server.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.post()[0] == 503)
        assert b'"verdict":"AC"' in waiting.makefile("rb").read()
        assert server.process.wait(60) == 0 and idle.recv(1) == b""
    server.start()
    expect(server.done(queued)["result"], "AC")


@pytest.mark.skipif(os.geteuid() != 0, reason="mounts a small file system")
def test_a_full_disk_gives_no_202_and_then_recovers(judge, site):
    script = """mkdir data && mount -t tmpfs -o size=3m none data &&
head -c 2000000 /dev/zero >data/filler && exec "$@\""""
    server = site.server(before=["unshare", "-m", "sh", "-c", script, "sh"])
    answers = [server.post(f"{ECHO}#{number:0100000}") for number in range(20)]
    assert {status for status, _ in answers} == {202, 503} and "full" in answers[-1][1]["error"]
    os.unlink(f"/proc/{server.process.pid}/root{judge.folder}/data/filler")
    stored = [content["id"] for status, content in answers if status == 202]
    assert [server.done(one)["verdict"] for one in stored] == ["AC"] * len(stored)
    assert server.count("done") == len(stored)
    expect(server.result(), "AC")


@pytest.mark.parametrize("dump", sorted((ROOT / "tests/e2e/stored").glob("service-*.sql")))
def test_a_database_of_each_version_opens_whole(judge, site, dump):
    with database(judge) as sql:
        sql.executescript(dump.read_text())
    server = site.server()
    queued, rejudged = (item["id"] for item in server.get("/v1/submissions")["submissions"])
    expect(server.done(queued)["result"], "AC")
    document = server.done(rejudged)
    assert (document["author"], document["verdict"], len(document["history"])) == ("Zoë", "WA", 1)
    assert server.submit(WRONG, author="Zoë", headers={"Idempotency-Key": "key"}) == rejudged
    assert [item["id"] for item in server.get("/v1/submissions?verdict=WA")["submissions"]] == [
        rejudged
    ]
    assert server.count("done") == 2


def test_runs_and_callbacks_of_version_3_open_whole(judge, site):
    with database(judge) as sql:
        sql.executescript((ROOT / "tests/e2e/stored/service-3.sql").read_text())
        _, run, token, queued = (
            row[0] for row in sql.execute("SELECT id FROM submissions ORDER BY number")
        )
    server = site.server("--judge0")
    assert server.get(f"/v1/runs/{run}")["result"]["stdout"] == "run\n"
    stored = server.get(f"/submissions/{token}?fields=stdin,stdout,status_id")
    assert stored == {"stdin": "judge0", "stdout": "judge0\n", "status_id": 3}
    assert server.done(queued)["callback"]["url"] == "https://site.example/hooks/1"
    assert server.get(f"/v1/submissions/{queued}/source")["files"]["one.py"] == "print(1)"


@pytest.mark.parametrize(
    ("script", "phrase"),
    [
        ("PRAGMA application_id = 0x4A554447; PRAGMA user_version = 99", "a later version"),
        ("CREATE TABLE other (x)", "some other program's"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_left_alone(judge, script, phrase):
    with database(judge) as sql:
        sql.executescript(script)
    before = (judge.folder / "data/judge.sqlite3").read_bytes()
    assert phrase in judge.refusal("serve", "--data", "data", "--listen", "127.0.0.1:0")
    assert (judge.folder / "data/judge.sqlite3").read_bytes() == before
