"""What problem.xml says beyond the tests themselves: testsets, points, resources and types."""

import pytest
from audits import findings, verify
from harness import expect
from packages import TESTLIB_CHECKER, echo, polygon
from toolchains import need

ONE = [("", "1\n", "1\n")]


def edited(problem, *changes):
    xml = problem / "problem.xml"
    text = xml.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    xml.write_text(text)
    return problem


def with_testset(judge, name, attributes="", main=ONE, milliseconds=1500, text="2\n"):
    testset = f"""<testset name="{name}"><time-limit>{milliseconds}</time-limit>
      <memory-limit>33554432</memory-limit><input-path-pattern>more/%d</input-path-pattern>
      <answer-path-pattern>more/%d.a</answer-path-pattern><tests><test {attributes}/></tests>
    </testset></judging>"""
    problem = polygon(judge, main, {"more/1": text, "more/1.a": text})
    return edited(problem, ("</judging>", testset))


def resource(path, for_types=None):
    if not for_types:
        return f'<file path="{path}"/>'
    assets = '<assets><asset name="solution"/></assets>'
    return f'<file path="{path}" for-types="{for_types}">{assets}</file>'


def with_checker(judge, name, kind, files):
    others = "".join(resource(path) for path in files if path != f"files/{name}")
    problem = polygon(judge, ONE, files, resources=others)
    return edited(problem, ('files/check.py" type="python.3', f'files/{name}" type="{kind}'))


def test_a_pretest_is_no_duplicate(judge):
    report = verify(judge, with_testset(judge, "pretests", text="1\n"))
    assert "duplicate-test" not in [code for _, code, _ in findings(report)]


def test_no_points_of_none_are_a_pass_where_the_checker_gives_them_all(judge):
    tests = [('points="0.0"', "points 10", ""), ('points="0.0"', "points 0", "")]
    verdict = judge.run(polygon(judge, tests), echo(judge))
    assert (verdict["verdict"], verdict["score"]) == ("AC", 10)
    assert "counts as a pass" in verdict["warnings"][0]


def test_a_checker_that_asks_is_told_the_group(judge):
    checker = "import sys  # Like checker.group().\nsys.exit(sys.argv[4:] != %r)"
    files = {"files/check.py": checker % ["--testset", "tests", "--group", "big"]}
    expect(judge.run(polygon(judge, [('group="big"', "1", "1")], files), echo(judge)), "AC")


def test_a_checker_gets_the_modules_and_data_that_it_names(judge):
    files = {
        "files/main.py": "import rules",
        "files/rules.py": "assert open('words.txt').read() == 'word'\n" + TESTLIB_CHECKER,
        "files/words.txt": "word",
        "files/template.py": "not Python at all",
    }
    expect(judge.run(with_checker(judge, "main.py", "python.3", files), echo(judge)), "AC")


def test_a_checker_includes_a_source_without_compiling_it_twice(judge):
    files = {
        "files/check.c": '#include "verdict.c"\nint main() { return verdict(); }',
        "files/verdict.c": "int verdict() { return 1; }",
        "files/other.c": "int main() {}",
    }
    expect(judge.run(with_checker(judge, "check.c", "c.gcc", files), echo(judge)), "WA")


def test_a_pascal_checker_gets_its_unit(judge):
    need(judge, "pascal")
    files = {
        "files/check.dpr": "uses Verdicts; begin halt(wrong) end.",
        "files/verdicts.pas": "unit Verdicts; interface const wrong = 1;"
        " type OnlyInDelphi = class end; implementation end.",
    }
    expect(judge.run(with_checker(judge, "check.dpr", "pas.fpc", files), echo(judge)), "WA")


def test_a_testlib4j_checker_is_started_through_its_library(judge):
    need(judge, "java")
    files = {
        "files/Check.java": "import ru.ifmo.testlib.*;"
        " public class Check { Checker c; CheckerFramework f; }",
        "files/Checker.java": "package ru.ifmo.testlib; public interface Checker {}",
        "files/CheckerFramework.java": """package ru.ifmo.testlib; public class CheckerFramework {
            public static void main(String[] a) {
                System.exit(a.length == 4 && a[0].equals("Check") ? 0 : 3);
            }
        }""",
    }
    expect(judge.run(with_checker(judge, "Check.java", "java8", files), echo(judge)), "AC")


def test_a_java_checker_gets_its_classes_and_needs_a_main(judge):
    need(judge, "java")
    source = "public class Check { %s(String[] files) { System.exit(Verdicts.OK); } }"
    files = {"files/Verdicts.java": "class Verdicts { static int OK = 0; }"}
    for method, wanted in [("public static void main", "AC"), ("void check", "JE")]:
        problem = with_checker(
            judge, "Check.java", "java8", {"files/Check.java": source % method} | files
        )
        expect(judge.run(problem, echo(judge)), wanted)


@pytest.mark.parametrize("grader", ["main.py", "grader.py"])
@pytest.mark.parametrize("submitted", ["mine.py", "Solution.py", "main.py", "same.py"])
def test_a_python_grader_finds_the_module_solution(judge, grader, submitted):
    files = {f"files/{grader}": "from solution import same\nprint(same(input()))"}
    problem = polygon(judge, ONE, files, resources=resource(f"files/{grader}", "python.*"))
    expect(judge.run(problem, judge.file(submitted, "def same(text): return text")), "AC")


@pytest.mark.parametrize(
    "kind, name, source, language",
    [
        ("cpp.g++17", "a.cpp",
         "#include <cstdio>\nint concept = 1; int main() { printf(\"%d\", concept); }", "cpp17"),
        ("pas.dpr", "a.dpr",
         "function f: integer; begin result := 1 end; begin write(f) end.", "delphi"),
        ("python.pypy3-64", "a.py", "import __pypy__; print(1)", "pypy3"),
    ],
)  # fmt: skip
def test_a_solutions_type_picks_its_language(judge, kind, name, source, language):
    need(judge, {"cpp17": "cpp", "delphi": "pascal"}.get(language, language))
    problem = polygon(judge, ONE, {f"solutions/{name}": source})
    edited(
        problem,
        ('"solutions/a.py"', f'"solutions/{name}" type="{kind}"'),
        ("33554432", "268435456"),
    )
    verdict = judge.run(problem, problem / "solutions" / name)
    assert (verdict["verdict"], verdict["language"]) == ("AC", language)


def test_without_pypy_its_programs_run_on_python_with_a_warning(judge):
    table = "version: 1\nlanguages: {pypy3: {tools: {interpreter: [no-such-pypy]}}}"
    judge.environment["JUDGE_LANGUAGES"] = str(judge.file("languages.yaml", table))
    problem = edited(
        polygon(judge, ONE), ('"solutions/a.py"', '"solutions/a.py" type="python.pypy3"')
    )
    verdict = judge.run(problem, problem / "solutions/a.py")
    assert verdict["language"] == "python3" and "pypy3" in verdict["warnings"][0]


def test_a_command_keeps_its_quoted_words_together(judge):
    tests = [("""cmd='gen.exe "a  b" "" c'""", None, "['a b', '', 'c']".replace(" b", "  b"))]
    problem = polygon(judge, tests, {"files/gen.py": "import sys; print(sys.argv[1:])"})
    expect(judge.run(problem, echo(judge)), "AC")


def test_a_generator_may_pad_the_numbers_of_its_files(judge):
    generator = {"files/gen.py": "open('01', 'w').write('7')"}
    expect(
        judge.run(polygon(judge, [('cmd="gen" from-file="1"', None, "7")], generator), echo(judge)),
        "AC",
    )
