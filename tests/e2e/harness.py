"""Runs the real binary as a user would, and holds every verdict to the schema and exit codes."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JUDGE_BUILD_DIR", ROOT / "build"))
PROGRAMS = Path(__file__).resolve().parent / "programs"
SCHEMA = jsonschema.Draft202012Validator(
    json.loads((ROOT / "docs/verdict.schema.json").read_text())
)
MIB = 1024 * 1024
WARM_COMMANDS = ("run", "exec", "verify", "batch", "stress", "harden", "serve")

# Only there to end a run that hangs.
PATIENCE_SECONDS = 600


class Judge:
    """The judge on one kind of host, working in one test's folder."""

    def __init__(self, install, host, folder, cache):
        self.install, self.host, self.folder, self.cache = install, host, folder, cache
        self.starts_warm = False
        self.environment = {**os.environ, "JUDGE_CACHE_DIR": str(cache), "HOME": str(folder)}
        # Version managers look for their toolchains below HOME unless told otherwise.
        for variable, name in [("PYENV_ROOT", ".pyenv"), ("RUSTUP_HOME", ".rustup")]:
            self.environment.setdefault(variable, str(Path.home() / name))
        if host.has_cgroup is False:
            self.environment["JUDGE_IN_SCOPE"] = "1"

    def write(self, files, below=""):
        """Writes {name: text or bytes}, and gives the folder's path."""
        for name, contents in files.items():
            path = self.folder / below / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return self.folder / below

    def file(self, name, contents):
        return self.write({name: contents}) / name

    def program(self, name):
        """A copy of one of tests/e2e/programs that this host's user can read."""
        return self.file(name, (PROGRAMS / name).read_bytes())

    def tests(self, *pairs, name="tests"):
        """A plain folder of (input, answer) pairs, numbered from 1."""
        files = {}
        for number, (text, answer) in enumerate(pairs, 1):
            files |= {f"{number}.in": text, f"{number}.ans": answer}
        return self.write(files, name)

    def start(self, *arguments, before=(), **options):
        """`before` is a command that runs the judge, such as a shell that sets a limit."""
        if self.host.user:
            for path in [self.folder, *self.folder.rglob("*")]:
                os.lchown(path, self.host.user, self.host.user)
        if self.starts_warm and arguments and arguments[0] in WARM_COMMANDS:
            arguments = (arguments[0], "--warm-start", *arguments[1:])
        deny = [self.install / "bin/deny", *self.host.denied, "--"] if self.host.denied else []
        command = [*before, *deny, self.install / "bin/judge", *arguments]
        defaults = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
        }
        return subprocess.Popen(
            [os.fspath(word) if isinstance(word, Path) else str(word) for word in command],
            **{"cwd": self.folder, "env": self.environment, **defaults, **options},
            **self.host.process_options(),
        )

    def call(self, *arguments, **options):
        """Gives the exit code, standard output and standard error, which must be valid UTF-8."""
        with self.start(*arguments, **options) as process:
            try:
                output, errors = process.communicate(timeout=PATIENCE_SECONDS)
            finally:
                process.kill()
        return process.returncode, (output or b"").decode(), errors.decode()

    def document(self, *arguments, **options):
        code, output, self.log = self.call(*arguments, "--json", **options)
        document = json.loads(output)
        assert "error" not in document, document["error"]
        assert code == {"AC": 0, "JE": 3}.get(document["verdict"], 1)
        return document

    def run(self, problem, source, *arguments, **options):
        verdict = self.document("run", problem, source, *arguments, **options)
        SCHEMA.validate(verdict)
        if self.host.sandbox:
            assert verdict["isolation"] == self.host.expected_isolation()
        return verdict

    def check(self, *arguments, **options):
        return self.document("check", *arguments, **options)

    def refusal(self, *arguments, **options):
        """The message of a command that must be refused as bad input."""
        code, output, errors = self.call(*arguments, "--json", **options)
        document = json.loads(output)
        assert code == 2, document
        assert document == {"schema": 1, "error": document["error"]}
        assert document["error"] in errors
        return document["error"]

    def commands(self):
        return re.findall(r"^  ([a-z]+)  ", self.call("--help")[1], re.MULTILINE)

    def flags_of(self, command):
        return flags_in(self.call(command, "--help")[1])

    def probe(self, order, *arguments, answer="ok\n", **options):
        """Grades programs/probe.cpp on one test that tells it what to do."""
        tests = self.tests((order + "\n", answer))
        return self.run(tests, self.program("probe.cpp"), *arguments, **options)


def expect(verdict, wanted, *phrases):
    """Checks a verdict and its message, showing the message if either is wrong."""
    detail = verdict["message"] + verdict.get("compile", {}).get("output", "")[:2000]
    assert verdict["verdict"] == wanted, detail
    for phrase in phrases:
        assert phrase in verdict["message"]


def flags_in(text):
    return set(re.findall(r"--[a-z0-9-]+", text))


def in_shell(command):
    return {"before": ["/bin/sh", "-c", command + ' && exec "$@"', "sh"]}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def verdicts(document, part="tests"):
    return [item["verdict"] for item in document[part]]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS / 5
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)
    return result
