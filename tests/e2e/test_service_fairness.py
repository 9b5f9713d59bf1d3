"""One slow problem or submission holds up nobody else."""

import os

import pytest
from harness import expect, wait_until
from hosts import busy_core
from packages import ECHO, package

SLOW = {
    "generators/judge.yaml": "version: 1\nsolver: accepted/a.py\n"
    "tests: {secret/2: {generator: make.py}}",
    "generators/make.py": "import time; time.sleep(100)",
    "submissions/accepted/a.py": ECHO,
}


def test_a_problem_being_prepared_holds_up_no_other(judge, site, remote):
    package(judge, SLOW, name="problems/slow")
    package(judge, name="problems/echo")
    if remote:
        nats = site.nats()
        server = site.server("--queue", nats.url)
        grading = site.worker(server, nats)
    else:
        grading = server = site.server("-j", 1)
    slow = [server.submit(problem="slow") for _ in range(10)]
    grading.await_line("generating secret/2")
    expect(server.result(), "AC")
    wait_until(lambda: server.count("running") == 1)
    assert sorted(server.status(one) for one in slow) == ["queued"] * 9 + ["running"]


@pytest.mark.native
def test_a_deadlocked_submission_is_run_once_on_a_busy_host(judge):
    # It waits for the core as it starts, for more than a tenth of its wall limit.
    # The clock bounds that start, or other tests' load could keep it awake until the limit.
    source = """import threading, time
end = time.monotonic() + 0.6
while time.process_time() < 0.25 and time.monotonic() < end: pass
threading.Event().wait()"""
    with busy_core(max(os.sched_getaffinity(0))) as on_that_core:
        problem, program = package(judge), judge.file("a.py", source)
        verdict = judge.run(problem, program, "--time-limit", 0.4, "-v", before=on_that_core)
    expect(verdict, "TLE", "wall time limit")
    assert "running it again" not in judge.log
