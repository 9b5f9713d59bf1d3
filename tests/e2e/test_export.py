"""judge export: the package gives the results of the problem, or is refused by name."""

import os
import zipfile

import pytest
from exports import (
    ACCEPTS,
    BOTH,
    SCORING,
    VALIDATOR,
    expect_same_grades,
    export,
    files_of,
    groups,
    refusal,
    verified,
    wrong_on,
)
from harness import expect, in_shell
from packages import ECHO, HEADER, data, echo, legacy, package


@pytest.mark.native
@BOTH
def test_a_bundled_problem_verifies_alike_without_the_bundled_library(judge, version):
    archive = export(judge, "chessboard", version)
    names = files_of(archive)
    checker = "output_validator" if version == "2025-09" else "output_validators/chessboard"
    assert {f"{checker}/checker.hpp", f"{checker}/detail_reader.hpp"} <= names.keys()
    assert "input_validators/strict/validator.hpp" in names
    assert f"{checker}/generator.hpp" not in names
    assert not [name for name in names if "/detail/" in name]
    tests = [name for name in names if name.startswith("data/s") and name.endswith(".in")]
    assert len(tests) == judge.exported["tests"] == 15
    assert ("data/invalid_output/reversed.out" in names) == (version == "2025-09")
    assert ("data/invalid_input" in "".join(judge.exported["notes"])) == (version == "legacy")

    # A repository's own library replaces the bundled one.
    judge.write({"checkers/lib/unrelated.hpp": "\n"}, "elsewhere")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(judge.folder / "elsewhere/problems/copy")
    codes, solvers = verified(judge, "elsewhere/problems/copy")
    assert (codes, solvers) == verified(judge, "chessboard")
    assert codes == set() and len(solvers) == 6


def test_an_include_that_needs_the_include_path_is_rewritten(judge):
    judge.write(
        {
            "problems/echo/problem.yaml": HEADER + "limits: {time_limit: 1}",
            "checkers/lib/codes.hpp": '#include "detail/accept.hpp"\n',
            "checkers/lib/detail/accept.hpp": "#include <base.hpp>\n#define ACCEPT (BASE + 2)\n",
            "checkers/lib/base.hpp": "#define BASE 40\n",
            "checkers/echo/main.cpp": " #  include <codes.hpp>\nint main() { return ACCEPT; }\n",
            "testdata/echo/secret/1.in": "1\n",
            "testdata/echo/secret/1.ans": "other\n",
        }
    )
    archive = export(judge, "echo")
    assert '"base.hpp"' in files_of(archive)["output_validator/detail_accept.hpp"]
    expect(judge.run(archive, echo(judge)), "AC")


def test_the_archive_does_not_depend_on_times_modes_line_ends_or_the_time_zone(judge):
    files = {"submissions/accepted/a.py": ECHO, "attachments/\u00e9.txt": "x"}
    problem = package(judge, files)
    first = export(judge, problem).read_bytes()
    assert "attachments/\u00e9.txt" in files_of(judge.folder / "out.zip")
    for name in ("problem.yaml", "data/secret/1.in", "submissions/accepted/a.py"):
        path = problem / name
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        path.chmod(0o700)
        os.utime(path, (10**9, 10**9))
    (problem / "data/secret/1.ans").rename(problem / "data/secret/1.ANS")
    elsewhere = {**judge.environment, "TZ": "XXX-11", "LC_ALL": "C"}
    assert export(judge, problem, env=elsewhere).read_bytes() == first
    assert sorted(path.name for path in judge.folder.iterdir()) == ["echo", "out.zip"]


def test_links_become_files_and_an_invalid_input_keeps_its_bytes(judge):
    problem = package(judge, {"data/invalid_input/crlf.in": "1\r\n"})
    for suffix in (".in", ".ans"):
        (problem / f"data/secret/2{suffix}").symlink_to(f"1{suffix}")
    files = files_of(export(judge, problem))
    assert (files["data/secret/2.in"], files["data/invalid_input/crlf.in"]) == ("1\n", "1\r\n")


