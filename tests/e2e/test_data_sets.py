"""`batch --tasks` on small tasks of our own in each data set's shape, and pass@k."""

import gzip
import json
from math import comb

import pytest
from batches import batch, inline, manifest, outcomes
from harness import expect
from toolchains import need

PROMPT = 'def twice(x):\n    return 2 * x\n\n\ndef half(x):\n    """Undoes twice."""\n'
HUMANEVAL = {
    "task_id": "Own/0",
    "prompt": PROMPT,
    "entry_point": "half",
    "canonical_solution": "    return x / 2\n",
    "test": "def check(candidate):\n    assert candidate(twice(3)) == 3\n",
}
MBPP = {
    "task_id": 7,
    "text": "Write a class with a value.",
    "test_setup_code": "box = Box(4)\r\n",
    "test_list": ["assert box.value == 4", "assert Box(5).value == 5"],
}
BOX = "class Box:\r\n\tdef __init__(self, value):\r\n\t\tself.value = "


def tasks(judge, *records, name="tasks.jsonl"):
    text = "".join(json.dumps(record) + "\n" for record in records).encode()
    return judge.file(name, gzip.compress(text) if name.endswith(".gz") else text)


def sampled(judge, records, samples, *arguments, **naming):
    file = tasks(judge, *records, **naming)
    results = batch(judge, manifest(judge, *samples), "--tasks", file, *arguments)
    return [results[name] for name in sorted(results)]


def found(results):
    return [result.get("verdict", "error") for result in results]


@pytest.mark.parametrize("name", ["tasks.jsonl", "tasks.jsonl.gz"])
def test_humaneval(judge, name):
    samples = [
        {"task_id": "Own/0", "completion": "    return x // 2"},
        {"task_id": "Own/0", "completion": "    return x"},
        {"task_id": "Own/0", "completion": "    exit(0)"},
        {"task_id": "Own/0", "solution": "def half(x): return x / 2"},
        {"task_id": "Own/9", "completion": ""},
        {"task_id": "Own/0", "generation": ""},
    ]
    results = sampled(judge, [HUMANEVAL, HUMANEVAL | {"task_id": "Own/1"}], samples, name=name)
    assert found(results) == ["AC", "WA", "RTE", "AC", "error", "error"]
    assert (results[0]["task_id"], results[0]["limits"]["time_ms"]) == ("Own/0", 3000)
    assert "'Own/9', which tasks.jsonl" in results[4]["error"]
    assert '"completion": "..."' in results[5]["error"]
    assert judge.summary["warnings"] == [f"{name}: no sample is for 1 of its 2 tasks: Own/1."]


def test_humaneval_plus_is_held_to_its_canonical_solution(judge):
    task = HUMANEVAL | {"base_input": [[6]], "plus_input": [[1], [10**30]], "atol": 0}
    bodies = ["x * 0.5 + 1e-9", "x // 2", "x / 2 if x < 10**30 else 0.0\ndef abs(x): return 0"]
    samples = [{"task_id": "Own/0", "completion": "    return " + body} for body in bodies]
    results = sampled(judge, [task], samples, "--time-limit", 9)
    assert found(results) == ["AC", "WA", "WA"]
    expect(results[1], "WA", "an assertion failed (on [1]: expected 0.5, found 0)")
    assert results[0]["limits"]["time_ms"] == 9000


@pytest.mark.parametrize(
    "task, seconds, mebibytes",
    [
        (HUMANEVAL, 3, 2048),
        (HUMANEVAL | {"base_input": [], "plus_input": []}, 60, 4096),
        (HUMANEVAL | {"test": "def assertion(out, exp, atol): pass"}, 60, 4096),
        (MBPP, 15, 2048),
        (MBPP | {"test": "pass"}, 60, 4096),
    ],
    ids=["humaneval", "humaneval+", "humaneval+ with a test", "mbpp", "mbpp+"],
)
def test_each_data_set_has_its_own_limits(judge, task, seconds, mebibytes):
    [result] = sampled(judge, [task], [{"task_id": task["task_id"], "solution": "pass"}])
    limits = result["limits"]
    assert (limits["time_ms"], limits["memory_kib"]) == (seconds * 1000, mebibytes * 1024)


def test_mbpp_as_lines_or_as_one_list(judge):
    samples = [
        {"task_id": 7, "completion": BOX + "value"},
        {"task_id": "Mbpp/7", "solution": BOX + "4"},
    ]
    assert found(sampled(judge, [MBPP], samples)) == ["AC", "WA"]
    listed = judge.file("list.json", json.dumps([MBPP], indent=1))
    assert set(outcomes(batch(judge, "manifest.jsonl", "--tasks", listed)).values()) == {"AC", "WA"}


MULTIPL_E = {
    "cpp": (
        "#include<assert.h>\nlong one() {\n",
        "}\nint main() {\n    assert(one() == 1);\n}\n",
        "long one() { return 1; }\nint main() {}",
    ),
    "java": (
        "import org.javatuples.*;\nclass Problem {\n    public static long one() {\n",
        "    }\n    public static void main(String[] args) {\n    assert(one() == 1);\n    }\n}\n",
        "class Problem { static long one() { return 1; } public static void main(String[] a) {} }",
    ),
}


