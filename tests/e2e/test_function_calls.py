"""`function` with `calls` in a manifest, and function tests in the service."""

import math

import pytest
from batches import batch, manifest, problems
from harness import expect, verdicts
from toolchains import need


def calls(*pairs):
    return [{"args": arguments, "returns": result} for arguments, result in pairs]


def grade(judge, source, pairs, *arguments, language="python3", **more):
    need(judge, language)
    line = {"id": 1, "language": language, "source": source, "function": "f", **more}
    return batch(judge, manifest(judge, line | {"calls": calls(*pairs)}), *arguments)[1]


OBEY = {
    "python3": """import os, time
count = 0
def f(order):
    global count
    count += 1
    print("done 1")
    if order == "raise": raise KeyError(order)
    if order == "exit": os._exit(0)
    while order == "spin": pass
    return count
""",
    "javascript": """let count = 0;
function f(order) {
  count += 1;
  console.log("done 1");
  if (order === "raise") throw new RangeError(order);
  if (order === "exit") process.exit(0);
  while (order === "spin");
  return count;
}""",
}


@pytest.mark.native
@pytest.mark.parametrize("language", OBEY)
def test_calls_share_a_process_and_each_has_its_own_verdict(confined, language):
    orders = [("", 1), ("", 9), ("raise", 3), ("", 4), ("spin", 5), ("", 1), ("exit", 2), ("", 1)]
    pairs = [([order], count) for order, count in orders]
    result = grade(confined, OBEY[language], pairs, "--all-tests", language=language, time_limit=1)
    assert verdicts(result) == ["AC", "WA", "RTE", "AC", "TLE", "AC", "RTE", "AC"]
    expect(result, "WA", "2: expected 9, found 2")
    wrong, raised = result["tests"][1:3]
    assert [wrong["excerpts"][part] for part in ("input", "output", "answer")] == ['[""]', "2", "9"]
    assert raised["crash"]["code"].startswith("if ") and "Error: " in raised["message"]


BUSY = """import time
def f(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""


@pytest.mark.native
def test_each_call_has_the_whole_time_limit(confined):
    pairs = [([0.3], None)] * 3 + [([0], None), ([0.7], None)]
    result = grade(confined, BUSY, pairs, time_limit=0.5)
    assert verdicts(result) == ["AC"] * 4 + ["TLE"]
    assert [test["time_ms"] > 250 for test in result["tests"]] == [True] * 3 + [False, True]


@pytest.mark.native
def test_calls_may_together_take_far_more_than_the_limit(judge):
    expect(grade(judge, BUSY, [([0.1], None)] * 36, time_limit=0.5), "AC")


def test_a_sleeping_call_meets_the_wall_limit(judge):
    source = "import time\ndef f(seconds): time.sleep(seconds)"
    result = grade(judge, source, [([0], None), ([60], None)], time_limit=0.3)
    expect(result, "TLE", "2: the program passed the wall time limit")


def test_expected_values_never_enter_the_sandbox(judge):
    source = """import gc, glob, os, sys
def f(part):
    secret = part + part[::-1]
    files = glob.glob(os.environ["HOME"] + "/**", recursive=True) + glob.glob(sys.path[0] + "/*")
    places = [open(name, errors="ignore").read() for name in files if os.path.isfile(name)]
    places += [repr(item) for item in gc.get_objects() if type(item) in (list, dict)]
    return [sum(text in place for place in places) > 0 for text in ("def f(part)", secret)]
