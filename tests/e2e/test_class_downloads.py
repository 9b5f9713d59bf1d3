"""A class's download, with projects as students hand them in, through `judge batch`."""

import io
import zipfile

import pytest
from batches import WRONG, batch, inline, manifest, outcomes
from toolchains import need

SUM = "print(sum(map(int, input().split())))\n"
ADD_PY = "def add(a, b):\n    return a + b\n"
USES_ADD_PY = "from add import add\nprint(add(*map(int, input().split())))\n"
ADD_H = "int add(int a, int b);\n"
ADD_C = '#include "add.h"\nint add(int a, int b) { return a + b; }\n'
MAIN_C = """#include <stdio.h>
#include "add.h"
int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }
"""
MAIN_JAVA = """public class Main {
    public static void main(String[] words) {
        var in = new java.util.Scanner(System.in);
        System.out.println(Adder.add(in.nextInt(), in.nextInt()));
    }
}
"""
ADDER_JAVA = "public class Adder { public static int add(int a, int b) { return a + b; } }\n"
MAIN_JS = """const [a, b] = require("words")(require("fs").readFileSync(0, "utf8"));
console.log(require("./lib/add")(+a, +b));
"""


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


MAKE_PROJECT = {
    "Makefile": "all:\n\tfalse\n",
    "src/main.c": MAIN_C,
    "src/add.c": ADD_C.replace('"add.h"', "<add.h>"),
    "include/add.h": ADD_H,
    "include/stdio.h": "#error not the system's\n",
    "tests/test_add.c": '#include "add.h"\nint main(void) { return add(1, 2) != 3; }\n',
    "cmake-build-debug/CMakeFiles/id.c": "int main(void) {}\n",
}
MAVEN_PROJECT = {
    "pom.xml": "<project/>",
    "src/main/java/app/Main.java": "package app;\nimport app.lib.Adder;\n" + MAIN_JAVA,
    "src/main/java/app/lib/Adder.java": "package app.lib;\n" + ADDER_JAVA,
    "src/test/java/app/MainTest.java": "import org.junit.Test;\nclass MainTest {}\n",
    "target/classes/app/Main.class": "old",
}
PYTHON_PROJECT = {
    "hw/sum.py": USES_ADD_PY,
    "hw/add.py": ADD_PY,
    "hw/test_add.py": "import pytest\nfrom add import add\n",
    "hw/venv/pyvenv.cfg": "",
    "hw/venv/lib/site-packages/six.py": WRONG,
}
NODE_PROJECT = {
    "index.js": MAIN_JS,
    "lib/add.js": "module.exports = (a, b) => a + b;\n",
    "add.test.js": "expect(require('./lib/add')(1, 2)).toBe(3);\n",
    "node_modules/words/index.js": "module.exports = (text) => text.split(' ');\n",
    "node_modules/jest/main.js": "throw 1;\n",
}
HAND_INS = [
    ({"sum.py": SUM, "report.pdf": "%PDF"}, "AC"),
    ({"sum (1).py": WRONG}, "WA"),
    ({"sum.py": USES_ADD_PY, "add-1.py": ADD_PY}, "AC"),
    ({"main-2.c": MAIN_C, "add-2.c": ADD_C, "add-2.h": ADD_H}, "AC"),
    ({"Main-1.java": MAIN_JAVA, "Adder-1.java": ADDER_JAVA}, "AC"),
    ({"hw.zip": zipped(MAKE_PROJECT)}, "AC"),
    ({"hw.zip": zipped(MAVEN_PROJECT)}, "AC"),
    ({"hw.zip": zipped(PYTHON_PROJECT)}, "AC"),
    ({"hw.zip": zipped(NODE_PROJECT)}, "AC"),
    ({"sum.docx": "", "sum.pdf": ""}, "error"),
]
FORMS = {
    "moodle": "Student {name}_{id}_assignsubmission_file/{file}",
    "moodle-flat": "Student {name}_{id}_assignsubmission_file_{file}",
    "canvas": "student{name}_{late}{id}_{number}_{file}",
    "classroom": "sum-submissions/sum-{id}/{file}",
}


