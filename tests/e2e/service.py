"""Starts servers, workers and NATS on loopback, and holds every reply to the OpenAPI file."""

import http.client
import json
import re
import signal
import socket
import subprocess

import jsonschema
from harness import PATIENCE_SECONDS, ROOT, SCHEMA, wait_until
from packages import ECHO

API = json.loads((ROOT / "judge/service/api/openapi.json").read_text())


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def described(method, path, status):
    """What the OpenAPI file says of a reply, or None if it has no such route."""
    for pattern, item in API["paths"].items():
        if re.fullmatch(re.sub("{.*}", "[^/]*", pattern), path) and method.lower() in item:
            reply = item[method.lower()]["responses"][str(status)]
            return API["components"]["responses"].get(reply.get("$ref", "").split("/")[-1], reply)
    return None


class Process:
    """One that can be killed and started again, with its log in a file."""

    def __init__(self, judge, name, launch):
        self.log_file, self.launch = judge.folder / f"{name}.log", launch

    def start(self):
        with self.log_file.open("wb") as log:
            self.process = self.launch(log)

    def log(self):
        return self.log_file.read_text()

    def await_line(self, phrase):
        wait_until(lambda: phrase in self.log() or self.process.poll() is not None)
        assert phrase in self.log()

    def stop(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)


class Server(Process):
    def __init__(self, judge, arguments, before):
        self.port, self.token = 0, judge.environment.get("JUDGE_TOKEN")
        command = ["serve", "--problems", "problems", "--data", "data", *arguments]
        super().__init__(
            judge,
            "server",
            lambda log: judge.start(
                *command,
                "--listen",
                f"127.0.0.1:{self.port}",
                stdout=log,
                stderr=log,
                before=before,
            ),
        )

    def start(self):
        super().start()
        self.await_line("listening on")
        self.url, port = re.search(r"listening on (\S+:(\d+))", self.log()).groups()
        self.port = int(port)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)

    def call(self, method, path, body=None, headers=None):
        """Gives the status and the body, which is parsed if it is JSON."""
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        sent = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, sent, token | (headers or {}))
        reply = connection.getresponse()
        kind, content = reply.headers.get_content_type(), reply.read()
        connection.close()
        is_json = content and kind == "application/json"
        content = json.loads(content) if is_json else content.decode()
        if description := described(method, path.partition("?")[0], reply.status):
            assert all(name in reply.headers for name in description.get("headers", []))
            schema = description["content"][kind].get("schema", {}) if content else {}
            jsonschema.Draft202012Validator(schema | {"components": API["components"]}).validate(
                content
            )
        return reply.status, content

    def get(self, path):
        status, content = self.call("GET", path)
        assert status == 200, content
        return content

    def post(self, source=ECHO, problem="echo", language="python3", headers=None, **more):
        body = {"problem": problem, "language": language, "source": source, **more}
        return self.call("POST", "/v1/submissions", body, headers)

    def submit(self, *arguments, **options):
        status, content = self.post(*arguments, **options)
        assert status == 202, content
        return content["id"]

    def status(self, submission):
        return self.get(f"/v1/submissions/{submission}")["status"]

    def await_tests(self, submission):
        """Until then it may be preparing its problem, and let other jobs pass."""
        path = f"/v1/submissions/{submission}"
        wait_until(lambda: (self.get(path)["progress"] or {}).get("total"))

    def await_done(self, path):
        def ask():
            document = self.get(f"{path}?wait=60")
            return document["status"] == "done" and document

        return wait_until(ask)

    def done(self, submission):
        document = self.await_done(f"/v1/submissions/{submission}")
        SCHEMA.validate(document["result"])
        return document

    def result(self, *arguments, **options):
        return self.done(self.submit(*arguments, **options))["result"]

    def run(self, source, language="python3", **more):
        body = {"language": language, "source": source, **more}
        status, content = self.call("POST", "/v1/runs", body)
        assert status == 202, content
        return self.await_done(f"/v1/runs/{content['id']}")["result"]

    def count(self, status):
        return int(re.search(rf'status="{status}"}} (\d+)', self.get("/metrics"))[1])


class Nats(Process):
    def __init__(self, judge, arguments):
        self.port, self.storage = free_port(), judge.folder / "nats"
        self.url = f"nats://127.0.0.1:{self.port}"
        command = ["/usr/sbin/nats-server", "-js", "-sd", self.storage, "-a", "127.0.0.1"]
        command += ["-p", str(self.port), *arguments]
        super().__init__(judge, "nats", lambda log: subprocess.Popen(command, stderr=log))

    def start(self):
        super().start()
        self.await_line("Server is ready")


class Site:
    """All the processes of one test."""

    def __init__(self, judge):
        self.judge, self.processes = judge, []
        judge.environment.pop("JUDGE_TOKEN", None)

    def started(self, process):
        self.processes.append(process)
        process.start()
        return process

    def server(self, *arguments, before=()):
        return self.started(Server(self.judge, arguments, before))

    def nats(self, *arguments):
        return self.started(Nats(self.judge, arguments))

    def grading_server(self, remote, *arguments):
        """One that grades a job at a time, by itself or through NATS and a worker."""
        if not remote:
            return self.server("-j", 1, *arguments)
        nats = self.nats()
        server = self.server("--queue", nats.url, *arguments)
        self.worker(server, nats)
        wait_until(lambda: server.get("/v1/status")["workers"])
        return server

    def worker(self, server, nats, jobs=1, before=(), **settings):
        """It has a cache of its own, and works in a folder with no problems."""
        name = f"worker-{len(self.processes)}"
        folder = self.judge.write({"empty": ""}, name)
        environment = self.judge.environment | {"JUDGE_CACHE_DIR": str(folder)} | settings
        command = ["worker", "--queue", nats.url, "--server", server.url, "-j", jobs]

        def launch(log):
            options = {"cwd": folder, "env": environment, "stdout": log, "stderr": log}
            return self.judge.start(*command, before=before, **options)

        return self.started(Process(self.judge, name, launch))

    def close(self):
        for one in reversed(self.processes):
            if hasattr(one, "process"):
                one.stop()
                print(one.log_file.name, one.log()[-2000:])
