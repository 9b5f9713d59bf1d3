"""A small graded contest, whose names and outputs try to be markup."""

from batches import batch, manifest
from packages import ECHO, data, package

MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>]]>\x1b[2J\x00\uffff"
FORMULA = "=1+1;@SUM(A1)"
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="alert(3)">'
    "<script>alert(4)</script></svg>"
)
CHECKER = f"""import sys
output, answer = sys.stdin.read(), open(sys.argv[2]).read()
write = lambda name, text: open(sys.argv[3] + name, "w").write(text)
write("judgemessage.txt", "wanted " + answer + " not " + output)
write("teammessage.txt", "wanted " + answer if answer == "1\\n" else "")
write("metrics.json", '{{"S": %s}}' % answer.split()[-1])
write("judgeimage.svg", {PICTURE!r})
sys.exit(42 if output == answer else 43)"""


def contest(judge):
    """Leaves the results in out.jsonl. The secret test is called `trap`, and holds 777."""
    tests = (
        dict.fromkeys(data("secret/1")) | data("sample/1") | data("secret/trap", text="1\n777\n")
    )
    package(judge, tests | {"output_validator/check.py": CHECKER}, name="problems/checked")
    package(judge, data("secret/2", text="2\n"), "type: scoring", name="problems/scored")
    package(judge, {"output_validator/check.py": "exit(1)"}, name="problems/faulty")
    leak = "import sys; text = sys.stdin.read(); print(1); print(text, file=sys.stderr)"
    entries = [
        ("Zoë", "checked", ECHO),
        ("Zoë", "scored", "print(1)"),
        ("Zoë", "scored", ECHO),
        ("b", "checked", leak),
        ("b", "scored", "print(1)"),
        (MARKUP, "checked", f"print({MARKUP!r})"),
        (FORMULA, "checked", "<b>[x](http://example.com) | `"),
        ("b", "faulty", ECHO),
        ("b", MARKUP, ECHO),
    ]
    path = manifest(
        judge,
        *[
            {"id": f"s{n}", "author": who, "problem": what, "language": "python3", "source": text}
            for n, (who, what, text) in enumerate(entries, 1)
        ],
    )
    batch(judge, path)


def render(judge, kind, *arguments):
    code, output, errors = judge.call("report", *(arguments or ["out.jsonl"]), "--format", kind)
    assert code == 0, errors
    return output