def sum_problem(judge):
    return judge.tests(("1 2\n", "3\n"), name="hw")


@pytest.mark.parametrize("form", FORMS)
def test_thirty_students_get_one_result_each(judge, form):
    need(judge, "java")
    need(judge, "javascript")
    files, wanted = {}, {}
    for student in range(30):
        hand_in, outcome = HAND_INS[student % len(HAND_INS)]
        is_late = form == "canvas" and student % 7 == 0
        wanted[str(100 + student)] = (outcome, is_late)
        for file, contents in hand_in.items():
            # The last student has the name of the first.
            path = FORMS[form].format(
                name=student % 29,
                id=100 + student,
                late="LATE_" if is_late else "",
                number=5000 + len(files),
                file=file,
            )
            files[path] = contents
    download = judge.file("class.zip", zipped(files))
    lines = batch(judge, download, "--problem", sum_problem(judge)).values()
    assert len(lines) == len({line["author"] for line in lines}) == 30
    found = {
        line["author_id"]: (line.get("verdict", "error"), line.get("late", False)) for line in lines
    }
    assert found == wanted
    with_makefile = next(line for line in lines if line["author_id"] == "105")
    assert any("Makefile: was not run" in warning for warning in with_makefile["warnings"])
    assert not any("--only" in warning for warning in judge.summary["warnings"])


def test_an_old_copy_is_reported_on_every_run_until_only_settles_it(judge):
    files = {"a/sum.py": WRONG, "a/sum_old.py": SUM, "b/sum.py": SUM, "c/total.py": SUM}
    command = [judge.write(files, "class"), "--problem", sum_problem(judge)]
    for _ in range(2):
        assert len(batch(judge, *command)) == 4
        unclear = [text for text in judge.summary["warnings"] if "unclear" in text]
        assert len(unclear) == 1
        assert "a/sum.py, a/sum_old.py" in unclear[0]

    results = batch(judge, *command, "--only", "sum.py")
    assert outcomes(results) == {"a/sum.py": "WA", "b/sum.py": "AC", "c": "error"}
    assert "--only" in results["c"]["error"]
    assert "unclear" not in str(results) + str(judge.summary)

    results = batch(judge, *command, "--only", "sum.py", "--only", "c/total.py")
    assert outcomes(results) == {"a/sum.py": "WA", "b/sum.py": "AC", "c/total.py": "AC"}


def test_python_imports_from_the_top_of_a_project_work(judge):
    files = {
        "a/src/main.py": USES_ADD_PY.replace("from add", "from src.add"),
        "a/src/add.py": ADD_PY,
        "b/app/sum.py": USES_ADD_PY.replace("from add", "from lib.add"),
        "b/lib/__init__.py": "",
        "b/lib/add.py": "from .real import add\n",
        "b/lib/real.py": ADD_PY,
    }
    results = batch(judge, judge.write(files, "class"), "--problem", sum_problem(judge))
    assert outcomes(results) == {"a/src": "AC", "b": "AC"}


def test_a_source_that_another_includes_is_compiled_once(judge):
    files = {"a/main.c": MAIN_C.replace("add.h", "add.c"), "a/add.c": ADD_C, "a/add.h": ADD_H}
    results = batch(judge, judge.write(files, "class"), "--problem", sum_problem(judge))
    assert outcomes(results) == {"a": "AC"}


def test_a_program_finds_the_data_files_that_it_names(judge):
    need(judge, "java")
    opens_c = MAIN_C.replace("int a, b;", 'int a, b; if (!fopen("data/w.txt", "r")) return 1;')
    opens_java = MAIN_JAVA.replace(
        "var in", 'if (!new java.io.File("w.txt").exists()) return;\nvar in'
    ).replace("Adder.add", "Integer.sum")
    files = {
        "a/sum.py": "open('w.txt')\n" + SUM,
        "a/w-1.txt": "",
        "b/src/sum.py": "import os\nopen(os.path.join('data', 'w.txt'))\n" + SUM,
        "b/data/w.txt": "",
        "c/src/main.c": opens_c,
        "c/src/add.h": ADD_H,
        "c/src/add.c": ADD_C,
        "c/data/w.txt": "",
        "d/homework.java": opens_java,
        "d/w.txt": "",
    }
    results = batch(judge, judge.write(files, "class"), "--problem", sum_problem(judge))
    found = {line["author"]: line.get("verdict") for line in results.values()}
    assert found == dict.fromkeys("abcd", "AC")
    assert not any(line.get("warnings") for line in results.values())


