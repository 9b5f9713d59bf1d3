"""What a site is built on: runs, problems, several files, progress, deleting and rejudging."""

import json
import shutil

import pytest
from batches import WRONG, problems
from harness import expect, wait_until
from packages import ECHO, data, package

# It passes the first test, and then outlasts any test's patience.
STUCK = "import time\ntext = input()\nif text != '1': time.sleep(1000)\nprint(text)"


@pytest.fixture(autouse=True)
def echo_problems(judge):
    problems(judge)
    files = {"problem.yaml": "", ".timelimit": "500"} | data("secret/2", "secret/3", text="2\n")
    package(judge, files, name="problems/patient")


def test_a_run_gives_what_exec_gives(judge, site, remote):
    server = site.grading_server(remote)
    keys = ("verdict", "message", "stdout", "exit_code", "signal", "language", "limits")
    for source in (ECHO, "import sys; sys.exit('é')", "print(", "import os; os.abort()"):
        arguments = [judge.file("a.py", source), "--input", judge.file("in", "a\r\nb\r\n")]
        expected = json.loads(judge.call("exec", *arguments, "--json")[1])
        result = server.run(source, stdin="a\r\nb\r\n", filename="a.py")
        assert result.keys() == expected.keys() and result["stderr"] == expected["stderr"]
        assert [result[key] for key in keys] == [expected[key] for key in keys]
    expect(server.run("while True: pass", time_limit=0.1), "TLE", "0.1 s")
    expect(server.run("x = b'a' * (99 << 20)", memory_limit=64), "MLE")
    expect(server.run("print('a' * 9999)", limits={"output_kib": 1, "time_ms": None}), "OLE")
    answer = judge.folder / "problems/echo/data/secret/1.ans"
    assert "No such file" in server.run(f"open('{answer}')")["stderr"]
    assert server.get("/v1/submissions")["submissions"] == [] and server.count("done") == 0


def test_bad_runs_are_refused_and_odd_keys_named(site):
    server = site.server()
    sound = {"language": "python3", "source": ECHO}
    for change in [
        {"time_limit": 61},
        {"stdin": 1},
        {"time_limit": 1, "limits": {"time_ms": 1}},
        {"limits": {"time": 1}},
        {"limits": {"memory_kib": 1}},
        {"samples_of": "echo"},
        {"samples_of": "missing"},
    ]:
        assert server.call("POST", "/v1/runs", sound | change)[0] == 400, change
    _, reply = server.call("POST", "/v1/runs", sound | {"stdn": "1", "timeLimit": 1})
    assert reply["warnings"] == ["stdn: is unknown here, so it is ignored. Did you mean 'stdin'?"]
    assert server.call("GET", f"/v1/submissions/{reply['id']}")[0] == 404
    assert [server.call("DELETE", f"/v1/runs/{reply['id']}")[0] for _ in range(2)] == [204, 404]
    warnings = server.post(autor="x", time_limit=9, callback_url=5, filename="../a.py")[1][
        "warnings"
    ]
    named = {text.partition(":")[0] for text in warnings}
    assert named == {"autor", "time_limit", "callback_url", "filename"}
    ignored = {"language": "c", "files": {"a.c": "", "b.c": ""}, "entry_point": "b.c"}
    assert server.call("POST", "/v1/runs", ignored | {"limits": {"time_ms": None}})[1][
        "warnings"
    ] == [
        "entry_point: is ignored, as a program in C takes none.",
        "limits.time_ms: is null, so the run gets 2 s.",
    ]


def test_a_problem_shows_its_samples_and_can_be_tried_on_them(judge, site, remote):
    files = data("sample/1", "sample/2", text="7\n") | data("secret/1", text="topsecret\n")
    package(judge, files | {"statement/problem.en.md": "Repeat *it*."}, name="problems/a b")
    server = site.grading_server(remote)
    problem = server.get("/v1/problems/A%20b")
    assert (problem["title"], problem["statement"]) == ("Echo", "Repeat *it*.")
    assert problem["samples"][0] == {"name": "sample/1", "input": "7\n", "answer": "7\n"}
    assert server.run(ECHO, limits=problem["limits"])["limits"]["time_ms"] == 1000
    assert problem["can_run_samples"] and not server.get("/v1/problems/echo")["can_run_samples"]
    result = server.run(WRONG, samples_of="a b")
    assert [test["excerpts"]["output"] for test in result["tests"]] == ["0\n", "0\n"]
    expect(result, "WA", "sample/1")
    assert "topsecret" not in json.dumps([problem, result])
    assert server.call("GET", "/v1/problems/..%2Fproblems%2Fecho")[0] == 404


def test_generated_samples_and_a_derived_limit_come_from_a_worker(judge, site, remote):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nname: Made",
        "generators/judge.yaml": "version: 1\nsolver: accepted/a.py\n"
        "tests: {sample/1: {generator: make.py}}",
        "generators/make.py": "print(42)",
        "submissions/accepted/a.py": ECHO,
    }
    package(judge, files, name="problems/made")
    server = site.grading_server(remote)
    for number in (42, 43):
        judge.file("problems/made/generators/make.py", f"print({number})")
        problem = server.get("/v1/problems/made?wait=60")
        assert problem["limits"]["time_ms"] >= 1000 and not problem["preparing"]
        assert [sample["answer"] for sample in problem["samples"]] == [f"{number}\n"]


