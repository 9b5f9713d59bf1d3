"""`test_code` in a manifest, in each of its languages."""

import pytest
from batches import batch, manifest, outcomes
from harness import expect
from toolchains import need


def grade(judge, language, cases, *arguments):
    """`cases` maps an id to (source, test code, verdict, phrases of the message...)."""
    need(judge, language)
    lines = [
        {"id": name, "language": language, "source": case[0], "test_code": case[1]}
        for name, case in cases.items()
    ]
    results = batch(judge, manifest(judge, *lines), *arguments)
    for name, case in cases.items():
        assert "error" not in results[name], results[name]["error"]
        expect(results[name], *case[2:])
    return results


ADD = "def add(a, b):\n    return a + b\n"
CHECK = "assert add(1, 1) == 2\nassert add(1, 2) == 3, 'one and two'\n"
EARLY = "before the end of the test"


def test_a_test_passes_only_by_reaching_its_end(confined):
    cases = {
        "right": (ADD, CHECK, "AC"),
        "wrong": ("def add(a, b): return 2", CHECK, "WA", "line 2 of the test: assert add(1, 2)"),
        "exit": ("import sys\ndef add(a, b): sys.exit(0)", CHECK, "RTE", EARLY),
        "full": ("open('big', 'wb').write(bytes(65 << 20))", CHECK + "#" * 9999, "OLE"),
    }
    grade(confined, "python3", cases)


def test_python(judge):
    cases = {
        "message": ("def add(a, b): return 2", CHECK, "WA", "(one and two)"),
        "exit at the top": ("exit(0)", CHECK, "RTE", EARLY),
        "hard exit": ("import os\nos._exit(0)", CHECK, "RTE", EARLY),
        "other exit code": ("exit(42)", CHECK, "RTE", "exit code 42"),
        "exit handler": ("import atexit, os\natexit.register(os._exit, 0)", CHECK, "RTE"),
        "forged": ("open('../report', 'a').write('x done\\n')\nexit()", CHECK, "RTE", EARLY),
        "guard": (ADD + "if __name__ == '__main__':\n    input()", CHECK, "AC"),
        "guard in the test": (ADD, "if __name__ == '__main__':\n    assert not add(1, 1)", "WA"),
        "prints": (ADD + "import sys\nprint('AssertionError' * 9**6)", CHECK, "AC"),
        "errors": (ADD + "import sys\nprint('Traceback' * 9**6, file=sys.stderr)", CHECK, "AC"),
        "open string": (ADD + '"""', CHECK + '"""\n"""', "CE"),
        "raises": ("def add(a, b):\n    return 1 / 0", CHECK, "RTE", ":2: ZeroDivisionError"),
        "missing": ("x = 1", CHECK, "RTE", "NameError: name 'add'"),
        "own assertion": ("def add(a, b):\n    assert 0", CHECK, "WA", "line 2 of the source"),
        "own import": ("import no_such_module", CHECK, "RTE", "ModuleNotFoundError"),
        "thread": (
            ADD + "import threading, time\nthreading.Thread(None, time.sleep, None, [99]).start()",
            CHECK,
            "AC",
        ),
        "dataclass": (
            ADD + "import dataclasses, pickle\n@dataclasses.dataclass\nclass P:\n    x: 'int'",
            CHECK + "assert pickle.loads(pickle.dumps(P(1))) == P(1)",
            "AC",
        ),
        "memory": ("def add(a, b): return len(b'x' * 2**29)", CHECK, "MLE"),
    }
    results = grade(judge, "python3", cases, "--output-limit", 1, "--time-limit", 10)
    assert not any("warnings" in result for result in results.values())