@BOTH
def test_a_plain_folder_keeps_its_order_and_heeds_letter_case(judge, version):
    problem = judge.tests(*[(f"{number}a\n", f"{number}a\n") for number in range(1, 12)])
    archive = export(judge, problem, version)
    crash_on_ten = wrong_on("2a") + "assert text != '10a'\n"
    grades = expect_same_grades(
        judge, problem, archive, ECHO, "print(input().upper())", crash_on_ten
    )
    assert [verdict for verdict, _ in grades] == ["AC", "WA", "WA"]
    assert "has no statement" in "".join(judge.exported["notes"])


@BOTH
def test_each_folder_keeps_its_checker_arguments(judge, version):
    files = {
        **data("secret/loose/1", text="1.0\n"),
        **data("secret/loose/tight/1", text="2.0\n"),
        "data/secret/loose/testdata.yaml": "output_validator_flags: float_tolerance 0.5",
        "data/secret/loose/tight/testdata.yaml": "output_validator_flags: ''",
    }
    problem = legacy(judge, files, "validator_flags: float_tolerance 1e-6")
    off_by = "x = float(input()); print(x + ({} if x == 2 else 1e-8))"
    sources = [off_by.format(0), off_by.format(0.1)]
    grades = expect_same_grades(judge, problem, export(judge, problem, version), *sources)
    assert grades == [("AC", None), ("WA", None)]


def test_a_test_keeps_its_own_arguments_files_and_hint(judge):
    files = {
        "data/secret/1.yaml": "args: [a b, 'no']\nhint: 'Think: \"big\"'",
        "data/secret/1.ans": "a b|no x\n",
        "data/secret/1.files/extra.txt": "x",
        "data/secret/2.in": "2\n",
        "data/secret/2.ans": "y\n",
        "data/secret/2.files/extra.txt": "y",
    }
    problem = package(judge, files)
    archive = export(judge, problem)
    source = "import sys; print('|'.join(sys.argv[1:]), open('extra.txt').read())"
    assert expect_same_grades(judge, problem, archive, source) == [("AC", None)]
    assert 'hint: "Think: \\"big\\""' in files_of(archive)["data/secret/1.yaml"]


@BOTH
def test_a_legacy_solver_keeps_a_promise_that_only_its_first_failure_meets(judge, version):
    files = {
        **data("secret/2", text="2\n"),
        "input_validators/digits.py": VALIDATOR,
        "submissions/accepted/a.py": ECHO,
        "submissions/wrong_answer/then_crashes.py": wrong_on(1) + "assert text != '2'\n",
        "submissions/wrong_answer/is_right.py": ECHO,
    }
    problem = legacy(judge, files)
    codes, solvers = verified(judge, export(judge, problem, version))
    assert (codes, solvers) == verified(judge, problem)
    assert solvers["then_crashes.py"][-1] and not solvers["is_right.py"][-1]


@BOTH
def test_constants_reach_validators_solvers_and_statements(judge, version):
    files = {
        "input_validators/v.py": "import sys\nsys.exit({{valid}})\n",
        "submissions/accepted/a.py": "print({{valid}} - 41)\n",
        "statement/problem.en.md": "At most {{valid}}.\n",
    }
    archive = export(judge, package(judge, files, "constants: {valid: 42}"), version)
    codes, solvers = verified(judge, archive)
    assert codes == set() and solvers["a.py"][0] == "AC"
    if version == "legacy":
        assert "At most 42." in files_of(archive)["problem_statement/problem.en.tex"]


