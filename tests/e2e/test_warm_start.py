"""With --warm-start, a Python program does just what it does in a new interpreter."""

import json

import pytest
from audits import verify
from batches import batch, inline, manifest, problems
from harness import expect
from packages import ECHO, echo, package
from toolchains import need

pytestmark = pytest.mark.cold_and_warm

UNFLUSHED = "out = open(1, 'w', closefd=False)\nout.write('kept')\n"
SAYS_GOODBYE = (
    "class Last:\n    def __del__(self, write=__import__('os').write): write(1, b'bye')\n"
)
PROGRAMS = {
    "exit": "import sys\nprint(1, end='')\nsys.exit(3)",
    "exit with text": "exit('why')",
    "SystemExit in a function": "def f(): raise SystemExit(4)\nf()",
    "exit without globals": "import sys\n(lambda e: (globals().clear(), e(5)))(sys.exit)",
    "exit without a file": "import sys\ndel __file__, __cached__\nsys.exit(3)",
    "a forgotten exception": "import sys\nsys.excepthook = lambda *_: vars(sys).pop('last_value')"
    "\n1 / 0",
    "exit from finally": "import sys\ntry: sys.exit(3)\nfinally: print(1)",
    "its profiler": "import sys\nprint(sys.getprofile(), sys.gettrace())",
    "an unflushed file that is frozen": UNFLUSHED + "import gc, sys\nsys.out = out\ngc.freeze()",
    "output from atexit": "import atexit, io, sys\nsys.stdout = kept = io.StringIO()\n"
    "atexit.register(lambda: sys.__stdout__.write(kept.getvalue()))\nprint(3)",
    "a replaced write": "import sys\nout = open(1, 'wb', closefd=False)\n"
    "sys.stdout.write = lambda text: out.write(text.encode())\nprint(3)",
    "_exit": "import os\nprint('lost')\nos._exit(0)",
    "traceback": "def f(): return {}[1]\ntry: f()\nexcept KeyError: 1 / 0",
    "own excepthook": "import sys\nsys.excepthook = lambda *_: print('hook')\n1 / 0",
    "KeyboardInterrupt": "raise KeyboardInterrupt",
    "signal": "import os\nos.abort()",
    "recursion": "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))",
    "deep recursion": "import sys\nsys.setrecursionlimit(10**6)\n"
    "f = lambda n: n and 1 + f(n - 1)\nprint(f(100000))",
    "stack": "import sys, traceback\nprint(sys._getframe().f_back)\ntraceback.print_stack()",
    "atexit": "import atexit\natexit.register(print, 1)\natexit.register(lambda: 1 / 0 > 0)"
    "\nimport os, sys\nsys.stderr = open(os.devnull, 'w')",
    "threads": "import atexit, threading, time\natexit.register(print, 'last')\n"
    "threading.Thread(target=lambda: (time.sleep(0.1), print('waited for'))).start()\n"
    "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
    "an unflushed file": UNFLUSHED,
    "an unflushed file in a cycle": UNFLUSHED + "def f(): pass",
    "an unflushed file in a module": UNFLUSHED + "import os\nos.out = out",
    "an unflushed file in sys": UNFLUSHED + "import sys\nsys.out = out",
    "its own stdout": "import sys\nsys.stdout = open(1, 'w', closefd=False)\nprint(1)",
    "a closed stdout": "import os\nprint(1)\nos.close(1)",
    **{
        f"a last flush of {name} that drops its text": "import atexit, os, sys\n"
        f"atexit.register(os.close, {fd})\natexit.register(sys.{name}.write, 'x' * 5000)"
        for fd, name in [(1, "stdout"), (2, "stderr")]
    },
    "a last flush that is refused": "import atexit, os\n"
    "unwritable = os.open('/dev/null', os.O_RDONLY)\n"
    "atexit.register(os.dup2, unwritable, 1)\natexit.register(print, 'x' * 5000)",
    "C's stdout": "import ctypes\nctypes.CDLL(None).puts(b'from C')",
    "__del__": SAYS_GOODBYE + "last = Last()",
    "__del__ in builtins": SAYS_GOODBYE + "__builtins__.last = Last()",
    "__del__ that prints": "class Last:\n    def __del__(self): print('bye')\nlast = Last()",
    "a generator": "def g():\n try: yield\n finally: print('closed')\nx = g()\nnext(x)",
    "__main__": "import __main__, pickle\nclass A: pass\nprint(list(vars(__main__)), __name__, "
    "__file__, __spec__, type(__loader__), type(pickle.loads(pickle.dumps(A()))))",
    "its settings": "import gc, os, sys\nprint(sys.argv, sys.path, sys.flags, dict(os.environ), "
    "os.getcwd(), os.listdir(), hash('a'), gc.isenabled(), getattr(sys, 'orig_argv', 0))",
    "its modules": "import sys\nprint(sorted(set(sys.modules) - {'sitecustomize'}))",
    "its streams": "import sys\nfor s in sys.stdin, sys.stdout, sys.stderr:\n"
    " print(s, s.errors, s.seekable(), s.isatty(), s.line_buffering, s.buffer.raw)",
    "input": "import sys\nprint(input(), sys.stdin.read(), open('/dev/stdin').read())",
    "all input at once": "import os\nprint(os.read(0, os.fstat(0).st_size))",
    "modules that the server uses": "import atexit, ctypes, gc, resource, socket, struct\n"
    "print(ctypes.c_int(3), struct.pack('b', 1), resource.getrlimit(resource.RLIMIT_STACK))",
    "processes": "import multiprocessing\nif __name__ == '__main__':\n"
    " with multiprocessing.Pool(2) as pool: print(pool.map(abs, [-1, -2]))",
}


