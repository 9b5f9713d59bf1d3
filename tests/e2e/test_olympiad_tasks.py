"""CMS, task-maker and TPS tasks, through every command."""

import json
import shutil

import pytest
from batches import batch
from harness import expect, snapshot
from olympiads import ADD, HALF_CHECKER, SMALL, TASK_YAML, cms, result_of, tps
from toolchains import need

OFF_BY_ONE = "print(sum(map(int, input().split())) + 1)"
GRADERS = {
    "cpp": (
        '#include <cstdio>\n#include "add.h"\nint main() { int a, b; scanf("%d%d", &a, &b);\n'
        '#if defined(EVAL) && !defined(ONLINE_JUDGE)\nprintf("%d\\n", add(a, b));\n#endif\n}',
        '#include "add.h"\nint add(int a, int b) { return a + b; }',
    ),
    "java": (
        "public class grader { public static void main(String[] x) {"
        "var in = new java.util.Scanner(System.in);"
        "System.out.println(add.add(in.nextInt(), in.nextInt())); } }",
        "public class add { static int add(int a, int b) { return a + b; }"
        "public static void main(String[] x) {} }",
    ),
    "py": (
        "import add\nprint(add.add(*map(int, input().split())))",
        "def add(a, b): return a + b\nif __name__ == '__main__': print('not the entry')",
    ),
}


def findings(judge, task, *arguments):
    _, output, _ = judge.call("verify", task, "--json", *arguments)
    (problem,) = json.loads(output)["problems"]
    return [(item["code"], item["message"]) for item in problem["findings"]]


@pytest.mark.parametrize("make", [cms, tps])
def test_tests_are_made_into_the_cache_and_scored_by_subtask(judge, make):
    task = make(judge)
    before = snapshot(task)
    assert result_of(judge.run(task, judge.file("a.py", ADD))) == ("AC", 100)
    verdict = judge.run(task, judge.file("a.py", SMALL))
    assert result_of(verdict) == ("WA", 40)
    assert [group["score"] for group in verdict["groups"]] == [0, 40, 0]
    assert len(judge.run(task, "a.py", "--samples")["tests"]) == 1
    assert findings(judge, task, "--strict") == []
    assert snapshot(task) == before


@pytest.mark.parametrize("suffix", GRADERS)
def test_a_grader_calls_a_submission_of_any_name(judge, suffix):
    if suffix == "java":
        need(judge, "java")
    grader, solution = GRADERS[suffix]
    files = {"sol/solution.py": None, "sol/add.h": "int add(int, int);"}
    task = cms(judge, files | {f"sol/grader.{suffix}": grader, f"sol/solution.{suffix}": solution})
    assert result_of(judge.run(task, judge.file(f"mine.{suffix}", solution))) == ("AC", 100)
    wrong = judge.file(f"grader.{suffix}", solution.replace("a + b", "(a + b) % 100"))
    assert result_of(judge.run(task, wrong)) == ("WA", 40)
    expect(judge.run(task, judge.file("a.c", "int main() {}")), "CE", "allows only")


def test_files_are_the_default_of_task_yaml(judge):
    solution = (
        "print(sum(map(int, open('input.txt').read().split())), file=open('output.txt', 'w'))"
    )
    task = cms(judge, {"task.yaml": "timeout: 5\nmemlimit: 64", "sol/solution.py": solution})
    expect(judge.run(task, task / "sol/solution.py"), "AC")
    expect(judge.run(task, judge.file("a.py", "print(3)")), "WA", "wrote no file output.txt")


@pytest.mark.parametrize(
    "score_type, parameters, wanted",
    [
        ("Sum", "10", ("AC", 20)),
        ("GroupMin", "[[40, 2], [60, 2]]", ("AC", 50)),
        ("GroupMul", '[[40, "00[01]"], [60, ".*"]]', ("AC", 13.75)),
        ("GroupThreshold", '[[40, ["000"], 0.5], [60, ["001"], 0.4]]', ("WA", 40)),
    ],
)
def test_each_score_type(judge, score_type, parameters, wanted):
    yaml = f"n_input: 4\nscore_type: {score_type}\nscore_type_parameters: {parameters}\n"
    task = cms(judge, {"check/checker.py": HALF_CHECKER}, yaml)
    assert result_of(judge.run(task, judge.file("a.py", OFF_BY_ONE))) == wanted


