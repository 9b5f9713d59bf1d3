"""`judge serve` on one machine: what its routes answer."""

import json
import shutil

import pytest
from batches import WRONG, problems
from harness import ROOT, expect, wait_until
from packages import ECHO, data, package
from service import API

SLOW = "import time; time.sleep(2); print(1)"


@pytest.fixture(autouse=True)
def echo_problems(judge):
    problems(judge)


def test_a_submission_gets_the_verdict_that_run_gives(judge, site):
    server = site.server("--show-secret-tests")
    for source in (ECHO, WRONG, "print(", "exit(3)", "\ufeff" + ECHO.replace("\n", "\r\n"), ""):
        result = server.result(source, "ECHO", "Python3")
        verdict = judge.run("echo", judge.file("a.py", source))
        for key in ("problem", "language", "verdict", "message", "score", "limits", "groups"):
            assert result[key] == verdict[key]


def test_a_split_problem_and_an_archive_are_served(judge, site):
    for part in ("problems", "solvers", "checkers", "testdata"):
        shutil.copytree(ROOT / part / "staircase", judge.folder / part / "staircase")
    shutil.make_archive(judge.folder / "problems/packed", "zip", package(judge))
    server = site.server()
    source = (ROOT / "solvers/staircase/accepted/shortest.cpp").read_text()
    expect(server.result(source, "staircase", "cpp"), "AC")
    expect(server.result(ECHO, "packed"), "AC")


def test_secret_tests_are_not_shown_unless_the_flag_is_given(judge, site):
    package(judge, data("sample/1") | data("secret/1", text="1 topsecret\n"), name="problems/echo")
    server = site.server()
    leak = "import sys; text = input(); print(1); print(text, file=sys.stderr)"
    submission = server.submit(leak)
    expect(server.done(submission)["result"], "WA", "secret/1: wrong answer")
    assert "topsecret" not in json.dumps(server.done(submission))
    assert server.result(WRONG)["tests"][0]["excerpts"]["answer"] == "1\n"
    server.stop()
    result = site.server("--show-secret-tests").done(submission)["result"]
    assert result["tests"][1]["excerpts"]["stderr"] == "1 topsecret\n"


def test_a_changed_problem_is_picked_up_and_a_rejudging_keeps_history(judge, site):
    server = site.server()
    submission = server.submit()
    first = server.done(submission)["result"]
    assert first["problem_hash"] == server.get("/v1/problems")["problems"][0]["hash"]
    judge.file("problems/echo/data/secret/1.ans", "2\n")
    assert server.call("POST", f"/v1/submissions/{submission}/rejudge") == (202, {"id": submission})
    again = server.done(submission)
    assert (again["verdict"], again["history"]) == ("WA", [first])
    assert again["result"]["problem_hash"] != first["problem_hash"]
    package(judge, name="problems/new")
    expect(server.result(problem="new"), "AC")


def test_a_broken_problem_gives_a_judge_error_with_the_reason(judge, site):
    package(judge, {"problem.yaml": "["}, name="problems/echo")
    server = site.server()
    assert "problem.yaml" in server.get("/v1/problems")["problems"][0]["error"]
    result = server.result()
    expect(result, "JE", "problems/echo/problem.yaml")
    assert "snapshot" not in result["message"] + json.dumps(server.get("/v1/problems"))
    package(judge, {"output_validator/a.c": "oops"}, name="problems/echo")
    expect(server.result(), "JE", "does not compile")


def test_a_job_is_tried_five_times(judge, site):
    recipe = "version: 1\nsolver: accepted/a.py\ntests: {secret/2: {generator: make.py}}"
    files = {"generators/judge.yaml": recipe, "generators/make.py": "exit('topsecret')"}
    package(judge, files | {"submissions/accepted/a.py": ECHO}, name="problems/echo")
    result = site.server().result()
    expect(result, "JE", "failed 5 times", "the generator make.py")
    assert "topsecret" not in json.dumps(result)


def test_the_cache_may_be_cleared_under_a_server(judge, site):
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "cache")
    server = site.server()
    for _ in range(2):
        expect(server.result(), "AC")
        shutil.rmtree(judge.folder / "cache")


def test_a_checkers_bad_score_is_not_shown(judge, site):
    checker = "import sys; open(sys.argv[3] + 'score.txt', 'w').write('topsecret'); exit(42)"
    package(judge, {"output_validator/a.py": checker}, "type: scoring", name="problems/echo")
    result = site.server().result()
    expect(result, "JE", "score.txt, which takes a number")
    assert "topsecret" not in json.dumps(result)


def test_a_failing_checkers_words_are_not_shown(judge, site):
    package(judge, {"output_validator/a.py": "exit('topsecret')"}, name="problems/echo")
    result = site.server().result()
    expect(result, "JE", "secret/1: the checker ended with exit code 1")
    assert "topsecret" not in json.dumps(result)


