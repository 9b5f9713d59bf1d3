"""From a class's results to the files that Moodle and Canvas take back."""

import csv
import io
import json
import re
import shlex
import zipfile

import pytest
from batches import batch, inline, manifest
from harness import ROOT
from packages import ECHO
from test_manual import files_shown_in

TESTS = [{"input": f"{number}\n", "output": f"{number}\n"} for number in range(1, 5)]
# Each is an author, their id and their program.
CLASS = [
    ("Student One", "11", ECHO),
    ("Student Twö", "12", "print(1)"),
    ("Student Three", "13", ECHO),
    ("Student Three", "13", "print(0)"),
    ("=Student Five", "15", ECHO),
]
WORKSHEET = [
    ["Identifier", "Full name", "Grade", "Maximum grade", "Last modified (grade)", "Feedback"],
    ["Participant 11", "Student One", "", "12.50", "-", 'Good;\n"tidy", too'],
    ["Participant 12", "Student Twö", "", "12.50", "-", ""],
    ["Participant 13", "Student Three", "3.5", "12.50", "Monday, 5 January 2026, 9:00 AM", ""],
    ["Participant 14", "Student Four", "", "12.50", "-", ""],
]
GRADEBOOK = [
    ["LastName", "FirstName", "ID", "Section", "Quiz (7)", "Homework 1 (8)", "Final Score"],
    ["", "", "", "", "", "Manual Posting", ""],
    ["    Points Possible", "", "", "", "5", "12.50", "(read only)"],
    ["One", "Student", "11", "A", "4", "", "80"],
    ["Twö", "Student", "12", "A", "EX", "", ""],
    ["Three", "Student", "13", "A", "", "3.5", "28"],
    ["Four", "Student", "14", "A", "", "", ""],
]
ROSTERS = {"moodle": (WORKSHEET, "Grade"), "canvas": (GRADEBOOK, "Homework 1 (8)")}


def grade(judge, students=CLASS):
    """Writes results.jsonl, in which the second student is late."""
    entries = [
        inline(f"s{place}", source, author=author, tests=TESTS)
        for place, (author, _, source) in enumerate(students)
    ]
    results = batch(judge, manifest(judge, *entries), "--score-tests")
    lines = [
        json.dumps(results[f"s{place}"] | {"author_id": author_id, "late": place == 1})
        for place, (_, author_id, _) in enumerate(students)
    ]
    judge.file("results.jsonl", "\n".join(lines) + "\n")


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def table(text):
    return [*csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""))]


def report(judge, *arguments):
    code, output, judge.log = judge.call("report", "results.jsonl", *arguments)
    assert code == 0, judge.log
    return output


def filling(judge, kind, contents):
    roster = judge.file("roster.csv", contents)
    return ["--format", kind, "--roster", roster, "--column", ROSTERS[kind][1]]


def filled(kind):
    rows, heading = ROSTERS[kind]
    rows = [[*row] for row in rows]
    rows[-4][rows[0].index(heading)], rows[-3][rows[0].index(heading)] = "12.5", "3.13"
    return rows


@pytest.mark.parametrize("kind", ROSTERS)
def test_only_the_grades_change_and_everyone_else_is_listed(judge, kind):
    grade(judge)
    options = filling(judge, kind, saved(ROSTERS[kind][0]))
    summary = report(judge, *options, "--out", "grades.csv")
    upload = (judge.folder / "grades.csv").read_bytes().decode()
    assert table(upload) == filled(kind)
    assert upload.startswith("\ufeff") == (kind == "moodle")
    assert re.findall(r"^  .*? \((\d+)\)", summary, re.MULTILINE) == ["14", "13", "15", "12"]
    assert "s2, s3" in summary and "judge batch --only" in summary

    assert report(judge, *options) == upload
    assert all(line in judge.log for line in summary.splitlines())
    document = json.loads(report(judge, *options, "--json"))
    assert (document["report"], document["graded"], document["students"]) == (upload, 2, 4)
    lists = ["no_hand_in", "not_graded", "no_student", "late"]
    assert [[one["id"] for one in document[key]] for key in lists] == [
        ["14"],
        ["13"],
        ["15"],
        ["12"],
    ]


