"""Tab in real shells, through the scripts that are installed."""

import os
import pty
import select
import subprocess

import pytest
from harness import PATIENCE_SECONDS, ROOT
from packages import echo, package

SCRIPTS = ROOT / "judge/cli/shells"
SHELLS = {
    "bash": (["bash", "--norc"], f"source '{SCRIPTS}/judge.bash'"),
    "zsh": (["zsh", "-f"], "fpath=($PWD/zsh $fpath); autoload compinit; compinit -uD"),
    "fish": (["fish", "--no-config"], f"source '{SCRIPTS}/judge.fish'"),
}
CASES = {
    "veri": "verify",
    "run stair": "run staircase",
    "run -j 2 my": "run -j 2 my problem",
    "run busstops ech": "run busstops echo.py",
    "run busstops echo.py --time": "run busstops echo.py --time-limit",
    "run --language pasc": "run --language pascal",
    "report --format mark": "report --format markdown",
    "export --format=leg": "export --format=legacy",
    "run 'stairc": "run staircase",
    "run busstops ./k=v.py --checker ech": "run busstops ./k=v.py --checker echo.py",
    "run busstops --checker=ech": "run busstops --checker=echo.py",
    "run busstops ~/ech": "run busstops HOME/echo.py",
    "run busstops two\\ w": "run busstops two words.py",
    "verify busstops chess": "verify busstops chessboard",
    "serve --data ec": "serve --data ecology",
    "run --time-limit ec": "run --time-limit ec",
}
# Stands in for the judge, to show the words that the shell has made of the line.
WITNESS = """#!/bin/sh
[ "$1" != __complete ] || exec '{judge}' "$@"
echo "$*" >>lines
echo "over$((6 * 7))"
"""


def read_until(terminal, mark):
    seen = b""
    while mark not in seen:
        assert select.select([terminal], [], [], PATIENCE_SECONDS / 10)[0], seen
        seen += os.read(terminal, 4096)


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_commands_options_values_and_problems(judge, shell):
    package(judge, name="problems/my problem")
    echo(judge)
    judge.write({"ecology/notes": "", "two words.py": ""})
    judge.file("zsh/_judge", (SCRIPTS / "judge.zsh").read_text())
    judge.file("bin/judge", WITNESS.format(judge=judge.install / "bin/judge")).chmod(0o755)
    judge.environment |= {"PATH": f"{judge.folder}/bin:/usr/bin:/bin", "TERM": "dumb"}
    command, set_up = SHELLS[shell]
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(
        ["setsid", "--ctty", *command], cwd=judge.folder, env=judge.environment, **streams
    ) as process:
        try:
            os.write(ours, f"{set_up}; judge ready\n".encode())
            for typed in CASES:
                read_until(ours, b"over42")
                os.write(ours, f"judge {typed}\t\n".encode())
            read_until(ours, b"over42")
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    lines = (judge.folder / "lines").read_text().replace(str(judge.folder), "HOME").splitlines()
    assert [line.rstrip("/") for line in lines] == ["ready", *CASES.values()]


def test_every_option_is_offered(judge):
    for command in judge.commands():
        assert set(judge.call("__complete", command, "--")[1].split()[1:]) == judge.flags_of(
            command
        )
