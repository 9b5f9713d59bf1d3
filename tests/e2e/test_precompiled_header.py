"""What is precompiled speeds compiling up, and never changes what a source means."""

from batches import batch, manifest, outcomes
from harness import expect
from toolchains import need

INCLUDE = "#include <bits/stdc++.h>\n"


def test_the_second_compile_makes_it_and_no_source_can_shape_it(judge):
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "new-cache")
    tests = judge.tests(("", "7"))

    def grade(head, body="std::cout << 7;"):
        return judge.run(tests, judge.file("a.cpp", f"{head}int main() {{ {body} }}"))

    expect(grade(INCLUDE), "AC")
    assert not list(judge.folder.glob("new-cache/**/*.gch"))

    # This source would switch assertions off for everyone, were the header made from its text.
    expect(grade("#define NDEBUG\n" + INCLUDE, "assert(false); std::cout << 7;"), "AC")
    assert len(list(judge.folder.glob("new-cache/**/*.gch"))) == 1
    expect(grade(INCLUDE, "assert(false);"), "RTE", "SIGABRT")

    expect(grade(INCLUDE + INCLUDE), "AC")
    expect(grade(INCLUDE, "std::cout << seven;"), "CE")
    assert "precompiling" not in judge.log


def test_function_tests_use_it_although_they_have_options_for_the_linker(judge):
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "new-cache")
    line = {"language": "cpp", "source": INCLUDE + "int one() { return 1; }"}
    lines = [line | {"id": n, "test_code": f"assert(one() == {n});"} for n in ("1", "2")]
    # One at a time, or both could count as the first.
    assert outcomes(batch(judge, manifest(judge, *lines), "-j", 1)) == {"1": "AC", "2": "WA"}
    assert len(list(judge.folder.glob("new-cache/**/*.gch"))) == 1


def test_the_second_java_source_archives_javacs_classes(judge):
    need(judge, "java")
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "new-cache")

    def grade(value):
        body = f"public static void main(String[] a) {{ System.out.println({value}); }}"
        source = judge.file("A.java", f"public class A {{ {body} }}")
        return judge.run(judge.tests(("", "7")), source)

    expect(grade("7"), "AC")
    assert not list(judge.folder.glob("new-cache/**/*.jsa"))
    assert grade("3 + 4")["compile"]["output"] == ""
    (archive,) = judge.folder.glob("new-cache/**/*.jsa")
    # The class that the archive was made with lies beside it, off the class path.
    expect(grade("new Main()"), "CE")

    archive.write_bytes(b"damaged")
    verdict = grade("2 + 5")
    expect(verdict, "AC")
    assert verdict["compile"]["output"] == ""


def test_a_table_may_empty_the_keys_that_the_archive_needs(judge):
    table = "version: 1\nlanguages: {java: {single_file: '', precompile: []}}"
    judge.environment["JUDGE_LANGUAGES"] = str(judge.file("languages.yaml", table))
    need(judge, "java")
    for value in "7", "3 + 4":
        body = f"public static void main(String[] a) {{ System.out.println({value}); }}"
        source = judge.file("A.java", f"public class A {{ {body} }}")
        expect(judge.run(judge.tests(("", "7")), source), "AC")