def test_a_header_is_found_in_another_letter_case(judge):
    files = {
        "a/main.c": MAIN_C.replace("add.h", "Add.h"),
        "a/add.c": ADD_C,
        "a/add.h": ADD_H,
        "a/Stdio.h": "#error not the system's\n",
    }
    results = batch(judge, judge.write(files, "class"), "--problem", sum_problem(judge))
    assert outcomes(results) == {"a": "AC"}
    (warning,) = results["a"]["warnings"]
    assert "add.h: was also taken as Add.h" in warning


def test_three_levels_of_zips_are_opened(judge):
    inner = zipped({"y.zip": zipped({"sum.py": SUM})})
    files = {"a/x.zip": inner, "b/w.zip": zipped({"x.zip": inner}), "c/x.zip": zipped({})}
    results = batch(judge, judge.file("class.zip", zipped(files)), "--problem", sum_problem(judge))
    assert results["a/x.zip/y.zip/sum.py"]["verdict"] == "AC"
    assert "within 3 other zips" in results["b/w.zip/x.zip/y.zip"]["error"]
    assert "is a zip with no files" in results["c/x.zip"]["error"]


@pytest.mark.parametrize(
    ("glob", "remedy"),
    [
        ("studnt1/sum.py", "'student1/sum.py'"),
        ("student1/sun.py", "'sum.py'"),
        ("sun.py", "'sum.py'"),
        ("student2/sum.py", "'student2 (12)/sum.py' or 'student2 (13)/sum.py'"),
    ],
)
def test_a_glob_that_matches_nothing_leaves_the_results_alone(judge, glob, remedy):
    names = ("student1_11", "student2_12", "student2_13")
    files = {f"{name}_assignsubmission_file/sum.py": SUM for name in names}
    command = [judge.write(files, "class"), "--problem", sum_problem(judge)]
    batch(judge, *command)
    before = (judge.folder / "out.jsonl").read_bytes()
    refusal = judge.refusal("batch", *command, "--out", "out.jsonl", "--only", glob)
    assert "matches no file" in refusal
    assert remedy in refusal
    assert (judge.folder / "out.jsonl").read_bytes() == before


def test_plain_names_turns_the_guess_off(judge):
    command = [judge.write({"a_31_901_x.py": SUM}, "class"), "--problem", sum_problem(judge)]
    assert [line["author"] for line in batch(judge, *command).values()] == ["a"]
    lines = batch(judge, *command, "--plain-names").values()
    assert [line["author"] for line in lines] == ["a_31_901_x"]


def test_node_modules_cannot_link_to_files_outside(judge):
    need(judge, "javascript")
    outside = judge.write({"words/index.js": "// secret\n"}, "outside")
    files = {f"{author}/sum.js": "require('words');\n" for author in "abc"}
    folder = judge.write(files | {"b/node_modules/x": "", "c/node_modules/words/x": ""}, "class")
    (folder / "a/node_modules").symlink_to(outside)
    (folder / "b/node_modules/words").symlink_to(outside / "words")
    (folder / "c/node_modules/words/index.js").symlink_to(outside / "words/index.js")
    results = batch(judge, folder, "--problem", sum_problem(judge))
    assert outcomes(results) == {"a/sum.js": "RTE", "b/sum.js": "RTE", "c/sum.js": "error"}
    assert "// secret" not in str(results)


def test_only_is_refused_for_a_manifest(judge):
    samples = manifest(judge, inline("a"))
    assert "--only" in judge.refusal("batch", samples, "--out", "out.jsonl", "--only", "a.py")
