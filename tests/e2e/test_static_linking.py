"""C and C++ submissions are linked statically, unless that would change what they do."""

import pytest
from batches import batch, outcomes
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


def with_table(judge, row):
    table = judge.file("languages.yaml", f"version: 1\nlanguages: {{c: {{{row}}}}}")
    judge.environment["JUDGE_LANGUAGES"] = str(table)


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
# The library's own are weak symbols, so the linker sees no conflict.
OWN_WRITE = """#include <fstream>
std::ofstream write("/dev/stdout");
int main() { write << HOW << " 1"; }"""
OWN_STRTOL = """int atoi(const char*);
long strtol(const char* text, char** end, int base) { return 9; }
int main() { printf("%s %d", HOW, atoi((char* volatile){"1"})); }"""
NAN = '#include <math.h>\nint main(int n, char** _) { printf("%s %f", HOW, acos(n + 1)); }'
DIFFERENT = {
    "strlen.c": (OWN_STRLEN, "two words"),
    "write.cpp": (OWN_WRITE, "1"),
    "strtol.c": (OWN_STRTOL, "1"),
    "nan.c": (NAN, "nan"),
    "dlopen.c": (LOADS, "1"),
    "array.c": (VAST, "1"),
}


@pytest.mark.parametrize("name", DIFFERENT)
def test_a_program_that_would_differ_is_dynamic_and_the_next_is_not(judge, name):
    code, output = DIFFERENT[name]
    assert prints(judge, name, code, f"dynamic {output}")["compile"]["output"] == ""
    prints(judge, name, PLAIN, "static")


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_a_row_beyond_the_last_array_holds_zeros_and_can_be_written(judge, name):
    streams = "#include <iostream>\n" * name.endswith(".cpp")
    code = """int grid[300][300];
    int main() {
        volatile int* volatile beyond = grid[300];
        int any = 0;
        for (int i = 0; i <= 300; ++i) any |= beyond[i], beyond[i] = 1;
        printf("%s %d", HOW, any);
    }"""
    prints(judge, name, streams + code, "static 0")


def test_names_that_no_linked_library_uses_do_no_harm(judge):
    prints(judge, "a.c", "int y1, fork, step;\n" + PLAIN, "static")


@pytest.mark.parametrize(("mib", "wanted"), [(24, "AC"), (64, "MLE")])
def test_only_the_used_part_of_a_large_array_counts(confined, mib, wanted):
    code = f"""{TELL}volatile char large[1 << 30];
    int main() {{ for (int i = 0; i < {mib} << 20; i += 4096) large[i] = 1; puts(HOW); }}"""
    source = confined.file("a.c", code)
    verdict = confined.run(confined.tests(("", "static")), source, "--memory-limit", 32)
    expect(verdict, wanted)
    assert verdict["memory_kib"] >= 24 * 1024


def test_flags_that_rule_it_out_are_tried_with_it_only_once(judge):
    judge.environment["JUDGE_CACHE_DIR"] = str(judge.folder / "new-cache")
    with_table(judge, "more_flags: ['-Wl,-Bdynamic']")
    assert prints(judge, "a.c", PLAIN, "dynamic", "-v")["compile"]["output"] == ""
    assert "linking statically" in judge.log
    prints(judge, "b.c", PLAIN, "dynamic", "-v")
    assert "linking statically" not in judge.log


@pytest.mark.parametrize("row", ["static_flags: []", "run: [env, '{folder}/program']"])
def test_a_table_can_turn_it_off(judge, row):
    prints(judge, "a.c", PLAIN, "static")
    with_table(judge, row)
    prints(judge, "a.c", PLAIN, "dynamic")


def test_a_resumed_batch_notices_that_it_was_turned_off(judge):
    judge.file("all/a.c", TELL + PLAIN)
    problem = ["--problem", judge.tests(("", "dynamic"))]
    assert list(outcomes(batch(judge, "all", *problem)).values()) == ["WA"]
    with_table(judge, "static_flags: []")
    assert list(outcomes(batch(judge, "all", *problem)).values()) == ["AC"]


def test_a_toolchain_outside_the_system_links_dynamically(judge):
    judge.file("toolchain/bin/gcc", '#!/bin/sh\nexec /usr/bin/gcc "$@"').chmod(0o755)
    judge.folder.chmod(0o755)
    judge.environment["PATH"] = f"{judge.folder}/toolchain/bin:{judge.environment['PATH']}"
    prints(judge, "a.c", PLAIN, "dynamic")