def test_the_copy_of_a_problem_is_graded_as_the_problem_is(judge, site):
    path = package(judge, data("secret/2"), name="problems/echo")
    for suffix in (".in", ".ans"):
        (path / f"data/secret/3{suffix}").symlink_to(f"2{suffix}")
    (judge.write({"problem.en.tex": ""}, "problems/echo/statement") / "style").symlink_to(
        "/nowhere"
    )
    tests = site.server().result()["tests"]
    copied, first, linked = ((test["time_ms"], test["wall_ms"]) for test in tests)
    assert copied != first == linked


def test_an_idempotency_key(judge, site):
    server = site.server()
    key = {"Idempotency-Key": "one"}
    submission = server.submit(headers=key)
    server.stop()
    server.start()
    assert server.submit(headers=key) == submission != server.submit()
    assert server.post(WRONG, headers=key)[0] == 409
    shutil.rmtree(judge.folder / "problems")
    assert server.submit(headers=key) == submission and server.post()[0] == 503


def test_lists_are_paged_and_filtered(site):
    server = site.server()
    odd = "'; DROP TABLE submissions; -- é"
    ids = [server.submit(ECHO if n % 2 else WRONG, author=odd if n < 2 else "b") for n in range(5)]
    for submission in ids:
        server.done(submission)

    def listed(query):
        page = server.get(f"/v1/submissions?{query}")
        return [item["id"] for item in page["submissions"]], page["next"]

    first, cursor = listed("limit=3")
    assert first + listed(f"limit=3&cursor={cursor}")[0] == ids[::-1]
    assert listed("verdict=ac&author=b&status=done&problem=echo") == ([ids[3]], None)
    assert listed("author=%27%3B+DROP+TABLE+submissions%3B+--+%C3%A9")[0] == ids[1::-1]
    for query in ("limit=0", "status=lost", "autor=b", "cursor=x"):
        assert server.call("GET", f"/v1/submissions?{query}")[0] == 400
    assert 'judge_verdicts_total{verdict="WA"} 3\n' in server.get("/metrics")
    assert "python3" in [item["code"] for item in server.get("/v1/languages")["languages"]]


def test_bad_requests_are_refused_and_store_nothing(judge, site):
    server = site.server()
    sound = {"problem": "echo", "language": "python3", "source": ECHO}
    paths = [
        "../problems/echo",
        str(judge.folder / "problems/echo"),
        "problems/echo",
        ".",
        "echo\0",
    ]
    bodies = [sound | {"problem": path} for path in paths]
    bodies += [sound | change for change in ({"language": "x"}, {"source": 1}, {"source": None})]
    bodies += [sound | {"author": "a" * 257}, "", "[]", "{", b"\xff", "[" * 100_000]
    bodies += [sound | dict.fromkeys(map(str, range(100_000)))]
    for body in bodies:
        assert server.call("POST", "/v1/submissions", body)[0] == 400, body
    large = json.dumps(sound | {"source": "#" * (4 << 20)}).encode()
    for body in (large, iter([large])):
        assert server.call("POST", "/v1/submissions", body)[0] == 413
    for method, path in [("GET", "/v1/submissions/x"), ("POST", "/v1/submissions/x/rejudge")]:
        assert server.call(method, path)[0] == 404
    assert server.call("DELETE", "/v1/submissions")[0] == 405
    assert server.call("GET", "/v1/submissions/x?wait=soon")[0] == 400
    assert server.get("/v1/submissions")["submissions"] == []
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    expect(server.result(ECHO + "#" * (3 << 20), headers=form), "AC")


def test_a_full_queue_says_when_to_come_back(site):
    server = site.server("-j", 1, "--max-queue", 1)
    running = server.submit(SLOW)
    wait_until(lambda: server.status(running) != "queued")
    statuses = [server.post(SLOW)[0] for _ in range(4)]
    assert statuses[0] == 202 and 429 in statuses
    assert server.get(f"/v1/submissions/{running}?wait=1e9")["status"] == "done"


def test_a_token_guards_every_route_but_two(judge, site):
    judge.environment["JUDGE_TOKEN"] = "sesame"
    server = site.server()
    expect(server.result(), "AC")
    assert server.get("/openapi.json") == API
    for server.token in (None, "sesam", "sesame!"):
        for path, item in API["paths"].items():
            for method in {"get", "post", "delete"} & item.keys():
                status = server.call(method.upper(), path)[0]
                assert status == (200 if path in ("/", "/healthz") else 401), path
    assert "sesame" not in server.get("/") + server.log()


def test_without_a_token_only_loopback_and_no_other_site(judge, site):
    command = ["serve", "--problems", "problems", "--data", "data", "--listen"]
    assert "JUDGE_TOKEN" in judge.refusal(*command, "0.0.0.0:0")
    assert "HOST:PORT" in judge.refusal(*command, "127.0.0.1:99999")
    server = site.server()
    assert server.post(headers={"Origin": "http://localhost.example"})[0] == 401
    assert server.call("GET", "/metrics", headers={"Host": "rebound.example"})[0] == 401
    assert server.post(headers={"Origin": server.url})[0] == 202
    assert "in use" in judge.refusal(*command, f"127.0.0.1:{server.port}")
    assert "another server" in judge.refusal(*command, "127.0.0.1:0")