"""
    pairs = [(["xyzzy"], [True, False]), (["other"], "xyzzyyzzyx")]
    assert verdicts(grade(judge, source, pairs)) == ["AC", "WA"]


@pytest.mark.parametrize(
    "language, source",
    [
        ("python3", "class Solution:\n  def f(self, a: List[int]) -> int:\n    return sum(a)"),
        ("javascript", "class Solution { f(a) { return a[0] + a[1]; } }"),
        ("javascript", "var f = async function (a) { return a[0] + a[1]; };"),
        ("python3", "async def f(a): return sum(a)"),
        ("javascript", "class Solution { f = (a) => a[0] + a[1]; }"),
        ("javascript", "module.exports = { f: (a) => a[0] + a[1] };"),
    ],
)
def test_the_function_is_found(judge, language, source):
    expect(grade(judge, source, [([[1, 2]], 3)], language=language), "AC")


def test_values_go_in_and_come_out_whole(judge):
    values = [10**400 + 1, -(2**64), math.inf, math.nan, "é\n\0😀", None, {"a": [1.5]}, "x" * 10**6]
    source = "def f(value): return (value,)"
    expect(grade(judge, source, [([value], [value]) for value in values]), "AC")
    expect(grade(judge, source, [([2**70], [2**70 + 1])]), "WA", "at [0]: expected")
    source = "const f = (value) => [value, 2n ** 70n, 2 ** 60]"
    pairs = [([value], [value, 2**70, 2**60]) for value in values[2:]]
    expect(grade(judge, source, pairs, language="javascript"), "AC")


@pytest.mark.parametrize(
    "language, source, verdict, phrase",
    [
        ("python3", "def f(): return {1}", "WA", "not JSON data: it is or holds a value of the"),
        ("javascript", "const f = () => new Map()", "WA", "of the type Map"),
        ("python3", "def g(): pass", "RTE", "no function 'f'"),
        ("python3", "input()", "RTE", "EOFError"),
        ("python3", "exit()", "RTE", "had not finished loading"),
        ("python3", "def f(:", "CE", "does not compile"),
        ("python3", "def f(): return 'x' * 2**21", "OLE", "output limit"),
        ("python3", "def f(): return len(b'x' * 2**29)", "MLE", "memory limit"),
    ],
)
def test_a_failure_says_what_happened(judge, language, source, verdict, phrase):
    result = grade(judge, source, [([], {})], "--output-limit", 1, language=language)
    expect(result, verdict, phrase)


def test_javascript_guesses_at_no_function_and_no_number(judge):
    more = {"language": "javascript", "function": "escape"}
    expect(grade(judge, "", [(["a"], "a")], **more), "RTE", "no function 'escape'")
    result = grade(judge, "exports.escape = (n) => n > 0", [([2**53 + 1], True)], **more)
    expect(result, "AC")
    assert "was rounded" in result["warnings"][0]


def test_a_tolerance_is_only_given_if_asked_for(judge):
    source, pairs = "def f(): return [0.1 + 0.2]", [([], [0.3])]
    expect(grade(judge, source, pairs), "WA", "found 0.30000000000000004")
    expect(grade(judge, source, pairs, checker_args="float_tolerance 1e-9"), "AC")
    expect(grade(judge, source, pairs, "--checker-args", "float_tolerance 1e-9"), "AC")
    assert "flot" in grade(judge, source, pairs, checker_args="flot")["error"]


def test_a_checker_is_given_the_values_as_json(judge):
    checker = """import json, sys
same = sorted(json.load(sys.stdin)) == json.load(open(sys.argv[2]))
sys.exit(42 if same else 43)"""
    pairs = [([[1, 2]], [1, 2]), ([[3]], [4])]
    result = grade(
        judge, "def f(a): return a[::-1]", pairs, "--checker", judge.file("c.py", checker)
    )
    assert verdicts(result) == ["AC", "WA"]


@pytest.mark.parametrize("is_remote", [False, True])
def test_the_service_takes_function_tests(judge, site, is_remote):
    problems(judge)
    nats = site.nats() if is_remote else None
    server = site.server(*(["--queue", nats.url] if nats else []))
    if nats:
        site.worker(server, nats)
    source = "def f(a): return a + 1"
    asserted = server.submit(source, problem=None, test_code="assert f(1) == 3")
    pairs = calls(([2**70], 2**70 + 1), ([0.5], 1.6), ([1], 7))
    settings = {"checker_args": "float_tolerance 0.1", "time_limit": 3}
    called = server.submit(source, problem=None, function="f", calls=pairs, **settings)
    expect(server.done(asserted)["result"], "WA", "assert f(1) == 3")
    result = server.done(called)["result"]
    assert verdicts(result) == ["AC", "AC", "WA"]
    assert (result["problem"], result["limits"]["time_ms"]) == ("inline", 3000)
    assert server.call("POST", f"/v1/submissions/{called}/rejudge")[0] == 202
    expect(server.done(called)["result"], "WA", "3: expected 7, found 2")


def test_the_service_refuses_unusable_function_tests_at_once(judge, site):
    problems(judge)
    server = site.server()
    for more, phrase in [
        ({"function": "f", "calls": [{"args": 1, "returns": 1}]}, "calls[0].args: is not a list"),
        ({"test_code": "pass", "language": "c"}, "is in c"),
        ({"test_code": "pass", "time_limit": 61}, "is not from 0.001 to 60"),
        ({"function": "f", "calls": calls(([], 1)) * 61, "time_limit": 60}, "over an hour"),
        ({"test_code": "pass", "tests": []}, "only for a batch"),
        ({"test_code": "pass", "checker_args": "flot"}, "no argument 'flot'"),
    ]:
        status, reply = server.post(problem=None, **more)
        assert status == 400 and phrase in reply["error"]
    key = {"Idempotency-Key": "k"}
    replies = [server.post(problem=None, headers=key, test_code=code) for code in "aab"]
    assert [status for status, _ in replies] == [202, 202, 409]


def test_a_post_cannot_choose_the_tests_of_a_served_problem(judge, site):
    problems(judge)
    server = site.server()
    status, reply = server.post("print(0)", test_code="pass", calls=3)
    assert status == 202 and "test_code: is ignored" in reply["warnings"][0]
    expect(server.done(reply["id"])["result"], "WA")
