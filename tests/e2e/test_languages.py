"""Every verdict in every language that is installed, and the user's own table."""

import json
import shutil

import pytest
from batches import ONE_TEST, batch, manifest
from harness import expect, verdicts
from hosts import HOSTS
from orders import ORDERS
from toolchains import LANGUAGES, find_python2, need

pytestmark = pytest.mark.own_path
each_language = pytest.mark.parametrize("code", LANGUAGES)


def obey(judge, code, orders, *arguments, text=None):
    need(judge, code)
    tests = judge.tests(*[(f"{order}\n", "ok\n") for order in orders], name=f"tests-{orders}")
    source = judge.file("orders" + LANGUAGES[code][0], text or ORDERS[code])
    named = ["--language", code] if code == "pypy3" else []
    verdict = judge.run(tests, source, "--all-tests", *named, *arguments)
    assert verdict["language"] == code
    return verdict


@each_language
def test_every_verdict_of_a_run(judge, code):
    verdict = obey(judge, code, "12456", "--time-limit", 10)
    assert verdicts(verdict) == ["AC", "RTE", "MLE", "AC", "AC"], verdict
    expect(obey(judge, code, "3", "--time-limit", 0.3), "TLE")


@each_language
def test_a_source_that_does_not_compile_is_ce(judge, code):
    verdict = obey(judge, code, "1", text="<?php this is ( no program\n")
    expect(verdict, "CE")
    assert verdict["compile"]["output"]


@each_language
def test_it_compiles_and_runs_at_256_mib_on_every_host(confined, code):
    if confined.host.has_cgroup:
        # The tests above have compiled it, and filled its memory, in a cgroup.
        expect(obey(confined, code, "1", "--memory-limit", 256, "--time-limit", 10), "AC")
        return
    # The cache is shared, and the compiler too must work in each kind of confinement.
    text = ORDERS[code] + "\n" * (1 + (confined.host.sandbox == "landlock"))
    verdict = obey(confined, code, "14", "--memory-limit", 256, "--time-limit", 10, text=text)
    assert verdicts(verdict) == ["AC", "MLE"], verdict


def test_the_memory_limit_reaches_the_runtime_but_not_the_cache_key(judge):
    expect(obey(judge, "java", "1"), "AC")
    verdict = obey(judge, "java", "4", "--memory-limit", 1536, "--time-limit", 10)
    expect(verdict, "AC")
    assert verdict["compile"]["cached"]


def grade(judge, name, text, *arguments):
    return judge.run(judge.tests(("1\n", "ok\n")), judge.file(name, text), *arguments)


def refusal(judge, name, text, *arguments):
    return judge.refusal("run", judge.tests(("1\n", "ok\n")), judge.file(name, text), *arguments)


# Each prints its input, a word from its second file, and the test's argument.
TWO_FILES = {
    "bash": {"a.sh": '. ./b.sh\nread -r line; echo "$line $word $1"', "b.sh": "word=ß"},
    "csharp": {
        "a.cs": "using static System.Console; class A { static void Main(string[] a) =>"
        ' WriteLine($"{ReadLine()} {B.Word} {a[0]}"); }',
        "b.cs": 'class B { public const string Word = "ß"; }',
    },
    "haskell": {
        "src/a.hs": "import B\nimport System.Environment\n"
        "main = do { l <- getLine; a <- getArgs; putStrLn (unwords (l : word : a)) }",
        "src/b.hs": 'module B where\nword = "ß"',
    },
    "lua": {"a.lua": 'print(io.read(), require "b", arg[1])', "b.lua": 'return "ß"'},
    "ocaml": {
        "a.ml": 'let () = Printf.printf "%s %s %s" (read_line ()) B.word Sys.argv.(1)',
        "src/b.ml": 'let word = "ß"',
        "src/b.mli": "val word : string",
    },
    "perl": {"a.pl": 'use Word; print <STDIN>, " $word @ARGV"', "Word.pm": '$word = "ß";'},
    "php": {
        "a.php": '<? require "b.php"; echo fgets(STDIN), "$word $argv[1]";',
        "b.php": '<?php $word = "ß";',
    },
    "ruby": {"a.rb": 'require_relative "b"; puts STDIN.gets, WORD, ARGV', "b.rb": 'WORD = "ß"'},
    "typescript": {
        "a.ts": 'import { word } from "./b"; process.stdin.on("data", (line: Buffer) =>'
        " console.log(`${line}`, word?.repeat(Number(1n)), process.argv[2]));",
        "b.ts": 'export const word = "ß";',
        "c.d.ts": "declare const unused: number;",
    },
}


