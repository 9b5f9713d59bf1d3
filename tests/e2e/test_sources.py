"""Sources as people write and name them: odd files, folders, and the jury's scripts."""

import pytest
from harness import expect, in_shell
from packages import echo, package
from toolchains import need

PUTS = '#include <cstdio>\nint main() { puts("ok"); }\n'
JAVA_MAIN = 'public static void main(String[] args) { System.out.println("ok"); }'


def grade(judge, source, answer="ok\n"):
    return judge.run(judge.tests(("1\n", answer)), source, "--time-limit", 10)


JAVA_SOURCES = {
    "fakes": "// public class A {}\n/* public class B {} */\n"
    'class Text { String c = "public class C {", d = """\npublic class D { " """; }\n'
    f"public final class Real {{ {JAVA_MAIN} }}",
    "no public class": f"class Helper {{}} class Solver {{ {JAVA_MAIN} }}",
    "package": f"package org.example;\npublic class Lösung {{ {JAVA_MAIN} }}",
}


@pytest.mark.parametrize("kind", JAVA_SOURCES)
def test_java_may_call_its_class_anything(judge, kind):
    need(judge, "java")
    expect(grade(judge, judge.file("my answer.java", JAVA_SOURCES[kind])), "AC")


def test_a_source_is_compiled_unless_another_is_sure_to_include_it(judge):
    tests = judge.tests(("", ""))
    wrappers = [
        "{}",
        "#ifdef ONE_FILE\n{}\n#endif",
        "/*\n{}\n*/",
        "#ifndef A\n#define A\n{}\n#endif",
    ]
    for wrapper in wrappers:
        main = (
            wrapper.format('#include "zero.c"') + "\nint zero(void);\nint main() { return zero(); }"
        )
        files = {"main.c": main, "zero.c": "int zero(void) { return 0; }"}
        expect(judge.run(tests, judge.write(files, "program")), "AC")


def test_a_utf8_literal_in_java_survives_the_c_locale(judge):
    need(judge, "java")
    judge.environment |= {"LANG": "C", "LC_ALL": "C"}
    source = judge.file("A.java", f"class A {{ {JAVA_MAIN.replace('ok', 'å汉')} }}")
    expect(grade(judge, source, "å汉\n"), "AC")


def test_kotlin_starts_in_its_files_class(judge):
    need(judge, "kotlin")
    files = {
        "2-sum.kt": "package a.b\nfun main() = println(word)",
        "words.kt": 'package a.b\nval word = "ok"',
    }
    expect(grade(judge, judge.write(files, "program")), "AC")


def test_a_latin1_comment_in_java_is_harmless(judge):
    need(judge, "java")
    text = f"// café\nclass A {{ {JAVA_MAIN} }} /* å */".encode("latin-1")
    expect(grade(judge, judge.file("A.java", text)), "AC")


def test_a_gbk_comment_in_cpp_is_harmless(judge):
    expect(grade(judge, judge.file("a.cpp", "// 汉字注释\n".encode("gbk") + PUTS.encode())), "AC")


@pytest.mark.parametrize("stem", ["-o", "a b", "a=b", "汉字", "@a", "$(a);'b"])
@pytest.mark.parametrize(("suffix", "text"), [(".cpp", PUTS), (".py", "print('ok')")])
def test_any_file_name_will_do_alone_or_in_a_folder(judge, stem, suffix, text):
    expect(grade(judge, judge.file(stem + suffix, text)), "AC")
    expect(grade(judge, judge.write({stem + suffix: text, "notes.txt": ""}, "program")), "AC")


# Each is bounded by the limit that it is to meet, and all but the first by their own size too.
FLOOD = "#define A(x) x x x x x x x x x x\n" + f"A(A(A(A(int {'long_name' * 40} = ;))))\n"
GREEDY = {
    "endless include": ('#include "/dev/zero"\n', "memory limit"),
    "huge array": ("char big[600 << 20] = {1};\nint main() { return big[7]; }", "limit"),
    "error flood": (FLOOD, "output limit"),
}


@pytest.mark.parametrize("kind", GREEDY)
def test_a_source_that_exhausts_the_compiler_is_ce_naming_the_limit(judge, kind):
    text, limit = GREEDY[kind]
    problem = package(judge, limits="compilation_memory: 1024")
    verdict = judge.run(problem, judge.file("a.cpp", text), **in_shell("ulimit -v 16000000"))
    expect(verdict, "CE", limit)
    assert "time limit" not in verdict["message"]


