"""`judge worker`, with a real NATS."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
from batches import WRONG, problems
from harness import expect, wait_until
from packages import ECHO, data, package

ECHO_IN_C = "#include <stdio.h>\nint main(void) { putchar(getchar()); }"


def sleeper(seconds):
    return f"import time; time.sleep({seconds}); print(1)"


@pytest.fixture
def nats(judge, site):
    problems(judge)
    package(judge, {"problem.yaml": "", ".timelimit": "20"}, name="problems/patient")
    return site.nats()


def column(judge, name):
    with closing(sqlite3.connect(judge.folder / "data/judge.sqlite3")) as sql:
        return [row[0] for row in sql.execute(f"SELECT {name} FROM submissions ORDER BY number")]


def test_200_submissions_survive_the_death_of_a_worker_the_server_and_nats(judge, site, nats):
    server = site.server("--queue", nats.url)
    kinds = [(sleeper(0.1), "python3", "AC"), (WRONG, "python3", "WA"), (ECHO_IN_C, "c", "AC")]
    kinds += [("exit(1)", "python3", "RTE"), ("(", "python3", "CE")]
    expected = {server.submit(text, language=code): verdict for text, code, verdict in kinds * 40}
    assert server.count("queued") == 200
    workers = [site.worker(server, nats) for _ in range(2)]
    for done, victim in [(20, workers[0]), (60, server), (100, nats), (140, workers[1])]:
        wait_until(lambda done=done: server.count("done") >= done)
        victim.stop()
        victim.start()
    documents = {one: server.done(one) for one in expected}
    assert {one: document["verdict"] for one, document in documents.items()} == expected
    assert server.count("done") == 200


def test_a_killed_workers_job_goes_to_another_but_a_long_job_stays(judge, site, nats):
    server = site.server("--queue", nats.url)
    doomed = site.worker(server, nats)
    lost = server.submit(sleeper(2), "patient")
    wait_until(lambda: server.status(lost) == "running")
    doomed.stop()
    site.worker(server, nats, jobs=3)
    long = server.submit(sleeper(15), "patient")
    assert [server.done(one)["verdict"] for one in (lost, long)] == ["AC", "AC"]
    assert column(judge, "attempts") == [2, 1]


def test_a_job_delivered_twice_has_one_result(site, nats):
    server = site.server("--queue", nats.url)
    submission = server.submit()
    job = f"/v1/jobs/{submission}-1"
    (_, first), (_, second) = (server.call("POST", job + "/start") for _ in range(2))
    assert first == second and server.get(f"/v1/files/{first['source_hash']}") == ECHO
    listing = server.get(f"/v1/files/{first['problem_hash']}")
    assert sha256(listing.encode()).hexdigest() == first["problem_hash"]
    for verdict in ("WA", "AC"):
        result = {"schema": 1, "verdict": verdict, "problem_hash": first["problem_hash"]}
        assert server.call("POST", job + "/result", result)[0] == 200
    assert server.call("POST", job + "/failure", {"reason": "late"})[0] == 200
    assert server.call("POST", job + "/start")[0] == 409
    assert server.get(f"/v1/submissions/{submission}")["verdict"] == "WA"

    server.call("POST", f"/v1/submissions/{submission}/rejudge")
    server.call("POST", job + "/result", result)
    assert (
        server.status(submission) == "queued" and "python3" in server.get("/v1/queue")["languages"]
    )


def test_a_job_that_is_too_new_for_a_worker_holds_up_no_other(judge, site, nats):
    server = site.server("--queue", nats.url)
    several, _ = server.submit(filename="a.py"), server.submit()
    wait_until(lambda: column(judge, "published") == [1, 0])
    assert server.call("POST", f"/v1/jobs/{several}-1/start")[0] == 426
    wait_until(lambda: column(judge, "published") == [1, 1])
    assert column(judge, "attempts") == [0, 0]


def test_a_job_that_keeps_failing_ends_as_a_judge_error(judge, site, nats):
    package(judge, data("secret/1", text="7\n"), name="problems/echo")
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "cache")
    server = site.server("--queue", nats.url)
    server.get("/v1/problems")
    for answer in judge.folder.glob("cache/*/entries/snapshot-*/problems/echo/data/secret/1.ans"):
        answer.write_text("damaged")
    site.worker(server, nats)
    expect(server.result(), "JE", "failed 5 times", "does not match its hash")
    expect(server.result(problem="other"), "AC")


def test_a_job_whose_problem_is_gone_ends_as_a_judge_error(judge, site, nats, remote):
    server = site.server("--queue", nats.url)
    submission = server.submit()
    shutil.rmtree(judge.folder / "problems/echo")
    if remote:
        site.worker(server, nats)
    else:
        server.stop()
        server = site.server()
    expect(server.done(submission)["result"], "JE", "failed 5 times")


def test_a_worker_takes_only_its_own_languages(judge, site, nats):
    server = site.server("--queue", nats.url)
    tools = judge.write({"empty": ""}, "tools")
    os.symlink("/usr/bin/python3", tools / "python3")
    first = site.worker(server, nats, PATH=str(tools))
    in_c = server.submit(ECHO_IN_C, language="c")
    expect(server.result(), "AC")
    assert column(judge, "attempts") == [0, 1] and first.stop(signal.SIGTERM) == 0
    site.worker(server, nats)
    expect(server.done(in_c)["result"], "AC")


def test_jobs_outlive_nats_losing_all_that_it_had(judge, site, nats):
    server = site.server("--queue", nats.url)
    worker = site.worker(server, nats)
    expect(server.result(), "AC")
    worker.process.send_signal(signal.SIGSTOP)
    before = server.submit()
    wait_until(lambda: column(judge, "published") == [1, 1])
    nats.stop()
    wait_until(lambda: "judge_queue_up 0" in server.get("/metrics"))
    meanwhile = server.submit(WRONG)
    shutil.rmtree(nats.storage)
    nats.start()
    server.await_line("NATS has lost")
    worker.process.send_signal(signal.SIGCONT)
    assert [server.done(one)["verdict"] for one in (before, meanwhile)] == ["AC", "WA"]


def test_a_source_larger_than_a_message_is_fetched_and_cached(judge, site, nats):
    server = site.server("--queue", nats.url)
    site.worker(server, nats)
    source = ECHO + "#" * (2 << 20)
    for _ in ("fetched", "cached"):
        expect(server.result(source), "AC")
    (kept,) = judge.folder.glob("worker-*/*/entries/source-*/text")
    assert kept.read_text() == source


def test_sigterm_lets_a_worker_finish_its_job(judge, site, nats):
    server = site.server("--queue", nats.url)
    worker = site.worker(server, nats)
    submission = server.submit(sleeper(1))
    wait_until(lambda: server.status(submission) != "queued")
    assert worker.stop(signal.SIGTERM) == 0 and server.status(submission) == "done"


def test_credentials(judge, site):
    problems(judge)
    nats = site.nats("--user", "judge", "--pass", "hunter2")
    judge.environment |= {"JUDGE_TOKEN": "front", "JUDGE_WORKER_TOKEN": "back"}
    server = site.server("--queue", nats.url.replace("//", "//judge:hunter2@"))
    assert server.call("GET", "/v1/queue")[0] == 401
    refused = site.worker(server, nats, JUDGE_WORKER_TOKEN="front")
    assert refused.process.wait(60) == 2 and "refuses this worker's token" in refused.log()
    site.worker(server, nats, NATS_USER="judge", NATS_PASSWORD="hunter2")
    expect(server.result(), "AC")
    wrong = site.worker(server, nats, NATS_USER="judge", NATS_PASSWORD="hunter3")
    wrong.await_line("cannot connect to NATS")
    assert "hunter" not in server.log() + wrong.log()


def test_a_job_whose_workers_all_vanish_ends_as_a_judge_error(site, nats):
    server = site.server("--queue", nats.url)
    submission = server.submit()
    starts = [server.call("POST", f"/v1/jobs/{submission}-1/start")[0] for _ in range(6)]
    assert starts == [200] * 5 + [409]
    expect(server.done(submission)["result"], "JE", "each worker that took it was lost")


def test_a_worker_follows_a_server_to_a_new_database(judge, site, nats):
    server = site.server("--queue", nats.url)
    site.worker(server, nats)
    expect(server.result(), "AC")
    server.stop()
    shutil.rmtree(judge.folder / "data")
    server.start()
    expect(server.result(), "AC")