@pytest.mark.parametrize("code", TWO_FILES)
def test_a_program_of_two_files_gets_utf_8_and_its_arguments(judge, code):
    need(judge, code)
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nname: A\nlimits: {time_limit: 10}",
        "data/secret/1.in": "é漢\n",
        "data/secret/1.ans": "é漢 ß +RTS\n",
        "data/secret/1.yaml": "args: [+RTS]",
    }
    verdict = judge.run(judge.write(files, "problem"), judge.write(TWO_FILES[code], "program"))
    expect(verdict, "AC")
    assert verdict["language"] == code


# Checkers that die with an exit code of WA.
CRASHING_CHECKERS = {
    "bash": [
        "set -u; echo $missing",
        "missing || exit 1",
        "./missing.sh || exit 1",
        "x=$((1 / 0)); exit",
        "echo ${missing:?}",
        "echo ${.}",
    ],
    "lua": ["error('lost')"],
    "perl": [
        'print STDERR "so far"; $! = 1; die "lost\\n";',
        'BEGIN { open(my $file, "<", "missing") or die "lost" }',
    ],
    "ruby": ["1 / 0", "Float('x')", "require 'missing'", "raise RuntimeError, 'lost', []"],
}
# Checkers that warn or recover, quote the contestant, and mean WA.
REJECTING_CHECKERS = {
    "bash": '[ "" -eq 1 ]; echo "got $(<"$2")$(<"$3")" >&2; exit 1',
    "lua": "pcall(error, 'lost') os.exit(1)",
    "perl": 'warn "odd"; eval { die "lost" }; eval "("; warn "got ", <>; exit 1;',
    "ruby": "A = 1; A = 2; (1 / 0) rescue abort 'got ' + ARGF.read",
}


def grade_by_checker(judge, code, checker, protocol):
    need(judge, code)
    path = judge.file("check" + LANGUAGES[code][0], checker)
    source = "print('/a.rb:1:in `x: line 1: command not found Uncaught exception:', end='')"
    tests = judge.tests(("", ""))
    options = ["--checker", path, "--checker-protocol", protocol]
    return judge.run(tests, judge.file("a.py", source), *options)


@pytest.mark.parametrize("protocol", ["testlib", "hustoj"])
@pytest.mark.parametrize("code", CRASHING_CHECKERS)
def test_a_checkers_crash_is_not_taken_for_its_verdict(judge, code, protocol):
    for checker in CRASHING_CHECKERS[code]:
        expect(grade_by_checker(judge, code, checker, protocol), "JE", "ended with exit code")
    expect(grade_by_checker(judge, code, REJECTING_CHECKERS[code], protocol), "WA")


def test_a_crash_is_known_wherever_the_checkers_folder_is(confined):
    expect(grade_by_checker(confined, "ruby", "raise 'lost'", "testlib"), "JE", "lost")


def test_bash_is_not_blamed_where_it_can_start_no_child(confined):
    # Bash would try again for 15 seconds.
    verdict = grade(confined, "a.sh", "echo ok | cat", "--time-limit", 0.1)
    if confined.host.has_cgroup:
        expect(verdict, "AC")
    else:
        expect(verdict, "JE", "Bash needs child processes")


def test_a_solver_in_bash_is_left_out_where_it_can_start_no_child(judge_on):
    judge = judge_on(HOSTS["landlock"])
    files = {
        "problem.yaml": "name: A",
        "data/secret/1.in": "1\n",
        "data/secret/1.ans": "1\n",
        "submissions/accepted/a.sh": "cat | cat",
        "submissions/accepted/b.py": "print(1)",
    }
    code, output, log = judge.call("verify", judge.write(files, "problem"))
    assert code == 0, output
    assert "language-missing: accepted/a.sh" in output
    assert "a.sh does not count toward the time limit: Bash: needs child" in log