FOLDERS = {
    "cpp": {
        "a.cpp": '#include "lib/b.h"\nint main() { say(); }',
        "lib/b.h": "void say();",
        "lib/b.cpp": '#include <cstdio>\nvoid say() { puts("ok"); }',
        "generate.py": "",
    },
    "python3": {"a.py": "WORD = 'ok'", "z.py": "from a import WORD\nprint(WORD)", "z.txt": ""},
    "java": {"A.java": "class A {}", "p/Z.java": f"package p; public class Z {{ {JAVA_MAIN} }}"},
    "javascript": {"a.js": "exports.word = 'ok'", "z.js": "console.log(require('./a').word)"},
    "rust": {
        "a.rs": 'pub const WORD: &str = "ok";',
        "z z.rs": 'mod a; fn main() { println!("{}", a::WORD); }',
    },
    "go": {
        "go.mod": "module m\ngo 1.16\n",
        "a/a.go": 'package a\nconst Word = "ok"',
        "z.go": 'package main\nimport ("fmt"; "m/a")\nfunc main() { fmt.Println(a.Word) }',
    },
    "pascal": {
        "a.pas": "unit a; interface const said = 'ok'; implementation end.",
        "z.pas": "uses a; begin writeln(said) end.",
    },
}


@pytest.mark.parametrize("code", FOLDERS)
def test_a_program_of_several_files_starts_in_the_right_one(judge, code):
    need(judge, code)
    verdict = grade(judge, judge.write(FOLDERS[code], "program"))
    expect(verdict, "AC")
    assert verdict["language"] == code


def test_java_files_need_not_lie_in_their_packages_folder(judge):
    need(judge, "java")
    files = {
        "Main.java": f"import p.*; public class Main {{ Helper unused; {JAVA_MAIN} }}",
        "Helper.java": "package p; public class Helper {}",
    }
    expect(grade(judge, judge.write(files, "program")), "AC")


def test_a_folder_with_no_clear_start_is_refused(judge):
    folder = judge.write({"a.py": "print(1)", "b.py": "print(2)"}, "program")
    message = judge.refusal("run", judge.tests(("1", "1")), folder)
    assert "main.py" in message
    assert "--entry-point" in message


def check_with(judge, files):
    checker = judge.write(files, "checker")
    return judge.run(judge.tests(("1\n", "other\n")), echo(judge), "--checker", checker)


ACCEPT = "int main() { return 42; }"
SCRIPTS = {
    "build makes run": {"build": "#!/bin/sh\nc++ -o run a.cpp && chmod +x run", "a.cpp": ACCEPT},
    "run is a link": {"build": "cc -o a a.c && ln -s a run", "a.c": ACCEPT},
    "no first line": {"run": 'exec python3 "$(dirname "$0")/a.py" "$@"', "a.py": "exit(42)"},
    "build writes run": {"build": "printf '#!/usr/bin/env python3\\nexit(42)' >run; chmod +x run"},
}


@pytest.mark.parametrize("kind", SCRIPTS)
def test_a_checker_may_bring_scripts(confined, kind):
    expect(check_with(confined, SCRIPTS[kind] | {"host": str(confined.host)}), "AC")


def test_scripts_may_use_another_toolchain(judge):
    need(judge, "java")
    files = {
        "build": "javac A.java",
        "run": 'exec java -cp "$(dirname "$0")" A',
        "A.java": "class A { public static void main(String[] a) { System.exit(42); } }",
    }
    expect(check_with(judge, files), "AC")


@pytest.mark.parametrize(
    ("files", "phrase"),
    [
        ({"build": "true"}, "no file called 'run'"),
        ({"build": "echo broken; false", "run": "exit 42"}, "broken"),
        ({"a.xyz": ""}, "unknown language"),
        ({"a.py": "exit(42)", "b.py": "exit(43)"}, "main.py"),
    ],
)
def test_a_checker_that_cannot_be_built_is_je_and_advises_no_option(judge, files, phrase):
    verdict = check_with(judge, files)
    expect(verdict, "JE", phrase)
    assert " --" not in verdict["message"]


def test_a_submissions_scripts_are_not_run(judge):
    files = {"build": "false", "run": "echo wrong", "a.py": "print('ok')"}
    expect(grade(judge, judge.write(files, "program")), "AC")
