"""`judge serve --judge0`, as a client of Judge0 1.13.1 sees it."""

import io
import json
import re
import uuid
import zipfile
from base64 import b64decode, b64encode, encodebytes
from pathlib import Path
from urllib.parse import urlencode

import pytest
from harness import wait_until
from hosts import HOSTS, expected_cgroup
from receiver import HANG_UP
from service import Site
from toolchains import need

C, CPP, PYTHON, PERL, MULTI_FILE = 50, 54, 71, 85, 89
USUAL_FIELDS = {
    "token",
    "time",
    "memory",
    "stdout",
    "stderr",
    "compile_output",
    "message",
    "status",
}
starts_children = pytest.mark.skipif(
    not expected_cgroup(), reason="a run starts child processes only in a cgroup"
)


def encoded(data):
    return b64encode(data if isinstance(data, bytes) else data.encode()).decode()


def zipped(files):
    with io.BytesIO() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return encoded(file.getvalue())


def post(server, source, language=PYTHON, query="", **more):
    body = {"source_code": source, "language_id": language, **more}
    return server.call("POST", f"/submissions?{query}", body, {"Content-Type": "application/json"})


def run(server, source, language=PYTHON, **more):
    status, result = post(server, source, language, "wait=true&fields=*", **more)
    assert status == 201, result
    return result


def polled(server, token, query=""):
    def ask():
        result = server.get(f"/submissions/{token}?{query}")
        return result["status"]["id"] > 2 and result

    return wait_until(ask)


@pytest.fixture
def server(judge, site):
    (judge.folder / "problems").mkdir()
    return site.server("--judge0")


@pytest.fixture
def either_server(judge, site, remote):
    (judge.folder / "problems").mkdir()
    return site.grading_server(remote, "--judge0")