def test_verify_holds_solvers_and_inputs_to_their_subtasks(judge):
    files = {
        "sol/kept.py": "# @check-accepted: small\n# @check-wrong-answer: l*\n" + SMALL,
        "sol/broken.py": "# @check-accepted: small large\n" + SMALL,
        "gen/limits.py": "MOST = {1: 9, 2: 5, 3: 1000}\n",
    }
    found = dict(findings(judge, cms(judge, files)))
    assert found.keys() == {"input-invalid", "unexpected-verdict"}
    assert "large/003" in found["unexpected-verdict"]
    assert "@check-accepted" in found["unexpected-verdict"]


def test_verify_notices_stored_tests_that_gen_no_longer_makes(judge):
    files = {"gen/GEN": "3 4\n", "input/input0.txt": "3 5\n", "output/output0.txt": "8\n"}
    assert "data-changed" in dict(findings(judge, cms(judge, files)))


@pytest.mark.parametrize(
    ("suffix", "grader", "solution"),
    [
        ("c", "extern int n; int add(void); int main(void) { return add() + n; }", "int n;"),
        ("cpp", "#include <iostream>\nint add(); int main() { std::cout << add(); }", "int n;"),
        ("py", "import add\n", "def ("),
    ],
)
def test_a_grader_that_does_not_compile_is_not_the_contestants_fault(
    judge, suffix, grader, solution
):
    stored = {"gen/GEN": None, "input/input0.txt": "1 2\n", "output/output0.txt": "3\n"}
    task = cms(judge, stored | {f"sol/grader.{suffix}": grader})
    source = judge.file(f"a.{suffix}", solution)
    expect(judge.run(task, source), "CE")
    (task / f"sol/grader.{suffix}").write_text(grader + "\nnot a program (")
    expect(judge.run(task, source), "JE", "the problem's grader does not compile")


@pytest.mark.parametrize(
    ("make", "files", "warning"),
    [
        (cms, {"check/cheker.py": "print(1)"}, "check/cheker.py: is not used"),
        (cms, {"task.yaml": TASK_YAML + "num_processes: 2"}, "there is no manager"),
        (cms, {"task.yaml.orig": TASK_YAML + "outputonly: true"}, "Did you mean 'output_only'"),
        (cms, {"gen/GEN": "#ST: 100\n1 2\n#ST 70\n3 4\n"}, "GEN:3: is only a comment"),
        (
            cms,
            {"gen/cases.gen": ":GEN g gen/generator.py A\n:CONSTRAINT $B < 1\n:SUBTASK 100\n1 2"},
            "cases.gen:2: no generator has the parameter $B",
        ),
        (
            tps,
            {"solutions.json": '{"add.py": {"verdict": "model_solution", "excpt": {}}}'},
            "Did you mean 'except'",
        ),
    ],
)
def test_a_slip_that_changes_the_grading_gets_a_warning(judge, make, files, warning):
    verdict = judge.run(make(judge, files), judge.file("a.py", ADD))
    assert warning in "\n".join(verdict["warnings"])


def test_a_generator_in_python_2(judge):
    need(judge, "python2")
    old = "#!/usr/bin/env python2\nimport sys\nprint sys.argv[1], int(sys.argv[2]) / 1\n"
    task = cms(judge, {"gen/generator.py": old})
    assert result_of(judge.run(task, judge.file("a.py", ADD))) == ("AC", 100)


