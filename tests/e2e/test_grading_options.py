"""The options that fit a plain folder, an old checker or a contest's languages."""

import shutil

import pytest
from audits import findings, sound, verify
from batches import batch, inline, manifest, outcomes
from harness import expect
from packages import ECHO, TESTLIB_CHECKER, echo, package
from toolchains import need

COPY = "open('b.out', 'w').write(open('b.in').read())"
NAMED = ["--input-file", "b.in", "--output-file", "b.out"]
STANDARD = '#include <cstdio>\nint main() { std::printf("%ld", __cplusplus / 100); }'

# As much of testlib as decides how a program is called and answers.
TESTLIB = """#include <cstdio>
#include <cstdlib>
#include "parts/codes.h"
static int output, answer;
static void registerValidation() {}
static void registerTestlibCmd(int, char** files) {
    if (std::fscanf(std::fopen(files[2], "r"), "%d", &output) != 1) std::exit(2);
    if (std::fscanf(std::fopen(files[3], "r"), "%d", &answer) != 1) std::exit(3);
}
"""
HEADERS = {"testlib.h": TESTLIB, "parts/codes.h": "enum { good, wrong, broken = 3 };"}
CHECKER = """#include "testlib.h"
int main(int count, char** files) {
    registerTestlibCmd(count, files);
    return output == answer ? good : wrong;
}"""
VALIDATOR = """#include "testlib.h"
int main() {
    registerValidation();  // Takes one token of at most 42 bytes, and no space.
    return std::getchar() <= '3' ? good : broken;
}"""


def test_by_line_heeds_the_shape_of_a_picture(judge):
    tests = judge.tests(("", " #\n# #\n"))
    for picture, wanted in [(" # \n# #\n\n", "AC"), ("#\n# #", "WA"), (" # # #", "WA")]:
        source = judge.file("draw.py", f"print({picture!r}, end='')")
        expect(judge.run(tests, source, "--checker-args", "by_line"), wanted)


def test_named_files_take_the_place_of_the_streams(confined):
    tests = confined.tests(("5\n", "5\n"))
    expect(confined.run(tests, confined.file("copy.py", COPY), *NAMED), "AC")
    expect(confined.run(tests, echo(confined), *NAMED), "WA", "wrote no file b.out")
    writer = confined.file("write.py", "open('b.out', 'w').write(input())")
    expect(confined.run(tests, writer), "WA", "--output-file")
    assert "--output-file" not in confined.run(tests, confined.file("mute.py", "pass"))["message"]


def test_an_output_file_can_be_written_where_the_package_allows_no_others(judge):
    expect(judge.run(package(judge), judge.file("copy.py", COPY), *NAMED), "AC")


@pytest.mark.parametrize("name", ["../x", "a/b", ".", ""])
def test_a_named_file_lies_in_the_working_folder(judge, name):
    assert "--input-file" in judge.refusal("run", package(judge), echo(judge), "--input-file", name)


def test_a_folder_needs_no_answers_if_a_checker_is_named(judge):
    folder = judge.write({"10.in": "5\n", "2.in": "6\n"}, "inputs")
    checker = judge.file("same.py", TESTLIB_CHECKER.replace("sys.argv[2:4]", "sys.argv[1:3]"))
    options = ["--checker", checker, "--checker-protocol", "testlib"]
    assert "--checker" in judge.refusal("run", folder, echo(judge))
    verdict = judge.run(folder, echo(judge), *options)
    expect(verdict, "AC")
    assert [test["name"] for test in verdict["tests"]] == ["2", "10"]
    assert "no answers" in verdict["warnings"][0]
    judge.file("inputs/2.right", "6\n")
    assert "2.right" in judge.refusal("run", folder, echo(judge), *options)
    (folder / "2.right").rename(folder / "2.ans")
    assert "10.in: has no answer" in judge.refusal("run", folder, echo(judge), *options)


def test_a_zip_is_a_submission(judge):
    judge.write({"work/main.py": "import part", "work/part.py": ECHO, "__MACOSX/a": ""}, "files")
    archive = shutil.make_archive(judge.folder / "mine", "zip", judge.folder / "files")
    verdict = judge.run(package(judge), archive)
    assert (verdict["verdict"], verdict["submission"]) == ("AC", "mine.zip")
    lines = manifest(judge, {"id": "a", "problem": "./echo", "path": "mine.zip"})
    assert outcomes(batch(judge, lines)) == {"a": "AC"}
    assert "broken.zip" in judge.refusal("run", "echo", judge.file("broken.zip", "PK"))


