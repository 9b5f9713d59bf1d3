"""How `judge serve` speaks HTTP, to clients that are odd, slow or many."""

import json
import os
import re
import resource
import signal
import socket
import time
from contextlib import ExitStack

import pytest
from batches import problems
from harness import expect, wait_until
from packages import ECHO
from service import Process

POST = "POST /v1/submissions HTTP/1.1\r\n"
BODY = json.dumps({"problem": "echo", "language": "python3", "source": ECHO})
LAST = "GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\n"


@pytest.fixture(autouse=True)
def echo_problems(judge):
    problems(judge)


def test_odd_requests_are_answered_and_closed(site):
    chunks = f"Transfer-Encoding: chunked\r\n\r\n{len(BODY):x};a=b\r\n{BODY}\r\n0\r\n"
    server = site.server()
    for request_text, statuses in [
        ("GET /healthz HTTP/1.1\r\n\r\nGET /x HTTP/1.1\r\nConnection: close\r\n\r\n", [200, 404]),
        ("GET /healthz HTTP/1.1\r\nRange: bytes=0-0,0-0\r\nConnection: close\r\n\r\n", [200]),
        ("GET /healthz HTTP/1.0\r\n\r\n", [200]),
        ("POST /x HTTP/1.1\r\nContent-Length: 25\r\n\r\nGET /healthz HTTP/1.1\r\n\r\n", [404]),
        ("PUT /healthz HTTP/1.1\r\n\r\nBREW /metrics HTTP/1.1\r\n\r\n" + LAST, [405, 405, 200]),
        (f"{POST}{chunks}Digest: x\r\n\r\n{LAST}", [202, 200]),
        (f"{POST}Content-Length: 5\r\n{chunks}\r\n", [400]),
        (f"{POST}Transfer-Encoding: gzip\r\n\r\n{LAST}", [400]),
        (f"{POST}Transfer-Encoding: chunked\r\n\r\nxyz\r\n", [400]),
        (f"{POST}Content-Length: 99999999999\r\nExpect: 100-continue\r\n\r\n", [413]),
        (f"{POST}Content-Length: -1\r\n\r\n", [400]),
        ("GET / HTTP/1.1\r\n" + "A: b\r\n" * 10_000, [400]),
        (f"GET / HTTP/1.1\r\nA: {'b' * 9000}\r\n\r\n", [400]),
        ("hello\r\n", [400]),
    ]:
        with server.connect() as client:
            client.sendall(request_text.encode())
            replies = client.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
        assert [int(reply[:3]) for reply in replies] == statuses, request_text[:100]
        assert all(reply.endswith(b"}\n") for reply in replies)


def test_head_expect_and_allow(site):
    with site.server().connect() as client:
        client.sendall(
            f"{POST}Content-Length: {len(BODY)}\r\nExpect: 100-continue\r\n\r\n".encode()
        )
        assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        more = "HEAD /healthz HTTP/1.1\r\n\r\nPUT /v1/runs/1 HTTP/1.1\r\nConnection: close\r\n\r\n"
        client.sendall((BODY + more).encode())
        posted, head, put = client.makefile("rb").read().split(b"HTTP/1.1 ")[1:]
    assert posted.startswith(b"202") and head.endswith(b"Content-Length: 12\r\n\r\n")
    assert b"Allow: GET, HEAD, DELETE\r\n" in put


def test_a_percent_sign_in_a_header_stays_one(judge, site):
    judge.environment["JUDGE_TOKEN"] = "100%41"
    server = site.server()
    assert len({server.submit(headers={"Idempotency-Key": key}) for key in ("%41", "A")}) == 2
    server.token = "100A"
    assert server.post()[0] == 401


@pytest.mark.native
def test_idle_time_does_not_count_against_the_next_request(site):
    server = site.server()
    with server.connect() as patient, server.connect() as idle, server.connect() as slow:
        slow.sendall(b"GET /hea")
        time.sleep(25)
        patient.sendall(b"GET /hea")
        assert idle.recv(1) == slow.recv(1) == b""
        time.sleep(0.5)
        patient.sendall(b"lthz HTTP/1.1\r\n\r\n")
        assert patient.recv(12) == b"HTTP/1.1 200"


@pytest.mark.native
@pytest.mark.parametrize("open_files", [4096, 8192])
def test_waiting_and_slow_clients_starve_nobody(site, open_files):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most < 8192:
        pytest.skip("needs 8192 open files")
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    server = site.server("--queue", site.nats().url, before=["prlimit", f"--nofile={open_files}"])
    stuck = server.submit()
    starts = [f"GET /v1/submissions/{stuck}?wait=60 HTTP/1.1\r\n\r\n"] * 3000
    starts += ["GET /hea", f"{POST}Content-Length: 9\r\n\r\n{{", ""] * 300
    with ExitStack() as stack:
        clients = []
        for start in starts:
            clients.append(stack.enter_context(server.connect()))
            clients[-1].sendall(start.encode())
        assert server.post()[0] == 202
        # The last of them has not run out of time, so it was not that which made room.
        clients[-1].sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert clients[-1].recv(12) == b"HTTP/1.1 200"
        assert len(os.listdir(f"/proc/{server.process.pid}/task")) < 100
        server.call("POST", f"/v1/submissions/{stuck}/cancel")
        # Only a server with descriptors to spare has kept them all waiting.
        kept = sum(b'"status":"done"' in client.recv(4096) for client in clients[:3000])
        assert kept >= (3000 if open_files > 4096 else 1536)
        assert server.stop(signal.SIGTERM) == 0


def test_a_client_that_goes_leaves_no_wait_behind(site):
    server = site.server("--queue", site.nats().url)
    wait_until(lambda: server.get("/v1/status")["queue_up"])
    with server.connect() as client:
        client.sendall(f"GET /v1/submissions/{server.submit()}?wait=60 HTTP/1.1\r\n\r\n".encode())
        client.shutdown(socket.SHUT_WR)
        client.settimeout(30)
        assert b'"status":"queued"' in client.makefile("rb").read()


def test_a_worker_reaches_an_ipv6_address_with_letters_and_any_of_several_queues(judge, site):
    nats, stopped = site.nats(), site.nats()
    stopped.stop()
    server = site.server("--queue", f"{stopped.url},{nats.url}")
    server.url = f"http://[::ffff:7f00:1]:{server.port}/"
    try:
        socket.create_connection(("::ffff:7f00:1", server.port)).close()
    except OSError:
        pytest.skip("needs IPv6")
    command = ["worker", "--queue", stopped.url, "--queue", nats.url, "--server", server.url]
    site.started(Process(judge, "worker", lambda log: judge.start(*command, stderr=log)))
    expect(server.result(), "AC")
    assert re.search("grading .*python3", (judge.folder / "worker.log").read_text())
