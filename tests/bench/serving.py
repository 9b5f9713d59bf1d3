"""The measurements of `judge serve` and `judge worker`."""

import http.client
import json
import os
import socket
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, cast

from batches import ADD, run_batch
from rig import Rig, Word, ms, report

TESTS = 3


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(rig: Rig, ready: str, *command: Word) -> Iterator[subprocess.Popen[str]]:
    words = [str(word) for word in command]
    with subprocess.Popen(
        words, env=rig.environment, cwd=rig.folder, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            if not any(ready in line for line in process.stderr or []):
                raise SystemExit(f"{words[:2]} did not start")
            yield process
        finally:
            process.terminate()


class Server:
    def __init__(
        self, rig: Rig, stack: ExitStack, *options: Word, data: Path | None = None
    ) -> None:
        self.port = free_port()
        command: list[Word] = ["serve", "--data", data or f"data-{self.port}"]
        command += ["--listen", f"127.0.0.1:{self.port}"]
        self.process = stack.enter_context(running(rig, "listening", rig.judge, *command, *options))

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port)

    def call(self, connection: http.client.HTTPConnection, path: str, body: Any = None) -> Any:
        connection.request("POST" if body else "GET", path, body and json.dumps(body).encode())
        return json.loads(connection.getresponse().read())

    def grade(self, count: int) -> float:
        """The seconds from the first post until the last verdict has been read."""
        started, connection = time.perf_counter(), self.connect()
        ids = [self.call(connection, "/v1/submissions", entry(n))["id"] for n in range(count)]
        self.require_accepted(connection, ids)
        return time.perf_counter() - started

    def require_accepted(self, connection: http.client.HTTPConnection, ids: list[str]) -> None:
        for one in ids:
            if self.call(connection, f"/v1/submissions/{one}?wait=60")["verdict"] != "AC":
                raise SystemExit(f"{one} was not accepted")


def entry(number: int) -> dict[str, Any]:
    return {"id": number, "problem": "add", "language": "python3", "source": f"{ADD}# {number}\n"}


def cpu_seconds(process: subprocess.Popen[str]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def add_problem(rig: Rig) -> None:
    rig.tests("problems/add", ((f"{n} 1\n", f"{n + 1}\n") for n in range(TESTS)))


def start_nats(rig: Rig, stack: ExitStack) -> tuple[subprocess.Popen[str], list[str]]:
    """Also gives the options that name it."""
    port = free_port()
    command: list[Word] = ["/usr/sbin/nats-server", "-js", "-sd", f"nats-{port}", "-a", "127.0.0.1"]
    nats = stack.enter_context(running(rig, "Server is ready", *command, "-p", port))
    return nats, ["--queue", f"nats://127.0.0.1:{port}"]


def service(rig: Rig) -> None:
    count = 150
    add_problem(rig)
    manifest = rig.write("same.jsonl", "".join(json.dumps(entry(n)) + "\n" for n in range(count)))
    with ExitStack() as stack:
        server = Server(rig, stack, "-j", 2)
        batch, served = rig.medians(
            lambda: run_batch(rig, manifest, 2)[0], lambda: server.grade(count), rounds=5
        )
        detail = f"{ms(served)} against {ms(batch)}"
        report(
            "The service's throughput, against batch", f"{batch / served:.2f}x", ">= 0.8x", detail
        )

        def post(number: int) -> str:
            return str(server.call(server.connect(), "/v1/submissions", entry(number))["id"])

        started = time.perf_counter()
        with ThreadPoolExecutor(100) as pool:
            ids = list(pool.map(post, range(1000)))
        detail = f"100 clients, all stored in {ms(time.perf_counter() - started)}"
        server.require_accepted(server.connect(), ids)
        report("A burst of 1,000 submissions", f"{len(set(ids))} graded", "1000 graded", detail)


def remote_workers(rig: Rig) -> None:
    count, rounds = 100, 5
    add_problem(rig)
    with ExitStack() as stack:
        nats, queue = start_nats(rig, stack)
        one, two = (Server(rig, stack, *queue) for _ in range(2))
        first_core, second_core = sorted(os.sched_getaffinity(0))[:2]
        for server, core in [(one, first_core), (two, first_core), (two, second_core)]:
            worker = ["worker", *queue, "--server", f"http://127.0.0.1:{server.port}"]
            stack.enter_context(
                running(rig, "grading", "/usr/bin/taskset", "-c", core, rig.judge, *worker)
            )
        slow, fast = rig.medians(lambda: one.grade(count), lambda: two.grade(count), rounds=rounds)
        detail = f"{ms(fast)} against {ms(slow)}"
        report(
            "Two one-core workers, against one",
            f"{slow / fast:.2f}x faster",
            ">= 1.7x faster",
            detail,
        )
        jobs = 2 * count * (rounds + 1)
        each = (cpu_seconds(one.process) + cpu_seconds(two.process)) / jobs
        report(
            "  the server's CPU time for a submission",
            ms(each),
            "",
            f"and {ms(cpu_seconds(nats) / jobs)} in NATS",
        )


def redelivery(rig: Rig) -> None:
    add_problem(rig)
    with ExitStack() as stack:
        queue = start_nats(rig, stack)[1]
        server = Server(rig, stack, *queue)
        worker: list[Word] = [
            rig.judge,
            "worker",
            *queue,
            "--server",
            f"http://127.0.0.1:{server.port}",
        ]
        doomed = stack.enter_context(running(rig, "grading", *worker))
        connection = server.connect()
        slow = entry(0) | {"source": f"import time; time.sleep(0.5)\n{ADD}"}
        job = server.call(connection, "/v1/submissions", slow)["id"]
        while server.call(connection, f"/v1/submissions/{job}")["status"] == "queued":
            time.sleep(0.01)
        doomed.kill()
        killed = time.perf_counter()
        stack.enter_context(running(rig, "grading", *worker))
        server.require_accepted(connection, [job])
        report(
            "From a worker's death to its job's verdict",
            ms(time.perf_counter() - killed),
            "<= 30 s",
            "1.5 s of it grading",
        )


def kills(rig: Rig) -> None:
    count = 300
    add_problem(rig)
    with ExitStack() as stack:
        nats, queue = start_nats(rig, stack)
        server = Server(rig, stack, *queue)
        worker: list[Word] = [rig.judge, "worker", *queue, "-j", 1]
        worker += ["--server", f"http://127.0.0.1:{server.port}"]
        victims = [(stack.enter_context(running(rig, "grading", *worker)), "grading")]
        victims += [(server.process, "listening"), (nats, "Server is ready")]
        stack.enter_context(running(rig, "grading", *worker))
        ids = []
        for victim, ready in victims:
            connection = server.connect()
            for number in range(count // len(victims)):
                ids.append(server.call(connection, "/v1/submissions", entry(number))["id"])
            victim.kill()
            victim.wait()
            stack.enter_context(running(rig, ready, *cast(list[str], victim.args)))
        server.require_accepted(server.connect(), ids)
    with closing(sqlite3.connect(rig.folder / f"data-{server.port}/judge.sqlite3")) as sql:
        query = "SELECT count(*), count(DISTINCT submission) FROM results"
        results, submissions = sql.execute(query).fetchone()
    figure, detail = f"{results} results", f"for {submissions} of {len(ids)} submissions, all AC"
    report("Killing a worker, the server and NATS under load", figure, f"{count} results", detail)