def test_a_manifest_line_names_its_file(judge):
    package(judge, {"include/python3/main.py": "import answer; print(answer.ONE)"})
    line = {"problem": "./echo", "source": "ONE = 1"}
    lines = manifest(
        judge,
        {"id": "named", "filename": "answer.py", **line},
        {"id": "path", "filename": "../up\\answer.py", **line},
        {"id": "other", "filename": "other.py", **line},
        inline("odd", filename=7),
    )
    results = batch(judge, lines)
    assert outcomes(results) == {"named": "AC", "path": "AC", "other": "RTE", "odd": "AC"}
    assert "filename" in results["odd"]["warnings"][0]


def test_a_missing_testlib_is_named_and_found_where_the_message_says(judge):
    command = [judge.tests(("1", "1")), echo(judge), "--checker", judge.file("c.cpp", CHECKER)]
    expect(judge.run(*command), "JE", "needs testlib.h", ".config/judge/include", "--include")
    expect(judge.run(*command, "--include", judge.write(HEADERS, "headers")), "AC")
    judge.environment["XDG_CONFIG_HOME"] = str(judge.folder / "settings")
    judge.write(HEADERS, "settings/judge/include")
    expect(judge.run(*command), "AC")


def test_stock_testlib_programs_work_in_an_icpc_package(judge):
    files = {"input_validators/digits.py": None, "input_validators/small.cpp": VALIDATOR}
    files |= {"output_validator/check.cpp": CHECKER, "data/secret/4.in": "4\n"}
    problem = sound(judge, files | {"data/secret/4.ans": "4\n"})
    options = ["--include", judge.write(HEADERS, "headers")]
    errors = [item for item in findings(verify(judge, problem, *options)) if item[0] == "error"]
    assert errors == [("error", "input-invalid", "secret/4")]
    verdict = judge.run(problem, judge.file("wrong.py", "print(0)"), *options)
    assert verdict["verdict"] == "WA" and "stock testlib.h" in verdict["warnings"][0]


@pytest.mark.parametrize("code, year", [("cpp17", "2017"), ("cpp14", "2014"), ("cpp11", "2011")])
def test_use_grades_one_language_as_another(judge, code, year):
    verdict = judge.run(
        judge.tests(("", year)), judge.file("a.cpp", STANDARD), "--use", f"cpp={code}"
    )
    assert (verdict["verdict"], verdict["language"]) == ("AC", code)


def test_cpp23_is_a_language(judge):
    source = judge.file(
        "a.cpp", "#include <utility>\nenum E {};\nint main() { return std::to_underlying(E{}); }"
    )
    expect(judge.run(judge.tests(("", "")), source, "--language", "cpp23"), "AC")


@pytest.mark.parametrize("text", ["python3", "=c", "python3=pipy3", "a=b=c"])
def test_a_mistake_in_use_is_refused(judge, text):
    message = judge.refusal("run", package(judge), echo(judge), "--use", text)
    assert ("pypy3" if "pipy" in text else "FROM=TO") in message


def test_a_batch_grades_again_under_another_language(judge):
    need(judge, "pypy3")
    source = "import sys; print(int(sys.implementation.name == 'pypy'))"
    lines = manifest(judge, inline("a", source))
    assert outcomes(batch(judge, lines)) == {"a": "WA"}
    assert outcomes(batch(judge, lines, "--use", "python3=pypy3")) == {"a": "AC"}


def test_a_servers_options_reach_its_remote_workers(judge, site):
    judge.write({"init.yml": "test_cases: []", "1.in": "1\r\n", "1.out": "3\n"}, "problems/echo")
    nats = site.nats()
    server = site.server("--queue", nats.url, "--plain", "--raw-tests", *NAMED)
    site.worker(server, nats)
    expect(server.result("print(len(open('b.in', 'rb').read()), file=open('b.out', 'w'))"), "AC")


def test_a_server_takes_headers_and_languages(judge, site):
    files = {"output_validator/check.cpp": CHECKER, "data/secret/1.ans": "2017"}
    package(judge, files, name="problems/echo")
    headers = judge.write({"parts/codes.h": HEADERS["parts/codes.h"]}, "headers")
    (headers / "testlib.h").symlink_to(judge.file("elsewhere.h", TESTLIB))
    server = site.server("--include", headers, "--use", "cpp=cpp17")
    expect(server.result(STANDARD, language="cpp"), "AC")


def test_java_starts_under_a_memory_limit_above_the_hosts(judge):
    need(judge, "java")
    source = judge.file("Main.java", "public class Main { public static void main(String[] a) {} }")
    expect(judge.run(judge.tests(("", "")), source, "--memory-limit", 1000000), "AC")


@pytest.mark.parametrize("code", ["python3", "pypy3"])
def test_python_has_no_cap_on_digits(judge, code):
    need(judge, code)
    digits = "9" * 5000
    source = judge.file("a.py", f"print(int(input()) - {digits} + 10**5000)")
    expect(judge.run(judge.tests((digits, "1" + "0" * 5000)), source, "--language", code), "AC")
