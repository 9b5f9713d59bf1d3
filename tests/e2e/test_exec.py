"""`judge exec`."""

import os
import pty

import pytest
from harness import expect

COPY = "import sys; data = sys.stdin.buffer.read(); sys.stdout.buffer.write(data)"


def passed_on(judge, *arguments, **options):
    with judge.start("exec", *arguments, **options) as process:
        output, errors = process.communicate()
    return process.returncode, output, errors


def test_output_is_passed_on_byte_for_byte(confined):
    source = confined.file("a.py", COPY + "; print('note', file=sys.stderr)")
    data = b"\x00\xff\x1b[2J no line end"
    path = confined.file("in", data)
    assert passed_on(confined, source, "--input", path) == (0, data, b"note\n")
    with path.open() as stdin:
        assert passed_on(confined, source, stdin=stdin)[1] == data


def test_a_terminal_gets_no_control_characters_and_is_not_read(judge):
    ours, theirs = pty.openpty()
    source = judge.file("a.py", COPY + "; print('\\x1b[2J')")
    assert passed_on(judge, source, stdin=theirs, stdout=theirs)[0] == 0
    assert os.read(ours, 100) == b"\\x1B[2J\r\n"
    os.close(ours), os.close(theirs)


def test_the_document(judge):
    source = judge.file("a.py", COPY + "; sys.exit('\\x1bwhy')")
    result = judge.document("exec", source, "--input", judge.file("in", "\ufeff1\r\n"))
    expect(result, "RTE")
    assert result["message"] == "the program ended with exit code 1"
    assert (result["stdout"], result["stderr"]) == ("1\n", "\x1bwhy\n")
    assert (result["exit_code"], result["signal"], result["compile"]["ok"]) == (1, None, True)
    assert (
        result["time_ms"] > 0
        and result["memory_kib"] > 0
        and "--raw-tests" in result["warnings"][0]
    )
    assert judge.document("exec", source, "--input", "in", "--raw-tests")["stdout"] == "\ufeff1\r\n"


@pytest.mark.parametrize(
    "text, option, wanted, output",
    [
        ("print(1, flush=True)\nfor _ in range(10**9): pass", "--time-limit=0.2", "TLE", "1\n"),
        ("print(1, flush=True)\nb'x' * 2**28", "--memory-limit=64", "MLE", "1\n"),
        ("def", "--debug", "CE", ""),
        ("open('out', 'w').write('1')", "--output-file=out", "AC", "1"),
    ],
)
def test_limits_and_options_hold(judge, text, option, wanted, output):
    source = judge.file("a.py", text)
    result = judge.document("exec", source, option)
    assert (result["verdict"], result["stdout"]) == (wanted, output)
    code, printed, errors = judge.call("exec", source, option)
    assert (code, printed) == (wanted != "AC", output)
    assert errors.splitlines()[-1].startswith(f"{wanted}  the ") if code else errors == ""


def test_what_json_cannot_hold_is_told(judge):
    source = judge.file("a.py", "import sys; sys.stdout.buffer.write(b'\\xff' + b'x' * 5_000_000)")
    result = judge.document("exec", source)
    assert len(result["stdout"]) == 4 * 2**20 and result["stdout"].startswith("\ufffdx")
    assert ["first 4 MiB" in result["warnings"][0], "U+FFFD" in result["warnings"][1]] == [True] * 2
    assert len(passed_on(judge, source)[1]) == 5_000_001


def test_the_program_is_confined_and_bad_usage_is_refused(judge):
    secret = judge.file("secret", "")
    source = judge.file("a.py", f"open({str(secret)!r})")
    assert judge.document("exec", source)["crash"]["line"] == 1
    assert "nowhere" in judge.refusal("exec", source, "--input", "nowhere")
    assert "stdin too" in judge.refusal("exec", "-", "--input", "-", "--language", "python3")
