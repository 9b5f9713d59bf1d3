"""Tasks whose submissions are answer files."""

import shutil

import pytest
from batches import batch, outcomes
from harness import expect, verdicts
from olympiads import ADD, HALF_CHECKER, cms, result_of, tps
from packages import data, package

RIGHT = {
    "output_000.txt": "3",
    "output_001.txt": "7",
    "output_002.txt": "11",
    "output_003.txt": "700",
}


@pytest.fixture
def task(judge):
    return cms(judge, {"check/checker.py": HALF_CHECKER}, "output_only: True\n", "problems/add")


def test_any_subset_of_the_answers_is_graded(judge, task):
    assert result_of(judge.run(task, judge.write(RIGHT, "all"))) == ("AC", 100)
    some = judge.write({"output1.txt": "\ufeff7\r\n", "OUTPUT_002.TXT": "12", "x.py": ""}, "some")
    verdict = judge.run(task, shutil.make_archive(some, "zip", some))
    assert (verdict["score"], verdict["language"]) == (20, "answers")
    expect(verdict, "WA", "there is no file output_000.txt")
    assert verdict["warnings"] == ["some.zip: for no test, so ignored: x.py"]
    assert verdicts(judge.run(task, "all/output_003.txt", "--test", "003")) == ["AC"]


def test_a_program_or_a_doubtful_name_is_refused(judge, task):
    expect(judge.run(task, judge.file("a.py", ADD)), "CE", "output-only", "output_000.txt")
    twice = judge.write({"001.out": "7", "output_001.txt": "8"}, "twice")
    expect(judge.run(task, twice), "CE", "two files", "001.out")
    assert "output-only" in judge.refusal("run", task, twice, "--input", twice / "001.out")
    assert "which test" in judge.refusal("export", task, "--out", "a.zip")


def test_the_jurys_solvers_may_be_programs(judge):
    task = tps(judge, type="OutputOnly")
    assert judge.call("verify", task, "--strict")[0] == 0
    assert result_of(judge.run(task, task / "solution/small.py")) == ("WA", 40)
    answers = judge.write({"01.out": "3", "02.out": "7"}, "answers")
    assert result_of(judge.run(task, answers)) == ("WA", 40)


def test_tests_with_one_input_still_need_a_file_each(judge):
    task = cms(judge, {"gen/GEN": "1 2\n1 2\n"}, "output_only: true\n")
    assert verdicts(judge.run(task, judge.write({"0.out": "3"}, "one"))) == ["AC", "WA"]


def test_submit_answer_takes_files_named_after_the_secret_tests(judge):
    files = data("sample/1") | data("secret/a/1", text="2\n") | data("secret/b/1", text="3\n")
    files |= dict.fromkeys(data("secret/1"))
    files |= {"submissions/accepted/all/a/1.out": "2", "submissions/accepted/all/b/1.ans": "3"}
    files |= {"submissions/accepted/echo.py": "print(input())"}
    files |= {"submissions/wrong_answer/half/secret/a/1.txt": "2"}
    problem = package(judge, files, "type: submit-answer")
    verdict = judge.run(problem, problem / "submissions/accepted/all")
    assert [test["name"] for test in verdict["tests"]] == ["secret/a/1", "secret/b/1"]
    expect(verdict, "AC")
    expect(judge.run(problem, problem / "submissions/accepted/all", "--test", "secret/b"), "AC")
    expect(judge.run(problem, judge.file("1.out", "2")), "CE", "secret/a/1 or secret/b/1")
    assert judge.call("verify", problem)[0] == 0


def test_a_batch_takes_a_folder_or_zip_from_each_author(judge, task):
    judge.write(RIGHT | {"solve.py": ADD}, "class/a")
    shutil.make_archive(judge.folder / "class/b", "zip", judge.write({"001.out": "7"}, "b"))
    assert outcomes(batch(judge, "class", "--problem", task)) == {"a": "AC", "b.zip": "WA"}
    (judge.folder / "out.jsonl").unlink()
    judge.write(RIGHT, "contest/a/add")
    judge.write({"001.out": "7"}, "contest/b/add")
    assert outcomes(batch(judge, "contest")) == {"a/add": "AC", "b/add": "WA"}


@pytest.mark.usefixtures("task")
def test_the_service_does_not_run_a_program_for_it(site):
    expect(site.server().result(ADD, "add", "python3"), "CE", "output-only")