@pytest.mark.parametrize(
    ("start", "wanted"),
    [
        ("use constant N => scalar <STDIN>; use constant H => 1 / N;", "AC"),
        ("BEGIN { <STDIN> > 0 or exit 1 }", "AC"),
        ("CHECK { $half = 1 / <STDIN> }", "AC"),
        ("BEGIN { die }", "RTE"),
        ("BEGIN { $n = <STDIN> } print (;", "CE"),
        ("BEGIN { $n = <STDIN> } use Missing::Module;", "CE"),
        ("use List::Util 'missing';", "CE"),
        ("use strict; BEGIN { $undeclared = 1 }", "CE"),
        ("use v7;", "CE"),
    ],
)
def test_perl_may_read_its_input_while_it_compiles(judge, start, wanted):
    need(judge, "perl")
    expect(grade(judge, "a.pl", start + 'print "ok";'), wanted)


def test_an_entry_point_that_can_have_no_effect_gets_a_warning(judge):
    text = '#include <stdio.h>\nint main(void) { puts("ok"); }'
    warning = "the entry point is ignored, as a program in C takes none."
    assert grade(judge, "a.c", text, "--entry-point", "b.c")["warnings"] == [warning]
    assert not grade(judge, "a.c", text).get("warnings")
    assert not grade(judge, "a.py", "print('ok')", "--entry-point", "a.py").get("warnings")
    line = {"id": "a", "path": "a.c", "entry_point": "b.c", "tests": ONE_TEST}
    assert batch(judge, manifest(judge, line))["a"]["warnings"] == [warning]


def test_typescript_checks_types_only_if_its_flags_ask(judge):
    need(judge, "typescript")
    text = 'const word: number = "ok"; console.log(word);'
    expect(grade(judge, "a.ts", text), "AC")
    expect(grade(judge, "a.ts", "let twice; let twice;"), "CE")
    own_table(judge, "  typescript: {more_flags: [--noEmitOnError, --lib, es5]}")
    assert "not assignable" in grade(judge, "a.ts", text)["compile"]["output"]


def test_pypy_stands_in_where_there_is_no_cpython(judge):
    need(judge, "pypy3")
    tools = judge.write({}, "tools")
    tools.mkdir()
    (tools / "pypy3").symlink_to(shutil.which("pypy3"))
    judge.environment["PATH"] = str(tools)
    verdict = grade(judge, "a.py", "print('ok')")
    assert (verdict["verdict"], verdict["language"]) == ("AC", "pypy3")


def test_a_missing_toolchain_says_what_to_install(judge):
    judge.environment["PATH"] = str(judge.folder)
    assert "apt-get install golang-go" in refusal(judge, "a.go", "")


@pytest.mark.parametrize(
    ("name", "text", "arguments", "language"),
    [
        ("a.jl", "", [], "Julia"),
        ("a.pl", "main :- write(ok), nl.", [], "Prolog"),
        ("a.cpp", "", ["--language", "cppgmp"], "C++ with GMP"),
    ],
)
def test_a_language_that_we_lack_is_refused_by_name(judge, name, text, arguments, language):
    assert f"is {language}, which this judge lacks" in refusal(judge, name, text, *arguments)


def test_a_script_that_asks_for_python_2_is_never_run_as_python_3(judge):
    need(judge, "python2")
    text = "#!/usr/bin/env python2\nprint('ok' if 1 / 2 == 0 else 'no')"
    expect(grade(judge, "a.py", text), "AC")
    judge.environment["PATH"] = str(judge.folder)
    assert "python=2.7" in refusal(judge, "a.py", text)


def test_a_link_to_an_interpreter_finds_the_libraries_beside_the_interpreter(judge):
    need(judge, "python2")
    tools = judge.write({}, "tools")
    tools.mkdir()
    (tools / "python2").symlink_to(find_python2())
    judge.environment["PATH"] = str(tools)
    expect(grade(judge, "a.py", "#!/usr/bin/env python2\nprint 'ok'"), "AC")


def own_table(judge, rows, head="version: 1\n"):
    table = judge.file("mine.yaml", f"{head}languages:\n{rows}\n")
    judge.environment["JUDGE_LANGUAGES"] = str(table)


