"""Callbacks: where they go, what they hold, and how often they are tried."""

import hmac
import sqlite3
import ssl
import subprocess
from contextlib import closing

import pytest
from batches import problems
from harness import wait_until
from receiver import HANG, HANG_UP


@pytest.fixture(autouse=True)
def echo_problems(judge):
    problems(judge)


def callback_of(server, submission):
    return server.get(f"/v1/submissions/{submission}")["callback"]


def test_each_result_is_posted_and_signed(judge, site, receivers, remote):
    judge.environment["JUDGE_TOKEN"] = "sesame"
    allowed, other = receivers(), receivers()
    server = site.grading_server(remote, "--allow-callback", f"{allowed.url}/hooks")
    for url in (
        f"{other.url}/hooks",
        f"{allowed.url}/hooks/../x",
        f"{allowed.url}@{other.url[7:]}",
    ):
        assert server.post(callback_url=url)[0] == 400
    submission = server.submit(callback_url=f"{allowed.url}/hooks/1?a=b")
    (call,) = allowed.await_calls(1)
    assert (call.method, call.path) == ("POST", "/hooks/1?a=b")
    assert call.json["result"] == server.done(submission)["result"]
    signature = hmac.new(b"sesame", call.body, "sha256").hexdigest()
    assert call.headers["X-Judge-Signature"] == f"sha256={signature}"
    assert "sesame" not in str(call.headers)
    server.call("POST", "/v1/rejudge")
    assert len(allowed.await_calls(2)[1].json["history"]) == 1
    server.run("print(5)", callback_url=f"{allowed.url}/hooks")
    assert allowed.await_calls(3)[2].json["result"]["stdout"] == "5\n"
    wait_until(lambda: "judge_callbacks_pending 0" in server.get("/metrics"))
    assert (len(allowed.calls), other.calls) == (3, [])


def test_without_the_flag_none_is_sent(site, receivers):
    receiver, server = receivers(), site.server()
    _, reply = server.post(callback_url=receiver.url)
    assert "--allow-callback" in reply["warnings"][0]
    assert "callback" not in server.done(reply["id"]) and receiver.calls == []


def test_a_redirect_is_not_followed_and_tries_outlive_a_crash(site, receivers):
    target = receivers()
    receiver = receivers(307, HANG_UP, 200, location=target.url)
    server = site.server("--allow-callback", receiver.url, "--allow-callback", target.url)
    submission = server.submit(callback_url=receiver.url)
    wait_until(lambda: callback_of(server, submission)["error"])
    server.stop()
    server.start()
    wait_until(lambda: callback_of(server, submission)["status"] == "delivered")
    assert [call.json["id"] for call in receiver.calls] == [submission] * 3 and target.calls == []


def test_the_twelfth_try_is_the_last(judge, site, receivers):
    receiver = receivers(500)
    server = site.server("--allow-callback", receiver.url)
    submission = server.submit(callback_url=receiver.url)
    wait_until(lambda: callback_of(server, submission)["error"])
    server.stop()
    with closing(sqlite3.connect(judge.folder / "data/judge.sqlite3")) as sql, sql:
        sql.execute("UPDATE callbacks SET attempts = 11, due_at = 0")
    server.start()
    server.await_line("given up: status 500")
    wait_until(lambda: callback_of(server, submission)["status"] == "failed")
    assert callback_of(server, submission)["attempts"] == 12


def test_a_site_that_hangs_delays_no_other(site, receivers):
    hanging, sound = receivers(HANG), receivers()
    server = site.server("--allow-callback", hanging.url, "--allow-callback", sound.url)
    for _ in range(40):
        server.run("", callback_url=hanging.url)
    server.submit(callback_url=sound.url)
    assert sound.await_calls(1) and len(hanging.calls) < 40


def test_tls_needs_a_trusted_certificate_for_the_very_host(judge, site, receivers):
    def receiver_for(name, host):
        file = judge.folder / name
        command = [
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "ed25519",
            "-nodes",
            "-subj",
            f"/CN={name}",
        ]
        command += ["-addext", f"subjectAltName={host}", "-keyout", f"{file}.key", "-out", file]
        subprocess.run(command, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(file, f"{file}.key")
        return receivers(tls=tls)

    hosts = {"sound": "IP:127.0.0.1", "misnamed": "DNS:other.example", "unknown": "IP:127.0.0.1"}
    sound, *others = started = [receiver_for(*item) for item in hosts.items()]
    trusted = "".join((judge.folder / name).read_text() for name in ("sound", "misnamed"))
    judge.environment["SSL_CERT_FILE"] = str(judge.file("trusted", trusted))
    server = site.server(*[word for one in started for word in ("--allow-callback", one.url)])
    for other in others:
        submission = server.submit(callback_url=other.url)
        error = wait_until(lambda one=submission: callback_of(server, one)["error"])
        assert "certificate verify failed" in error and other.calls == []
    server.submit(callback_url=sound.url)
    assert sound.await_calls(1)[0].json["verdict"] == "AC"
