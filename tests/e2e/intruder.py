"""Has programs/intruder.cpp carry out orders, both as the compiler and as the submission.

A source can only ask a real compiler to read files, but a flaw in the compiler would let it do
anything. So the judge is given a toolchain whose `gcc` obeys the source as a list of orders, and
then hands over the intruder as the compiled program, which obeys its test's input.
For a warm start, the submission is a Python script that executes the intruder.
"""

import errno
import secrets
import shutil
import signal
from contextlib import contextmanager

STAGES = ("compile", "run")
# No test here waits for this limit, so none depends on the machine's speed.
AMPLE_TIME = ("--time-limit", 100)
UNCONFINED = "--unsafe-no-sandbox"

COMPILER = """#!/bin/sh
intruder=${0%/bin/gcc}/libexec/intruder
if [ -e orders.c ]; then "$intruder" <orders.c || exit; fi
echo 'import os, sys; os.execv(sys.path[0] + "/program", ["program"])' >start.py
exec cp "$intruder" program
"""
AS_PYTHON = """version: 1
languages:
  orders:
    variant_of: python3
    extensions: [.c]
    single_file: orders.c
    tools: {compiler: [TOOLCHAIN/bin/gcc]}
    compile: ["{compiler}"]
    run: ["{interpreter}", "{folder}/start.py"]
    example: note
"""


def unique_name():
    """Short enough for a process."""
    return "t" + secrets.token_hex(7)


def lines(orders):
    return "".join(f"{order}\n" for order in orders)


def successes(orders, report):
    codes = report.split()
    assert len(codes) == len(orders), report
    return [order for order, code in zip(orders, codes, strict=True) if code == "0"]


def failures(orders, report):
    """Leaves out what this kernel or file system offers to nobody."""
    lacking = (0, errno.ENOSYS, errno.ENOTSUP, errno.ENOTTY)
    pairs = zip(orders, map(int, report.split()), strict=True)
    return [f"{order}: {errno.errorcode[code]}" for order, code in pairs if code not in lacking]


class Intruder:
    def __init__(self, judge, binary, is_warm=False):
        self.judge, self.host, self.folder = judge, judge.host, judge.folder
        self.toolchain = judge.write(
            {"bin/gcc": COMPILER, "lib/libshown.a": "anyone may read this"}, "toolchain"
        )
        (self.toolchain / "libexec").mkdir()
        self.binary = self.toolchain / "libexec/intruder"
        shutil.copy(binary, self.binary)
        judge.environment["PATH"] = f"{self.toolchain}/bin:{judge.environment['PATH']}"
        self.problem = "tests"
        self.options = []
        self.is_warm = is_warm
        if is_warm:
            table = AS_PYTHON.replace("TOOLCHAIN", str(self.toolchain))
            judge.environment["JUDGE_LANGUAGES"] = str(judge.file("languages.yaml", table))
        self.open_up()

    def open_up(self):
        """Only the sandbox may stand in the way, never a file's permissions."""
        for path in [self.folder, *self.folder.rglob("*")]:
            if not path.is_symlink():
                path.chmod(0o777)

    def arguments(self, compiling, tests):
        """Any test is accepted once all its orders have worked."""
        for stale in (self.folder / self.problem).glob("[0-9].*"):
            stale.unlink()
        pairs = [(lines(orders), "0\n" * len(orders)) for orders in tests]
        problem = self.judge.tests(*pairs, name=self.problem)
        source = self.judge.file("orders.c", lines(compiling))
        warm = ["--language", "orders", "--warm-start"] if self.is_warm else []
        return [problem, source, "--all-tests", "-j", 1, *AMPLE_TIME, *warm, *self.options]

    def run(self, *arguments, **how):
        verdict = self.judge.run(*arguments, **how)
        is_forked = self.is_warm and self.host.sandbox == "namespaces"
        assert {test.get("warm_start", False) for test in verdict["tests"]} == {is_forked}
        assert ("started cold" in str(verdict.get("warnings"))) == (self.is_warm != is_forked)
        return verdict

    def grade(self, *tests, compiling=(), options=()):
        arguments = self.arguments(compiling, tests)
        return self.run(*arguments, *options)

    @contextmanager
    def running(self, *tests, compiling=(), options=()):
        arguments = self.arguments(compiling, tests)
        with self.judge.start("run", *arguments, *options) as process:
            try:
                yield process
            finally:
                process.send_signal(signal.SIGTERM)

    def reports(self, compiling, tests, *options, **how):
        """What the compiler and each test printed. In an order, JUDGE is the judge's pid."""
        # The note keeps the cache from answering for the compiler.
        arguments = self.arguments([f"note {unique_name()}", *compiling], tests)
        for answer in arguments[0].glob("[0-9].ans"):
            answer.write_text("an answer that makes the judge show the output\n")
        orders = [arguments[1], *arguments[0].glob("[0-9].in")]
        if any("JUDGE" in path.read_text() for path in orders):
            script = f'sed -i "s/JUDGE/$$/" {" ".join(map(str, orders))} && exec "$@"'
            how["before"] = ["/bin/sh", "-c", script, "sh"]
        if UNCONFINED in options:
            verdict = self.judge.document("run", *arguments, *options, **how)
        else:
            verdict = self.run(*arguments, *options, **how)
        assert {test["verdict"] for test in verdict["tests"]} == {"WA"}, verdict["message"]
        outputs = [test["excerpts"]["output"] for test in verdict["tests"]]
        return [verdict["compile"]["output"].partition("\n")[2], *outputs]

    def at_both_stages(self, pick, orders, *options, **how):
        staged = [[order.replace("STAGE", stage) for order in orders] for stage in STAGES]
        reports = self.reports(staged[0], staged[1:], *options, **how)
        return {
            f"{stage}: {order}"
            for stage, given, report in zip(STAGES, staged, reports, strict=True)
            for order in pick(given, report)
        }

    def achieves(self, orders, **how):
        """The orders that worked in the sandbox. In each, STAGE stands for one of STAGES."""
        return self.at_both_stages(successes, orders, **how)

    def misses_unconfined(self, orders):
        """The orders that fail even with no sandbox, and so prove nothing."""
        return self.at_both_stages(failures, orders, UNCONFINED)