def test_no_usual_way_to_write_a_python_test_hides_its_failure(judge):
    case = "import unittest\nclass T(unittest.TestCase):\n"
    case += "    def test_add(self): self.assertEqual(add(1, 2), 3)\n"
    function = "def test_add():\n    assert add(1, 2) == 3\n"
    tests = [
        case,
        case + "if __name__ == '__main__':\n    unittest.main()",
        case + "unittest.main(exit=False)",
        function,
        "class TestAdd:\n    def test_it(self):\n        assert add(1, 2) == 3",
        function + "from threading import *\nt = Thread(target=test_add)\nt.start()\nt.join()",
    ]
    cases = {f"right {number}": (ADD, test, "AC") for number, test in enumerate(tests)}
    wrong = "def add(a, b): return 2"
    cases |= {f"wrong {number}": (wrong, test, "WA") for number, test in enumerate(tests)}
    cases["exit"] = ("def add(a, b): exit(0)", case, "RTE", "SystemExit")
    cases["pytest"] = (wrong, function + "pytest.main([])", "JE", "pytest's runner")
    results = grade(judge, "python3", cases, "--time-limit", 10)
    assert "test_add" in results["wrong 0"]["message"] and "2 != 3" in results["wrong 0"]["message"]
    assert not any("warnings" in result for result in results.values())


def test_an_endless_function_is_tle(judge):
    cases = {"endless": ("def add(a, b):\n    while True: pass", CHECK, "TLE")}
    grade(judge, "python3", cases, "--time-limit", 0.3)


def test_a_test_that_cannot_run_is_not_the_submissions_fault(judge):
    cases = {
        "syntax": (ADD, "assert (", "JE", "the test code does not compile"),
        "import": (ADD, "import no_such_module", "JE", "imports no_such_module"),
    }
    grade(judge, "python3", cases)


def test_a_test_that_calls_nothing_is_warned_of(judge):
    cases = {"idle": (ADD, "def check():\n    assert add(1, 1) == 3", "AC")}
    assert "called no function" in grade(judge, "python3", cases)["idle"]["warnings"][0]


def test_cpp(judge):
    add, wrong = "int add(int a, int b) { return a + b; }", "int add(int, int) { return 2; }"
    check = "int main() {\n  assert(add(1, 1) == 2);\n  assert(add(1, 2) == 3);\n}"
    cases = {
        "own main": (add + "\nint main() { return 1; }", check, "AC"),
        "no assertions": ("#define NDEBUG\n#include <cassert>\n" + wrong, check, "WA", "line 3"),
        "statements": (wrong, "#include <climits>\nassert(add(1, 0) < 2);", "WA", "add(1, 0) < 2"),
        "closed by the test": ("#include <assert.h>\n" + add[:-1], "}\n" + check, "AC"),
        "exit": ("#include <cstdlib>\nint add(int, int) { exit(0); }", check, "RTE", EARLY),
        "returns": (add, "int main() { return add(1, 1); }", "WA", "main returned 2"),
        "throws": ("int add(int, int) { throw 1; }", check, "RTE", "SIGABRT"),
        "comment": (add, "// from int main() {\nassert(add(1, 1) == 2);", "AC"),
        "member": ("struct A { int main() { return 1; } };", "assert(A().main());", "AC"),
        "wide": ("#define int long long\n" + add + "\nsigned main() {}", check, "AC"),
        "missing": ("int sum();", check, "CE"),
    }
    assert "test_code:2" in grade(judge, "cpp", cases)["missing"]["compile"]["output"]


def test_java(judge):
    def adder(body, end="} }"):
        imports = "/*\nimport no.Such;\n*/\nimport java.util.*; // a; import b\n"
        return imports + "public class Adder {\nstatic int add(int a, int b) {" + body + end

    check = "assert List.of(2).contains(Adder.add(1, 1));\nassert Adder.add(1, 2) == 3 : 12;\n"
    main = "public static void main(String[] a) {\n" + check + "} }"
    cases = {
        "statements": (adder("return a + b;"), check, "AC"),
        "class": (adder("return 2;"), "public class Main {" + main, "WA", "line 3 of", "(12)"),
        "closed by the test": (adder("return 2;", ""), "}\n" + main, "WA", "add(1, 2) == 3"),
        "exit": (adder("System.exit(0); return 0;"), check, "RTE", EARLY),
        "throws": (adder("return 1 / (a - b);"), check, "RTE", "Adder.java:6", "/ by zero"),
    }
    grade(judge, "java", cases, "--time-limit", 10)


