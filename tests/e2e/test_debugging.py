"""`--debug`, the line of a crash, and the author's names in messages."""

import pytest
from harness import expect
from packages import package
from toolchains import need

OVERRUN = """#include <vector>
int main(int count, char**) {
    std::vector<int> numbers(3);
    return numbers[count + 2] * 0;
}
"""
USE_AFTER_FREE = """#include <stdlib.h>
int main(void) {
    volatile char* bytes = malloc(8);
    free((void*)bytes);
    return bytes[1] * 0;
}
"""
# Each crashes on its second line, but the first four only with the checks.
CRASHES = {
    "rust": ("sum.rs", "fn main() { let n = std::env::args().count() as u8;\nlet _ = n + 255; }"),
    "pascal": ("sum.pas", "var a: byte; n: longint; begin n := 300 + paramcount;\na := n;\nend."),
    "java": (
        "sum.java",
        "public class A { public static void main(String[] a) {\nassert false; }}",
    ),
    "kotlin": ("sum.kt", "fun main() {\nassert(false) }"),
    "python3": ("sum.py", "import ctypes\nctypes.string_at(0)"),
    "pypy3": ("sum.py", "numbers = []\nnumbers[1]"),
    "javascript": ("sum.js", "let a;\na.b;"),
    "go": ("sum.go", "package main; func main() { var a []int\n_ = a[1] }"),
}


def place_of(verdict):
    crash = verdict["tests"][0]["crash"]
    return f"{crash['file']}:{crash['line']}"


@pytest.mark.parametrize(
    "name, text, place, reason",
    [("a b.cpp", OVERRUN, "a b.cpp:4", "Assertion"), ("a.c", USE_AFTER_FREE, "a.c:5", "use-after")],
    ids=["cpp", "c"],
)
def test_a_crash_names_its_line_in_every_sandbox_mode(confined, name, text, place, reason):
    verdict = confined.run(confined.tests(("", "")), confined.file(name, text), "--debug")
    expect(verdict, "RTE", place)
    assert place_of(verdict) == place and reason in verdict["tests"][0]["crash"]["reason"]
    assert f" in main {place}" in verdict["tests"][0]["excerpts"]["stderr"]


def test_a_sound_program_passes_the_checks_in_every_sandbox_mode(confined):
    source = confined.file("leaks.cpp", "int main() { return new int(0) == nullptr; }")
    verdict = confined.run(confined.tests(("", "")), source, "--debug", "--time-limit", 1)
    expect(verdict, "AC")
    assert verdict["debug"] and verdict["limits"]["time_ms"] == 10_000


def test_the_terminal_starts_with_the_crash(judge):
    tests, source = judge.tests(("", "")), judge.file("a.cpp", OVERRUN)
    expect(judge.run(tests, source), "AC")
    for options in ([], ["--unsafe-no-sandbox"]):
        lines = judge.call("run", tests, source, "--debug", *options)[1].splitlines()
        assert lines[3:5] == ["crash at a.cpp:4, on 1:", "  | return numbers[count + 2] * 0;"]


def test_endless_recursion_is_a_crash_and_a_vast_request_is_mle(judge):
    source = judge.file(
        "a.cpp",
        """#include <cstdio>
int deeper(int n) { volatile char a[4000]; a[0] = 1; return n < 9999999 ? deeper(n + 1) + *a : 0; }
int main() { return getchar() == 'r' ? deeper(0) : *(new char[1LL << 44]); }""",
    )
    tests = judge.tests(("r", ""), ("m", ""))
    deep, vast = judge.run(tests, source, "--debug", "--all-tests", "--memory-limit", 32)["tests"]
    assert (deep["crash"]["line"], deep["crash"]["reason"]) == (2, "stack-overflow")
    assert vast["verdict"] == "MLE" and "crash" not in vast


@pytest.mark.parametrize("code", CRASHES)
def test_every_language_has_its_checks(judge, code):
    need(judge, code)
    name, text = CRASHES[code]
    verdict = judge.run(
        judge.tests(("", "")), judge.file(name, text), "--debug", "--language", code
    )
    assert place_of(verdict) == f"{name}:2" and "warnings" not in verdict
    assert verdict["tests"][0]["crash"]["code"] == text.splitlines()[1]


def test_sanitizer_flags_of_ones_own_work_and_a_lack_of_checks_is_told(judge):
    table = """version: 1
languages:
  c: {more_flags: [-fsanitize=address, -no-pie]}
  shell: {extensions: [.sh], run: [/bin/sh, "{folder}/{entry}"]}"""
    judge.environment["JUDGE_LANGUAGES"] = str(judge.file("languages.yaml", table))
    tests = judge.tests(("", ""))
    expect(judge.run(tests, judge.file("a.c", "int main(void) {}")), "AC")
    [warning] = judge.run(tests, judge.file("a.sh", "true"), "--debug")["warnings"]
    assert "--debug only widened the limits" in warning


def test_messages_use_the_authors_names_even_from_a_shared_build(judge):
    tests = judge.tests(("", ""))
    for name in ("first.py", "my second.py"):
        crashed = judge.run(tests, judge.file(name, "\n1 / 0"))
        assert f'File "{name}", line 2' in crashed["tests"][0]["excerpts"]["stderr"]
        assert place_of(crashed) == f"{name}:2" and "entry_point" not in crashed
        output = judge.run(tests, judge.file(name, "def"))["compile"]["output"]
        assert name in output and "main.py" not in output


def test_a_checkers_crash_names_the_checkers_file(judge):
    problem = package(judge, {"output_validator/strict.py": "1 / 0"})
    expect(judge.run(problem, judge.file("a.py", "")), "JE", 'File "strict.py", line 1')


def test_the_verdict_says_which_file_was_started(judge):
    files = {"solve.py": "import lib.util", "lib/util.py": "\n\nraise KeyError(7)"}
    tests, source = judge.tests(("", "")), judge.write(files, "mine")
    verdict = judge.run(tests, source)
    assert (verdict["entry_point"], place_of(verdict)) == ("solve.py", "lib/util.py:3")
    assert judge.call("run", tests, source)[1].startswith(
        "mine on tests (python3, started in solve.py)"
    )


@pytest.mark.parametrize(
    "code, name, text, reason",
    [
        (
            "python3",
            "a.py",
            "import threading\nthreading.Thread(target=lambda: 1 / 0).start()",
            "Zero",
        ),
        (
            "java",
            "A.java",
            "class A { static int f() {\nreturn f() + 1; }\n"
            "public static void main(String[] a) { new Thread(A::f).start(); } }",
            "StackOverflowError",
        ),
    ],
    ids=["python3", "java"],
)
def test_a_thread_that_dies_is_shown_though_the_verdict_is_wa(judge, code, name, text, reason):
    need(judge, code)
    verdict = judge.run(
        judge.tests(("", "1")), judge.file(name, text), "--debug", "--memory-limit", 64
    )
    expect(verdict, "WA")
    assert place_of(verdict) == f"{name}:2" and reason in verdict["tests"][0]["crash"]["reason"]