def test_why_a_problem_cannot_be_prepared_is_told_without_the_jurys_words(judge, site):
    files = {"problem.yaml": "problem_format_version: 2025-09", "submissions/accepted/a.py": ECHO}
    package(judge, files | {"output_validator/a.c": "topsecret"}, name="problems/echo")
    error = site.server().get("/v1/problems/echo")["error"]
    assert "does not compile" in error and "topsecret" not in error


def test_a_submission_of_several_files(site, remote):
    server = site.grading_server(remote)
    files = {"start.py": "import lib.words\nprint(lib.words.ONE)", "lib/words.py": "ONE = 1\r\n"}
    submission = server.submit(None, files=files)
    expect(server.done(submission)["result"], "AC")
    source = server.get(f"/v1/submissions/{submission}/source")
    assert source == {"id": submission, "language": "python3", "source": None, "files": files}
    main = '#include <stdio.h>\n#include "one.h"\nint main(void) { printf("%d", one()); }'
    parts = {"one.h": "int one(void);", "one.c": "int one(void) { return 1; }"}
    expect(server.result(main, language="c", files=parts, filename="a.txt"), "AC")
    two = {"a.py": WRONG, "b.py": ECHO}
    expect(server.result(None, files=two), "CE", "could start in any of a.py, b.py", "entry_point")
    expect(server.result(None, files=two, entry_point="b.py"), "AC")
    expect(server.run(None, files={"a.txt": "", "b.txt": ""}), "CE", "holds no Python")
    assert "mine.py" in server.result("(", filename="mine.py")["compile"]["output"]
    for bad in ({"../a.py": ""}, {"/a.py": ""}, {"a": "", "a/b": ""}, {"main.py": ""}, ["a.py"]):
        assert server.post(files=bad)[0] == 400, bad


def test_progress_and_then_deleting_or_cancelling_stops_the_program(site, remote):
    server = site.grading_server(remote)
    deleted, cancelled, queued = (server.submit(STUCK, "patient") for _ in range(3))
    path = f"/v1/submissions/{deleted}"
    wait_until(lambda: server.get(path)["progress"] == {"done": 1, "total": 3})
    assert [job["id"] for job in server.get("/v1/jobs")["jobs"]] == [deleted, cancelled, queued]
    assert server.get(path + "/source")["source"] == STUCK
    with server.connect() as waiting:
        waiting.sendall(f"GET {path}?wait=60 HTTP/1.1\r\n\r\n".encode())
        for one in (queued, deleted):
            assert server.call("DELETE", f"/v1/submissions/{one}") == (204, "")
        assert waiting.recv(12) == b"HTTP/1.1 404"
    assert server.call("GET", path + "/source")[0] == 404
    wait_until(lambda: server.status(cancelled) == "running")
    _, document = server.call("POST", f"/v1/submissions/{cancelled}/cancel")
    expect(document["result"], "JE", "cancelled")
    assert server.call("POST", f"/v1/submissions/{cancelled}/cancel")[0] == 409
    expect(server.result(), "AC")
    assert server.count("done") == 2 and 'verdict="JE"} 0' in server.get("/metrics")


def test_rejudging_by_filter_passes_over_a_problem_that_is_gone(judge, site):
    server = site.server()
    kept, retired = server.submit(), server.submit(WRONG, "other")
    first = [server.done(submission)["result"] for submission in (kept, retired)]
    shutil.rmtree(judge.folder / "problems/other")
    (judge.folder / "problems/echo").rename(judge.folder / "problems/Echo")
    warning = "other: is no longer a problem here, so it is not rejudged."
    assert server.call("POST", "/v1/rejudge") == (202, {"count": 1, "warnings": [warning]})
    again = server.done(kept)
    assert (again["verdict"], again["history"]) == ("AC", first[:1])
    assert server.done(retired)["result"] == first[1]


def test_rejudging_by_filter_keeps_the_old_verdict_until_the_new_one(judge, site, remote):
    server = site.grading_server(remote)
    wrong, right, other = server.submit(WRONG), server.submit(), server.submit(WRONG, "other")
    first = server.done(wrong)["result"]
    assert [server.done(one)["verdict"] for one in (right, other)] == ["AC", "WA"]
    judge.file("problems/echo/data/secret/1.ans", "0\n")
    blocker = server.submit(STUCK, "patient")
    server.await_tests(blocker)
    for bad in ({"verdikt": "WA"}, {"verdict": None}, {"limit": 1}, "null"):
        assert server.call("POST", "/v1/rejudge", bad)[0] == 400
    for query in ("search=", "verdict=WA&verdict=AC"):
        assert server.call("POST", f"/v1/rejudge?{query}")[0] == 400
    assert server.call("POST", "/v1/rejudge?problem=echo", {"verdict": "wa"}) == (202, {"count": 1})
    waiting = server.get(f"/v1/submissions/{wrong}")
    assert (waiting["status"], waiting["result"], waiting["history"]) == ("queued", first, [])
    assert len(server.get("/v1/submissions?verdict=WA")["submissions"]) == 2
    server.call("DELETE", f"/v1/submissions/{blocker}")
    again = server.done(wrong)
    assert (again["verdict"], again["history"], again["rejudging"]) == ("AC", [first], False)
    assert server.done(right)["history"] == server.done(other)["history"] == []