def test_javascript(judge):
    add, wrong = "const add = (a, b) => a + b;\n", "function add() { return 2; }"
    required = "const assert = require('node:assert');\n"
    check = required + "assert.equal(add(1, 1), 2);\nassert.equal(add(1, 2), 3);"
    cases = {
        "right": (required + add + "if (require.main === module) throw 1;", check, "AC"),
        "wrong": (wrong, check, "WA", "line 3 of the test: assert.equal(add(1, 2), 3)"),
        "console": (wrong, "console.assert(add(1, 2) === 3)", "WA", "line 1 of the test"),
        "later": (wrong, "setTimeout(() => assert.equal(add(1, 2), 3), 50)", "WA"),
        "awaited": ("async " + wrong, "assert.equal(await add(1, 1), 2)", "AC"),
        "never": ("const add = () => new Promise(() => {})", "await add()", "RTE", EARLY),
        "exit": ("function add() { process.exit(0); }", check, "RTE", EARLY),
        "throws": ("function add() {\n  return null.x; }", check, "RTE", ":2: TypeError"),
        "guard": (wrong, "if (require.main === module) assert.equal(add(1, 2), 3)", "WA"),
        "uncalled": (wrong, "function testAdd() { assert.equal(add(1, 2), 3); }", "WA"),
        "caught": (wrong, "(async () => assert.ok(add() === 3))().catch(() => {})", "WA"),
        "node:test": (wrong, "require('node:test')('a', () => assert.ok(add() === 3))", "WA"),
        "not awaited": ("const f = () => new Promise(() => {})", "f().then(assert.ok)", "RTE"),
        "throws as asked": (add, "assert.throws(() => add(1n, 1), TypeError)", "AC"),
        "exported": ("exports.one = 1", "assert.strict.equal(require('./solution').one, 1)", "AC"),
        "own import": ("Error.stackTraceLimit = 0; require('none')", check, "RTE"),
        "syntax": ("function add(", check, "CE"),
        "bad test": (add, "assert(", "JE", "the test code does not compile"),
    }
    grade(judge, "javascript", cases, "--time-limit", 10)


@pytest.mark.parametrize(
    "line, phrase",
    [
        ({"language": "c", "test_code": "x"}, "is for python3, cpp, java and javascript"),
        ({"language": "java", "test_code": "class T { void t() { assert false; } }"}, "a main"),
        ({"language": "cpp", "test_code": "void test() { assert(false); }"}, "only declares"),
        ({"language": "cpp", "function": "f", "calls": [{"args": [], "returns": 1}]}, "'calls'"),
    ],
)
def test_what_cannot_be_tested_is_refused_by_name(judge, line, phrase):
    results = batch(judge, manifest(judge, {"id": 1, "source": "", **line}))
    assert outcomes(results) == {1: "error"} and phrase in results[1]["error"]


def test_a_changed_test_is_graded_again_and_meta_comes_back(judge):
    line = {"id": 1, "language": "python3", "source": ADD, "meta": {"seed": 2**70, "é": [None]}}
    for test, verdict, kept in [(CHECK, "AC", 0), (CHECK, "AC", 1), ("assert 0", "WA", 0)]:
        result = batch(judge, manifest(judge, line | {"test_code": test}))[1]
        assert (result["verdict"], judge.summary["kept"]) == (verdict, kept)
        assert result["meta"] == line["meta"]


def test_a_public_report_does_not_show_the_test(judge):
    grade(judge, "python3", {"wrong": (ADD, "assert add(1, 1) == 31337", "WA", "31337")})
    for flags, shown in [((), True), (("--public",), False)]:
        report = judge.call("report", "out.jsonl", "--format", "markdown", *flags)[1]
        assert ("31337" in report) == shown