@BOTH
@pytest.mark.parametrize(
    "manifest", ["limits: {time_multiplier: 3}", HEADER + "limits: {time_resolution: 2.5}"]
)
def test_a_derived_time_limit_comes_out_the_same(judge, version, manifest):
    problem = package(judge, {"problem.yaml": manifest, "submissions/accepted/a.py": ECHO})
    archive = export(judge, problem, version)
    before, after = (judge.run(path, echo(judge))["limits"] for path in (problem, archive))
    assert after["time_ms"] == before["time_ms"] == (2500 if "2.5" in manifest else 1000)
    assert bool(after.get("time_derived")) == (version != "legacy" or "2.5" not in manifest)


def test_names_and_credits_stay_text_in_both_directions(judge):
    manifest = (
        "name: '1e3: \"no\" # \\'\nauthor: 'Team #1 and null'\nsource: '2020'\n"
        "source_url: https://example.org\nkeywords: yes dp\nlicense: cc0\nuuid: 1-2-3"
    )
    statements = {
        "problem_statement/problem.tex": "\\problemname{X}\n",
        "problem_statement/problem.no.tex": "\\problemname{Nei}\n",
        "data/secret/1.desc": "One\n",
    }
    newer = export(judge, legacy(judge, statements, manifest), name="newer.zip")
    files = files_of(newer)
    for text in [
        'name:\n  en: "1e3: \\"no\\" # \\\\"\n  "no": "Nei"\n',
        'credits:\n  authors: ["Team #1", "null"]\n',
        'source:\n  name: "2020"\n  url: "https://example.org"\n',
        'keywords: ["yes", "dp"]\n',
        'uuid: "1-2-3"\n',
    ]:
        assert text in files["problem.yaml"]
    assert {"statement/problem.en.tex", "statement/problem.no.tex"} <= files.keys()

    files = files_of(export(judge, newer, "legacy"))
    for text in ['author: "Team #1, null"', 'source_url: "https://example.org"', 'license: "cc0"']:
        assert text in files["problem.yaml"]
    assert (files["data/secret/1.desc"], files["domjudge-problem.ini"]) == (
        "One\n",
        "timelimit = 1\n",
    )


def test_a_name_with_control_characters_is_escaped_for_every_yaml_reader(judge):
    problem = legacy(judge, yaml='name: "a\\x7f\\x01\\u2028\\x85"\nsource: 12:30 é')
    manifest = files_of(export(judge, problem))["problem.yaml"]
    assert 'name: "a\\x7f\\x01\\u2028\\x85"\n' in manifest and 'source: "12:30 é"\n' in manifest


def test_a_markdown_statement_becomes_latex_for_the_legacy_format(judge):
    text = "Up to 5% of $a_i$, **not\nall**.\n\n## Input\n\n- `a_b`\n- *two*\n\n```\n1 # 2\n```\n"
    archive = export(judge, package(judge, {"statement/problem.en.md": text}), "legacy")
    assert files_of(archive)["problem_statement/problem.en.tex"] == (
        "\\problemname{Echo}\n\nUp to 5\\% of $a_i$, \\textbf{not\nall}.\n\n\\section*{Input}\n\n"
        "\\begin{itemize}\n\\item{} \\texttt{a\\_b}\n\\item{} \\emph{two}\n\n\\end{itemize}\n"
        "\\begin{verbatim}\n1 # 2\n\\end{verbatim}\n"
    )


def test_latex_keeps_formulas_tables_and_pictures_and_notes_the_rest(judge):
    text = "$$\n|a - b|\n$$\n\n| $|s|$ |\n|--:|\n| {{most}} |\n\n![](<a #1.png>) {{nextsample}}\n"
    files = {
        "statement/problem.en.md": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "statement/a #1.png": "picture",
    }
    problem = package(judge, files, "constants: {most: 42}")
    files = files_of(export(judge, problem, "legacy"))
    latex = files["problem_statement/problem.en.tex"]
    assert latex.startswith("\\problemname{Echo}\n\n$$\n|a - b|\n$$\n")
    assert "{|r|}\n\\hline\n$|s|$ \\\\ \\hline\n42 \\\\ \\hline\n" in latex
    assert "{picture-1.png}" in latex and files["problem_statement/picture-1.png"] == "picture"
    assert "nextsample" not in latex
    assert "problem.en.tex: {{nextsample}} is left out" in "".join(judge.exported["notes"])