def test_a_shell_script_or_a_link_to_echo_can_generate(judge):
    task = cms(judge, {"gen/generator.py": None, "gen/generator.sh": 'echo "$@"'})
    assert result_of(judge.run(task, judge.file("a.py", SMALL))) == ("WA", 40)
    (task / "gen/generator.sh").unlink()
    (task / "gen/generator.sh").symlink_to("/bin/echo")
    assert result_of(judge.run(task, "a.py")) == ("WA", 40)


def test_tps_puts_its_header_before_every_input(judge):
    solution = "assert input() == 'secret'\n" + ADD
    task = tps(judge, {"gen/input.header": "secret\n", "solution/add.py": solution})
    assert result_of(judge.run(task, task / "solution/add.py")) == ("AC", 100)


def test_a_tps_checker_that_reports_its_own_failure_gives_no_verdict(judge):
    checker = "import sys\nprint(0)\nprint('Judge Failure; Contact staff!', file=sys.stderr)"
    task = tps(judge, {"checker/checker.py": checker}, has_checker=True)
    expect(judge.run(task, judge.file("a.py", ADD)), "JE", "Judge Failure")


def test_a_tps_checker_judges_what_the_manager_prints(judge):
    files = {
        "grader/manager.py": "import sys\nassert len(sys.argv) == 4\n"
        "print(input(), file=open(sys.argv[2], 'w'), flush=True)\n"
        "print(open(sys.argv[1]).readline().strip())",
        "grader/py/grader.py": "import sys, add\nassert sys.argv[3] == '0'\n"
        "numbers = map(int, open(sys.argv[1]).readline().split())\n"
        "print(add.add(*numbers), file=open(sys.argv[2], 'w'), flush=True)\nadd.end()",
        "checker/checker.py": HALF_CHECKER,
        "solution/add.py": "def add(a, b): return a + b\ndef end(): pass",
    }
    task = tps(judge, files, type="Communication", has_grader=True, has_checker=True)
    for result, ending, wanted in [
        ("a + b + 1", "pass", ("AC", 50)),
        ("a + b", "exit(1)", ("RTE", 0)),
        ("0", "exit(1)", ("WA", 0)),
    ]:
        source = judge.file("a.py", f"def add(a, b): return {result}\ndef end(): {ending}")
        assert result_of(judge.run(task, source)) == wanted


@pytest.mark.parametrize("make, generator", [(cms, "generator"), (tps, "pair")])
def test_stress_and_batch_work_and_export_refuses_by_name(judge, make, generator):
    task = make(judge)
    judge.write({"a/add.py": ADD, "b/add.py": SMALL}, "class")
    results = batch(judge, "class", "--problem", task)
    assert sorted(line["score"] for line in results.values()) == [40, 100]
    arguments = ["--generator", generator, "--args", "{size} 60"]
    code, output, _ = judge.call("stress", task, "class/b/add.py", *arguments)
    assert (code, "WA" in output) == (1, True)
    assert "white_diff" in judge.refusal("export", task, "--out", "add.zip")
    assert "cache" in judge.refusal("generate", task)


def test_an_archive_is_read_and_plain_still_means_the_stored_pairs(judge):
    task = cms(judge, {"input/input0.txt": "1 1\n", "output/output0.txt": "2\n"})
    source = judge.file("a.py", SMALL)
    verdict = judge.run(shutil.make_archive(judge.folder / "add", "zip", task), source)
    assert result_of(verdict) == ("WA", 40)
    assert "made afresh" in verdict["warnings"][0]
    verdict = judge.run(task, source, "--plain")
    assert (verdict["verdict"], len(verdict["tests"])) == ("AC", 1)


def test_the_service_grades_a_task_and_loses_no_part_to_a_stray_link(judge, site):
    task = cms(judge, {"check/checker.py": HALF_CHECKER}, name="problems/add")
    (task / "check/stray").symlink_to("nowhere")
    tps(judge, name="problems/other")
    server = site.server()
    assert result_of(server.result(OFF_BY_ONE, "add", "python3")) == ("AC", 50)
    assert result_of(server.result(SMALL, "other", "python3")) == ("WA", 40)
