"""Plain folders as people save them, text as editors save it, and archives."""

import stat
import struct
import zipfile

import pytest
from harness import expect
from packages import ECHO, HEADER, data, echo, package


@pytest.mark.parametrize(
    "files, phrase",
    [
        ({"2.in": "1.in", "2.ans": "1.ans"}, "a link that was saved as a text file"),
        ({"2.in": "version https://git-lfs.github.com/spec/v1\n", "2.ans": ""}, "git lfs pull"),
    ],
)
def test_what_would_mislead_in_a_plain_folder_is_refused(judge, files, phrase):
    plain = judge.write({"1.in": "", "1.ans": ""} | files, "plain")
    assert phrase in judge.refusal("run", plain, echo(judge))


def test_a_tolerance_keeps_a_plain_folder_case_sensitive(judge):
    tests = judge.tests(("yes", "YES"))
    expect(judge.run(tests, echo(judge), "--checker-args", "float_tolerance 1e-6"), "WA")
    expect(judge.run(tests, echo(judge), "--checker-args", "case_insensitive"), "AC")


@pytest.mark.parametrize(
    "encoding, line_end",
    [
        ("utf-8", "\r\n"),
        ("utf-8", "\r"),
        ("utf-8-sig", "\n"),
        ("utf-16", "\r\n"),
        ("utf-32", "\r\n"),
    ],
)
def test_text_saved_by_any_editor_reads_like_clean_text(judge, encoding, line_end):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    files = {
        "problem.yaml": saved(HEADER + "limits:\n  time_limit: 1\n"),
        "data/secret/test_group.yaml": saved("output_validator_args: [space_change_sensitive]\n"),
        "data/secret/1.in": saved("ab\nc\n"),
        "data/secret/1.ans": saved("5\n"),
    }
    source = judge.file("a.py", saved("import sys\nprint(len(sys.stdin.buffer.read()))\n"))
    expect(judge.run(package(judge, files), source), "AC")


PACKAGE = {"problem.yaml": HEADER + "limits: {time_limit: 1}", **data("secret/1")}


def archive(judge, files, links=None, name="echo.zip"):
    with zipfile.ZipFile(judge.folder / name, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, target in (links or {}).items():
            link = zipfile.ZipInfo(path)
            link.external_attr = (stat.S_IFLNK | 0o777) << 16
            packed.writestr(link, target)
        for path, text in files.items():
            packed.writestr(path, text)
    return judge.folder / name


@pytest.mark.parametrize(
    "name, prefix, separator",
    [("echo.zip", "", "/"), ("echo.KPP", "écho (1)/", "/"), ("echo.zip", "a/", "\\")],
)
def test_an_archive_reads_like_its_folder(confined, name, prefix, separator):
    files = {(prefix + path).replace("/", separator): text for path, text in PACKAGE.items()}
    files |= {"__MACOSX/data/secret/._1.in": "junk", ".DS_Store": "junk", "README.txt": ""}
    packed = archive(confined, files, {prefix + "data/sample": "secret"}, name)
    verdict = confined.run(packed, echo(confined))
    expect(verdict, "AC")
    assert (verdict["problem"], len(verdict["tests"])) == ("echo", 2)


@pytest.mark.parametrize("stated, phrase", [(0xF0000000, "limit of 8192 MiB"), (1, "damaged")])
def test_stated_sizes_are_limited_and_binding(judge, stated, phrase):
    packed = bytearray(archive(judge, {name: ECHO for name in "abc"}).read_bytes())
    for signature, offset in [(b"PK\3\4", 22), (b"PK\1\2", 24)]:
        for start in range(len(packed)):
            if packed.startswith(signature, start):
                struct.pack_into("<I", packed, start + offset, stated)
    assert phrase in judge.refusal("run", judge.file("sizes.zip", bytes(packed)), echo(judge))


def test_too_many_entries_are_refused(judge):
    with zipfile.ZipFile(judge.folder / "many.zip", "w") as packed:
        for number in range(200_001):
            packed.writestr(str(number), "")
    assert "200000 entries" in judge.refusal("run", "many.zip", echo(judge))
