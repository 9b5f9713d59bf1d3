"""Python test code is forked from a started interpreter, and every guarantee still holds."""

import os
import signal
from textwrap import dedent

import pytest
from batches import batch, manifest, read_lines
from harness import expect, wait_until
from hosts import HOSTS
from intruder import unique_name
from processes import descendants, is_alive, named, read_proc
from toolchains import need

pytestmark = pytest.mark.cold_and_warm

WARM_HOSTS = [name for name, host in HOSTS.items() if host.sandbox == "namespaces"]
HELPERS = """
import ctypes, errno, fcntl, os, socket, struct, sys, time
libc = ctypes.CDLL(None, use_errno=True)
def refused(call, *arguments):
    try:
        return call(*arguments) == -1 and ctypes.get_errno() in (errno.EPERM, errno.ENOSYS)
    except (PermissionError, FileNotFoundError):
        return True
def others():
    return [pid for pid in range(2, 99) if pid != os.getpid() and libc.getpgid(pid) >= 0]
"""
# The address of a module tells one start of an interpreter from another.
TELL_INTERPRETER = "assert False, id(sys)"


@pytest.fixture(params=WARM_HOSTS)
def warm(request, judge_on):
    return judge_on(HOSTS[request.param])


def write_runs(judge, runs):
    """Each run is test code, or that and more keys for its line."""
    lines = [{"test_code": run} if isinstance(run, str) else run for run in runs]
    usual = {"language": "python3", "source": HELPERS, "time_limit": 20}
    return manifest(
        judge,
        *(
            usual | line | {"id": number, "test_code": dedent(line["test_code"])}
            for number, line in enumerate(lines)
        ),
    )


def in_turn(judge, *runs):
    results = batch(judge, write_runs(judge, runs), "-j", "1")
    return [results[number] for number in range(len(runs))]


def was_warm(result):
    return result["tests"][0].get("warm_start", False)


def pass_warm(judge, *runs):
    for result in in_turn(judge, *runs):
        expect(result, "AC")
        assert was_warm(result)


def test_a_result_says_how_it_started_and_is_the_same_either_way(confined):
    deepest = "def f(n):\n    try: return f(n + 1)\n    except RecursionError: return n"
    raises, depth, unloaded = in_turn(
        confined,
        {"source": "def f():\n    return 1 / 0", "test_code": "f()"},
        {"source": deepest, "test_code": "assert f(0) > 990"},
        {"source": "import sys", "test_code": "assert 'random' not in sys.modules"},
    )
    expect(raises, "RTE", ":2: ZeroDivisionError")
    assert raises["tests"][0]["excerpts"]["stderr"].count("File ") == 2
    expect(depth, "AC")
    expect(unloaded, "AC")
    assert was_warm(raises) == (confined.host in [HOSTS[name] for name in WARM_HOSTS])


@pytest.mark.parametrize(
    ("source", "test", "wanted"),
    [
        ("import sys\nsys.meta_path.clear()\nimport random", "pass", "RTE"),
        ("open(__file__ + '.log', 'w')", "pass", "RTE"),
        ("import collections.abc", "pass", "AC"),
    ],
)
def test_code_that_could_notice_a_warm_start_starts_cold(warm, source, test, wanted):
    (result,) = in_turn(warm, {"source": source, "test_code": test})
    expect(result, wanted)
    assert not was_warm(result)


def test_a_trace_leaves_out_the_driver(warm):
    test = "import unittest\nclass T(unittest.TestCase):\n    def test(_): 1 / 0\nunittest.main()"
    (result,) = in_turn(warm, test)
    trace = result["tests"][0]["excerpts"]["stderr"]
    assert was_warm(result)
    assert '"test_code", line 4' in trace
    assert "<stdin>" not in trace


def test_one_interpreter_serves_many_runs_with_compilers_between_them(warm):
    broken = {"source": "def", "test_code": "pass"}
    first, second, *_, last = in_turn(
        warm, TELL_INTERPRETER, broken, "os._exit(3)", "os.abort()", TELL_INTERPRETER
    )
    expect(second, "CE")
    expect(first, "WA")
    assert first["message"] == last["message"]