@pytest.mark.parametrize(
    "files, manifest, named",
    [
        ({"output_validator/v.py": ACCEPTS}, "type: multi-pass", "multi-pass"),
        ({}, "languages: [python3]", "languages"),
        ({"include/default/x.txt": "x"}, "", "include/default"),
        (
            {"data/secret/1.yaml": "args: [x]"},
            "",
            "secret/1: the legacy format cannot express args",
        ),
        ({"data/secret/1.files/x": "x"}, "", ".files"),
        (
            {**data("secret/2"), "data/secret/2.yaml": "output_validator_args: [case_sensitive]"},
            "",
            "secret/2: the legacy format cannot express validator arguments",
        ),
        (
            groups(a="max_score: 1", b="{max_score: 9, require_pass: secret/a}"),
            SCORING,
            "require_pass",
        ),
        ({"output_validator/v.py": "# score_multiplier.txt\n"}, SCORING, "part of a test's points"),
    ],
)
def test_what_the_legacy_format_cannot_express_is_refused_by_name(judge, files, manifest, named):
    problem = package(judge, files, manifest)
    message = refusal(judge, problem, "legacy")
    assert named in message and "--format 2025-09" in message
    export(judge, problem)


@pytest.mark.parametrize(
    "files, named",
    [
        ({"a.py": ACCEPTS, "b.py": ACCEPTS}, "several output validators"),
        ({"v/main.py": "open('words.txt')\n" + ACCEPTS, "v/words.txt": ""}, "v/words.txt"),
    ],
)
def test_what_only_the_legacy_format_can_express_is_refused_in_the_newer(judge, files, named):
    validators = {f"output_validators/{name}": text for name, text in files.items()}
    problem = legacy(judge, validators, "validation: custom")
    assert named in refusal(judge, problem, "2025-09")
    expect(judge.run(export(judge, problem, "legacy"), echo(judge)), "AC")


def test_the_archive_is_never_written_into_the_problem_or_over_it(judge):
    problem = package(judge)
    (judge.folder / "door").symlink_to("echo/data")
    for name in ("echo/out.zip", "door/out.zip"):
        assert "into the problem" in judge.refusal("export", problem, "--out", name)
    archive = export(judge, problem)
    assert "into the problem" in judge.refusal("export", archive, "--out", "out.zip")
    assert not list(problem.rglob("*.zip"))


@pytest.mark.parametrize(
    "arguments, phrase",
    [
        ([], "--out: is missing"),
        (["--out", "notes.txt"], "Name a .zip or .kpp"),
        (["--out", "nowhere/a.zip"], "its folder does not exist"),
        (["--out", "a.zip", "--format", "legasy"], "Did you mean 'legacy'?"),
    ],
)
def test_bad_usage_is_refused(judge, arguments, phrase):
    assert phrase in judge.refusal("export", package(judge), *arguments)


def test_a_failed_export_leaves_the_earlier_archive_and_no_litter(judge):
    problem = package(judge, {"data/secret/1.in": os.urandom(200_000).hex()})
    earlier = judge.file("out.zip", "earlier")
    small_disk = in_shell('trap "" XFSZ; ulimit -f 64')
    message = judge.refusal("export", problem, "--out", "out.zip", **small_disk)
    assert "out.zip: " in message and "the disk has room" in message

    judge.write({"output_validator/broken.py": "("}, "echo")
    code, _, errors = judge.call("export", problem, "--out", "out.zip")
    assert code == 3 and "the checker" in errors
    assert earlier.read_text() == "earlier"
    assert sorted(path.name for path in judge.folder.iterdir()) == ["echo", "out.zip"]