def both_ways(judge, source, *options):
    """What `exec` shows of a program, which must be the same either way."""
    given = ["exec", source, "--input", judge.file("in", "1 é\n2\n"), "--time-limit", 20, *options]
    cold, warm = judge.document(*given), judge.document(*given, "--warm-start")
    assert "warm_start" not in cold
    assert warm["warm_start"] and "warnings" not in warm
    for key in "verdict", "exit_code", "signal", "stdout", "stderr":
        assert warm[key] == cold[key], key
    return warm


@pytest.fixture
def judge(judge):
    if json.loads(judge.call("doctor", "--json")[1])["isolation"]["sandbox"] != "namespaces":
        pytest.skip("this host denies namespaces")
    return judge


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_behaves_as_in_a_cold_start(judge, name):
    assert both_ways(judge, judge.file("a.py", PROGRAMS[name]))["verdict"] != "CE"


@pytest.mark.native
def test_so_does_one_on_pypy(judge):
    need(judge, "pypy3")
    for name in "exit", "traceback", "threads", "__main__", "input", "its settings", "its streams":
        both_ways(judge, judge.file("a.py", PROGRAMS[name]), "--language", "pypy3")


@pytest.mark.parametrize("language", ["python3", pytest.param("pypy3", marks=pytest.mark.native)])
def test_a_programs_own_modules_come_before_those_that_the_server_uses(judge, language):
    need(judge, language)
    files = {"main.py": "import ctypes, struct", "struct.py": "print(1)", "ctypes.py": "print(2)"}
    assert (
        both_ways(judge, judge.write(files, "program"), "--language", language)["stdout"]
        == "2\n1\n"
    )


def test_a_tables_own_module_path_and_site_hook_still_work(judge):
    own = judge.write({"sitecustomize.py": "import builtins\nbuiltins.greeting = 'hello'"}, "own")
    judge.folder.chmod(0o755)
    row = f"{{expose: [{own}], run_environment: [PYTHONPATH={own}]}}"
    table = judge.file("languages.yaml", f"version: 1\nlanguages: {{python3: {row}}}")
    judge.environment["JUDGE_LANGUAGES"] = str(table)
    source = judge.file("a.py", PROGRAMS["its settings"] + "\nprint(greeting)")
    assert both_ways(judge, source)["stdout"].endswith("hello\n")


def warm_tests(verdict):
    assert verdict["warm_start"]
    return [test.get("warm_start", False) for test in verdict["tests"]]


def test_a_mode_that_cannot_keep_the_guarantees_starts_cold_and_says_so(confined):
    tests = confined.tests(("1", "1"), ("2", "2"))
    verdict = confined.run(tests, echo(confined), "--warm-start")
    expect(verdict, "AC")
    is_warm = confined.host.sandbox == "namespaces"
    assert warm_tests(verdict) == [is_warm] * 2
    said = ["1, 2: started cold, since the sandbox has no namespaces."]
    assert verdict.get("warnings") == (None if is_warm else said)


RUNS_IT = "import runpy, sys; runpy.run_path(sys.argv[1])"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"run": ["python3", "-I", "{folder}/{entry}"]}, "can't open file"),
        ({"run": ["python3", "{folder}/{entry}", "more"]}, "does not end in its script"),
        ({"run": ["python3", "-c", RUNS_IT, "{folder}/{entry}"]}, "does not run the script"),
        ({"run": ["sh", "-c", 'exec python3 "$0" 7</dev/null', "{folder}/{entry}"]}, "open file"),
        ({"run_environment": ["PYTHONPATH={folder}/lib"]}, "a folder of the program's"),
        ({"run_environment": ["PYTHONPATH=lib"]}, "PYTHONPATH is relative"),
    ],
)
def test_so_does_an_interpreter_that_cannot_be_forked(judge, row, reason):
    table = judge.file("languages.yaml", json.dumps({"version": 1, "languages": {"python3": row}}))
    judge.environment["JUDGE_LANGUAGES"] = str(table)
    verdict = judge.run(package(judge), echo(judge), "--warm-start")
    expect(verdict, "AC")
    assert warm_tests(verdict) == [False]
    assert reason in verdict["warnings"][0]