SHELL = '  bash: {extensions: [.sh], run: [sh, "{folder}/{entry}"]}'


@pytest.mark.parametrize("place", ["JUDGE_LANGUAGES", "XDG_CONFIG_HOME", "HOME"])
def test_the_users_table_adds_a_language_with_no_compiler(judge, place):
    name = {"JUDGE_LANGUAGES": "mine.yaml", "XDG_CONFIG_HOME": "judge/languages.yaml"}
    table = judge.file(
        name.get(place, ".config/judge/languages.yaml"), f"version: 1\nlanguages:\n{SHELL}"
    )
    judge.environment |= {"JUDGE_LANGUAGES": "", "XDG_CONFIG_HOME": ""}
    judge.environment[place] = str(table if place == "JUDGE_LANGUAGES" else judge.folder)
    expect(grade(judge, "a.sh", "echo ok"), "AC")


def test_the_users_table_overrides_one_key_and_keeps_the_rest(judge):
    own_table(judge, "  c: {flags: ['-DWORD=\"ok\"']}")
    expect(grade(judge, "a.c", "#include <stdio.h>\nint main(void) { puts(WORD); }"), "AC")


def test_the_users_table_can_add_python2(judge):
    own_table(judge, '  python2: {extensions: [.py2], run: [echo, "ok"]}')
    verdict = grade(judge, "a.py", "#!/usr/bin/python2\nprint 'ok'")
    assert (verdict["verdict"], verdict["language"]) == ("AC", "python2")


@pytest.mark.parametrize(
    ("row", "name", "code"),
    [
        ("ruby: {run: [echo, ok]}", "a.rb", "ruby"),
        ("luajit: {extensions: [.lua], run: [echo, ok]}", "a.lua", "luajit"),
        ("prolog: {run: [echo, ok]}", "a.pl", "prolog"),
    ],
)
def test_a_users_row_is_older_than_the_built_in_one_for_its_suffix(judge, row, name, code):
    own_table(judge, f"  {row}")
    verdict = grade(judge, name, "this is ( no program")
    assert (verdict["verdict"], verdict["language"]) == ("AC", code)


def test_doctor_lists_the_users_languages(judge):
    own_table(judge, '  odd: {run: [no-such-program, "{entry}"], install: ask nicely}')
    judge.environment["PATH"] = str(judge.folder)
    last = json.loads(judge.call("doctor", "--json")[1])["languages"][-1]
    assert last["code"] == "odd"
    assert "ask nicely" in last["remedy"]


@pytest.mark.parametrize(
    ("rows", "phrase"),
    [
        ("  c: {flgs: [-O3]}", "Did you mean 'flags'?"),
        ("  julia: {extensions: [.jl]}", "has no 'run' command"),
        ("  julia: {extensions: [jl], run: [julia]}", "Write it like .rb"),
        ("  julia: {run: julia main.jl}", "as a list"),
        ("  julia: {run: [julia, {entry}]}", "Quote"),
        ('  julia: {run: [julia, "{folder}/{entri}"]}', "Did you mean 'entry'?"),
        ("  julia: {variant_of: julia}", "comes before"),
        ("  c: {environment: [FAST]}", "NAME=value"),
        ("  c: [gcc]", "is not a map"),
    ],
)
def test_a_mistake_in_the_users_table_has_a_line_and_a_remedy(judge, rows, phrase):
    own_table(judge, rows)
    message = refusal(judge, "a.py", "")
    assert "mine.yaml:3" in message
    assert phrase in message


@pytest.mark.parametrize("head", ["", "version: 2\n"])
def test_the_users_table_states_its_version(judge, head):
    own_table(judge, SHELL, head)
    assert "'version: 1'" in refusal(judge, "a.py", "")


def test_an_older_standard_is_for_submissions_and_not_the_checker(judge):
    own_table(judge, "  cpp: {flags: [-std=gnu++17]}")
    text = '#include <cstdio>\nstatic_assert(__cplusplus == 201703);\nint main() { puts("x"); }'
    expect(judge.run("chessboard", judge.file("a.cpp", text)), "WA", "the number of moves")