def test_a_run_cannot_reach_the_interpreter_that_it_was_forked_from(warm):
    pass_warm(
        warm,
        """
        (server,) = others()
        pair = socket.socketpair()
        assert os.getppid() == 1
        assert not refused(os.kill, os.getpid(), 0)
        assert refused(os.kill, server, 0)
        assert refused(os.killpg, server, 0)
        assert refused(libc.tgkill, server, server, 0)
        assert refused(libc.sigqueue, server, 0, None)
        assert refused(libc.syscall, 424, os.pidfd_open(server), 0, 0, 0)  # pidfd_send_signal
        assert refused(os.setpgid, 0, server)
        assert refused(os.sched_setaffinity, server, os.sched_getaffinity(0))
        assert refused(os.setpriority, os.PRIO_PROCESS, server, 1)
        assert refused(fcntl.fcntl, pair[0], fcntl.F_SETOWN, server)
        assert refused(fcntl.fcntl, pair[0], 15, struct.pack("ii", 1, server))  # F_SETOWN_EX
        for request in 0x8901, 0x8902:  # FIOSETOWN and SIOCSPGRP
            assert refused(fcntl.ioctl, pair[0], request, struct.pack("i", server))
        for name in "mem", "fd/2", "stat":
            assert refused(open, f"/proc/{server}/{name}")
        """,
    )


def test_a_run_is_as_confined_as_one_that_starts_cold(warm):
    warm.environment["API_TOKEN"] = "secret"
    warm.folder.chmod(0o755)
    pass_warm(
        warm,
        f"""
        assert refused(open, "{warm.folder}/manifest.jsonl")
        assert refused(socket.socket)
        assert "API_TOKEN" not in os.environ
        assert not os.access("/usr/lib", os.W_OK)
        status = open("/proc/self/status").read()
        assert os.getuid() == 65534 and "CapPrm:\\t0000000000000000" in status
        assert os.listdir("/proc/self/fd") == ["0", "1", "2", "3", "4"]
        assert os.readlink("/proc/self/fd/3").endswith("/report")
        assert open("/dev/stdin").read() == sys.stdin.read() == ""
        assert open("/proc/self/environ").read()
        """,
    )


def test_a_run_leaves_nothing_for_the_next(warm):
    leave = """
        import builtins, math, signal
        builtins.left = math.left = os.environ["LEFT"] = "1"
        open("/tmp/left", "w").close()
        os.umask(0o77), signal.signal(signal.SIGUSR1, signal.SIG_IGN)
        assert refused(libc.shmget, 1, 4096, 0o1600)
    """
    take = """
        import builtins, math, signal
        assert not hasattr(builtins, "left") and not hasattr(math, "left")
        assert "LEFT" not in os.environ and not os.path.exists("/tmp/left")
        assert os.umask(0) == 0o22 and signal.getsignal(signal.SIGUSR1) == signal.SIG_DFL
        assert len(others()) == 1
    """
    daemon = "if os.fork() == 0:\n    os.setsid(), time.sleep(60), os._exit(0)"
    pass_warm(warm, leave, take, *[daemon, take] * warm.host.has_cgroup)


def test_each_run_has_fresh_randomness(warm):
    draw = "import random\nassert False, random.getrandbits(64)"
    results = in_turn(warm, draw, draw, draw)
    assert all(map(was_warm, results))
    assert len({result["message"] for result in results}) == 3