def test_other_languages_are_left_alone(judge):
    verdict = judge.probe("nothing 0", "--warm-start")
    expect(verdict, "AC")
    assert warm_tests(verdict) == [False]
    assert "warnings" not in verdict


def test_one_interpreter_serves_distinct_submissions_and_shows_each_only_its_own(judge):
    tell = "import os, sys\nprint(id(sys), os.listdir(sys.path[0]), open(__file__).read()[-1]) # "
    lines = [inline(n, f"{tell}{n}", memory_limit=100 + n % 2) for n in range(6)]
    results = batch(judge, manifest(judge, *lines), "--warm-start", "-j", 1)
    outputs = [results[n]["tests"][0]["excerpts"]["output"].split() for n in range(6)]
    assert [output[1:] for output in outputs] == [["['main.py']", str(n)] for n in range(6)]
    assert len({output[0] for output in outputs}) <= 2


def test_a_run_that_could_not_be_set_up_leaves_nothing_for_the_next(judge):
    problems(judge)
    # Its folder has the name that the input needs.
    package(judge, {"data/secret/1.files/lib": "secret"}, name="problems/clash")
    first = judge.write({"main.py": ECHO, "a.py": "", "lib/b.py": ""}, "first")
    looks = "import os\nprint(os.listdir('/sandbox/scratch') or 1)"
    lines = [
        {"id": 1, "problem": "clash", "path": str(first)},
        {"id": 2, "problem": "echo", "language": "python3", "source": looks},
    ]
    results = batch(judge, manifest(judge, *lines), "--warm-start", "-j", 1)
    expect(results[1], "JE")
    expect(results[2], "AC")


def test_each_run_has_fresh_randomness(judge):
    source = judge.file("a.py", "import random\nprint(random.getrandbits(64))")
    tests = judge.tests(*[(str(n), "") for n in range(30)])
    verdict = judge.run(tests, source, "--warm-start", "--all-tests", "-j", 1)
    assert all(warm_tests(verdict))
    assert len({test["excerpts"]["output"] for test in verdict["tests"]}) == 30


def test_interaction_arguments_named_files_and_calls(judge):
    talk = (
        "import sys\nprint(sys.argv[1], sys.stdin.seekable(), sys.stdin.name, flush=True)\ninput()"
    )
    interactor = "said = input()\nprint(flush=True)\nexit(42 + (said != 'a b False <stdin>'))"
    files = {"output_validator/a.py": interactor, "data/secret/test_group.yaml": "args: [a b]"}
    named = judge.file("named.py", "open('out', 'w').write(open('in').read())")
    calls = {"id": 1, "language": "python3", "source": "f = abs", "function": "f"}
    calls["calls"] = [{"args": [-1], "returns": 1}]
    problem = package(judge, files, "type: interactive", name="talk")
    for verdict in [
        judge.run(problem, judge.file("talk.py", talk), "--warm-start"),
        judge.run(package(judge), named, "--input-file=in", "--output-file=out", "--warm-start"),
        *batch(judge, manifest(judge, calls, calls | {"id": 2}), "--warm-start", "-j", 1).values(),
    ]:
        expect(verdict, "AC")
        assert warm_tests(verdict) == [True]


def test_no_result_is_kept_from_one_way_for_the_other(judge):
    problem = package(judge, {"submissions/accepted/echo.py": f"{ECHO}# {judge.folder}"})

    def solver_test(*options):
        (test,) = verify(judge, problem, *options)["submissions"][0]["tests"]
        return test.get("warm_start", False), test["cached"]

    assert solver_test() == (False, False)
    assert solver_test("--warm-start") == (True, False)
    assert solver_test("--warm-start") == (True, True)
    assert solver_test() == (False, True)

    lines = manifest(judge, inline(1))
    assert "warm_start" not in batch(judge, lines)[1]
    assert warm_tests(batch(judge, lines, "--warm-start")[1]) == [True]


def test_the_service_tells_its_workers(judge, site, remote):
    problems(judge)
    server = site.grading_server(remote, "--warm-start")
    assert warm_tests(server.result()) == [True]
    run = server.run("print(1)")
    assert run["warm_start"] and "warnings" not in run