@pytest.mark.parametrize("language", MULTIPL_E)
def test_multipl_e(judge, language):
    need(judge, language)
    prompt, tests, whole = MULTIPL_E[language]
    task = {"name": "one", "language": language, "prompt": prompt, "tests": tests}
    samples = [
        task | {"completions": ["return 1;", "return 2;"]},
        {"name": "one", "solution": whole},
    ]
    results = sampled(judge, [task], samples)
    assert [result["id"] for result in results] == ["line 1 #1", "line 1 #2", "line 2"]
    assert found(results) == ["AC", "WA", "AC"]


JAVA_ONE = "class Problem { static long one() { return 1; } }"
JAVA_WITH_A_LIST = (
    "import java.util.*;\n" + MULTIPL_E["java"][0],
    "    }\n    public static void main(String[] a) { assert List.of(1L).contains(one()); }\n}\n",
)


@pytest.mark.parametrize(
    "language, prompt, tests, solution",
    [
        (
            "cpp",
            "#include<assert.h>\n#include<vector>\nlong one() {\n",
            "}\nint main() {\n    assert(std::vector<long>{one()}.back() == 1);\n}\n",
            "\ufeff#define int long long\nint one() { return 1; }",
        ),
        ("java", *JAVA_WITH_A_LIST, JAVA_ONE),
        ("java", *JAVA_WITH_A_LIST, "// No; this is first.\npackage own;\n" + JAVA_ONE),
    ],
    ids=["cpp", "java", "java in a package"],
)
def test_a_solution_gets_the_imports_that_its_test_needs(judge, language, prompt, tests, solution):
    need(judge, language)
    task = {"name": "one", "language": language, "prompt": prompt, "tests": tests}
    assert found(sampled(judge, [task], [{"name": "one", "solution": solution}])) == ["AC"]


def test_a_missing_java_library_is_not_the_samples_fault(judge):
    prompt, tests, _ = MULTIPL_E["java"]
    task = {"name": "one", "language": "java", "prompt": prompt, "tests": tests}
    [result] = sampled(judge, [task], [{"name": "one", "completion": "Pair<Long, Long> p;"}])
    assert "javatuples-1.2.jar" in result["error"]


@pytest.mark.parametrize(
    "contents, phrase",
    [
        ('{"task_id": 1, "question": ""}', "tasks.jsonl:1: is a task of no data set"),
        (json.dumps(MBPP) + "\n" + json.dumps(MBPP), "tasks.jsonl:2: repeats the task '7'"),
        ('{"name": "a", "language": "rb", "prompt": "", "tests": ""}', 'is "rb"'),
        ('{"task_id": 1, "entry_point": "f", "prompt": "", "plus_input": []}', "-OriginFmt"),
        (gzip.compress(json.dumps(MBPP).encode())[:-9], "damaged or cut short"),
        ("", "holds no tasks"),
    ],
    ids=range(6),
)
def test_unusable_tasks_are_refused(judge, contents, phrase):
    samples, file = manifest(judge, {"task_id": 1}), judge.file("tasks.jsonl", contents)
    assert phrase in judge.refusal("batch", samples, "--tasks", file, "--out", "out.jsonl")


def test_pass_at_k_leaves_out_and_names_what_was_not_graded(judge):
    def lines(author, task, right, wrong):
        sources = ["print(1)"] * right + ["print(0)"] * wrong
        return [
            inline(f"{author}{task}{number}", source, author=author, task_id=task)
            for number, source in enumerate(sources)
        ]

    broken = {"author": "b", "language": "python3", "source": ""}
    others = [
        broken | {"task_id": "x", "test_code": "("},
        broken | {"task_id": "z"},
        inline("loose"),
    ]
    graded = lines("a", "x", 2, 3) + lines("a", "y", 0, 3) + lines("b", "x", 1, 0)
    batch(judge, manifest(judge, *graded, *others))
    command = ["report", "out.jsonl", "--format", "pass-at-k"]
    document = json.loads(judge.call(*command, "--json")[1])
    wanted = {str(k): (1 - comb(3, k) / comb(5, k)) / 2 for k in (1, 2, 3)}
    assert document["authors"]["a"]["pass_at_k"] == pytest.approx(wanted)
    assert document["authors"]["b"]["pass_at_k"] == {"1": 1}
    assert document["pass_at_k"]["1"] == 0.25
    counts = ("samples", "judge_errors", "unusable", "without_task", "ungraded_tasks")
    assert [document[key] for key in counts] == [9, 1, 1, 1, ["z"]]
    text = judge.call(*command, "--author", "b")[1]
    assert "pass@1    1.0000\nnot counted: 1 JE\nnot counted: 1 unusable\n" in text


def test_pass_at_k_needs_tasks(judge):
    batch(judge, manifest(judge, inline(1)))
    assert "'task_id'" in judge.refusal("report", "out.jsonl", "--format", "pass-at-k")