def test_a_submission_has_judge0s_shape(either_server):
    server = either_server
    status, reply = post(server, "print(input())", "71", stdin="é", expected_output="é \r\n\n")
    assert (status, [*reply], uuid.UUID(reply["token"]).version) == (201, ["token"], 4)
    result = polled(server, reply["token"])
    assert result.keys() == USUAL_FIELDS and result["status"] == {
        "id": 3,
        "description": "Accepted",
    }
    assert (result["stdout"], result["stderr"], result["message"]) == ("é\n", None, None)
    assert re.fullmatch(r"\d+\.\d{1,3}", result["time"]) and result["memory"] > 1000
    whole = server.get(f"/submissions/{reply['token']}?fields=*")
    assert len(whole) == 35 and whole["language"] in server.get("/languages")
    assert re.fullmatch(r"Python \(3\.\d+\.\d+\)", whole["language"]["name"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z", whole["finished_at"])
    expected = {
        "cpu_time_limit": "5.0",
        "memory_limit": 128000,
        "exit_code": 0,
        "exit_signal": None,
    }
    assert expected.items() <= whole.items() and whole["source_code"] == "print(input())"
    chosen = f"/submissions/{reply['token']}?fields=status_id,stdin&base64_encoded=true"
    assert server.get(chosen) == {"stdin": "w6k=\n", "status_id": 3}
    assert server.get("/v1/submissions")["submissions"] == []


def test_each_way_of_ending_has_its_status(server):
    for source, more, status, message in [
        ("print(' a')", {"expected_output": "a"}, 4, None),
        ("pass", {"expected_output": ""}, 3, None),
        ("print(", {}, 11, "Exited with error status 1"),
        (
            "while True: pass",
            {"cpu_time_limit": 0.1, "cpu_extra_time": 0},
            5,
            "Time limit exceeded",
        ),
        ("import time\nwhile time.process_time() < 0.3: 0", {"cpu_time_limit": 0.2}, 5, "Time"),
        ("import time; time.sleep(9)", {"wall_time_limit": 1}, 5, "(wall clock)"),
        ("import os; os.kill(os.getpid(), 11)", {}, 7, "Caught fatal signal 11"),
        ("print('a' * 1024)", {"max_file_size": 1}, 8, "Caught fatal signal 25"),
        ("open('f', 'w').write('a' * 9999)", {"max_file_size": 8}, 8, "signal 25"),
        ("for n in 'abc': open(n, 'w').write('a' * 8000)", {"max_file_size": 8}, 3, None),
        ("import os; os.abort()", {}, 10, "Caught fatal signal 6"),
        ("x = b'a' * (99 << 20)", {"memory_limit": 40000}, 12, "memory limit"),
    ]:
        result = run(server, source, **more)
        assert result["status_id"] == status, (source, result)
        assert message in result["message"] if message else result["message"] is None
    assert run(server, "int main() {}", C, compiler_options="-c")["exit_code"] == 127
    result = run(server, "int main() { oops }", C)
    assert result["status_id"] == 6 and "main.c:1" in result["compile_output"]
    assert [result[key] for key in ("time", "memory", "stdout", "exit_code")] == [None] * 4


def test_bytes_that_are_not_utf8_need_base64(server):
    source = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
    text = b"\xff\r\n" * 40
    query = "wait=true&base64_encoded=true"
    _, result = post(
        server, encodebytes(source.encode()).decode(), query=query, stdin=encoded(text)
    )
    assert b64decode(result["stdout"]) == text and result["stdout"].index("\n") == 60
    status, reply = server.call("GET", f"/submissions/{result['token']}")
    assert status == 400 and "this submission cannot be converted to UTF-8" in reply["error"]
    status, reply = post(server, r"import os; os.write(1, b'\xff')", query="wait=true")
    assert (status, reply.keys()) == (201, {"error", "token"})


def test_options_arguments_and_additional_files(either_server):
    source = """#include <stdio.h>
#include "lib/two.h"
int main(int count, char** words) {
#if defined __OPTIMIZE__ || defined ONLINE_JUDGE
    return 1;
#endif
    printf("%d %d %s %c\\n", two(), N, words[count - 2], fgetc(fopen("data/x", "r")));
    fflush(stdout), fputs("err\\n", stderr), puts("out");
}"""
    files = {"lib/two.h": "int two();", "lib/two.c": "int two() { return 2; }", "data/x": "x"}
    result = run(
        either_server,
        source,
        C,
        additional_files=zipped(files | {"main.c": "not this", "unused.c": "nor this"}),
        compiler_options="-DN=7 lib/*.c",
        command_line_arguments="'a b' c;",
        redirect_stderr_to_stdout=True,
        number_of_runs=3,
    )
    assert (result["stdout"], result["stderr"]) == ("2 7 a b x\nerr\nout\n", None), result
    for bad in ("aGk=", zipped({"../a": ""}), zipped({"a": "0" * (11 << 20)})):
        status, errors = post(either_server, "pass", additional_files=bad)
        assert (status, [*errors]) == (422, ["additional_files"])


@starts_children
def test_a_multi_file_program(server):
    files = {
        "compile": "/usr/local/gcc-9.2.0/bin/gcc -o made src/a.c && echo built",
        "run": "./made | /usr/local/python-3.8.1/bin/python3 -c 'print(input() * 2)'",
        "src/a.c": '#include <stdio.h>\nint main() { puts("a"); }',
    }
    result = run(server, None, MULTI_FILE, additional_files=zipped(files))
    assert (result["compile_output"], result["stdout"]) == ("built\n", "aa\n"), result
    broken = zipped(files | {"compile": "exit 1"})
    assert run(server, None, MULTI_FILE, additional_files=broken)["status_id"] == 6


def test_a_text_and_an_executable(server):
    assert run(server, "a\r\n", 43)["stdout"] == "a\r\n"
    query, echo = "wait=true&base64_encoded=true", encoded(Path("/bin/echo").read_bytes())
    _, result = post(server, echo, 44, query, command_line_arguments="hi")
    assert b64decode(result["stdout"]) == b"hi\n"


@starts_children
def test_run_gets_the_folder_that_compile_left(server):
    files = {
        "compile": "rm secret; mkdir -p a/empty .b; echo 1 >.b/c; ln -s .b/c link; echo 2 >/tmp/d",
        "run": "cat link /tmp/d; find . | sort | xargs",
        "secret": "",
        "given/": "",
    }
    result = run(server, None, MULTI_FILE, additional_files=zipped(files))
    listing = ". ./.b ./.b/c ./a ./a/empty ./compile ./given ./link ./run"
    assert result["stdout"] == f"1\n2\n{listing}\n", result


def test_a_script_lies_in_its_working_folder(server):
    source = """import os, time
open("out/made.py", "w").write("x = 1")
from out.made import x
os.environ["TZ"] = "Asia/Tokyo"; time.tzset()
print(x, os.path.samefile(os.path.dirname(__file__), "."), time.localtime(0).tm_hour)"""
    result = run(server, source, additional_files=zipped({"out/": "", "script.py/a": ""}))
    hour = 9 if Path("/usr/share/zoneinfo/Asia/Tokyo").exists() else 0
    assert result["stdout"] == f"1 True {hour}\n", result


@pytest.mark.native
def test_java_has_the_memory_and_the_stack_that_it_has_in_judge0(judge, server):
    need(judge, "java")
    source = """public class Main {
    static int deep(int n) { return deep(n + 1) + 1; }
    public static void main(String[] arguments) {
        if (arguments.length > 0) deep(0);
        long sum = 0;
        for (int i = 0; i < 2000; i++) sum += new int[250_000].length;
        System.out.println(sum + new int[20_000_000].length);
    }
}"""
    result = run(server, source, 62, compiler_options="-Xlint:all -Werror")
    assert result["stdout"] == "520000000\n", result
    result = run(server, source, 62, command_line_arguments="x")
    assert result["status_id"] == 11 and "StackOverflowError" in result["stderr"]


def test_a_script_on_a_host_with_no_cgroup_is_an_internal_error(judge_on):
    site = Site(judge := judge_on(HOSTS["landlock"]))
    (judge.folder / "problems").mkdir()
    try:
        server = site.server("--judge0")
        result = run(server, "echo a | cat; exit 0", 46, expected_output="a")
        assert result["status_id"] == 13 and "cgroup" in result["message"]
        assert run(server, "print(open('script.py').read(5))")["stdout"] == "print\n"
        assert run(server, "int main() {}", C)["status_id"] == 3
    finally:
        site.close()


PROGRAMS = {
    (46, "bash"): 'read n; echo "$n$1"',
    (51, "csharp"): "using System; class P { static void Main(string[] a) {"
    " Console.WriteLine(Console.ReadLine() + a[0]); } }",
    (54, "cpp"): "#include <iostream>\nint main(int, char** a) {"
    " int n; std::cin >> n; std::cout << n << a[1]; }",
    (60, "go"): 'package main\nimport ("fmt"; "os")\n'
    "func main() { var n int; fmt.Scan(&n); fmt.Print(n, os.Args[1][:0], os.Args[1]) }",
    (61, "haskell"): "import System.Environment\nmain = do { n <- getLine; [a] <- getArgs;"
    " putStrLn (n ++ a) }",
    (62, "java"): "public class Main { public static void main(String[] a) {"
    " System.out.println(new java.util.Scanner(System.in).next() + a[0]); } }",
    (63, "javascript"): "console.log(require('fs').readFileSync(0) + process.argv[2])",
    (64, "lua"): "print(io.read() .. arg[1])",
    (65, "ocaml"): "let () = print_string (read_line () ^ Sys.argv.(1))",
    (67, "pascal"): "var n: integer; begin read(n); writeln(n, ParamStr(1)) end.",
    (68, "php"): "<?php echo fgets(STDIN) . $argv[1];",
    (70, "python2"): "import sys; print raw_input() + sys.argv[1]",
    (72, "ruby"): "puts STDIN.gets + ARGV[0]",
    (73, "rust"): "fn main() { let mut n = String::new(); std::io::stdin().read_line(&mut n).ok();"
    ' print!("{}{}", n, std::env::args().nth(1).unwrap()); }',
    (74, "typescript"): "const n: string = require('fs').readFileSync(0, 'utf8');"
    " console.log(n + process.argv[2]);",
    (78, "kotlin"): "fun main(a: Array<String>) { println(readLine() + a[0]) }",
    (85, "perl"): "print <STDIN> . $ARGV[0];",
}


@pytest.mark.native
def test_every_language_runs_within_judge0s_default_limits(judge, server):
    offered = {language["id"]: language["name"] for language in server.get("/languages")}
    for (number, code), source in PROGRAMS.items():
        if number not in offered:
            need(judge, code)
        result = run(server, source, number, stdin="4", command_line_arguments="x")
        assert (result["stdout"] or "").strip() == "4x", result
        assert re.search(r"\d\.\d", offered[number])


def test_batches(either_server):
    server = either_server
    sound = {"language_id": PYTHON, "source_code": encoded("print(input())")}
    batch = [sound | {"stdin": encoded("1")}, {"language_id": 9999}, sound]
    status, answers = server.call(
        "POST", "/submissions/batch?base64_encoded=true", {"submissions": batch}
    )
    assert status == 201 and answers[1] == {
        "language_id": ["language with id 9999 doesn't exist"],
        "source_code": ["can't be blank"],
    }
    first, last = answers[0]["token"], answers[2]["token"]
    polled(server, last)
    listed = server.get(f"/submissions/batch?tokens={last},x,{first}&fields=status_id")
    assert listed == {"submissions": [{"status_id": 11}, None, {"status_id": 3}]}
    assert server.call("POST", "/submissions/batch", {"submissions": [{}, 1]})[0] == 422
    for size, phrase in [(0, "at least one"), (21, "less than or equal to 20")]:
        status, reply = server.call("POST", "/submissions/batch", {"submissions": [sound] * size})
        assert status == 400 and phrase in reply["error"]


def test_errors_forms_and_odd_paths(judge, site):
    (judge.folder / "problems").mkdir()
    server = site.server("--judge0", "--queue", site.nats().url, "--max-queue", 2)
    form = urlencode({"source_code": "print(1 + 1)", "language_id": PYTHON})
    token = server.call("POST", "//submissions/?wait=false", form)[1]["token"]
    queued = server.get(f"/submissions/{token}/?fields=source_code,status,time")
    status = {"id": 1, "description": "In Queue"}
    assert queued == {"source_code": "print(1 + 1)", "time": None, "status": status}
    assert post(server, "1", query="fields=a,stdout,b") == (
        400,
        {"error": "invalid fields: [a, b]"},
    )
    refusal = {"enable_network": ["enabling network is not allowed"]}
    assert post(server, "1", enable_network=True) == (422, refusal)
    assert server.call("POST", "/submissions", "{")[0] == 400
    for path in ("/submissions/x", "/languages/45"):
        assert server.call("GET", path) == (404, {"status": 404, "error": "Not Found"})
    assert [post(server, "1") for _ in range(2)][1] == (503, {"error": "queue is full"})
    server.stop()
    assert site.server().call("GET", "/about")[0] == 404


def test_tokens_and_pages_of_other_sites(judge, site):
    (judge.folder / "problems").mkdir()
    judge.environment["JUDGE_TOKEN"] = "sesame"
    server = site.server("--judge0")
    older, newer = (run(server, f"print({number})")["token"] for number in range(2))
    server.token = None
    token, user = {"X-Auth-Token": "sesame"}, {"X-Auth-Token": "sesame", "X-Auth-User": "sesame"}
    assert server.call("GET", "/about", headers={"X-Auth-Token": "sesam"}) == (401, "")
    assert server.get("/about?X-Auth-Token=sesame")["version"] == "1.13.1"
    assert server.call("POST", "/authenticate", headers=token) == (200, "")
    for method, path in [("GET", "/submissions"), ("DELETE", f"/submissions/{older}")]:
        assert server.call(method, path, headers=token) == (403, "")
    _, page = server.call("GET", "/submissions?per_page=1&fields=token", headers=user)
    meta = {
        "current_page": 1,
        "next_page": 2,
        "prev_page": None,
        "total_pages": 2,
        "total_count": 2,
    }
    assert page == {"submissions": [{"token": newer}], "meta": meta}
    assert server.call("DELETE", f"/submissions/{older}", headers=user)[1]["stdout"] == "MAo=\n"
    assert server.call("GET", f"/submissions/{older}", headers=token)[0] == 404
    with server.connect() as client:
        asking = "Origin: https://ide.example\r\nAccess-Control-Request-Headers: x-auth-token"
        client.sendall(f"OPTIONS /submissions HTTP/1.0\r\n{asking}\r\n\r\n".encode())
        reply = client.makefile().read()
    assert "Allow-Origin: *" in reply and "Allow-Headers: x-auth-token" in reply


def test_what_a_client_asks_first(server):
    settings = server.get("/config_info")
    assert len(settings) == 39 and not settings["allow_enable_network"]
    assert (settings["max_cpu_time_limit"], settings["max_max_file_size"]) == (15, 4096)
    assert server.get("/statuses")[-1] == {"id": 14, "description": "Exec Format Error"}
    names = [language["name"] for language in server.get("/languages")]
    assert names == sorted(names) and "Multi-file program" in names
    language = server.get(f"/languages/{CPP}")
    assert language["source_file"] == "main.cpp" and "%s" in language["compile_cmd"]
    assert server.get(f"/languages/{PERL}")["run_cmd"] == "perl -I. ./script.pl"
    run(server, "exit(1)")
    figures = server.get("/statistics")
    assert figures["submissions"]["total"] == figures["languages"][0]["count"] == 1
    assert figures["statuses"][0]["status"] == {"id": 11, "name": "Runtime Error (NZEC)"}
    assert server.get("/workers")[0]["available"] >= 1 and server.get("/version") == "1.13.1"
    assert server.get("/system_info").keys() >= {"Architecture", "CPU(s)", "Mem", "Swap"}


def test_a_callback_is_put_in_base64_and_any_status_delivers_it(judge, site, receivers, remote):
    (judge.folder / "problems").mkdir()
    receiver, other = receivers(HANG_UP, 500), receivers()
    server = site.grading_server(remote, "--judge0", "--allow-callback", receiver.url)
    refusal = {"callback_url": ["setting callback is not allowed"]}
    assert post(server, "1", callback_url=other.url) == (422, refusal)
    result = run(server, "print('hi')", callback_url=receiver.url)
    wait_until(lambda: "judge_callbacks_pending 0" in server.get("/metrics"))
    assert [call.method for call in receiver.calls] == ["PUT", "PUT"] and other.calls == []
    body = json.loads(receiver.calls[1].body)
    assert (body.keys(), body["token"], body["stdout"]) == (USUAL_FIELDS, result["token"], "aGkK\n")
