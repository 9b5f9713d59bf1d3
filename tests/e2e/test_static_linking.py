"""C and C++ submissions are linked statically, unless that would change what they do."""

import shutil

import pytest
from harness import expect

# Only a dynamically linked program has an interpreter, whose address this is.
TELL = """#include <stdio.h>
#include <sys/auxv.h>
#define HOW (getauxval(AT_BASE) ? "dynamic" : "static")
"""
PLAIN = "int main() { puts(HOW); }"


def prints(judge, name, code, output, *options):
    source = judge.file(name, TELL + code)
    verdict = judge.run(judge.tests(("", output)), source, *options)
    expect(verdict, "AC")
    return verdict


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_a_submission_is_static_except_with_run_time_checks(judge, name):
    assert prints(judge, name, PLAIN, "static")["compile"]["output"] == ""
    prints(judge, name, PLAIN, "dynamic", "--debug")


def test_threads_exceptions_and_locales_work(confined):
    code = """#include <clocale>
    #include <future>
    #include <mutex>
    int main() {
        std::once_flag once;
        thread_local int own = 1;
        auto result = std::async(std::launch::async, [&] { own = 2; throw own; });
        try { result.get(); } catch (int thrown) { std::call_once(once, [&] { own += thrown; }); }
        printf("%s %d %s", HOW, own, std::setlocale(LC_ALL, ""));
    }"""
    prints(confined, "a.cpp", code, "static 3 C.UTF-8")


OWN_STRLEN = """size_t strlen(const char* s) { size_t n = 0; while (s[n] > ' ') ++n; return n; }
int main() { printf("%s %s", HOW, (char* volatile){"two words"}); }"""
LOADS = """#include <dlfcn.h>
int main() { printf("%s %d", HOW, dlopen("libm.so.6", RTLD_NOW) != 0); }"""
# Beyond 2 GiB, the C library's own variables would be out of its code's reach.
VAST = """char vast[3ul << 30];
int main(int n, char** _) { vast[(size_t)n << 31] = 1; printf("%s %d", HOW, vast[1ul << 31]); }"""


@pytest.mark.parametrize(
    ("code", "output"),
    [(OWN_STRLEN, "two words"), (LOADS, "1"), (VAST, "1")],
    ids=["strlen", "dlopen", "array"],
)
def test_a_program_that_would_differ_is_dynamic_and_the_next_is_not(judge, code, output):
    assert prints(judge, "a.c", code, f"dynamic {output}")["compile"]["output"] == ""
    prints(judge, "a.c", f"{PLAIN} // after {output} {len(code)}", "static")


@pytest.mark.parametrize(("mib", "wanted"), [(24, "AC"), (64, "MLE")])
def test_only_the_used_part_of_a_large_array_counts(confined, mib, wanted):
    code = f"""{TELL}volatile char large[1 << 30];
    int main() {{ for (int i = 0; i < {mib} << 20; i += 4096) large[i] = 1; puts(HOW); }}"""
    source = confined.file("a.c", code)
    verdict = confined.run(confined.tests(("", "static")), source, "--memory-limit", 32)
    expect(verdict, wanted)
    assert verdict["memory_kib"] >= 24 * 1024


def test_a_host_without_static_libraries_tries_them_only_once(judge):
    gcc = f"""#!/bin/sh
    case "$*" in *-static*) echo "cannot find -lc" >&2; exit 1;; esac
    exec {shutil.which("gcc")} "$@"
    """
    judge.file("toolchain/bin/gcc", gcc).chmod(0o755)
    judge.folder.chmod(0o755)
    judge.environment["PATH"] = f"{judge.folder}/toolchain/bin:{judge.environment['PATH']}"
    assert prints(judge, "a.c", PLAIN, "dynamic", "-v")["compile"]["output"] == ""
    assert "linking statically" in judge.log
    prints(judge, "b.c", PLAIN, "dynamic", "-v")
    assert "linking statically" not in judge.log


def test_a_table_can_turn_it_off(judge):
    prints(judge, "a.c", PLAIN, "static")
    table = judge.file("languages.yaml", "version: 1\nlanguages: {c: {static_flags: []}}")
    judge.environment["JUDGE_LANGUAGES"] = str(table)
    prints(judge, "a.c", PLAIN, "dynamic")