@pytest.mark.native
def test_each_run_has_its_own_limits_and_the_next_is_graded_normally(warm):
    spin = "while time.process_time() < 9: pass"
    rlimit = "import resource\nassert resource.getrlimit(resource.RLIMIT_CPU) == (4, 4)"
    in_child = ("TLE", "time limit") if warm.host.has_cgroup else ("RTE", "BlockingIOError")
    cases = [
        ({"test_code": spin, "time_limit": 0.2}, "TLE", "time limit"),
        ({"test_code": f"os.fork() and os.wait()\n{spin}", "time_limit": 0.2}, *in_child),
        ({"test_code": "time.sleep(60)", "time_limit": 0.1}, "TLE", "wall"),
        ({"test_code": rlimit, "time_limit": 1}, "AC"),
        ({"test_code": "x = b'x' * (300 << 20)"}, "MLE"),
        ({"test_code": "x = b'x' * (40 << 20)", "memory_limit": 32}, "MLE"),
        ({"test_code": "x = b'x' * (40 << 20)"}, "AC"),
        ({"test_code": "open('big', 'wb').write(bytes(65 << 20))"}, "OLE"),
        ({"test_code": "for _ in range(600): os.fork() or os._exit(time.sleep(60) or 0)"}, "RTE"),
        ({"test_code": "assert len(others()) == 1"}, "AC"),
    ]
    results = in_turn(warm, *(case[0] for case in cases))
    for result, (_, *wanted) in zip(results, cases, strict=True):
        expect(result, *wanted)
        assert was_warm(result)
    assert results[-1]["memory_kib"] < 20 * 1024


def start_lingering(judge, *later_runs):
    """Gives the judge, a run that waits for SIGUSR1, and the fork server."""
    name = unique_name()
    linger = f"""
        import signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
        libc.prctl(15, b"{name}")
        signal.sigtimedwait([signal.SIGUSR1], 60)
    """
    runs = write_runs(judge, [linger, *later_runs])
    process = judge.start("batch", runs, "--out", "out.jsonl", "-j", "1")
    (run,) = wait_until(lambda: named(name))
    forks = [pid for pid in descendants(process.pid) if read_proc(pid, "cmdline").endswith("-\0")]
    (server,) = set(forks) - {run}
    return process, run, server


def test_the_interpreter_does_not_outlive_a_judge_that_was_killed(warm):
    process, run, server = start_lingering(warm)
    with process:
        process.kill()
    wait_until(lambda: not is_alive(run) and not is_alive(server))


def test_the_death_of_the_interpreter_changes_no_verdict(warm):
    process, run, server = start_lingering(warm, "assert others() == []", "assert False")
    with process:
        os.kill(server, signal.SIGKILL)
        wait_until(lambda: not is_alive(server))
        os.kill(run, signal.SIGUSR1)
    results = read_lines(warm)
    assert [results[number]["verdict"] for number in range(3)] == ["AC", "AC", "WA"]
    assert not was_warm(results[1])


UNFIT = {
    "a wrapper that forks": '/usr/bin/python3 "$@"; exit $?',
    "an open file": 'exec /usr/bin/python3 "$@" 7</dev/null',
    "noise": 'echo warning >&2; exec /usr/bin/python3 "$@"',
}


@pytest.mark.parametrize("wrapper", UNFIT)
def test_an_interpreter_that_is_unfit_to_fork_from_starts_cold(judge_on, wrapper):
    warm = judge_on(HOSTS["cgroup"])  # Without one, no wrapper may fork.
    run = ["/bin/sh", "-c", UNFIT[wrapper], "sh", "{folder}/{entry}"]
    table = warm.file("languages.yaml", f"version: 1\nlanguages: {{python3: {{run: {run}}}}}")
    warm.environment["JUDGE_LANGUAGES"] = str(table)
    right, wrong = in_turn(warm, "pass", "assert False")
    expect(right, "AC")
    expect(wrong, "WA")
    assert not was_warm(right)


@pytest.mark.native
def test_pypy(warm):
    need(warm, "pypy3")
    draw = {"language": "pypy3", "test_code": "import random\nassert False, random.random()"}
    results = in_turn(warm, draw, draw, {"language": "pypy3", "test_code": "assert others()"})
    assert [result["verdict"] for result in results] == ["WA", "WA", "AC"]
    assert results[0]["message"] != results[1]["message"]
    assert all(map(was_warm, results))
