"""Polygon packages, and the testlib and CMS checker protocols."""

import pytest
from harness import expect, verdicts
from packages import echo, polygon


def test_a_full_package(judge):
    verdict = judge.run(polygon(judge, [("", "1\r\n", "1\r\n"), ("", "2", "3")]), echo(judge))
    expect(verdict, "WA", "tests/02: wrong answer they differ")
    assert (verdict["problem"], verdict["score"]) == ("mirror", None)
    assert (verdict["limits"]["time_ms"], verdict["limits"]["memory_kib"]) == (1500, 32768)


def test_missing_tests_and_answers_are_generated(judge):
    generator = "import sys; print(sys.argv[1]); open('3', 'w').write('from a file')"
    tests = [
        ("", "1", None),
        ('cmd="gen 22"', None, None),
        ('cmd="gen 0" from-file="3"', None, None),
    ]
    problem = polygon(judge, tests, {"files/gen.py": generator})
    verdict = judge.run(problem, judge.file("a.py", "print('?')"), "--all-tests")
    answers = [test["excerpts"]["answer"] for test in verdict["tests"]]
    assert answers == ["1", "22\n", "from a file"]
    expect(judge.run(problem, echo(judge)), "AC")


def test_file_input_and_output(confined):
    copy = "open('out.txt', 'w').write(open('in.txt').read()); print('debug')"
    names = 'input-file="in.txt" output-file="out.txt"'
    problem = polygon(confined, [("", "5", None)], {"solutions/a.py": copy}, names)
    expect(confined.run(problem, confined.file("a.py", copy)), "AC")
    expect(confined.run(problem, confined.file("a.py", "print(5)")), "WA", "no file out.txt")

    padded = "f = open('out.txt', 'w'); f.write('5')\nfor _ in range(4000): f.write(' ' * 10000)"
    expect(confined.run(problem, confined.file("a.py", padded)), "AC")
    expect(confined.run(problem, confined.file("a.py", padded), "--output-limit", 8), "OLE")
    expect(confined.run(problem, confined.file("a.py", "x = b'x' * 50_000_000")), "MLE")


def test_points_groups_and_dependencies(judge):
    tests = [
        ('group="late" points="50"', "1", "1"),
        ('group="each" points="5"', "1", "1"),
        ('group="whole" points="10"', "1", "1"),
        ('group="each" points="5"', "points 2", ""),
        ('group="whole" points="10"', "1", "wrong"),
        ('group="each" points="5"', "1", "wrong"),
        ('group="least"', "points 12", ""),
        ('group="least"', "1", "1"),
    ]
    groups = """<group name="each" points-policy="each-test"/>
<group name="whole" points-policy="complete-group"/>
<group name="least" points="15" points-policy="complete-group"/>
<group name="late" points-policy="each-test">
<dependencies><dependency group="whole"/></dependencies></group>"""
    verdict = judge.run(polygon(judge, tests, groups=groups), echo(judge))
    assert (verdict["verdict"], verdict["score"], verdict["max_score"]) == ("WA", 19, 100)
    assert [(g["name"], g["verdict"], g["score"]) for g in verdict["groups"]] == [
        ("whole", "WA", 0),
        ("late", "SKIP", 0),
        ("each", "WA", 7),
        ("least", "AC", 12),
    ]


def test_an_interactors_record_goes_to_the_checker(judge):
    interactor = """import sys
print(open(sys.argv[1]).read(), flush=True)
reply = input()
open(sys.argv[2], "w").write(reply)
sys.exit(reply == "rude")"""
    files = {"files/talk.py": interactor, "solutions/a.py": "print(input())"}
    assets = '<interactor><source path="files/talk.py" type="python.3"/></interactor>'
    problem = polygon(
        judge, [("", "1", None), ("", "2", "3"), ("", "rude", "rude")], files, assets=assets
    )
    verdict = judge.run(problem, problem / "solutions/a.py", "--all-tests")
    assert verdicts(verdict) == ["AC", "WA", "WA"]


def test_a_resource_for_solutions_is_compiled_with_them(judge):
    grader = '#include <cstdio>\nint f();\nint main() { printf("%d", f()); }'
    resource = '<file path="files/g.cpp" for-types="cpp.*">'
    resource += '<assets><asset name="solution"/></assets></file>'
    problem = polygon(judge, [("", "", "4")], {"files/g.cpp": grader}, resources=resource)
    expect(judge.run(problem, judge.file("a.cpp", "int f() { return 4; }")), "AC")


@pytest.mark.parametrize(
    "protocol, code, printed, said, wanted, score",
    [
        ("testlib", 0, "", "ok", "AC", None),
        ("testlib", 1, "", "wrong answer", "WA", None),
        ("testlib", 2, "", "wrong output format", "WA", None),
        ("testlib", 3, "", "FAIL", "JE", None),
        ("testlib", 7, "", "points 2.5 close", "AC", 2.5),
        ("testlib", 7, "", "points many", "JE", None),
        ("testlib", 0, "", "partially correct (0)", "WA", None),
        ("testlib", 1, "", "Traceback (most recent call last):", "JE", None),
        ("testlib", 0, "0", "translate:wrong", "JE", None),
        ("cms", 0, "1.0", "translate:success", "AC", 1),
        ("cms", 0, "0.5", "translate:partial", "WA", 0.5),
        ("cms", 0, "0", "no", "WA", 0),
        ("cms", 0, "good", "", "JE", None),
        ("cms", 1, "1.0", "", "JE", None),
    ],
)
def test_each_protocols_arguments_and_answers(judge, protocol, code, printed, said, wanted, score):
    order = ["in", "out", "ans"] if protocol == "testlib" else ["in", "ans", "out"]
    checker = f"""import os, sys
if [open(name).read() for name in sys.argv[1:]] != {order}: os.abort()
print({printed!r}); print({said!r}, file=sys.stderr); sys.exit({code})"""
    options = ["--checker", judge.file("check.py", checker), "--checker-protocol", protocol]
    result = judge.check(
        judge.tests(("in", "ans")), "tests/1.in", judge.file("out", "out"), *options
    )
    assert (result["verdict"], result["score"]) == (wanted, score)
    assert "SIGABRT" not in result["message"]


def test_a_checker_brings_the_headers_and_modules_beside_it(judge):
    judge.write({"testlib.h": '#include "more.h"', "more.h": "#define OK 0", "codes.py": "AC = 42"})
    for name, text in [
        ("check.c", '#include "testlib.h"\nint main() { return OK; }'),
        ("check.py", "from codes import AC\nexit(AC)"),
    ]:
        checker = judge.file(name, text)
        expect(judge.run(judge.tests(("1", "2")), echo(judge), "--checker", checker), "AC")
    assert "its source" in judge.refusal("run", "tests", "echo.py", "--checker", "/bin/true")


def test_an_interactors_points_can_be_a_percentage(judge):
    interactor = "import sys; input(); print('points 50', file=sys.stderr); sys.exit(7)"
    problem = polygon(
        judge,
        [('points="60"', "", "")],
        {"files/talk.py": interactor},
        'treat-points-from-checker-as-percent="true"',
        assets='<interactor><source path="files/talk.py"/></interactor>',
    )
    assert judge.run(problem, judge.file("a.py", "print(1)"))["score"] == 30