@pytest.mark.parametrize("kind", ROSTERS)
def test_a_roster_saved_by_excel_works_the_same_or_is_refused_by_name(judge, kind):
    grade(judge)
    rows = ROSTERS[kind][0]

    def with_mark(rows, old, new):
        return [
            [re.sub(rf"^(\d+)[{old}](\d+)$", rf"\1{new}\2", one) for one in row] for row in rows
        ]

    semicolons = saved(with_mark(rows, ".", ","), delimiter=";")
    for contents in [
        "\ufeff" + semicolons,
        "sep=;\r\n" + semicolons,
        saved(rows, delimiter="\t").encode("utf-16"),
        saved(rows, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    ]:
        upload = table(report(judge, *filling(judge, kind, contents)))
        assert with_mark(upload, ",", ".") == filled(kind)
    options = filling(judge, kind, semicolons.encode("cp1252"))
    assert "CSV UTF-8" in judge.refusal("report", "results.jsonl", *options)


@pytest.mark.parametrize(
    "arguments, phrase",
    [
        ("--format moodle", "Add --roster"),
        ("--roster roster.csv --out grades.csv", "Add --format moodle"),
        ("--format csv --roster roster.csv", "only to Moodle and Canvas"),
        ("--format csv --column Grade", "only to Moodle and Canvas"),
        ("--format moodle --roster roster.csv --per-author f.zip", "whole class"),
        ("--format moodle --roster roster.csv --out ./roster.csv", "would be lost"),
        ("--format moodle --roster missing.csv", "missing.csv"),
        ("--format canvas --roster roster.csv --out grades.csv", "Student and ID"),
    ],
)
def test_misuse_is_refused_and_nothing_is_written(judge, arguments, phrase):
    grade(judge, CLASS[:1])
    roster = judge.file("roster.csv", saved(WORKSHEET))
    assert phrase in judge.refusal("report", "results.jsonl", *arguments.split())
    assert roster.read_bytes().decode() == saved(WORKSHEET)
    assert not (judge.folder / "grades.csv").exists()


def test_other_reports_show_ids_and_lateness_and_warn_of_old_copies(judge):
    grade(judge)
    book = table(report(judge, "--format", "gradebook"))
    assert "Student Three" in judge.log and "--only" in judge.log
    assert book[0] == ["author", "inline", "solved", "score", "author_id", "late"]
    assert ["Student Twö", "25", "0", "25", "12", "yes"] in book
    assert ["'=Student Five", "100", "1", "100", "15", ""] in book
    rows = table(report(judge, "--format", "csv"))
    assert rows[0][-3:] == ["warnings", "author_id", "late"] and rows[2][-2:] == ["12", "yes"]
    assert "Student Twö (12, late)" in report(judge, "--format", "markdown").replace("\\", "")


@pytest.mark.native
def test_the_page_finds_late_hand_ins(judge, browser):
    grade(judge)
    browser.driver.get(judge.file("report.html", report(judge, "--format", "html")).as_uri())
    browser.one("input[type=search]").send_keys("late")
    assert browser.listed() == ["s1"]
    assert "late" in browser.one("summary.row").text


def test_the_feedback_zip_has_each_students_own_report_under_moodles_prefix(judge):
    namesakes = [("Student_Twö", str(number), f"print({number}00)") for number in (11, 12)]
    grade(judge, [*namesakes, ("student3", "", ECHO)])
    options = ["--public", "--format", "markdown", "--per-author", "feedback.zip", "--json"]
    files = json.loads(report(judge, *options))["files"]
    assert "no participant id: student3" in judge.log
    with zipfile.ZipFile(judge.folder / "feedback.zip") as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert {*texts} == {*files.values()} and texts.pop("student3.md")
    assert len(texts) == 2
    for name, text in texts.items():
        _, participant, *rest = name.split("_", 4)
        assert rest == ["assignsubmission", "file", "feedback.md"]
        assert re.findall(r"print\((\d+)00\)", text) == [participant]


def test_the_manuals_three_commands_lead_from_the_download_to_the_upload(judge):
    text = (ROOT / "docs/classes.md").read_text()
    judge.write(files_shown_in(text))
    with zipfile.ZipFile(judge.folder / "download.zip", "w") as download:
        for prefix, term in [("Student One_11", "int(x)"), ("Student Two_12", "abs(int(x))")]:
            source = f"print(sum({term} for x in input().split()))"
            download.writestr(f"{prefix}_assignsubmission_file/add.py", source)
    examples = re.findall(r"^\$ judge (.*)\n((?:(?!\$ |```).*\n)+)", text, re.MULTILINE)
    assert len(examples) == 3
    for command, shown in examples:
        code, output, errors = judge.call(*shlex.split(command))
        assert code == 0, errors
        assert shown in (output, "...\n")
    upload = (judge.folder / "grades.csv").read_text()
    assert table(upload) == table(re.findall(r"```csv\n(.*?)```", text, re.DOTALL)[1])
    with zipfile.ZipFile(judge.folder / "feedback.zip") as feedback:
        assert f"`{feedback.namelist()[0]}`" in text
