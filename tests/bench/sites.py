"""The measurements of the service that a site's users would feel."""

import json
import resource
import socket
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from rig import Rig, ms, report
from serving import Server, add_problem, entry, start_nats

ADD_IN_C = (
    '#include <stdio.h>\nint main() { int a, b; scanf("%d%d", &a, &b); printf("%d", a + b); }'
)
HISTORY = """
WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
INSERT INTO submissions (number, id, problem, language, author, source, created_at, queued_at,
                         status, shown, verdict)
SELECT i, lower(hex(randomblob(8))), problem, language, 'author' || (i % 5000), source, created_at,
       queued_at, status, shown, verdict FROM n, submissions WHERE number = 1;
INSERT INTO results SELECT number, 1, graded_at, problem_hash, r.verdict, score, max_score, time_ms,
       memory_kib, document FROM submissions, results AS r WHERE number > 1 AND submission = 1;
"""


class Client:
    """http.client would take as long as the server does."""

    def __init__(self, server: Server, stack: ExitStack) -> None:
        self.socket = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))

    def send(self, path: str, body: Any = None) -> None:
        text = json.dumps(body) if body else ""
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nContent-Length: {len(text)}"
        self.socket.sendall(f"{head}\r\n\r\n{text}".encode())

    def receive(self) -> Any:
        reply = b""
        while not reply.endswith(b"}\n"):
            reply += self.socket.recv(1 << 16) or b"\r\n\r\n{}\n"
        return json.loads(reply.partition(b"\r\n\r\n")[2])

    def call(self, path: str, body: Any = None) -> Any:
        self.send(path, body)
        return self.receive()


def own_run(client: Client) -> str:
    run = client.call("/v1/runs", {"language": "c", "source": ADD_IN_C, "stdin": "1 2"})
    return str(client.call(f"/v1/runs/{run['id']}?wait=60")["result"]["stdout"])


def judge0_run(client: Client) -> str:
    body = {"language_id": 50, "source_code": ADD_IN_C, "stdin": "1 2"}
    return str(client.call("/submissions?wait=true", body)["stdout"])


def seconds_for(run: Callable[[Client], str], client: Client, count: int = 100) -> float:
    started = time.perf_counter()
    if {run(client) for _ in range(count)} != {"3"}:
        raise SystemExit("a run gave the wrong output")
    return (time.perf_counter() - started) / count


def waited_run(rig: Rig) -> None:
    rig.output("/usr/bin/gcc", "-O2", rig.write("add.c", ADD_IN_C), "-o", "add")
    stdin = rig.write("add.in", "1 2")
    with ExitStack() as stack:
        # A sync to a file in memory does nothing.
        memory = stack.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm"))
        servers = [Server(rig, stack, "--judge0", data=data) for data in (Path(memory), None)]
        clients = [Client(server, stack) for server in servers]
        bare, *times = rig.medians(
            lambda: rig.seconds(rig.folder / "add", count=300, stdin=stdin),
            *(partial(seconds_for, run, one) for run in (own_run, judge0_run) for one in clients),
        )
    measures = ["A waited-for run of a compiled C program", "  with the disk's syncs"]
    measures += ["  through Judge0's wait=true", "    with the disk's syncs"]
    for measure, taken, target in zip(measures, times, ["<= 5 spawns", ""] * 2, strict=True):
        report(measure, f"{taken / bare:.1f} spawns", target, f"{ms(taken)} against {ms(bare)}")


def status_of(server: Server, key: str) -> int:
    text = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(text.partition(f"{key}:")[2].split()[0])


def waiting_clients(rig: Rig) -> None:
    count, most = 10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    add_problem(rig)
    with ExitStack() as stack:
        server = Server(rig, stack, *start_nats(rig, stack)[1])  # With no worker, nothing ends.
        own = Client(server, stack)
        job = f"/v1/submissions/{own.call('/v1/submissions', entry(0))['id']}"
        clients = []
        for _ in range(count):
            clients.append(Client(server, stack))
            clients[-1].send(f"{job}?wait=60")
        time.sleep(1)
        threads = status_of(server, "Threads")
        own.call(f"{job}/cancel", {"now": True})
        waited = sum(client.receive().get("status") == "done" for client in clients)
        figure = f"{status_of(server, 'VmHWM') / 1024:.0f} MiB"
        detail = f"{waited} of {count} waited to the end, on {threads} threads"
        report("The server's peak memory, 10,000 clients waiting", figure, "< 200 MiB", detail)


def post_times(client: Client, go_on: Callable[[int], bool]) -> list[float]:
    times: list[float] = []
    while go_on(len(times)):
        started = time.perf_counter()
        client.call("/v1/submissions", entry(0))["id"]
        times.append(time.perf_counter() - started)
        time.sleep(0.01)
    return times


def long_history(rig: Rig) -> None:
    add_problem(rig)
    data = rig.folder / "history"
    with ExitStack() as stack:
        Server(rig, stack, data=data).grade(1)
    with closing(sqlite3.connect(data / "judge.sqlite3")) as sql:
        sql.executescript(HISTORY)
    with ExitStack() as stack:
        server = Server(rig, stack, *start_nats(rig, stack)[1], data=data)
        poster, reader = Client(server, stack), Client(server, stack)

        def search() -> None:
            for query in ("verdict=WA", "search=nobody", "problem=none", "language=c") * 3:
                reader.call(f"/v1/submissions?{query}")["submissions"]

        def rejudge() -> None:
            reader.call("/v1/rejudge", {"verdict": "AC"})["count"]

        quiet = post_times(poster, lambda count: count < 200)
        for measure, work in [
            ("A post beside 12 searches of a million, against alone", search),
            ("  beside the rejudging of all of them", rejudge),
        ]:
            started, busy = time.perf_counter(), threading.Thread(target=work)
            busy.start()
            times = post_times(poster, lambda _, busy=busy: busy.is_alive())  # type: ignore[misc]
            ratio = statistics.median(times) / statistics.median(quiet)
            detail = f"{ms(statistics.median(times))}; at worst {ms(max(times))} against "
            detail += f"{ms(max(quiet))}; they took {ms(time.perf_counter() - started)}"
            report(measure, f"{ratio:.2f}x", "", detail)
